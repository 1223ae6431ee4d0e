//! Whether two rule sets are the same game. `docs/equivalence.md` says what that means, and what is proved.

mod docket;
mod hash;
mod history;
mod hunt;
mod inquiry;
mod matching;
mod proof;
mod rule;
mod side;
mod survey;
mod tokens;
mod trial;

use std::collections::BTreeSet;

use zrf_base::Budget;
use zrf_rules::PieceType;

pub use self::{
    history::Repetition,
    hunt::{Difference, Gap, Role},
    inquiry::{EquivalenceCheck, Stage},
    matching::{Groups, Matching, Pins},
    proof::{Attempt, Cause, Example, FailFast, FailedObligation, Halt, Method, attempt, marks_of},
    rule::{Rule, Topic},
    side::{SIDES, Side},
};

pub struct Comparison {
    pub verdict: Verdict,
    /// The one that the verdict is about.
    pub matching: Matching,
    /// The types that can come on the board, where that is known.
    pub live_kinds: [Option<BTreeSet<PieceType>>; 2],
    pub effort: Effort,
}

pub enum Verdict {
    Equivalent {
        proof: Proof,
        /// Whether a repetition may fall at another moment. It is then a draw on both sides, or ignored.
        has_hidden_state: bool,
    },
    /// It is undecided, since all is proved but some rules that the engines do not apply.
    Unmodelled { proof: Proof, doubts: Vec<FailedObligation> },
    Different {
        /// Never empty. The shortest game comes first.
        differences: Vec<Difference>,
        /// The other rules that have not been proved the same.
        doubts: Vec<FailedObligation>,
        /// Whether all that is in neither list has been proved the same.
        is_complete: bool,
    },
    Undecided {
        /// The one that came nearest, if there was time for any.
        attempt: Option<Attempt>,
        obstacle: Option<Obstacle>,
    },
}

impl Verdict {
    fn with_unmodelled(mut self, unmodelled: Vec<FailedObligation>) -> Self {
        match self {
            Self::Equivalent { proof, .. } if !unmodelled.is_empty() => {
                return Self::Unmodelled { proof, doubts: unmodelled };
            }
            Self::Different { ref mut doubts, .. }
            | Self::Undecided { attempt: Some(Attempt { ref mut doubts, .. }), .. } => {
                doubts.extend(unmodelled)
            }
            _ => {}
        }
        self
    }
}

/// Why a difference is not found, or something that looked like one is not called one.
#[derive(Clone, Copy)]
pub enum Obstacle {
    /// Steps differ, but other steps may make up for it.
    OtherSteps,
    /// Each matching that was tried fails, but the rules allow for more.
    UntriedMatchings,
    /// Nothing was tried.
    LargeBoard,
}

pub enum Proof {
    Rules(Attempt),
    /// All pairs of positions that can be reached have been compared.
    Walk {
        positions: usize,
    },
}

/// How much was searched.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub matchings: usize,
    pub positions: usize,
    /// Every game of fewer steps has been compared, under the matching of the verdict.
    pub depth: usize,
}
