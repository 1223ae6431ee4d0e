//! Runs drop blocks, on the squares that their first tests admit.

use zrf_rules::{
    BlockId, Id, PieceType, Rules, Square,
    interpreter::Piece,
    program::{Condition, DropBlock, Instruction, Place, Test},
};

use super::single_drop::is_single_drop;
use crate::{
    fast::{
        Try,
        bitboard::{Bitboard, WIDEST, WideBitboard},
        blocks::{BlockCache, BlockRunner, Body, Host, Mover, Purpose, Run, Runnable, Selector, Slot},
        board::{PieceCode, View},
        moves::MoveStack,
        piece_index, piece_index_count,
    },
    ground::{Colours, NodeId},
};

/// The time that unrolling a drop on one square costs beyond its fuel.
const DROP_COST: usize = 500;
/// Marks a block that is too large to unroll. Only attack diagrams contain this node, so no drop has it as its root.
const TOO_LARGE: NodeId = NodeId::HIT;

/// The drop blocks of each piece index. They are prepared when they are first run.
pub struct DropTables {
    /// The types that have any.
    pub kinds: Box<[PieceType]>,
    prepared: Vec<Vec<PreparedDrop>>,
}

pub struct PreparedDrop {
    code: PieceCode,
    id: BlockId,
    block: Runnable,
    /// The squares on which it is run, if a bitboard gives them in their order. Otherwise they are listed.
    sorted_starts: WideBitboard,
    listed_starts: Vec<Square>,
    /// The colours that the start square may have, by the `verify` instructions that the block begins with.
    admitted: Colours,
    /// For each square, the root of the block's diagram once it is hot, or [`TOO_LARGE`] if it cannot be unrolled.
    roots: Vec<Slot>,
    /// Whether it is a [single drop](super::single_drop) on each of the sorted starts. It is found out when first asked.
    is_single: Option<bool>,
}

impl DropTables {
    pub fn new(rules: &Rules) -> Self {
        let kinds: Box<[_]> =
            rules.pieces.ids().filter(|&kind| !rules.pieces[kind].drops.is_empty()).collect();
        let piece_indices = if kinds.is_empty() { 0 } else { piece_index_count(rules) };
        Self { kinds, prepared: (0..piece_indices).map(|_| Vec::new()).collect() }
    }

    /// Adds the selected drops of a piece to the batch. `view` is `None` on a board without bitboards.
    pub fn collect(
        &mut self,
        host: &mut dyn Host,
        runner: &mut BlockRunner,
        moves: &mut MoveStack,
        piece: Piece,
        selector: Selector,
        view: Option<&View<WIDEST>>,
    ) -> Try<()> {
        for drop in self.prepared(host, runner, piece, view.is_some())? {
            if selector.selects(runner.cache.rules(), drop.block) {
                runner.work.charge(drop.roots.len())?;
                drop.collect(host, runner, moves, view)?;
            }
        }
        Ok(())
    }

    /// The block of a piece's selected drops, if it is the only one and a [single drop](super::single_drop). The board must
    /// have bitboards.
    pub fn only_single_drop(
        &mut self,
        host: &mut dyn Host,
        runner: &mut BlockRunner,
        piece: Piece,
        selector: Selector,
    ) -> Try<Option<&mut PreparedDrop>> {
        let (prepared, rules) = (self.prepared(host, runner, piece, true)?, runner.cache.rules());
        let mut selected = prepared.iter_mut().filter(|drop| selector.selects(rules, drop.block));
        let (Some(drop), None) = (selected.next(), selected.next()) else { return Ok(None) };
        let is_single = || drop.listed_starts.is_empty() && is_single_drop(rules.block(drop.id));
        Ok(drop.is_single.get_or_insert_with(is_single).then_some(drop))
    }

    #[inline(always)]
    fn prepared(
        &mut self,
        host: &mut dyn Host,
        runner: &mut BlockRunner,
        piece: Piece,
        has_bitboards: bool,
    ) -> Try<&mut [PreparedDrop]> {
        let rules = runner.cache.rules();
        let prepared = &mut self.prepared[piece_index(rules, piece.owner, piece.kind)];
        for index in prepared.len()..rules.pieces[piece.kind].drops.len() {
            prepared.push(PreparedDrop::new(host, &mut runner.cache, piece, index, has_bitboards)?);
        }
        runner.work.charge(prepared.len())?;
        Ok(prepared)
    }
}

