//! The move tables: what each piece can do from each square, built as play comes to need it.

mod drop_sets;
mod drops;
mod entry;
mod jumps;
mod line;
mod prefilter;
mod rays;
mod routes;
mod setwise;
mod side_effects;
mod simple;
mod single_drop;

use std::ops::Range;

use zrf_rules::{MoveType, Rules, Square};

pub use self::{
    drop_sets::{DropSets, PlainDrops},
    drops::DropTables,
    line::{Line, Passage},
    routes::MOST_PATH_NODES,
    simple::Targets,
};
use self::{
    entry::{EntryBuilder, MoveEntry},
    routes::Route,
    setwise::{FEWEST_PIECES, SetwiseMoves, SquarePatterns},
};
use super::{
    Try,
    bitboard::Bitboard,
    blocks::{BlockCache, EntryIndex, Miss, Mover, Runnable, Selector},
    board::{Board, PieceCode, SquareKind, View},
    moves::{Arrival, ArrivalEffects, Jump, MoveTemplates},
    restrictions::Restrictions,
};

pub struct MoveTables<const N: usize> {
    index: EntryIndex,
    pub entries: Vec<MoveEntry<N>>,
    pub templates: MoveTemplates,
    /// For each selector.
    setwise: Vec<Vec<SetwiseMoves<N>>>,
}

impl<const N: usize> MoveTables<N> {
    pub fn new(cache: &BlockCache) -> Self {
        let selectors = Selector::count(cache.rules());
        let no_arrival = Arrival { effects: ArrivalEffects::new(), piece: PieceCode::EMPTY };
        Self {
            index: EntryIndex::new(cache.rules().board.size(), selectors),
            entries: vec![MoveEntry::with_no_moves(cache).resized()],
            templates: MoveTemplates { arrivals: vec![no_arrival], ..MoveTemplates::default() },
            setwise: (0..selectors).map(|_| Vec::new()).collect(),
        }
    }

    /// The index of an entry that has been built.
    #[inline(always)]
    pub fn find(&self, code: PieceCode, selector: Selector, square: Square) -> Option<usize> {
        self.index.get(code, selector.index(), square)
    }

    /// The index of an entry, and of those that follow it with further arrivals.
    #[inline(always)]
    pub fn with_further_arrivals(&self, entry: usize) -> Range<usize> {
        entry..entry + 1 + self.entries[entry].further_arrivals as usize
    }

    /// The targets of an entry's simple moves, with any arrival, to which the way is clear.
    #[inline(always)]
    pub fn unblocked_targets(&self, entry: usize, empty: Bitboard<N>) -> Targets<N> {
        let mut targets = Targets::NONE;
        for entry in &self.entries[self.with_further_arrivals(entry)] {
            targets.add(entry.simple.unblocked(empty), Bitboard::ALL);
        }
        targets
    }

    #[inline(always)]
    pub fn setwise(&self, selector: Selector) -> &[SetwiseMoves<N>] {
        &self.setwise[selector.index()]
    }

    /// Counts a use of a piece that has no entry, and builds one if it is time. `None` if it is still to be interpreted.
    pub fn build_if_hot(
        &mut self,
        board: &mut Board<N>,
        cache: &mut BlockCache,
        restrictions: &Restrictions,
        mover: Mover,
        selector: Selector,
    ) -> Try<Option<usize>> {
        let slot = match self.index.miss(cache, mover, Some(selector))? {
            Miss::NoMoves => return Ok(Some(EntryIndex::NO_MOVES)),
            Miss::Cold => return Ok(None),
            Miss::Hot(slot) => slot,
        };
        let mut builder = EntryBuilder {
            mailbox: &mut board.mailbox,
            cache,
            templates: &mut self.templates,
            restrictions,
            has_bitboards: N > 0,
        };
        let (entries, routes) = builder.build(mover, selector)?;
        if N > 0 && entries[0].is_plain && mover.piece.attributes == 0 {
            self.add_to_setwise(board, cache, mover, selector, &routes, &entries[0].general);
        }
        let first = self.entries.len();
        self.index.fill(cache, slot, first);
        cache.budget.entries += entries.len() - 1;
        self.entries.extend(entries.into_iter().map(MoveEntry::resized));
        Ok(Some(first))
    }

    /// Whether the tables show that the turn ends with this jump. `view` is the board before it.
    #[inline(always)]
    pub fn jump_ends_turn(&self, rules: &Rules, jump: &Jump, view: &View<N>) -> bool {
        let Some(then) = jump.continuation else { return true };
        let after = view.after_move(jump.from, jump.to, Bitboard::of(jump.from) | Bitboard::of(jump.victim));
        self.is_dead_end(rules, jump.arrives_as, jump.to, then.move_type, &after)
    }

    /// Whether the tables show that a piece has no move with which to continue a chain.
    #[inline(always)]
    pub fn is_dead_end(
        &self,
        rules: &Rules,
        code: PieceCode,
        square: Square,
        wanted: Option<MoveType>,
        view: &View<N>,
    ) -> bool {
        for selector in Selector::sequence(rules, wanted) {
            let Some(entry) = self.find(code, selector, square) else { return false };
            let entry = &self.entries[entry];
            let may_have_general_move = match &self.templates.jumps[entry.jumps.clone()] {
                [] => entry.prefilter.passes(view),
                jumps => jumps.iter().any(|jump| jump.is_possible(view)),
            };
            if may_have_general_move
                || entry.further_arrivals > 0
                || !entry.simple.targets(view[SquareKind::Empty], view[SquareKind::Enemy]).is_empty()
            {
                return false;
            }
        }
        true
    }

    fn add_to_setwise(
        &mut self,
        board: &Board<N>,
        cache: &BlockCache,
        mover: Mover,
        selector: Selector,
        routes: &[Route],
        general: &[Runnable],
    ) {
        let piece_index = board.mailbox.pieces[mover.code].piece_index as usize;
        let sets = &mut self.setwise[selector.index()];
        let is_own = |set: &SetwiseMoves<N>| set.piece_index == piece_index;
        if !sets.iter().any(is_own) && board.by_piece_index[piece_index].len() >= FEWEST_PIECES {
            sets.push(SetwiseMoves::new(piece_index));
        }
        if let Some(set) = sets.iter_mut().find(|set| is_own(set))
            && let Some(patterns) = SquarePatterns::new(cache.diagrams(), mover.start, routes, general)
        {
            set.cover(mover.start, &patterns);
        }
    }
}
