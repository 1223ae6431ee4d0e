//! Move ordering: the hash move, good captures, killers, the countermove, and then the history heuristic.

use zrf_engine::fast::MoveSummary;

use super::MAX_PLIES;

const SLOTS: usize = 1 << 14;
const MAX_HISTORY: i32 = 1 << 14;

const HASH_MOVE: i32 = 1 << 30;
const GOOD_CAPTURE: i32 = 1 << 28;
/// Steps that rank this high are neither reduced nor pruned.
pub(super) const KILLER: i32 = 1 << 26;

/// Statistics on the quiet steps that caused beta cutoffs, by step id.
pub(super) struct MoveOrder {
    killers: Vec<[u32; 2]>,
    /// The step that last refuted each step.
    countermoves: Vec<u32>,
    history: Vec<i32>,
}

impl Default for MoveOrder {
    fn default() -> Self {
        Self { killers: vec![[0; 2]; MAX_PLIES + 1], countermoves: vec![0; SLOTS], history: vec![0; SLOTS] }
    }
}

impl MoveOrder {
    /// The ordering score. The highest is searched first.
    #[inline]
    pub fn rank(&self, step: &MoveSummary, best: u32, ply: usize, previous: u32) -> i32 {
        match step.id {
            id if id == best => HASH_MOVE,
            _ if step.gain > 0 && !is_losing(step) => GOOD_CAPTURE + 16 * step.gain.min(1 << 20) - step.stake,
            id if id == self.killers[ply][0] => KILLER + 3,
            id if id == self.killers[ply][1] => KILLER + 2,
            id if id == self.countermoves[previous as usize % SLOTS] => KILLER + 1,
            _ if step.gain > 0 => MAX_HISTORY / 2 + step.gain.min(MAX_HISTORY),
            id => self.history(id) - 4 * step.stake.max(0),
        }
    }

    #[inline]
    pub fn history(&self, id: u32) -> i32 {
        self.history[id as usize % SLOTS]
    }

    /// Records that a quiet step caused a beta cutoff, and that those `tried` before it did not.
    pub fn record_cutoff(
        &mut self,
        id: u32,
        tried: impl Iterator<Item = u32>,
        depth: i32,
        ply: usize,
        previous: u32,
    ) {
        if self.killers[ply][0] != id {
            self.killers[ply] = [id, self.killers[ply][0]];
        }
        self.countermoves[previous as usize % SLOTS] = id;
        let bonus = (32 * depth * depth).min(MAX_HISTORY / 8);
        for (id, bonus) in tried.map(|other| (other, -bonus)).chain([(id, bonus)]) {
            let entry = &mut self.history[id as usize % SLOTS];
            *entry += bonus - *entry * bonus.abs() / MAX_HISTORY;
        }
    }
}

/// Whether the step risks a piece that is worth clearly more than what it captures.
#[inline]
pub(super) fn is_losing(step: &MoveSummary) -> bool {
    step.stake > step.gain.saturating_add(60)
}

/// One pass of selection sort: swaps the highest-ranked step to the front, and returns it.
#[inline]
pub(super) fn pick_best(steps: &mut [(i32, MoveSummary)]) -> (i32, MoveSummary) {
    let best =
        (1..steps.len()).fold(0, |best, index| if steps[index].0 > steps[best].0 { index } else { best });
    steps.swap(0, best);
    steps[0]
}
