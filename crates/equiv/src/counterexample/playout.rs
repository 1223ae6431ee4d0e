//! One game that a strategy is playing on both sides, with the history that repetition needs.

use zrf_base::limits;
use zrf_rules::{Cycle, RepetitionKey, Rules, interpreter::Position};

use super::{
    Mismatch, Search,
    lockstep::{Label, Line, Lockstep, PositionPair},
    repetition_evidence::horizon,
    replay::play_line,
    step_pairing::{StepPair, StepPairing},
};
use crate::{RepetitionMode, SIDES, Side, hash::hash};

/// The squares in the history of one side. Replaying a finding makes further copies, so it is a part of the limit.
const MAX_HISTORY_SQUARES: usize = limits::HELD_SQUARES / 4;

/// A cycle is gone round at most this often, however many occurrences make a repetition.
const MAX_ROUNDS: u32 = 100;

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
        Self {
            repetition_keys: vec![repetition_keys(lockstep, &pair)],
            pair,
            line: Line::new(),
            history: Vec::new(),
        }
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
        self.repetition_keys.push(repetition_keys(lockstep, &next));
        self.history
            .push(HistoryEntry { before: std::mem::replace(&mut self.pair, next), label: steps.label });
        self.line.push(pairing.steps(steps).map(Clone::clone));
        true
    }

    /// The lengths of the line at which one side had its present position before.
    fn earlier_occurrences(&self, side: Side) -> impl DoubleEndedIterator<Item = usize> {
        let key = move |index: usize| self.repetition_keys[index].map(|keys| keys[side]);
        let present = key(self.line.len());
        (0..self.line.len()).filter(move |&index| present.is_some() && key(index) == present)
    }

    /// The cycle that makes the present position a repetition on one side. It does not say who has chased.
    fn cycle(&self, rules: &Rules, side: Side) -> Option<Cycle> {
        let earlier = rules.repetition.times?.checked_sub(2)?;
        let first = self.earlier_occurrences(side).nth_back(earlier as usize)?;
        let moves = self.repetition_keys[first + 1..].iter().flatten().count() as u32;
        let is_in_sight =
            horizon(rules, &self.pair[side]).is_none_or(|horizon| i64::from(moves) <= i64::from(horizon));
        is_in_sight.then_some(Cycle { moves, chasers: 0 })
    }

    /// Returns whether either side has come to a repetition, and records a mismatch if the results then differ.
    fn check_repetition(&self, search: &mut Search) -> bool {
        let lockstep = &search.lockstep;
        let mut cycles = SIDES.map(|side| self.cycle(lockstep.rules()[side], side));
        if cycles.iter().all(Option::is_none) {
            return false;
        }
        if lockstep.reads_cycle
            && let Some(games) = play_line(lockstep.games.clone(), &self.line)
        {
            cycles = games.map(|game| game.cycle());
        }
        if lockstep.has_repetition_goal && lockstep.differs_if_repeated(&self.pair, cycles) {
            let mismatch = Mismatch::Repetition(cycles.map(|cycle| cycle.is_some()));
            search.record(&self.pair, &mismatch, self.line.len(), &|_| self.line.clone());
        }
        true
    }

    /// Where the cycle that has just closed began, if going round it again might show a difference.
    fn promising_cycle(&self, lockstep: &Lockstep) -> Option<usize> {
        if !lockstep.has_repetition_goal {
            return None;
        }
        let [a, b] = SIDES.map(|side| self.earlier_occurrences(side).next_back());
        let start = a.max(b)?;
        let is_promising = if a == b {
            lockstep.may_differ_if_repeated(&self.pair)
        } else {
            lockstep.repetition == RepetitionMode::ResultAndTiming
        };
        is_promising.then_some(start)
    }

    /// Plays the steps since `start` again and again, by their labels, until that brings about a repetition.
    fn repeat_cycle(&mut self, search: &mut Search, start: usize) {
        let times = search.lockstep.rules().into_iter().filter_map(|rules| rules.repetition.times).max();
        let (rounds, end) = (times.unwrap_or(0).saturating_sub(2).clamp(1, MAX_ROUNDS), self.line.len());
        for index in (0..rounds).flat_map(|_| start..end) {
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

fn repetition_keys(lockstep: &Lockstep, pair: &PositionPair) -> Option<[u64; 2]> {
    let is_between_moves = pair[Side::A].chain.is_none();
    is_between_moves.then(|| SIDES.map(|side| repetition_key(lockstep.rules()[side], &pair[side])))
}

fn repetition_key(rules: &Rules, position: &Position) -> u64 {
    if rules.repetition.compares_only_boards() {
        hash((position.turn, &position.squares))
    } else {
        hash(RepetitionKey::of(rules, position).ok())
    }
}
