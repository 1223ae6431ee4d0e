//! Which step to try first.

use zrf_engine::fast::Summary;

use super::MOST_PLIES;

const SLOTS: usize = 1 << 14;
const MOST_HISTORY: i32 = 1 << 14;

const BEST: i32 = 1 << 30;
const GAINFUL: i32 = 1 << 28;
/// Steps that rank above this are neither cut short nor passed over.
pub(super) const REFUTATION: i32 = 1 << 26;

/// Steps that have refuted others, by their ids.
pub(super) struct Order {
    killers: Vec<[u32; 2]>,
    /// The answer to each step.
    counters: Vec<u32>,
    history: Vec<i32>,
}

impl Default for Order {
    fn default() -> Self {
        Self { killers: vec![[0; 2]; MOST_PLIES + 1], counters: vec![0; SLOTS], history: vec![0; SLOTS] }
    }
}

impl Order {
    /// The higher, the sooner.
    #[inline]
    pub fn rank(&self, step: &Summary, best: u32, ply: usize, previous: u32) -> i32 {
        match step.id {
            id if id == best => BEST,
            _ if step.gain > 0 && !is_losing(step) => GAINFUL + 16 * step.gain.min(1 << 20) - step.stake,
            id if id == self.killers[ply][0] => REFUTATION + 3,
            id if id == self.killers[ply][1] => REFUTATION + 2,
            id if id == self.counters[previous as usize % SLOTS] => REFUTATION + 1,
            _ if step.gain > 0 => MOST_HISTORY / 2 + step.gain.min(MOST_HISTORY),
            id => self.history(id) - 4 * step.stake.max(0),
        }
    }

    #[inline]
    pub fn history(&self, id: u32) -> i32 {
        self.history[id as usize % SLOTS]
    }

    /// Notes that a quiet step has refuted the previous one, where those `tried` before it did not.
    pub fn reward(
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
        self.counters[previous as usize % SLOTS] = id;
        let bonus = (32 * depth * depth).min(MOST_HISTORY / 8);
        for (id, bonus) in tried.map(|other| (other, -bonus)).chain([(id, bonus)]) {
            let entry = &mut self.history[id as usize % SLOTS];
            *entry += bonus - *entry * bonus.abs() / MOST_HISTORY;
        }
    }
}

/// Whether it gives a dearer piece for what it gains.
#[inline]
pub(super) fn is_losing(step: &Summary) -> bool {
    step.stake > step.gain.saturating_add(60)
}

/// Brings the step of the highest rank to the front.
#[inline]
pub(super) fn bring_forward(steps: &mut [(i32, Summary)]) -> (i32, Summary) {
    let best =
        (1..steps.len()).fold(0, |best, index| if steps[index].0 > steps[best].0 { index } else { best });
    steps.swap(0, best);
    steps[0]
}
