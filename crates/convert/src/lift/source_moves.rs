//! Lists the source's moves, by reading every branch of its ground rules that adds one.

use std::collections::BTreeSet;

use smallvec::SmallVec;
use zrf_base::Budget;
use zrf_engine::ground::{
    self, Atom, Class, Colours, Diagrams, Fuel, GroundRules, Node, NodeId, Origin, Usage,
};
use zrf_rules::{
    PieceType, Rules, Square,
    interpreter::{Effect, Piece},
    program::{Block, Continuation},
};

use super::OutOfTime;
use crate::{MoveProblem, Unsupported, correspondence::Correspondence};

/// Branches can be exponentially many, so the walk to one move from one square stops after so many nodes.
const MAX_NODES_PER_MOVE: usize = 4_000;
/// This bounds the memory for a whole game.
const MAX_MOVES: usize = 600_000;

/// One move of one piece from one square, under one condition.
#[derive(Clone)]
pub(super) struct SourceMove<'r> {
    pub block: &'r Block,
    /// Only its owner and type count. What the move needs of its attributes is in `branch`.
    pub piece: Piece,
    /// For a drop, the square where the block begins to run.
    pub start: Square,
    pub is_drop: bool,
    /// The origin and target of each piece that moves.
    pub legs: SmallVec<[(Square, Square); 2]>,
    pub promotions: SmallVec<[PieceType; 4]>,
    pub is_copy: bool,
    pub continuation: Option<Continuation>,
    /// The tests on the way to the move in the decision diagram, and its side effects.
    pub branch: ground::Path,
}

impl SourceMove<'_> {
    /// Whether the move's tests of this square pass if it holds `content`.
    pub fn allows(&self, square: Square, content: Option<Piece>, rules: &Rules) -> bool {
        let player = self.piece.owner;
        let colour = match content {
            None => Colours::EMPTY,
            Some(piece) if piece.owner == player => Colours::FRIEND,
            Some(_) => Colours::ENEMY,
        };
        let passes = |&(atom, answer): &(Atom, bool)| match atom {
            Atom::Holds(tested, class) if tested == square => class.has(content, player, rules) == answer,
            _ => true,
        };
        self.branch.colours_of(square).includes(colour) && self.branch.others.iter().all(passes)
    }

    /// Whether each square that it tests can ever hold something that passes.
    pub fn is_satisfiable(&self, usage: &Usage, rules: &Rules) -> bool {
        self.branch.colours.iter().all(|&(square, _)| {
            usage.occupancy.contents(square).any(|content| self.allows(square, content, rules))
        })
    }
}

pub(super) struct MoveLister<'l, 'r> {
    pub rules: &'r Rules,
    pub ground: &'l mut GroundRules,
    pub usage: &'l Usage,
    pub correspondence: &'l Correspondence,
}

impl<'r> MoveLister<'_, 'r> {
    /// A block whose moves cannot all be listed is left out whole, and reported in `unsupported`.
    pub fn list(
        &mut self,
        budget: Budget,
        unsupported: &mut Vec<Unsupported>,
    ) -> Result<Vec<SourceMove<'r>>, OutOfTime> {
        let (mut moves, mut failed_blocks) = (Vec::new(), BTreeSet::new());
        for origin in self.usage.live_origins(self.rules) {
            if budget.is_spent() {
                return Err(OutOfTime);
            }
            let block = self.rules.block(origin.block);
            let starts_on_scaffolding = !origin.is_drop && self.correspondence.is_scaffolding(origin.start);
            let is_playable = self.correspondence.move_kinds.contains_key(&block.move_type);
            if starts_on_scaffolding || !is_playable || failed_blocks.contains(&block.id) {
                continue;
            }
            if let Err(problem) = self.list_from(origin, &mut moves) {
                moves.retain(|listed| listed.block.id != block.id);
                failed_blocks.insert(block.id);
                unsupported.push(problem.in_block(self.rules, block.id));
            }
        }
        Ok(moves)
    }

    fn list_from(&mut self, origin: Origin, moves: &mut Vec<SourceMove<'r>>) -> Result<(), MoveProblem> {
        let block = self.rules.block(origin.block);
        let marks_victims = self.rules.chain_marker().is_some_and(|mark| block.may_set(mark));
        let root = self.diagram(origin).ok_or(MoveProblem::ProgramTooLarge)?;
        let diagrams = self.ground.diagrams_mut();
        for (move_id, common_branch) in diagrams.common_paths(root) {
            let slice = diagrams.restrict_to_move(root, move_id);
            let ground_move = diagrams.ground_move(move_id);
            let source_move = |branch: ground::Path| SourceMove {
                block,
                piece: origin.piece,
                start: origin.start,
                is_drop: origin.is_drop,
                legs: ground_move.legs.clone(),
                promotions: ground_move.add.promotions.iter().copied().collect(),
                is_copy: ground_move.add.is_copy,
                continuation: ground_move.add.continuation,
                branch,
            };
            if marks_victims {
                // `deferred_captures` says why the branches of such a move are not listed.
                moves.push(source_move(common_branch));
            } else {
                let walk = diagrams.paths(slice, MAX_NODES_PER_MOVE, |branch, node| {
                    if matches!(node, Node::Add { step, .. } if step == move_id) {
                        moves.push(source_move(branch.clone()));
                    }
                    Some(())
                });
                walk.ok_or_else(|| too_many_cases(diagrams, slice))?;
            }
            if moves.len() >= MAX_MOVES {
                return Err(MoveProblem::TooManyMoves);
            }
        }
        Ok(())
    }

    /// The decision diagram of a block, without its effects on scaffolding. `None` if it is too large.
    fn diagram(&mut self, origin: Origin) -> Option<NodeId> {
        let Self { rules, usage, correspondence, .. } = *self;
        let Origin { block, piece, start, is_drop } = origin;
        let victim_mark = rules.chain_marker().map(Class::Attribute);
        // What is known of the other squares of the board is not used, so that tests stay as the author meant them.
        let known = |square, class: Class| {
            if Some(class) == victim_mark {
                Some(false)
            } else if correspondence.is_scaffolding(square) {
                usage.occupancy.answer(square, class, piece.owner, rules)
            } else if square == start && !is_drop {
                class.of_mover(piece, rules)
            } else {
                None
            }
        };
        let root = self.ground.unroll(block, piece.owner, start, &known, &mut { Fuel::BLOCK })?;
        Some(self.ground.diagrams_mut().without_effects(root, |square| correspondence.is_scaffolding(square)))
    }
}

/// Says why the diagram of one move has so many branches.
fn too_many_cases(diagrams: &Diagrams, slice: NodeId) -> MoveProblem {
    let (mut tested, mut captured) = (BTreeSet::new(), BTreeSet::new());
    for node in diagrams.reachable(slice) {
        match diagrams[node] {
            Node::Test { atom, .. } => _ = tested.insert(square_of(atom)),
            Node::Queue { square, effect: Effect::Capture, .. } => _ = captured.insert(square),
            _ => {}
        }
    }
    if captured.len() > 1 {
        MoveProblem::CapturesOnManySquares(captured.len())
    } else {
        MoveProblem::DependsOnManySquares(tested.len())
    }
}

fn square_of(atom: Atom) -> Square {
    match atom {
        Atom::Holds(square, _)
        | Atom::LastFrom(square)
        | Atom::LastTo(square)
        | Atom::Attacked(square, _)
        | Atom::Defended(square, _) => square,
    }
}
