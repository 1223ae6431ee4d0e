//! Divides the time among the candidate matchings.
//!
//! One proved candidate settles the comparison, while "different" needs all of them refuted. So each new candidate gets
//! a first turn, and the rest of the time goes to those that are still open.

use std::collections::BTreeSet;

use zrf_base::Budget;

use crate::{
    Comparison, Coverage, EquivalenceCheck, Matching, Obstacle, Stage, Statistics, Topic, Verdict,
    analysis::Analysis, candidate::Candidate, matching::Matcher,
};

/// Enough for each symmetry of a square or hexagonal board.
const MAX_MATCHINGS: usize = 16;

// Each share is a fraction of the time that is left when its phase begins.

/// For the matching by name, which leaves little to choose.
const NAME_MATCHING_SHARE: f64 = 0.1;
/// For finding the other matchings and giving each its first turn. Where the names suggest a matching it is usually
/// right, and the games just differ, so the others get less.
const OTHER_MATCHINGS_SHARE_WITH_NAMES: f64 = 0.3;
const OTHER_MATCHINGS_SHARE_WITHOUT_NAMES: f64 = 0.7;
/// The part of that which goes to finding them.
const REFINEMENT_SHARE: f64 = 0.4;

/// In a first turn, for replaying the counterexamples of each earlier candidate.
const FIRST_REPLAY_SHARE: f64 = 0.05;
/// For the quick search of the first candidate, which is the likeliest, and of each later one.
const FIRST_QUICK_SEARCH_SHARE: f64 = 0.2;
const LATER_QUICK_SEARCH_SHARE: f64 = 0.08;
/// For the proof of a candidate: most of the time, unless a likelier one is still open.
const SOLE_PROOF_SHARE: f64 = 0.6;
const RIVAL_PROOF_SHARE: f64 = 0.1;
/// The search that ends a first turn gets this much, relative to the proof.
const SEARCH_TO_PROOF_RATIO: f64 = 1.0 / 6.0;

/// For the candidates that are open after their first turn. The remainder is kept for the report.
const FINAL_SEARCH_SHARE: f64 = 0.95;
/// The part of that for replaying the counterexamples of each other candidate.
const FINAL_REPLAY_SHARE: f64 = 0.1;
/// For improving the counterexamples. The remainder is kept for replaying them on the interpreter.
const IMPROVEMENT_SHARE: f64 = 0.9;

pub(crate) struct Scheduler<'a> {
    check: &'a EquivalenceCheck<'a>,
    analyses: &'a [Analysis; 2],
    on_progress: &'a dyn Fn(Stage),
    /// The likeliest first.
    candidates: Vec<Candidate<'a>>,
    /// Whether the first candidate is the matching that the names suggest.
    has_name_matching: bool,
}

impl<'a> Scheduler<'a> {
    pub fn new(
        check: &'a EquivalenceCheck<'a>,
        analyses: &'a [Analysis; 2],
        on_progress: &'a dyn Fn(Stage),
    ) -> Self {
        Self { check, analyses, on_progress, candidates: Vec::new(), has_name_matching: false }
    }

    pub fn run(mut self) -> Comparison {
        let matcher = Matcher::new(self.check.rules(), self.check.overrides, Some(self.analyses));
        if let Some(matching) = matcher.by_names(self.check.budget.share(NAME_MATCHING_SHARE)) {
            self.has_name_matching = true;
            self.add_candidate(matching);
        }
        let has_tried_all = self.is_proved() || self.add_other_candidates(&matcher);
        self.search_open_candidates();
        let is_refutation_conclusive =
            has_tried_all || self.has_name_matching || self.starts_are_incompatible();
        self.conclude(is_refutation_conclusive)
    }

    fn is_proved(&self) -> bool {
        self.candidates.iter().any(Candidate::is_proved)
    }

    /// Tries the matchings that the structure of the rules and the board geometry suggest. Returns whether it tried all.
    fn add_other_candidates(&mut self, matcher: &Matcher) -> bool {
        (self.on_progress)(Stage::Matching);
        let budget = self.check.budget.share(if self.has_name_matching {
            OTHER_MATCHINGS_SHARE_WITH_NAMES
        } else {
            OTHER_MATCHINGS_SHARE_WITHOUT_NAMES
        });
        let refinement_budget = budget.share(REFINEMENT_SHARE);
        let mut by_structure = matcher.by_structure(MAX_MATCHINGS, refinement_budget).into_iter();
        let has_found_all = by_structure.len() < MAX_MATCHINGS && !refinement_budget.is_spent();

        // With no names to go by, the best structural matching is likelier than any geometric one.
        let likeliest = if self.has_name_matching { None } else { by_structure.next() };
        for matching in likeliest.into_iter().chain(matcher.by_geometry(budget)).chain(by_structure) {
            if self.is_proved() || !self.candidates.is_empty() && budget.is_spent() {
                return false;
            }
            if self.candidates.iter().all(|candidate| *candidate.full_matching() != matching) {
                self.add_candidate(matching);
            }
        }
        has_found_all
    }

