//! Compiles and unrolls blocks as play comes to need them, and keeps the results.

use std::{ops::Range, sync::Arc};

use rustc_hash::FxHashMap;
use zrf_rules::{BlockId, Id, MoveType, Player, Rules, Square, interpreter::Piece};

use super::{
    Mover,
    budget::TableBudget,
    lower::{FastOp, LoweredCode},
};
use crate::{
    bytecode::{Address, Code, StubId},
    fast::{Grounding, board::PieceCode, piece_index, piece_index_count},
    ground::{Assumptions, Class, Diagrams, Fuel, GroundRules, NodeId},
};

/// The most fuel for unrolling one block, and all the blocks of one table entry.
const BLOCK_FUEL: usize = 150_000;
const ENTRY_FUEL: usize = 2_000_000;
/// The time that a new diagram node costs, and that compiling an op and finding what is live there does.
const NEW_NODE_COST: usize = 100;
const COMPILE_COST: usize = 30;
/// A block that was over budget this often is not tried again.
const MOST_FAILURES: u8 = 3;
/// A failure that has taken no more fuel than this does not count.
const CHEAP_FAILURE: usize = 5_000;

/// A block, ready to run for one owner.
#[derive(Clone, Copy)]
pub struct Runnable {
    pub body: Body,
    pub move_type: Option<MoveType>,
    /// The [priority rank](Rules::priority_rank) of its move type.
    pub rank: u32,
}

#[derive(Clone, Copy)]
pub enum Body {
    Bytecode(Address),
    /// The block unrolled for one start square.
    Diagram(NodeId),
    /// The move block at this index of the cache, which is compiled when it is first run.
    Uncompiled(u32),
}

/// Selects the blocks of one priority rank, or of one move type. The ranks are numbered first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Selector(usize);

impl Selector {
    pub fn count(rules: &Rules) -> usize {
        Self::ranks(rules) + rules.names.move_types.len()
    }

    /// The selectors to try in turn until one has a move: that of the wanted type, or else those of all ranks.
    #[inline(always)]
    pub fn sequence(rules: &Rules, wanted: Option<MoveType>) -> Selectors {
        let ranks = Self::ranks(rules);
        Selectors(wanted.map_or(0..ranks, |wanted| ranks + wanted.index()..ranks + wanted.index() + 1))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0
    }

    #[inline]
    pub fn selects(self, rules: &Rules, block: Runnable) -> bool {
        block.rank as usize == self.0
            || block.move_type.is_some_and(|move_type| Self::ranks(rules) + move_type.index() == self.0)
    }

    /// One for each listed type, and one for all others.
    #[inline(always)]
    fn ranks(rules: &Rules) -> usize {
        rules.priorities.len() + 1
    }
}

/// The selectors that are still to be tried.
pub struct Selectors(Range<usize>);

impl Iterator for Selectors {
    type Item = Selector;

    #[inline(always)]
    fn next(&mut self) -> Option<Selector> {
        self.0.next().map(Selector)
    }
}

impl Selectors {
    /// Takes back the selector that was tried last.
    pub fn repeat_last(&mut self) {
        self.0.start -= 1;
    }
}

pub struct BlockCache {
    pub ground: GroundRules,
    pub budget: TableBudget,
    /// The bytecode of every block that has been interpreted, and its lowered form at the same addresses.
    pub(super) code: Code,
    pub(super) lowered: LoweredCode,
    /// The move blocks of every owner and type met so far, and what each was made from.
    blocks: Vec<Runnable>,
    sources: Vec<(BlockId, Player)>,
    /// For each piece index, its part of `blocks` once they are listed.
    by_piece_index: Vec<Option<Range<u32>>>,
    /// The diagram of a move block for a piece on a square, or `None` if it is over budget.
    roots: FxHashMap<(BlockId, PieceCode, Square), Option<NodeId>>,
    failures: FxHashMap<(BlockId, Player), u8>,
}

impl BlockCache {
    pub fn new(rules: Arc<Rules>, grounding: Grounding) -> Self {
        Self {
            budget: TableBudget::new(grounding),
            code: Code::default(),
            lowered: LoweredCode::new(&rules),
            blocks: Vec::new(),
            sources: Vec::new(),
            by_piece_index: vec![None; piece_index_count(&rules)],
            roots: FxHashMap::default(),
            failures: FxHashMap::default(),
            ground: GroundRules::new(rules),
        }
    }

    #[inline(always)]
    pub fn rules(&self) -> &Rules {
        self.ground.rules()
    }

    #[inline(always)]
    pub fn diagrams(&self) -> &Diagrams {
        self.ground.diagrams()
    }

    #[inline]
    pub fn can_build_more(&self) -> bool {
        self.budget.allows_more(self.diagrams().node_count())
    }

    /// The move blocks of a piece, as indices for [`Self::block`].
    #[inline]
    pub fn move_blocks(&mut self, piece: Piece) -> Range<usize> {
        let listed = self.by_piece_index[piece_index(self.rules(), piece.owner, piece.kind)].clone();
        let Range { start, end } = listed.unwrap_or_else(|| self.list_blocks(piece));
        start as usize..end as usize
    }

    #[inline]
    pub fn block(&self, index: usize) -> Runnable {
        self.blocks[index]
    }

