//! The state of the tables that are being filled.

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed},
};

use zrf_rules::{Id, Rules, Square};

use super::{
    evaluate::{Evaluator, Purpose, Stop},
    table::{Entry, Table, Value},
};

/// The entries of a [`Block`], and those that a thread takes at once.
pub const BLOCK: usize = u64::BITS as usize;
pub const CHUNK: usize = 1 << 16;
pub const NO_DISTANCE: u32 = u32::MAX;

/// What is left to do for some entries.
pub struct Block {
    /// One bit for each that is to be evaluated, for an attack or for the defence.
    pub attack: AtomicU64,
    pub defence: AtomicU64,
    /// The least distance among those whose predecessors have not been marked.
    pub next_distance: AtomicU32,
}

/// A move that is not a shift, from an entry of a table of the same group.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub target: (u32, u32),
    pub source: (u32, u32),
}

/// A table that is being filled.
pub struct Work {
    pub id: usize,
    pub blocks: Vec<Block>,
    /// For each chunk, whether the first pass is through with it.
    pub is_noted: Vec<AtomicBool>,
    /// For each turn, piece, target and origin, whether that shift has been seen.
    pub shifts: Vec<AtomicBool>,
}

#[derive(Default)]
pub struct Group {
    /// Sorted by their ids.
    pub members: Vec<Work>,
    pub edges: Mutex<Vec<Edge>>,
}

/// For each turn, piece and target, the squares from which the piece shifts there.
pub type Origins = Vec<Vec<Square>>;

#[inline]
pub fn origins_index(rules: &Rules, table: &Table, turn: usize, slot: usize, to: Square) -> usize {
    (turn * table.material.pieces.len() + slot) * rules.board.size() + to.index()
}

impl Work {
    #[inline]
    pub fn record(&self, table: &Table, index: usize, entry: Entry) {
        table.set(index, entry);
        if let Some(distance) = entry.value().and_then(Value::distance) {
            self.blocks[index / BLOCK].next_distance.fetch_min(distance, Relaxed);
        }
    }

    pub fn evaluate_block(
        &self,
        table: &Table,
        first: usize,
        distance: u32,
        evaluator: &mut Evaluator,
    ) -> Result<(), Stop> {
        let block = &self.blocks[first / BLOCK];
        let (attack, defence) = (block.attack.swap(0, Relaxed), block.defence.swap(0, Relaxed));
        for bit in (0..BLOCK).filter(|bit| (attack | defence) >> bit & 1 == 1) {
            let purpose =
                if attack >> bit & 1 == 1 { Purpose::Attack(distance) } else { Purpose::Defence(distance) };
            self.record(table, first + bit, evaluator.evaluate(first + bit, purpose, &mut |_| {})?);
        }
        Ok(())
    }
}

/// A panic in one thread ends the others too, so a poisoned lock does no harm.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