    /// Gives a matching its first turn: the cheap ways to refute it, then a proof, then a short search.
    fn add_candidate(&mut self, matching: Matching) {
        let budget = self.check.budget;
        let mut candidate = Candidate::new(self.check, self.analyses, matching);

        (self.on_progress)(Stage::Searching { positions: 0 });
        for earlier in &self.candidates {
            candidate.replay_counterexamples_of(earlier, budget.share(FIRST_REPLAY_SHARE));
        }
        if candidate.is_open() {
            let is_first = self.candidates.is_empty();
            let share = if is_first { FIRST_QUICK_SEARCH_SHARE } else { LATER_QUICK_SEARCH_SHARE };
            candidate.search_quickly(budget.share(share));
        }
        let has_rival = self.candidates.iter().any(Candidate::is_open);
        let proof_share = if has_rival { RIVAL_PROOF_SHARE } else { SOLE_PROOF_SHARE };
        if candidate.is_open() {
            (self.on_progress)(Stage::Proving);
            candidate.prove(budget.share(proof_share));
        }
        self.search(&mut candidate, budget.share(proof_share * SEARCH_TO_PROOF_RATIO));
        self.candidates.push(candidate);
    }

    fn search(&self, candidate: &mut Candidate, budget: Budget) {
        candidate.prove_or_refute(budget, &|positions| (self.on_progress)(Stage::Searching { positions }));
    }

    /// Gives the rest of the time to the candidates that are neither proved nor refuted, one after the other.
    fn search_open_candidates(&mut self) {
        let budget = self.check.budget.share(FINAL_SEARCH_SHARE);
        for index in 0..self.candidates.len() {
            if self.candidates[index].is_open() && !self.is_proved() {
                let mut candidate = self.candidates.remove(index);
                for other in &self.candidates {
                    candidate.replay_counterexamples_of(other, budget.share(FINAL_REPLAY_SHARE));
                }
                self.search(&mut candidate, budget);
                self.candidates.insert(index, candidate);
            }
        }
    }

    /// Whether the numbers of players or of first moves differ, which no matching could change.
    fn starts_are_incompatible(&self) -> bool {
        let [a, b] = self.check.games.each_ref().map(|game| {
            let endpoints =
                game.legal_moves().iter().map(|step| step.primary_leg().map(|leg| (leg.from, leg.to)));
            (game.rules().sides().count(), endpoints.collect::<BTreeSet<_>>().len())
        });
        a != b
    }

    /// The candidate that the verdict is about: a proved one, else an open one, else the most informative refuted one.
    fn best_candidate(&self) -> usize {
        let rank = |&index: &usize| {
            let candidate = &self.candidates[index];
            // A matching under which the setups differ says least. Of the others the one by name says most, and
            // then the one that survives the most steps.
            let is_by_name = self.has_name_matching && index == 0;
            let is_plausible = is_by_name || !self.has_name_matching || !self.crosses_names(candidate);
            let survival = candidate
                .shortest_finding()
                .filter(|finding| is_plausible && finding.rule.topic != Topic::Setup)
                .map(|finding| (is_by_name, finding.line.len()));
            (candidate.is_proved(), candidate.is_open(), survival)
        };
        // Reversed, so that the earliest wins a tie.
        (0..self.candidates.len()).rev().max_by_key(rank).expect("the matcher always proposes a matching")
    }

    /// Whether it pairs a type with another, although both setups have a type of that name. That may make the setups
    /// alike, but the differences that follow are then not those of the games.
    fn crosses_names(&self, candidate: &Candidate) -> bool {
        let ([a, b], pieces) = (self.check.rules(), &candidate.full_matching().pieces);
        a.setup.iter().any(|own| {
            let mut namesakes =
                b.setup.iter().filter(|other| b.names.pieces[other.piece] == a.names.pieces[own.piece]);
            namesakes.any(|other| !pieces.are_matched([own.piece, other.piece]))
        })
    }

    fn conclude(mut self, is_refutation_conclusive: bool) -> Comparison {
        let budget = self.check.budget;
        let mut statistics = Statistics {
            matchings: self.candidates.len(),
            positions: self.candidates.iter().map(Candidate::positions_compared).sum(),
            coverage: Coverage::default(),
        };
        let live_piece_types = self.analyses.each_ref().map(|analysis| analysis.live_piece_types().cloned());
        let mut best = self.candidates.swap_remove(self.best_candidate());

        if best.is_refuted() && !is_refutation_conclusive {
            let verdict = Verdict::blocked_by(Obstacle::UntriedMatchings);
            return Comparison { verdict, matching: best.reported_matching(), live_piece_types, statistics };
        }
        if best.is_refuted() {
            (self.on_progress)(Stage::Shrinking);
            best.improve_counterexamples(budget.share(IMPROVEMENT_SHARE));
        }
        statistics.coverage = best.coverage();
        let matching = best.reported_matching();
        Comparison { verdict: best.into_verdict(budget), matching, live_piece_types, statistics }
    }
}
