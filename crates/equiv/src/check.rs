//! The entry point: one comparison, from two games at their start to a verdict.

use std::sync::Arc;

use zrf_base::{Budget, diagnostic::Result, limits};
use zrf_engine::game::Game;
use zrf_rules::{Ignored, Rules, interpreter::Move};

use crate::{
    Cause, Comparison, Counterexample, FailFast, FailedObligation, Matching, MatchingOverrides, Method,
    Obstacle, PartialProof, Proof, ProofAttempt, RepetitionMode, Rule, SIDES, Side, Statistics, Verdict,
    analysis::{Analysis, without_irrelevant_squares},
    compared_rules,
    matching::Matcher,
    observed::has_hands,
    proof::ProofTask,
    scheduler::Scheduler,
    with_hands,
};

// Each share is a fraction of the time that is left when its phase begins.

/// The fast path succeeds or fails quickly, so this only bounds it on very large rule sets.
const FAST_PATH_SHARE: f64 = 0.3;
/// For each side. The analysis is optional: without it the matcher just has less evidence.
const ANALYSIS_SHARE: f64 = 0.1;
/// For the proof in which a prison is taken for a hand.
const PRISON_SHARE: f64 = 0.6;
/// When the methods of proof are run one by one: for finding the matching, and for each method.
const SINGLE_MATCHING_SHARE: f64 = 0.1;
const SINGLE_METHOD_SHARE: f64 = 0.5;

/// The inputs of a comparison.
pub struct EquivalenceCheck<'a> {
    /// The two rule sets without what is ignored, each as a game at its start.
    pub(crate) games: [Game; 2],
    pub(crate) overrides: &'a MatchingOverrides,
    ignored: Ignored,
    pub(crate) seed: u64,
    pub(crate) budget: Budget<'a>,
}

/// What a comparison is doing, for a progress display. It may come back to an earlier stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Looking for matchings.
    Matching,
    /// Trying to prove one.
    Proving,
    /// Looking for a counterexample.
    Searching {
        /// The pairs of positions compared so far under this matching.
        positions: usize,
    },
    /// The sides differ. It is looking for further rules that differ, and shrinking the counterexamples.
    Shrinking,
}

impl<'a> EquivalenceCheck<'a> {
    /// Prepares to compare two rule sets. It fails only if a game cannot be started.
    ///
    /// `overrides` are the parts of the matching that the caller dictates, and `ignored` the kinds of rule to leave out.
    /// `seed` is for the random choices of the search. When the budget is spent, the verdict is "undecided".
    pub fn new(
        rules: [&Arc<Rules>; 2],
        overrides: &'a MatchingOverrides,
        ignored: Ignored,
        seed: u64,
        budget: Budget<'a>,
    ) -> Result<Self> {
        let [a, b] = rules.map(|rules| Game::new(compared_rules(rules, ignored)));
        Ok(Self { games: [a?, b?], overrides, ignored, seed, budget })
    }

    /// Compares the rule sets, and calls `on_progress` now and then.
    pub fn run(&self, on_progress: &dyn Fn(Stage)) -> Comparison {
        if self.is_board_too_large() {
            return Comparison {
                verdict: Verdict::blocked_by(Obstacle::LargeBoard),
                matching: Matching::empty(),
                live_piece_types: [None, None],
                statistics: Statistics::default(),
            };
        }
        on_progress(Stage::Matching);
        self.prove_same_programs().unwrap_or_else(|| {
            let analyses = self.analyse();
            self.compare_by_hands(&analyses, on_progress).unwrap_or_else(|| {
                self.undecided_if_prison_move(Scheduler::new(self, &analyses, on_progress).run())
            })
        })
    }

    /// Runs the methods of proof one by one under the likeliest matching, each when the iterator is advanced.
    ///
    /// No search comes first that could refute the matching, so this shows what the prover does by itself.
    pub fn attempt_each_method(&self, fail_fast: FailFast) -> impl Iterator<Item = ProofAttempt> {
        let analyses = self.analyse();
        let matcher = Matcher::new(self.rules(), self.overrides, Some(&analyses));
        let mut plan = Vec::new();
        if let Some(full) = matcher.likeliest(self.budget.share(SINGLE_MATCHING_SHARE)) {
            let reduced = without_irrelevant_squares(&full, self.rules(), &analyses, self.overrides);
            let mut methods = vec![Method::SamePrograms, Method::Reachability, Method::ReachabilityByType];
            if Method::TransientAttribute.applies_to(self.rules()) {
                methods.push(Method::TransientAttribute);
            }
            plan.push((full, Method::SamePrograms));
            plan.extend(methods.into_iter().map(|method| (reduced.clone(), method)));
        }
        plan.into_iter().map(move |(matching, method)| {
            let budget = self.budget.share(SINGLE_METHOD_SHARE);
            self.attempt(&matching, method, Some(&analyses), fail_fast, budget)
        })
    }

