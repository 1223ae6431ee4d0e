//! One candidate matching, and the work of proving or refuting it.
//!
//! Proof and search feed each other. A failed proof gives the search positions to aim for. The search may find that
//! two piece types must be merged, which changes the matching, so that the proof is tried again.

use std::time::Duration;

use zrf_base::Budget;

use crate::{
    Cause, Counterexample, Coverage, EquivalenceCheck, FailFast, Matching, Method, Mismatch, Obstacle,
    PartialProof, Proof, ProofAttempt, StopReason, Topic, Verdict,
    analysis::{Analysis, compared_places, without_irrelevant_squares},
    counterexample::{
        AdversarialPlay, DirectedSearch, ExhaustiveSearch, Finding, Lockstep, RandomPlay, Search, confirm,
        replay_findings, shrink_all,
    },
};

// Each share is a fraction of the time that is left when its phase begins.

/// The quick search refutes most wrong matchings, finds the types to merge, and settles tiny games.
const QUICK_EXHAUSTIVE_POSITIONS: usize = 200;
const QUICK_EXHAUSTIVE_SHARE: f64 = 0.4;
const QUICK_RANDOM_POSITIONS: usize = 4_000;

/// The shares of the methods of proof. Each leaves some time for those that follow if it fails.
const SAME_PROGRAMS_SHARE: f64 = 0.3;
const TRANSIENT_ATTRIBUTE_SHARE: f64 = 0.6;
const REACHABILITY_SHARE: f64 = 0.85;
const REACHABILITY_BY_TYPE_SHARE: f64 = 0.7;
const ALL_SQUARES_SHARE: f64 = 0.5;
/// For proving again after the search has changed the matching.
const REPEATED_PROOF_SHARE: f64 = 0.5;

/// The time slices of the strategies in one round of the search. The first two find most differences.
const DIRECTED_SLICE: Duration = Duration::from_millis(300);
const RANDOM_SLICE: Duration = Duration::from_millis(300);
const EXHAUSTIVE_SLICE: Duration = Duration::from_millis(150);
/// A directed playout may run past the slice, up to this, since one that is cut off is wasted.
const DIRECTED_OVERRUN: Duration = Duration::from_secs(1);

/// Once the verdict is known, the user is only waiting for a better report. So each step towards one has a share, and
/// also a fixed limit.
const IMPROVEMENT_SHARE: f64 = 0.5;
const IMPROVEMENT_LIMIT: Duration = Duration::from_secs(1);
const FIRST_SHRINK_SHARE: f64 = 0.2;
const FIRST_SHRINK_LIMIT: Duration = Duration::from_millis(500);
const LISTING_PROOF_LIMIT: Duration = Duration::from_secs(4);
/// Rounds of the search for further rules that differ. The first few also play at random, and also aim at rules that
/// have a counterexample, since a directed game is often shorter than one found by chance.
const LISTING_ROUNDS: usize = 12;
const BROAD_LISTING_ROUNDS: usize = 3;
const LISTING_RANDOM_SHARE: f64 = 0.15;
/// Positions of breadth-first search for a shorter counterexample, or to show that there is none.
const MINIMALITY_POSITIONS: usize = 30_000;

pub(crate) struct Candidate<'a> {
    check: &'a EquivalenceCheck<'a>,
    analyses: &'a [Analysis; 2],
    /// As the matcher proposed it. The search works on a copy without the irrelevant squares, but blocks that are
    /// compared as programs may mention those.
    full_matching: Matching,
    search: Search<'a>,
    exhaustive: ExhaustiveSearch,
    random: RandomPlay,
    adversarial: AdversarialPlay,
    attempts: Vec<ProofAttempt>,
    /// The search's matching at the time of those attempts. It may have merged piece types since.
    attempted_matching: Option<Matching>,
}

