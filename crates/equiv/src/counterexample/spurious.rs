//! Rejects spurious counterexamples, where both games allow the same whole moves but split or pair them differently.
//!
//! Lockstep play matches single steps, which is stricter than equivalence needs in two ways:
//!
//! - One side may play as a chain of partial steps what the other plays as a single step.
//! - Where several steps look the same but leave different hidden state, it has to guess which go together. A wrong
//!   guess leads to a mismatch later.
//!
//! So this check forgets the steps. It takes the *trace* of one side, which is what an observer sees after each whole
//! move, and searches all games of the other side for the same trace. The finding stands if there is none.

use rustc_hash::FxHashSet;
use zrf_base::{Budget, limits};
use zrf_rules::interpreter::Position;

use super::{
    Finding, Mismatch,
    lockstep::{Lockstep, Mover, PositionPair},
    step_pairing::StepPairing,
};
use crate::{SIDES, Side, matching::MatchedOutcome};

/// Positions that one search for a trace may expand.
const MAX_POSITIONS: usize = 20_000;
/// If the finding ends within a chain, this many random ways to finish it are tried.
const CHAIN_COMPLETIONS: usize = 4;

/// What an observer sees between two whole moves.
#[derive(Clone, Copy, PartialEq)]
struct Observation {
    board_hash: u64,
    status: Status,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Ended(MatchedOutcome),
    ToMove(Mover),
}

/// Whether a finding must be dropped. `may_be_ambiguous` is false if no pairing so far has involved a guess.
pub(super) fn is_spurious(
    lockstep: &Lockstep,
    finding: &Finding,
    may_be_ambiguous: bool,
    rng: &mut fastrand::Rng,
    budget: Budget,
) -> bool {
    let Some(pairs) = lockstep.positions_along(&finding.line) else { return true };
    let before_steps = &pairs[..finding.line.len()];
    let is_ambiguous = |pair| StepPairing::of(lockstep, pair).is_none_or(|pairing| pairing.is_ambiguous);
    let has_guess = may_be_ambiguous && before_steps.iter().any(is_ambiguous);
    let leaders = match &finding.mismatch {
        Mismatch::Board | Mismatch::Repetition([true, true]) => return false,
        // A trace shows neither of these, so they stand only if the pairing was certain.
        Mismatch::Chances | Mismatch::Repetition(_) => return has_guess,
        Mismatch::Move { side, .. } => std::slice::from_ref(side),
        Mismatch::Turn | Mismatch::Result => &SIDES,
    };
    // Without a guess, only the whole move in progress is in question.
    let is_between_moves = |pair: &PositionPair| pair.iter().all(|position| position.chain.is_none());
    let first = if has_guess { 0 } else { before_steps.iter().rposition(is_between_moves).unwrap_or(0) };

    let check = TraceCheck { lockstep, pairs: &pairs[first..], budget };
    for &leader in leaders {
        for _ in 0..CHAIN_COMPLETIONS {
            let trace = check.trace_of(leader, &finding.mismatch, rng);
            let verdict = trace.and_then(|trace| check.distinguishes(leader, &trace));
            // If there are too many games to try, a mismatch of steps that were paired with certainty stands.
            if verdict.unwrap_or(!has_guess && !budget.is_spent()) {
                return false;
            }
        }
    }
    true
}

/// Its methods give `None` if they run into a limit.
struct TraceCheck<'a> {
    lockstep: &'a Lockstep,
    /// The part of the finding that is in question, up to the mismatch.
    pairs: &'a [PositionPair],
    budget: Budget<'a>,
}