impl PreparedDrop {
    /// The sorted starts that its first tests admit.
    #[inline(always)]
    pub fn admitted_starts<const N: usize>(&self, view: &View<N>) -> Bitboard<N> {
        self.sorted_starts.resized() & view.with_colours(self.admitted)
    }

    /// Adds its drops from one square to the batch.
    pub fn run_on(
        &mut self,
        start: Square,
        host: &mut dyn Host,
        runner: &mut BlockRunner,
        moves: &mut MoveStack,
    ) -> Try<()> {
        let mover = Mover::new(host.mailbox(), self.code, start)?;
        let root = diagram(&mut runner.cache, &mut self.roots[start.index()], self.id, mover);
        let mut run = Run { mover, purpose: Purpose::CollectDrops(moves), is_attack_test: false };
        runner.run(host, root.map_or(self.block.body, Body::Diagram), &mut run).map(drop)
    }

    fn collect(
        &mut self,
        host: &mut dyn Host,
        runner: &mut BlockRunner,
        moves: &mut MoveStack,
        view: Option<&View<WIDEST>>,
    ) -> Try<()> {
        let mut sorted = view.map_or(WideBitboard::EMPTY, |view| self.admitted_starts(view));
        let mut listed = self.listed_starts.iter().copied();
        let mover = Mover::new(host.mailbox(), self.code, Square::from_index(0))?;
        let mut run = Run { mover, purpose: Purpose::CollectDrops(moves), is_attack_test: false };
        while let Some(start) = sorted.next().or_else(|| listed.next()) {
            run.mover.start = start;
            let root = diagram(&mut runner.cache, &mut self.roots[start.index()], self.id, run.mover);
            runner.run_inline(host, root.map_or(self.block.body, Body::Diagram), &mut run)?;
        }
        Ok(())
    }

    #[cold]
    fn new(
        host: &mut dyn Host,
        cache: &mut BlockCache,
        piece: Piece,
        index: usize,
        has_bitboards: bool,
    ) -> Try<Self> {
        let code = host.intern(piece)?;
        let rules = &host.mailbox().rules;
        let source = &rules.pieces[piece.kind].drops[index];
        let squares: Vec<_> = source.starts(&rules.board, piece.owner).collect();
        cache.budget.reserve_slots(rules.board.size())?;
        let (sorted_starts, listed_starts) = if has_bitboards && squares.is_sorted() {
            (squares.into_iter().collect(), Vec::new())
        } else {
            (WideBitboard::EMPTY, squares)
        };
        Ok(Self {
            code,
            block: cache.compile(source.block.id, piece.owner),
            id: source.block.id,
            sorted_starts,
            listed_starts,
            admitted: admitted_colours(source),
            roots: vec![Slot::UNUSED; rules.board.size()],
            is_single: None,
        })
    }
}

/// The diagram of a drop on one square. `None` while the block is to be interpreted there.
#[inline(always)]
fn diagram(cache: &mut BlockCache, slot: &mut Slot, block: BlockId, mover: Mover) -> Option<NodeId> {
    if slot.value().is_none() && slot.count_use(cache) {
        let root = cache.unroll_drop(block, mover.piece.owner, mover.start);
        cache.budget.spend(DROP_COST);
        *slot = Slot::holding(root.unwrap_or(TOO_LARGE).0);
    }
    slot.value().map(NodeId).filter(|&root| root != TOO_LARGE)
}

fn admitted_colours(source: &DropBlock) -> Colours {
    let verified = source.block.body.iter().map_while(|instruction| match instruction {
        Instruction::Verify(condition) => colours_where(condition),
        _ => None,
    });
    verified.fold(Colours::ANY, Colours::and)
}

/// The colours at the cursor for which a condition holds, if it asks nothing else.
fn colours_where(condition: &Condition) -> Option<Colours> {
    match condition {
        Condition::Test(Test::Empty, Place::Cursor) => Some(Colours::EMPTY),
        Condition::Test(Test::Friend, Place::Cursor) => Some(Colours::FRIEND),
        Condition::Test(Test::Enemy, Place::Cursor) => Some(Colours::ENEMY),
        Condition::Not(inner) => colours_where(inner).map(Colours::others),
        _ => None,
    }
}