impl<'a> Candidate<'a> {
    pub fn new(
        check: &'a EquivalenceCheck<'a>,
        analyses: &'a [Analysis; 2],
        full_matching: Matching,
    ) -> Self {
        let matching = without_irrelevant_squares(&full_matching, check.rules(), analyses, check.overrides);
        let is_compared = compared_places(&matching, check.rules(), analyses, check.overrides);
        let lockstep = Lockstep::new(check.games.clone(), matching, is_compared, check.repetition_mode());
        Self {
            check,
            analyses,
            full_matching,
            exhaustive: ExhaustiveSearch::new(&lockstep),
            search: Search::new(lockstep, check.overrides, check.seed, check.budget),
            random: RandomPlay::new(),
            adversarial: AdversarialPlay::default(),
            attempts: Vec::new(),
            attempted_matching: None,
        }
    }

    pub fn is_refuted(&self) -> bool {
        self.search.has_findings()
    }

    pub fn is_proved(&self) -> bool {
        !self.is_refuted() && (self.exhaustive.is_proof() || self.symbolic_proof().is_some())
    }

    pub fn is_open(&self) -> bool {
        !self.is_refuted() && !self.is_proved()
    }

    fn symbolic_proof(&self) -> Option<&ProofAttempt> {
        self.attempts.iter().find(|attempt| attempt.is_proof())
    }

    pub fn full_matching(&self) -> &Matching {
        &self.full_matching
    }

    /// The matching that a verdict on this candidate is about.
    pub fn reported_matching(&self) -> Matching {
        match self.symbolic_proof() {
            Some(proof) => Matching::clone(&proof.matching),
            // An exhaustive proof says nothing of the squares that it does not compare.
            None if self.is_proved() => self.search.lockstep.matching_of_compared_squares(),
            None => self.search.lockstep.matching.clone(),
        }
    }

    pub fn shortest_finding(&self) -> Option<&Finding> {
        self.search.shortest_finding()
    }

    pub fn positions_compared(&self) -> usize {
        self.search.positions_compared()
    }

    pub fn coverage(&self) -> Coverage {
        self.exhaustive.coverage()
    }

    /// What refutes one matching often refutes another.
    pub fn replay_counterexamples_of(&mut self, other: &Candidate, budget: Budget) {
        replay_findings(&mut self.search, other.search.findings(), budget);
    }

    pub fn search_quickly(&mut self, budget: Budget) {
        self.exhaustive.run(
            &mut self.search,
            QUICK_EXHAUSTIVE_POSITIONS,
            budget.share(QUICK_EXHAUSTIVE_SHARE),
        );
        if self.is_open() {
            self.random.run(&mut self.search, QUICK_RANDOM_POSITIONS, budget);
        }
    }

    /// Tries the methods of proof, unless that has been done under the search's present matching.
    pub fn prove(&mut self, budget: Budget) {
        if !self.is_proof_attempt_current() {
            self.attempts = match self.try_shortcut_proofs(budget) {
                Some(proof) => vec![proof],
                None => self.try_general_proofs(budget),
            };
            self.attempted_matching = Some(self.search.lockstep.matching.clone());
        }
    }

    fn is_proof_attempt_current(&self) -> bool {
        self.attempted_matching.as_ref() == Some(&self.search.lockstep.matching)
    }

    /// The methods that only count if they succeed: where they fail, they point to positions that never come about.
    fn try_shortcut_proofs(&self, budget: Budget) -> Option<ProofAttempt> {
        if self.is_refuted() {
            return None;
        }
        let matching = &self.search.lockstep.matching;
        let mut plan = vec![(matching, Method::SamePrograms, SAME_PROGRAMS_SHARE)];
        if *matching != self.full_matching {
            plan.push((&self.full_matching, Method::SamePrograms, SAME_PROGRAMS_SHARE));
        }
        if Method::TransientAttribute.applies_to(self.check.rules()) {
            plan.push((matching, Method::TransientAttribute, TRANSIENT_ATTRIBUTE_SHARE));
        }
        plan.into_iter()
            .find_map(|(matching, method, share)| self.try_proof(matching, method, budget.share(share)))
    }