    /// Whether a piece has a move block that the selector selects, or without one, any.
    pub fn has_blocks(&mut self, piece: Piece, selector: Option<Selector>) -> bool {
        self.move_blocks(piece).any(|index| self.is_selected(index, selector))
    }

    /// The selected move blocks of a piece on a square, unrolled where the fuel allows. Those with no move are left out.
    pub fn unroll_moves(&mut self, mover: Mover, selector: Option<Selector>) -> Vec<Runnable> {
        let Mover { piece, code, start, .. } = mover;
        let rules = self.ground.rules().clone();
        let known =
            |square, class: Class| (square == start).then(|| class.has(Some(piece), piece.owner, &rules));
        let (mut unrolled, mut fuel) = (Vec::new(), Fuel(ENTRY_FUEL));
        for index in self.move_blocks(piece) {
            if !self.is_selected(index, selector) {
                continue;
            }
            let (id, block) = (self.sources[index].0, self.blocks[index]);
            let root = self.roots.get(&(id, code, start)).copied().unwrap_or_else(|| {
                self.budget.small_entries += 1;
                self.unroll(id, piece.owner, start, &known, &mut fuel)
            });
            self.roots.insert((id, code, start), root);
            match root {
                Some(NodeId::END) => {}
                Some(root) => unrolled.push(Runnable { body: Body::Diagram(root), ..block }),
                None => unrolled.push(Runnable { body: Body::Bytecode(self.address(index)), ..block }),
            }
        }
        unrolled
    }

    /// `None` if the block is over budget.
    pub fn unroll_drop(&mut self, block: BlockId, owner: Player, start: Square) -> Option<NodeId> {
        self.unroll(block, owner, start, &|_, _| None, &mut Fuel(ENTRY_FUEL))
    }

    /// Compiles a block for the interpreter.
    pub fn compile(&mut self, block: BlockId, owner: Player) -> Runnable {
        let address = self.append_code(block, owner);
        runnable(self.rules(), block, Body::Bytecode(address))
    }

    /// The bytecode of the move block at an index. It is compiled if need be.
    #[inline(never)]
    pub(super) fn address(&mut self, index: usize) -> Address {
        if let Body::Bytecode(address) = self.blocks[index].body {
            return address;
        }
        let (block, owner) = self.sources[index];
        let address = self.append_code(block, owner);
        self.blocks[index].body = Body::Bytecode(address);
        address
    }

    /// Compiles the branch that the stub at `address` stands for, and turns the stub into a jump there.
    #[cold]
    pub(super) fn expand_stub(&mut self, stub: StubId, address: Address, owner: Player) {
        let rules = self.ground.rules();
        let target = self.code.expand_stub(rules, stub, owner, address + 1);
        self.lowered.lower_new_ops(rules, self.code.ops(), owner);
        self.lowered.ops[address as usize] = FastOp::Jump(target);
        self.budget.spend(COMPILE_COST * (self.code.ops().len() - target as usize));
    }

    fn append_code(&mut self, block: BlockId, owner: Player) -> Address {
        let rules = self.ground.rules();
        let address = self.code.append_lazily(rules, block, owner);
        self.lowered.lower_new_ops(rules, self.code.ops(), owner);
        address
    }

    fn is_selected(&self, index: usize, selector: Option<Selector>) -> bool {
        selector.is_none_or(|selector| selector.selects(self.rules(), self.blocks[index]))
    }

    /// Unrolls a block with a part of the entry's fuel, and charges the budget for the time.
    fn unroll(
        &mut self,
        block: BlockId,
        owner: Player,
        start: Square,
        known: Assumptions,
        entry_fuel: &mut Fuel,
    ) -> Option<NodeId> {
        let failures = self.failures.entry((block, owner)).or_default();
        if *failures >= MOST_FAILURES {
            return None;
        }
        let granted = BLOCK_FUEL.min(entry_fuel.0);
        let (old_nodes, old_ops) = (self.ground.diagrams().node_count(), self.ground.compiled_ops());
        let mut fuel = Fuel(granted);
        let root = self.ground.unroll(block, owner, start, known, &mut fuel);
        let used = granted - fuel.0;
        // A block that got less than its due has not had a fair try. One that soon came to a predicate is cheap to try
        // again, and may not come to it from another square.
        if root.is_none() && granted == BLOCK_FUEL && used > CHEAP_FAILURE {
            *failures += 1;
        }
        entry_fuel.0 -= used;
        let (new_nodes, new_ops) =
            (self.diagrams().node_count() - old_nodes, self.ground.compiled_ops() - old_ops);
        self.budget.spend(used + NEW_NODE_COST * new_nodes + COMPILE_COST * new_ops);
        root
    }

    #[cold]
    fn list_blocks(&mut self, piece: Piece) -> Range<u32> {
        let (rules, first) = (self.ground.rules(), self.blocks.len() as u32);
        for block in &rules.pieces[piece.kind].moves {
            self.blocks.push(runnable(rules, block.id, Body::Uncompiled(self.blocks.len() as u32)));
            self.sources.push((block.id, piece.owner));
        }
        let listed = first..self.blocks.len() as u32;
        self.by_piece_index[piece_index(rules, piece.owner, piece.kind)] = Some(listed.clone());
        listed
    }
}

fn runnable(rules: &Rules, block: BlockId, body: Body) -> Runnable {
    let move_type = rules.block(block).move_type;
    Runnable { body, move_type, rank: rules.priority_rank(move_type) as u32 }
}
