//! One game that a strategy is playing on both sides, with the history that repetition needs.

use zrf_base::limits;

use super::{
    Mismatch, Search,
    lockstep::{Label, Line, Lockstep, PositionPair},
    step_pairing::{StepPair, StepPairing},
};
use crate::{RepetitionMode, SIDES, Side, hash::hash};

/// The squares in the history of one side. Replaying a finding makes further copies, so it is a part of the limit.
const MAX_HISTORY_SQUARES: usize = limits::HELD_SQUARES / 4;

pub(super) struct Playout {
    pair: PositionPair,
    line: Line,
    /// One for each step of the line.
    history: Vec<HistoryEntry>,
    /// For each earlier pair and then the present one, a hash of what counts for repetition. Nothing does in a chain.
    repetition_keys: Vec<Option<[u64; 2]>>,
}

struct HistoryEntry {
    before: PositionPair,
    label: Label,
}

impl Playout {
    pub fn new(lockstep: &Lockstep) -> Self {
        let pair = lockstep.start();
        Self { repetition_keys: vec![repetition_keys(&pair)], pair, line: Line::new(), history: Vec::new() }
    }

    pub fn pair(&self) -> &PositionPair {
        &self.pair
    }

    pub fn line(&self) -> &Line {
        &self.line
    }

    /// Has the search compare the present positions, and gives the steps that the game can go on with.
    pub fn visit(&self, search: &mut Search) -> Option<StepPairing> {
        search.visit(&self.pair, self.line.len(), &|_| self.line.clone())
    }

    /// Plays a pair of steps, unless the game would end by repetition or run into a limit. Returns whether it did.
    pub fn advance(&mut self, search: &mut Search, pairing: &StepPairing, steps: StepPair) -> bool {
        if !self.push(&search.lockstep, pairing, steps) {
            return false;
        }
        if self.check_repetition(search) {
            self.undo(1);
            return false;
        }
        if let Some(cycle_start) = self.promising_cycle(&search.lockstep) {
            let length = self.line.len();
            self.repeat_cycle(search, cycle_start);
            self.undo(self.line.len() - length);
        }
        true
    }

    pub fn undo(&mut self, steps: usize) {
        let kept = self.history.len().saturating_sub(steps);
        if let Some(entry) = self.history.drain(kept..).next() {
            self.pair = entry.before;
        }
        self.line.truncate(kept);
        self.repetition_keys.truncate(kept + 1);
    }

    fn push(&mut self, lockstep: &Lockstep, pairing: &StepPairing, steps: StepPair) -> bool {
        let board_size = self.pair[Side::A].size().max(self.pair[Side::B].size());
        if self.history.len() * board_size >= MAX_HISTORY_SQUARES {
            return false;
        }
        let Some(next) = lockstep.play_both(&self.pair, pairing.steps(steps)) else { return false };
        self.repetition_keys.push(repetition_keys(&next));
        self.history
            .push(HistoryEntry { before: std::mem::replace(&mut self.pair, next), label: steps.label });
        self.line.push(pairing.steps(steps).map(Clone::clone));
        true
    }

    /// The lengths of the line at which one side had its present position before.
    fn earlier_occurrences(&self, side: Side) -> impl Iterator<Item = usize> {
        let key = move |index: usize| self.repetition_keys[index].map(|keys| keys[side]);
        let present = key(self.line.len());
        (0..self.line.len()).filter(move |&index| present.is_some() && key(index) == present)
    }

    /// Returns whether either side has come to a third repetition, and records a mismatch if the results then differ.
    fn check_repetition(&self, search: &mut Search) -> bool {
        let is_repeated = SIDES.map(|side| self.earlier_occurrences(side).count() >= 2);
        let has_ended = is_repeated.contains(&true);
        let lockstep = &search.lockstep;
        if has_ended && lockstep.has_repetition_goal && lockstep.differs_if_repeated(&self.pair, is_repeated)
        {
            search.record(&self.pair, &Mismatch::Repetition(is_repeated), self.line.len(), &|_| {
                self.line.clone()
            });
        }
        has_ended
    }

    /// Where the cycle that has just closed began, if going round it again might show a difference.
    fn promising_cycle(&self, lockstep: &Lockstep) -> Option<usize> {
        if !lockstep.has_repetition_goal {
            return None;
        }
        let [a, b] = SIDES.map(|side| self.earlier_occurrences(side).last());
        let start = a.max(b)?;
        let is_promising = if a == b {
            lockstep.differs_if_repeated(&self.pair, [true, true])
        } else {
            lockstep.repetition == RepetitionMode::ResultAndTiming
        };
        is_promising.then_some(start)
    }

    /// Plays the steps since `start` once more, by their labels, which brings about a third repetition.
    fn repeat_cycle(&mut self, search: &mut Search, start: usize) {
        for index in start..self.line.len() {
            let Some(pairing) = StepPairing::of(&search.lockstep, &self.pair) else { return };
            let Some(&steps) = pairing.pairs.iter().find(|steps| steps.label == self.history[index].label)
            else {
                return;
            };
            if !self.push(&search.lockstep, &pairing, steps) || self.check_repetition(search) {
                return;
            }
        }
    }
}

fn repetition_keys(pair: &PositionPair) -> Option<[u64; 2]> {
    let is_between_moves = pair[Side::A].chain.is_none();
    is_between_moves.then(|| pair.each_ref().map(|position| hash((position.turn, &position.squares))))
}
