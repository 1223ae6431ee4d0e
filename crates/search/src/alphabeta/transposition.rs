//! The transposition table.

use super::MATE_THRESHOLD;

const ENTRIES: usize = 1 << 20;

/// How a stored score bounds the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The id of the best step, or 0.
    pub best: u32,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
}

/// Each entry is a key and a packed word, so that memory is touched only as it comes to be used.
#[derive(Default)]
pub(super) struct TranspositionTable {
    words: Vec<[u64; 2]>,
    /// Counts searches, so that entries of earlier ones are replaced first.
    generation: u8,
}

impl TranspositionTable {
    pub fn begin_search(&mut self) {
        if self.words.is_empty() {
            self.words = vec![[0; 2]; ENTRIES];
        }
        self.generation = (self.generation + 1) % 64;
    }

    /// Mate scores are stored relative to their own position, which is `ply` steps from the root.
    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let [stored, word] = self.words[key as usize % ENTRIES];
        (stored == key).then(|| Entry {
            best: word as u32,
            score: shift_mate_distance(i32::from((word >> 32) as i16), -(ply as i32)),
            depth: i32::from((word >> 48) as u8),
            bound: [Bound::Upper, Bound::Lower, Bound::Exact, Bound::Exact][(word >> 56) as usize & 3],
        })
    }

    #[inline]
    pub fn put(&mut self, key: u64, ply: usize, entry: Entry) {
        let slot = &mut self.words[key as usize % ENTRIES];
        let (old_depth, old_generation) = (i32::from((slot[1] >> 48) as u8), (slot[1] >> 58) as u8);
        if old_generation != self.generation || entry.depth + 3 >= old_depth || entry.bound == Bound::Exact {
            let best = if entry.best == 0 && slot[0] == key { slot[1] as u32 } else { entry.best };
            let score = shift_mate_distance(entry.score, ply as i32) as i16 as u16;
            let high =
                u64::from(self.generation) << 10 | (entry.bound as u64) << 8 | u64::from(entry.depth as u8);
            *slot = [key, high << 48 | u64::from(score) << 32 | u64::from(best)];
        }
    }
}

fn shift_mate_distance(score: i32, by: i32) -> i32 {
    if score.abs() >= MATE_THRESHOLD { score + score.signum() * by } else { score }
}
