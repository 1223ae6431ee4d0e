//! Decides when building a table entry is worth its time and memory.

use crate::fast::{Grounding, Try, ensure};

/// These keep the tables of one engine within about 200 MB.
const MOST_NODES: usize = 1_500_000;
const MOST_ENTRIES: usize = 150_000;
const MOST_SLOTS: usize = 12_000_000;
/// So many small entries take the room of one ordinary entry.
const SMALL_ENTRIES_PER_ENTRY: usize = 8;

/// The time that may be spent on building tables, and the memory that they take.
///
/// Time is earned by interpreting, so a short run is never slowed much. It is counted in ops of the interpreter.
pub struct TableBudget {
    grounding: Grounding,
    credit: isize,
    /// Entries of the move and attack tables.
    pub entries: usize,
    /// Jumps, and cached roots of diagrams.
    pub small_entries: usize,
    slots: usize,
}

impl TableBudget {
    pub fn new(grounding: Grounding) -> Self {
        Self { grounding, credit: 0, entries: 0, small_entries: 0, slots: 0 }
    }

    #[inline]
    pub fn is_eager(&self) -> bool {
        self.grounding == Grounding::Eager
    }

    #[inline]
    pub fn earn(&mut self, time: usize) {
        self.credit += time as isize;
    }

    /// The time is spent after the fact, so the credit may go below zero.
    pub fn spend(&mut self, time: usize) {
        self.credit -= time as isize;
    }

    /// Whether another entry may be built, given the number of diagram nodes so far.
    #[inline]
    pub fn allows_more(&self, nodes: usize) -> bool {
        (self.credit > 0 || self.is_eager())
            && nodes < MOST_NODES
            && self.entries + self.small_entries / SMALL_ENTRIES_PER_ENTRY < MOST_ENTRIES
    }

    /// Accounts for a row of counters or indices, without which the engine cannot go on.
    pub fn reserve_slots(&mut self, count: usize) -> Try<()> {
        ensure(self.slots < MOST_SLOTS)?;
        self.slots += count;
        Ok(())
    }
}
