//! Finds the table entry of a piece on a square, and counts the uses of those that have none yet.

use zrf_rules::{Id, Square};

use super::{BlockCache, Mover, Selector};
use crate::fast::{Try, board::PieceCode};

/// A slot is hot at about this many uses.
const HOT: u32 = 6;
/// The time that an entry costs beyond its unrolling.
const ENTRY_COST: usize = 1_000;

/// A use counter until it reaches a threshold, and from then on the index of a cached value.
#[derive(Clone, Copy)]
pub struct Slot(u32);

impl Slot {
    pub const UNUSED: Self = Self(0);

    pub const fn holding(value: u32) -> Self {
        Self(HOT + value)
    }

    #[inline(always)]
    pub fn value(self) -> Option<u32> {
        self.0.checked_sub(HOT)
    }

    /// Counts a use of a slot with no value, and tells whether to work out its value now.
    #[inline]
    pub fn count_use(&mut self, cache: &BlockCache) -> bool {
        self.0 = (self.0 + 1).min(HOT - 1);
        (self.0 == HOT - 1 || cache.budget.is_eager()) && cache.can_build_more()
    }
}

/// What to do about a piece on a square that has no entry.
pub enum Miss {
    /// It has no such blocks, or stands on a killed square. [`EntryIndex::NO_MOVES`] will do.
    NoMoves,
    /// Interpret its blocks.
    Cold,
    /// Build an entry, and [fill](EntryIndex::fill) this slot with it.
    Hot(usize),
}

/// Maps a piece code, a column and a square to the index of a table entry.
pub struct EntryIndex {
    columns: usize,
    /// For each code and column, where its row of slots begins. 0 is the row of those that have none yet.
    rows: Vec<u32>,
    /// One for each square of each row. The second row is shared by all that have no blocks.
    slots: Vec<Slot>,
}

impl EntryIndex {
    /// The entry that every table begins with.
    pub const NO_MOVES: usize = 0;

    pub fn new(squares: usize, columns: usize) -> Self {
        let slots =
            [vec![Slot::UNUSED; squares], vec![Slot::holding(Self::NO_MOVES as u32); squares]].concat();
        Self { columns, rows: Vec::new(), slots }
    }

    #[inline(always)]
    pub fn get(&self, code: PieceCode, column: usize, square: Square) -> Option<usize> {
        let row = *self.rows.get(code.index() * self.columns + column)?;
        self.slots[row as usize + square.index()].value().map(|entry| entry as usize)
    }

    /// Counts a look-up that found no entry. A selector is the column. Without one, all blocks count, in column 0.
    pub fn miss(&mut self, cache: &mut BlockCache, mover: Mover, selector: Option<Selector>) -> Try<Miss> {
        let slot = self.row(cache, mover, selector)? + mover.start.index();
        if self.slots[slot].value().is_some() || !cache.rules().board.is_live(mover.start) {
            self.slots[slot] = Slot::holding(Self::NO_MOVES as u32);
            return Ok(Miss::NoMoves);
        }
        Ok(if self.slots[slot].count_use(cache) { Miss::Hot(slot) } else { Miss::Cold })
    }

    pub fn fill(&mut self, cache: &mut BlockCache, slot: usize, entry: usize) {
        self.slots[slot] = Slot::holding(entry as u32);
        cache.budget.entries += 1;
        cache.budget.spend(ENTRY_COST);
    }

    /// Where the slots of a piece begin. They are made if need be.
    fn row(&mut self, cache: &mut BlockCache, mover: Mover, selector: Option<Selector>) -> Try<usize> {
        let index = mover.code.index() * self.columns + selector.map_or(0, Selector::index);
        if index >= self.rows.len() {
            cache.budget.reserve_slots(index + 1 - self.rows.len())?;
            self.rows.resize(index + 1, 0);
        }
        if self.rows[index] == 0 {
            let squares = cache.rules().board.size();
            let mut row = squares;
            if cache.has_blocks(mover.piece, selector) {
                cache.budget.reserve_slots(squares)?;
                row = self.slots.len();
                self.slots.resize(row + squares, Slot::UNUSED);
            }
            self.rows[index] = row as u32;
        }
        Ok(self.rows[index] as usize)
    }
}
