//! Compares two rule sets: proves that they are the same game, or finds a game that shows they are not.
//!
//! ```
//! use std::sync::Arc;
//!
//! use zrf::{
//!     Budget, RuleFile, Rules,
//!     equiv::{self, Options, Side, Verdict},
//! };
//!
//! let load = |text: &str| Rules::load(RuleFile::from_text("race.zrf", text)?.default_variant()).map(Arc::new);
//! let race = r#"
//!     (game (players Solo) (turn-order Solo)
//!       (board (grid (dimensions ("a" (9 0)) ("1/2/3/4" (0 9))) (directions (n 0 1))))
//!       (board-setup (Solo (Runner a1)))
//!       (piece (name Runner) (moves (n add)))
//!       (win-condition (Solo) (absolute-config Runner (a4))))"#;
//! let (original, options) = (load(race)?, Options::default());
//!
//! // Names do not count.
//! let renamed = load(&race.replace("Runner", "Hare"))?;
//! let comparison = equiv::compare(&original, &renamed, &options, Budget::seconds(60))?;
//! assert!(matches!(comparison.verdict, Verdict::Equivalent { .. }));
//!
//! // A changed goal does, and comes with a game that shows it.
//! let shorter = load(&race.replace("(a4)", "(a3)"))?;
//! let comparison = equiv::compare(&original, &shorter, &options, Budget::seconds(60))?;
//! let counterexample = &comparison.counterexamples()[0];
//! assert_eq!(counterexample.summary(Side::NAMES), "in A, Solo is to move; in B, Solo wins");
//! assert!(comparison.game(counterexample, Side::B).outcome().is_some());
//! # Ok::<(), zrf::Error>(())
//! ```
//!
//! Two rule sets are the same game if, under some [`Matching`] of players, squares and piece types, every reachable
//! position has the same player to move, the same result, and matching legal steps that lead to matching positions.
//! Attributes, stores, counters and the last move count only through the moves and results that they lead to.
//!
//! Running out of budget never gives a wrong verdict, only [`Verdict::Undecided`]. A comparison that is neither proved
//! nor refuted goes on until the budget is spent, so give it a finite one.

mod names;
mod uci;

use std::{collections::BTreeSet, sync::Arc};

pub use zrf_equiv::{
    Cause, Citation, Counterexample, Coverage, Example, FailedObligation, Group, Groups, Matching,
    MatchingOverrides, Method, Mismatch, NumberedStep, Obstacle, OverrideConflict, PartialProof, Proof,
    ProofAttempt, Role, Rule, SIDES, Side, SquareContent, Stage, Statistics, StopReason, SymbolicProof,
    Topic, Verdict,
};
use zrf_equiv::{EquivalenceCheck, FailFast};

pub use self::{
    names::{NamedGroup, NamedMatching},
    uci::UciCounterexample,
};
use crate::{
    Budget, Game, Result, Rules,
    ir::{Ignored, PieceType},
};

/// How to compare two rule sets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The parts of the matching that you dictate. Their indices must be those of the two rule sets.
    pub overrides: MatchingOverrides,
    /// The kinds of rule to leave out of the comparison.
    pub ignored: Ignored,
    /// For the random choices of the search. With the same seed and a deterministic clock, the result is the same.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { overrides: MatchingOverrides::default(), ignored: Ignored::default(), seed: 1 }
    }
}

/// The result of [`compare`].
pub struct Comparison {
    /// Whether the rule sets are the same game.
    pub verdict: Verdict,
    /// The matching that the verdict is about, by index. [`named_matching`](Self::named_matching) gives it by name.
    /// It is empty if none was tried.
    pub matching: Matching,
    /// How much was searched.
    pub statistics: Statistics,
    rules: [Arc<Rules>; 2],
    live_piece_types: [Option<BTreeSet<PieceType>>; 2],
}

impl Comparison {
    /// The rule sets that were compared, by [`Side`].
    pub fn rules(&self) -> [&Rules; 2] {
        self.rules.each_ref().map(|rules| &**rules)
    }

    /// The games that show a difference, the shortest first. There are none unless the verdict is "different".
    pub fn counterexamples(&self) -> &[Counterexample] {
        match &self.verdict {
            Verdict::Different { counterexamples, .. } => counterexamples,
            Verdict::Equivalent { .. } | Verdict::Undecided { .. } => &[],
        }
    }

    /// The rules that were neither proved the same nor shown to differ.
    pub fn unproved(&self) -> &[FailedObligation] {
        match &self.verdict {
            Verdict::Different { unproved, .. } | Verdict::Undecided { unproved, .. } => unproved,
            Verdict::Equivalent { .. } => &[],
        }
    }

    /// One side of one of this comparison's counterexamples, as a game that can be saved, taken back or played on.
    pub fn game(&self, counterexample: &Counterexample, side: Side) -> Game {
        Game::from_state(self.rules[side].clone(), counterexample.games[side].clone())
    }
}

/// Proves that `a` and `b` are the same game, or finds a counterexample.
///
/// It fails only if a game cannot be started, as in [`Game::new`].
pub fn compare(a: &Arc<Rules>, b: &Arc<Rules>, options: &Options, budget: Budget) -> Result<Comparison> {
    compare_with_progress(a, b, options, budget, &|_| {})
}

/// As [`compare`], and calls `on_progress` now and then.
pub fn compare_with_progress(
    a: &Arc<Rules>,
    b: &Arc<Rules>,
    options: &Options,
    budget: Budget,
    on_progress: &dyn Fn(Stage),
) -> Result<Comparison> {
    let zrf_equiv::Comparison { verdict, matching, live_piece_types, statistics } =
        check(a, b, options, budget)?.run(on_progress);
    Ok(Comparison { verdict, matching, statistics, rules: [a.clone(), b.clone()], live_piece_types })
}

/// Runs only the prover, under the likeliest matching, and returns the first attempt that is a proof.
///
/// `None` does not mean that the rule sets differ. It comes sooner than the verdict of [`compare`], which would go on
/// to search for a counterexample and to try other matchings.
pub fn prove(a: &Rules, b: &Rules, options: &Options, budget: Budget) -> Result<Option<ProofAttempt>> {
    Ok(check(a, b, options, budget)?.attempt_each_method(FailFast::Yes).find(ProofAttempt::is_proof))
}

/// As [`prove`], but it runs every method to its end, to show which succeed and which obligations fail in the others.
pub fn attempt_proofs(a: &Rules, b: &Rules, options: &Options, budget: Budget) -> Result<Vec<ProofAttempt>> {
    Ok(check(a, b, options, budget)?.attempt_each_method(FailFast::No).collect())
}

fn check<'a>(a: &Rules, b: &Rules, options: &'a Options, budget: Budget<'a>) -> Result<EquivalenceCheck<'a>> {
    EquivalenceCheck::new([a.ir(), b.ir()], &options.overrides, options.ignored, options.seed, budget)
}
