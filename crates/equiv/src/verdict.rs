//! The result of a comparison.

use std::collections::BTreeSet;

use zrf_rules::PieceType;

use crate::{Counterexample, FailedObligation, Matching, Method, ProofAttempt, StopReason};

/// A verdict, with the matching that it is about.
pub struct Comparison {
    /// Whether the rule sets are the same game.
    pub verdict: Verdict,
    /// Which players, squares and piece types were taken to correspond. It is empty if none was tried.
    pub matching: Matching,
    /// For each side, the piece types that can come onto the board, where that is known.
    pub live_piece_types: [Option<BTreeSet<PieceType>>; 2],
    /// How much was searched.
    pub statistics: Statistics,
}

/// Whether two rule sets are the same game.
pub enum Verdict {
    /// They are proved to be.
    Equivalent {
        /// How it was proved.
        proof: Proof,
        /// Whether one side tells positions apart that the other does not, so that a third repetition may fall at
        /// another moment. A repetition is then a draw on both sides, or it was ignored.
        repetition_timing_may_differ: bool,
    },
    /// A real game shows that they are not.
    Different {
        /// One for each rule that was shown to differ, the shortest game first. Never empty.
        counterexamples: Vec<Counterexample>,
        /// The rules that were neither proved the same nor shown to differ.
        unproved: Vec<FailedObligation>,
        /// Whether every rule that is in neither list was proved the same.
        is_complete: bool,
    },
    /// There is neither a proof nor a counterexample.
    Undecided {
        /// How far the proof came.
        proved: PartialProof,
        /// The rules that were not proved the same.
        unproved: Vec<FailedObligation>,
        /// What kept the search from a verdict, if it was more than a lack of time.
        obstacle: Option<Obstacle>,
    },
}

impl Verdict {
    pub(crate) fn proved_by(attempt: &ProofAttempt) -> Self {
        Self::Equivalent {
            proof: Proof::Symbolic(attempt.into()),
            repetition_timing_may_differ: attempt.repetition_timing_may_differ,
        }
    }

    pub(crate) fn blocked_by(obstacle: Obstacle) -> Self {
        Self::Undecided { proved: PartialProof::NotAttempted, unproved: Vec::new(), obstacle: Some(obstacle) }
    }
}

/// How equivalence was proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// From the rules, for all positions at once.
    Symbolic(SymbolicProof),
    /// By comparing every reachable pair of positions.
    Exhaustive {
        /// How many pairs there are.
        positions: usize,
    },
}

/// The method and size of a proof from the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymbolicProof {
    /// Which invariant it rests on.
    pub method: Method,
    /// The pairs of ground moves that agree.
    pub paired_moves: usize,
    /// The pairs of move blocks that are the same program.
    pub paired_blocks: usize,
}

impl From<&ProofAttempt> for SymbolicProof {
    fn from(attempt: &ProofAttempt) -> Self {
        Self {
            method: attempt.method,
            paired_moves: attempt.paired_moves,
            paired_blocks: attempt.paired_blocks,
        }
    }
}

/// How far the proof of an undecided comparison came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartialProof {
    /// None was begun.
    NotAttempted,
    /// It ran out of time or memory, so more rules may differ than are listed.
    Interrupted(StopReason),
    /// It ran to its end, and only the listed obligations failed.
    AllExceptListed(SymbolicProof),
}

impl PartialProof {
    /// Whether every rule that is not listed as unproved was proved the same.
    pub fn is_complete(self) -> bool {
        matches!(self, Self::AllExceptListed(_))
    }
}

impl From<&ProofAttempt> for PartialProof {
    fn from(attempt: &ProofAttempt) -> Self {
        attempt.stopped.map_or(Self::AllExceptListed(attempt.into()), Self::Interrupted)
    }
}

/// Why the search gave no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Single steps differ, but the other side may be able to play the same whole moves by other steps.
    SpuriousCounterexamples,
    /// Each matching that was tried is refuted, but the rules allow for more.
    UntriedMatchings,
    /// The board is too large for the time given, so nothing was tried.
    LargeBoard,
}

/// How much a comparison searched.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    /// The matchings that were tried.
    pub matchings: usize,
    /// The pairs of positions that were compared, under all of those.
    pub positions: usize,
    /// What the breadth-first search covered, under the matching of the verdict.
    pub coverage: Coverage,
}

/// The games that were compared without exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Every game of fewer steps than this.
    ShorterThan(usize),
    /// Every pair of positions that matching steps can reach.
    Everything,
}

impl Coverage {
    /// Whether every game of fewer than this many steps is covered.
    pub(crate) fn includes_games_shorter_than(self, steps: usize) -> bool {
        match self {
            Self::ShorterThan(depth) => steps <= depth,
            Self::Everything => true,
        }
    }
}

impl Default for Coverage {
    fn default() -> Self {
        Self::ShorterThan(0)
    }
}
