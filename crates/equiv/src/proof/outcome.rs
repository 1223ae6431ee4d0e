//! What an attempt at a proof reports.

use std::collections::BTreeSet;

use zrf_rules::{Square, interpreter::Piece};

use super::{
    Method,
    planning::{PartialState, PlanningDomain},
};
use crate::{Rule, Topic, matching::Matching};

/// The result of trying one method of proof under one matching.
pub struct ProofAttempt {
    /// The method that was tried.
    pub method: Method,
    /// The matching that it was tried under.
    pub matching: Box<Matching>,
    /// Why it ended early, if it did. Some obligations were then never checked.
    pub stopped: Option<StopReason>,
    /// The obligations that failed, at most one for each rule.
    pub failed: Vec<FailedObligation>,
    /// How many pairs of ground moves were formed.
    pub paired_moves: usize,
    /// How many blocks of A were paired as programs, counted once for each player.
    pub paired_blocks: usize,
    /// Whether one side may tell positions apart that the other does not.
    pub repetition_timing_may_differ: bool,
    /// For planning a way to the counterexamples of the failed obligations.
    pub(crate) planning_domain: Option<Box<PlanningDomain>>,
}

impl ProofAttempt {
    /// Whether every obligation was checked and holds.
    pub fn is_proof(&self) -> bool {
        self.stopped.is_none() && self.failed.is_empty()
    }

    /// Whether all is proved but the moment at which a repetition falls.
    pub fn fails_only_on_repetition(&self) -> bool {
        self.stopped.is_none() && matches!(&self.failed[..], [only] if only.rule.topic == Topic::Repetition)
    }
}

/// Why an attempt ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// Its budget was spent or cancelled.
    OutOfTime,
    /// The invariant, the moves, the goals or the formulas grew too large.
    OutOfMemory,
    /// An obligation failed, and no further failures were wanted.
    FirstFailure,
}

/// A rule that has not been proved the same on both sides. The two may still agree in all reachable positions.
#[derive(Clone)]
pub struct FailedObligation {
    /// The rule that the obligation is about.
    pub rule: Rule,
    /// Why it failed.
    pub cause: Cause,
    /// The first position found in which the rule differs. It may be unreachable.
    pub example: Option<Example>,
    /// All such positions that were kept, for the search to head for.
    pub(crate) counterexamples: Vec<PartialState>,
}

impl FailedObligation {
    /// A failure with no position to show for it.
    pub fn new(rule: Rule, cause: Cause) -> Self {
        Self { rule, cause, example: None, counterexamples: Vec::new() }
    }
}

/// Why an obligation failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The rule differs in a position that the invariant allows.
    Differs,
    /// The block is too large to unroll, and the other side does not have the same program.
    TooLarge,
    /// The solver gave up, or the method does not cover the case.
    TooHard,
    /// One side tells positions apart that the other does not, so a repetition may fall at another moment.
    HiddenState,
}

/// A position in which a rule differs, in the terms of [the rule's side](Topic::side).
#[derive(Clone)]
pub struct Example {
    /// The squares that matter, each with what may stand there.
    pub squares: Vec<(Square, BTreeSet<Option<Piece>>)>,
    /// The start and end of a move that is then played, if the last move matters. A drop has no start.
    pub last_move: Option<(Option<Square>, Square)>,
}