    /// The proof by reachability and its fallbacks. Their failed obligations are reported, and direct the search.
    fn try_general_proofs(&self, budget: Budget) -> Vec<ProofAttempt> {
        let matching = &self.search.lockstep.matching;
        let mut attempts = Vec::new();
        let mut latest = self.attempt_fully(matching, Method::Reachability, budget.share(REACHABILITY_SHARE));
        if latest.stopped == Some(StopReason::OutOfMemory) {
            attempts.push(latest);
            latest = self.attempt_fully(
                matching,
                Method::ReachabilityByType,
                budget.share(REACHABILITY_BY_TYPE_SHARE),
            );
        }
        let has_large_block = latest.failed.iter().any(|failure| failure.cause == Cause::TooLarge);
        let fallback = if latest.stopped.is_some() || has_large_block {
            // This method need not unroll the blocks that are the same program.
            Some(self.attempt_fully(&self.full_matching, Method::SamePrograms, budget))
        } else if latest.fails_only_on_repetition() && *matching != self.full_matching {
            // A square that no move or goal depends on still counts for repetition.
            let all_squares = Matching { squares: self.full_matching.squares.clone(), ..matching.clone() };
            self.try_proof(&all_squares, Method::Reachability, budget.share(ALL_SQUARES_SHARE))
        } else {
            None
        };
        attempts.push(latest);
        attempts.extend(fallback);
        attempts
    }

    /// Gives up at the first obligation that fails.
    fn try_proof(&self, matching: &Matching, method: Method, budget: Budget) -> Option<ProofAttempt> {
        let attempt = self.check.attempt(matching, method, Some(self.analyses), FailFast::Yes, budget);
        attempt.is_proof().then_some(attempt)
    }

    /// Collects every obligation that fails.
    fn attempt_fully(&self, matching: &Matching, method: Method, budget: Budget) -> ProofAttempt {
        self.check.attempt(matching, method, Some(self.analyses), FailFast::No, budget)
    }

    /// Alternates proof and search until one succeeds or nothing is left to try. `on_round` gets the positions compared.
    pub fn prove_or_refute(&mut self, budget: Budget, on_round: &dyn Fn(usize)) {
        while self.is_worth_searching(budget) {
            self.prove(budget.share(REPEATED_PROOF_SHARE));
            if self.is_proved() {
                return;
            }
            // The directed searches borrow the attempts, while the rounds change the rest of `self`.
            let attempts = std::mem::take(&mut self.attempts);
            let mut directed: Vec<_> = attempts.iter().filter_map(DirectedSearch::new).collect();
            let mut failures = attempts.iter().flat_map(|attempt| &attempt.failed);
            let has_unproved_goal = failures.any(|failure| matches!(failure.rule.topic, Topic::Goal(_)));
            while self.is_worth_searching(budget) && self.is_proof_attempt_current() {
                self.search_one_round(&mut directed, has_unproved_goal, budget);
                on_round(self.positions_compared());
            }
            self.attempts = attempts;
        }
    }

    fn is_worth_searching(&self, budget: Budget) -> bool {
        self.is_open() && !self.exhaustive.has_nothing_left_to_find() && !budget.is_spent()
    }

    /// Gives each strategy one time slice.
    fn search_one_round(&mut self, directed: &mut [DirectedSearch], has_unproved_goal: bool, budget: Budget) {
        let slice = budget.at_most(DIRECTED_SLICE);
        while !directed.is_empty() && !self.is_refuted() && !slice.is_spent() {
            for strategy in &mut *directed {
                strategy.run(
                    &mut self.search,
                    &|search, _| !search.has_findings(),
                    budget.at_most(DIRECTED_OVERRUN),
                );
            }
        }
        if !self.is_refuted() {
            self.random.run(&mut self.search, usize::MAX, budget.at_most(RANDOM_SLICE));
        }
        if !self.is_refuted() {
            self.exhaustive.run(&mut self.search, usize::MAX, budget.at_most(EXHAUSTIVE_SLICE));
        }
        if has_unproved_goal && self.is_open() {
            self.adversarial.run(&mut self.search, budget);
        }
    }

