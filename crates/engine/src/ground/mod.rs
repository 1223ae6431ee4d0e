//! Ground rules: move blocks and goals, restated as tests on particular squares.
//!
//! Symbolic execution runs a block for one owner and start square, with the board's contents left unknown. That
//! *unrolls* it into a decision diagram, whose inner nodes test squares and whose paths add moves. Directions, zones,
//! marks and flags are evaluated on the way, and leave no trace. Goals are expanded over squares in the same way.
//!
//! Some blocks, such as flood fills, are *over budget*: too large to unroll. So is a block that comes to a predicate
//! or an intrinsic, and a goal that ZRF cannot express. Whatever is built on ground rules must then interpret them, or
//! say that it cannot.

mod atom;
mod attacks;
mod diagram;
mod goal;
mod occupancy;
mod paths;
mod unroll;
mod usage;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use zrf_rules::{BlockId, EndConditionId, Player, Rules, Square, interpreter::Piece};

pub use self::{
    atom::{Atom, Class, Colours},
    diagram::{Diagrams, GroundMove, MoveId, Node, NodeId},
    goal::{GroundGoal, PieceCount},
    occupancy::{Occupancy, Scope},
    paths::Path,
    unroll::Fuel,
    usage::{LiveMove, Usage, possible_origins},
};
use self::{
    goal::GroundGoals,
    unroll::{CompiledBlock, Unroller},
};

/// Answers a question about a square, if the answer is the same in every position that matters to the caller.
pub type Assumptions<'a> = &'a dyn Fn(Square, Class) -> Option<bool>;

/// The ground form of one set of rules: decision diagrams for its moves, and formulas for its goals.
///
/// Both are built on demand, so making one costs nothing.
pub struct GroundRules {
    rules: Arc<Rules>,
    code: FxHashMap<(BlockId, Player), CompiledBlock>,
    compiled_ops: usize,
    diagrams: Diagrams,
    goals: OnceLock<GroundGoals>,
}

impl GroundRules {
    /// Ground rules of which nothing is built yet.
    pub fn new(rules: Arc<Rules>) -> Self {
        Self {
            rules,
            code: FxHashMap::default(),
            compiled_ops: 0,
            diagrams: Diagrams::new(),
            goals: OnceLock::new(),
        }
    }

    /// The rules that these are the ground form of.
    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The diagrams of all that has been unrolled so far.
    #[inline]
    pub fn diagrams(&self) -> &Diagrams {
        &self.diagrams
    }

    /// The same, to derive further diagrams from. Existing nodes never change.
    pub fn diagrams_mut(&mut self) -> &mut Diagrams {
        &mut self.diagrams
    }

    /// Executes a block symbolically for one owner and start square, and gives the root of its diagram.
    ///
    /// Tests that `known` answers are left out. `None` if the block is over budget, or could run for ever.
    pub fn unroll(
        &mut self,
        block: BlockId,
        owner: Player,
        start: Square,
        known: Assumptions,
        fuel: &mut Fuel,
    ) -> Option<NodeId> {
        let compiled = self.code.entry((block, owner)).or_insert_with(|| {
            let compiled = CompiledBlock::new(&self.rules, block, owner);
            self.compiled_ops += compiled.len();
            compiled
        });
        Unroller::new(&self.rules, compiled, &mut self.diagrams, start, known, fuel).unroll()
    }

    /// The goal of an end condition, for one of the players that the condition lists.
    ///
    /// The first call grounds all goals. `None` if the goal is over budget: together they may have about two million
    /// tests of squares, and none may be [extended](zrf_rules::Goal::is_extended).
    pub fn goal(&self, condition: EndConditionId, player: Player) -> Option<&GroundGoal> {
        self.goals.get_or_init(|| GroundGoals::new(&self.rules)).get(condition, player)
    }

    /// The number of ops compiled so far, by which the fast engine accounts for its time.
    pub(crate) fn compiled_ops(&self) -> usize {
        self.compiled_ops
    }
}

/// A block, with a piece and a square for which it runs.
#[derive(Clone, Copy)]
pub struct Origin {
    /// The block.
    pub block: BlockId,
    /// The piece that moves or is dropped. The code runs as its owner. For a shared piece that is the side that moves
    /// it, and the piece on the board may be another player's.
    pub piece: Piece,
    /// Where the cursor starts.
    pub start: Square,
    /// Whether the piece comes from the store.
    pub is_drop: bool,
}

impl Origin {
    /// The answer to a question about a square, if the piece that moves settles it.
    pub fn answer(self, square: Square, class: Class, rules: &Rules) -> Option<bool> {
        class.of_mover(self.piece, rules).filter(|_| square == self.start && !self.is_drop)
    }
}

/// The piece as each player for whom its move blocks can run: its owner, and any side if it is shared.
fn as_movers(rules: &Rules, piece: Piece) -> impl Iterator<Item = Piece> {
    let is_shared = rules.pieces[piece.kind].is_shared;
    let moves_it =
        move |&owner: &Player| rules.roles[owner].pieces_move && (is_shared || owner == piece.owner);
    rules.roles.ids().filter(moves_it).map(move |owner| Piece { owner, ..piece })
}