    pub(crate) fn rules(&self) -> [&Rules; 2] {
        self.games.each_ref().map(|game| &**game.rules())
    }

    pub(crate) fn repetition_mode(&self) -> RepetitionMode {
        RepetitionMode::between(self.rules(), self.ignored)
    }

    /// Runs one method of proof under one matching.
    pub(crate) fn attempt(
        &self,
        matching: &Matching,
        method: Method,
        analyses: Option<&[Analysis; 2]>,
        fail_fast: FailFast,
        budget: Budget,
    ) -> ProofAttempt {
        let live_priorities =
            analyses.map_or([None, None], |both| both.each_ref().map(Analysis::live_priorities));
        let rules = self.games.each_ref().map(Game::rules);
        ProofTask { rules, matching, repetition: self.repetition_mode(), live_priorities }
            .attempt(method, fail_fast, budget)
    }

    /// Some steps take time in proportion to the board and cannot be interrupted, so they would overrun the budget.
    fn is_board_too_large(&self) -> bool {
        let [a, b] = self.rules().map(|rules| rules.board.size());
        let seconds_needed = a.max(b).div_ceil(limits::COMPARED_SQUARES_PER_SECOND) as u64;
        seconds_needed > self.budget.left().as_secs().saturating_add(1)
    }

    fn analyse(&self) -> [Analysis; 2] {
        self.games.each_ref().map(|game| Analysis::new(game.engines(), self.budget.share(ANALYSIS_SHARE)))
    }

    /// If one side has hands and the other a [prison](crate::prison), proves them the same with hands on both.
    fn compare_by_hands(&self, analyses: &[Analysis; 2], on_progress: &dyn Fn(Stage)) -> Option<Comparison> {
        let side = SIDES.into_iter().find(|side| has_hands(self.rules()[side.other()]))?;
        let budget = self.budget.share(PRISON_SHARE);
        let restated = with_hands(self.games[side].rules(), analyses[side].usage.as_ref()?, budget)?;
        if restated.may_overflow {
            return None;
        }
        let games = side.ordered(Game::new(restated.rules).ok()?, self.games[side.other()].clone());
        let check = Self { games, budget, ..*self };
        let mut comparison = Scheduler::new(&check, &check.analyse(), on_progress).run();
        // A counterexample would not be a game of the side with the prison.
        let Verdict::Equivalent { proof, .. } = comparison.verdict else { return None };
        comparison.verdict = if check.repetition_mode() == RepetitionMode::ResultAndTiming {
            let Proof::Symbolic(proof) = proof else { return None };
            let unproved = vec![FailedObligation::new(Rule::of_repetition(self.rules()), Cause::HiddenState)];
            Verdict::Undecided { proved: PartialProof::AllExceptListed(proof), unproved, obstacle: None }
        } else {
            Verdict::Equivalent { proof, repetition_timing_may_differ: true }
        };
        Some(comparison)
    }

    /// A step that names its victim first seems to move a piece onto a square that the other side lacks. If that side
    /// has hands, the square may be a prison, and the step an ordinary capture.
    fn undecided_if_prison_move(&self, comparison: Comparison) -> Comparison {
        let Verdict::Different { counterexamples, .. } = &comparison.verdict else { return comparison };
        let squares = &comparison.matching.squares;
        let may_imprison = |side: Side, step: &Move| {
            has_hands(self.rules()[side.other()])
                && step.active_legs().count() > 1
                && step.primary_leg().is_some_and(|leg| !squares.is_shared(squares.of(side, leg.to)))
        };
        let is_doubtful = |each: &Counterexample| {
            SIDES
                .into_iter()
                .any(|side| each.mismatch.step_of(side).is_some_and(|step| may_imprison(side, step)))
        };
        if counterexamples.iter().any(is_doubtful) {
            return Comparison {
                verdict: Verdict::blocked_by(Obstacle::SpuriousCounterexamples),
                ..comparison
            };
        }
        comparison
    }

    /// The fast path. Most refactorings leave most blocks the same program, and need neither analysis nor play.
    fn prove_same_programs(&self) -> Option<Comparison> {
        let budget = self.budget.share(FAST_PATH_SHARE);
        let matching = Matcher::new(self.rules(), self.overrides, None).likeliest(budget)?;
        let attempt = self.attempt(&matching, Method::SamePrograms, None, FailFast::Yes, budget);
        attempt.is_proof().then(|| Comparison {
            verdict: Verdict::proved_by(&attempt),
            matching,
            live_piece_types: [None, None],
            statistics: Statistics { matchings: 1, ..Statistics::default() },
        })
    }
}