    /// After a refutation: finds the other rules that differ, and makes each counterexample as short as it can.
    pub fn improve_counterexamples(&mut self, budget: Budget) {
        let step_budget = |limit| budget.share(IMPROVEMENT_SHARE).at_most(limit);
        shrink_all(&mut self.search, budget.share(FIRST_SHRINK_SHARE).at_most(FIRST_SHRINK_LIMIT));
        self.prove(step_budget(LISTING_PROOF_LIMIT));
        self.find_other_differing_rules(step_budget(IMPROVEMENT_LIMIT));
        shrink_all(&mut self.search, step_budget(IMPROVEMENT_LIMIT));
        self.exhaustive.run(&mut self.search, MINIMALITY_POSITIONS, step_budget(IMPROVEMENT_LIMIT));
    }

    fn find_other_differing_rules(&mut self, budget: Budget) {
        let mut directed: Vec<_> = self.attempts.iter().filter_map(DirectedSearch::new).collect();
        for round in 0..LISTING_ROUNDS {
            let is_broad = round < BROAD_LISTING_ROUNDS;
            for strategy in &mut directed {
                strategy.run(
                    &mut self.search,
                    &|search, rule| is_broad || !search.has_finding_for(rule),
                    budget,
                );
            }
            if is_broad {
                self.random.run(&mut self.search, QUICK_RANDOM_POSITIONS, budget.share(LISTING_RANDOM_SHARE));
            }
        }
    }

    pub fn into_verdict(self, budget: Budget) -> Verdict {
        if self.is_proved() {
            return match self.symbolic_proof() {
                Some(attempt) => Verdict::proved_by(attempt),
                None => Verdict::Equivalent {
                    proof: Proof::Exhaustive { positions: self.exhaustive.positions_compared() },
                    repetition_timing_may_differ: self.exhaustive.repetition_timing_may_differ(),
                },
            };
        }
        let (counterexamples, has_replayed_all) = self.confirm_findings(budget);
        let nearest_attempt =
            self.attempts.into_iter().min_by_key(|attempt| (attempt.stopped.is_some(), attempt.failed.len()));
        let proved = nearest_attempt.as_ref().map_or(PartialProof::NotAttempted, PartialProof::from);
        let mut unproved = nearest_attempt.map(|attempt| attempt.failed).unwrap_or_default();
        if counterexamples.is_empty() {
            let obstacle = self.search.has_rejected_spurious().then_some(Obstacle::SpuriousCounterexamples);
            return Verdict::Undecided { proved, unproved, obstacle };
        }
        unproved.retain(|failure| !counterexamples.iter().any(|found| found.accounts_for(&failure.rule)));
        Verdict::Different {
            counterexamples,
            unproved,
            is_complete: has_replayed_all && proved.is_complete(),
        }
    }

    /// Replays the findings on the reference interpreter, the shortest first, and keeps one for each rule. Also returns
    /// whether there was time for all. It goes on past the budget until one is confirmed.
    fn confirm_findings(&self, budget: Budget) -> (Vec<Counterexample>, bool) {
        let mut findings = Vec::from_iter(self.search.findings());
        findings.sort_by_key(|finding| finding.line.len());
        let mut confirmed = Vec::<Counterexample>::new();
        for finding in findings {
            if !confirmed.is_empty() && budget.is_spent() {
                return (confirmed, false);
            }
            let Some(mut counterexample) = confirm(&self.search.lockstep, finding) else { continue };
            if confirmed.iter().all(|known| known.rule != counterexample.rule) {
                // The breadth-first search visits no position twice, and so says nothing of repetitions.
                counterexample.is_shortest = confirmed.is_empty()
                    && !matches!(counterexample.mismatch, Mismatch::Repetition(_))
                    && self.coverage().includes_games_shorter_than(finding.line.len());
                confirmed.push(counterexample);
            }
        }
        (confirmed, true)
    }
}