impl TraceCheck<'_> {
    /// The leader's trace, with the step that only it has, and a random completion of any chain.
    fn trace_of(
        &self,
        leader: Side,
        mismatch: &Mismatch,
        rng: &mut fastrand::Rng,
    ) -> Option<Vec<Observation>> {
        let mut positions: Vec<_> = self.pairs.iter().map(|pair| pair[leader].clone()).collect();
        if let Mismatch::Move { step, .. } = mismatch {
            positions.push(self.lockstep.play(leader, positions.last()?, step)?);
        }
        while let Some(last) = positions.last().filter(|last| last.chain.is_some()) {
            let moves = self.lockstep.status(leader, last)?.moves;
            positions.push(self.lockstep.play(leader, last, rng.choice(&moves)?)?);
        }
        let between_moves = positions.iter().filter(|position| position.chain.is_none());
        between_moves.map(|position| self.observe(leader, position)).collect()
    }

    /// Whether the leader's trace tells the two sides apart.
    fn distinguishes(&self, leader: Side, trace: &[Observation]) -> Option<bool> {
        let follower = leader.other();
        let (start, end) = (self.pairs.first()?, self.pairs.last()?);
        if self.ends_of_trace(follower, &start[follower], trace)?.is_empty() {
            return Some(true);
        }
        // The follower has the trace by another path. The sides still differ if the follower's position in this game
        // cannot make the last move, while the leader can make it from every position with the same past.
        let last_move = &trace[trace.len().saturating_sub(2)..];
        let [before, _] = last_move else { return Some(false) };
        if end[follower].chain.is_some() || self.observe(follower, &end[follower])? != *before {
            return Some(false);
        }
        let mut differs = self.ends_of_trace(follower, &end[follower], last_move)?.is_empty();
        for position in self.ends_of_trace(leader, &start[leader], &trace[..trace.len() - 1])? {
            differs = differs && !self.ends_of_trace(leader, &position, last_move)?.is_empty();
        }
        Some(differs)
    }

    fn observe(&self, side: Side, position: &Position) -> Option<Observation> {
        let status = match self.lockstep.outcome(side, &self.lockstep.status(side, position)?) {
            Some(outcome) => Status::Ended(outcome),
            None => Status::ToMove(self.lockstep.mover(side, position)),
        };
        Some(Observation { board_hash: self.lockstep.board_hash(side, position), status })
    }

    /// The last positions of all games of one side that begin at `start` and have this trace.
    fn ends_of_trace(&self, side: Side, start: &Position, trace: &[Observation]) -> Option<Vec<Position>> {
        if self.observe(side, start)? != trace[0] {
            return Some(Vec::new());
        }
        let mut positions = vec![start.clone()];
        let mut positions_left = MAX_POSITIONS;
        for observation in &trace[1..] {
            positions = self.after_whole_move(side, positions, observation, &mut positions_left)?;
        }
        Some(positions)
    }

    /// The positions that one whole move leads to from any of `pending`, and that look like `wanted`.
    fn after_whole_move(
        &self,
        side: Side,
        mut pending: Vec<Position>,
        wanted: &Observation,
        positions_left: &mut usize,
    ) -> Option<Vec<Position>> {
        let lockstep = self.lockstep;
        let (mut arrived, mut visited) = (Vec::new(), FxHashSet::default());
        while let Some(position) = pending.pop() {
            if *positions_left == 0 || self.budget.is_spent() {
                return None;
            }
            *positions_left -= 1;
            let wanted_label = lockstep.board_hash(side, &position) ^ wanted.board_hash;
            for step in lockstep.status(side, &position)?.moves {
                if step.continuation.is_none() && lockstep.label(side, &position, &step) != wanted_label {
                    continue;
                }
                let next = self.normalised(lockstep.play(side, &position, &step)?);
                if !visited.insert(next.clone()) {
                    continue;
                }
                if visited.len() * next.size() >= limits::HELD_SQUARES {
                    return None;
                }
                if next.chain.is_some() {
                    pending.push(next);
                } else if lockstep.board_hash(side, &next) == wanted.board_hash
                    && self.observe(side, &next)? == *wanted
                {
                    arrived.push(next);
                }
            }
        }
        Some(arrived)
    }

    /// Forgets what no rule reads, so that a chain which goes in circles comes back to a visited position.
    fn normalised(&self, mut position: Position) -> Position {
        if let Some(chain) = &mut position.chain {
            chain.steps = 1;
        }
        if !self.lockstep.reads_last_move {
            (position.last_from, position.last_to) = (None, None);
        }
        position
    }
}
