//! One comparison, from the two games to the verdict.

use zrf_base::limits;
use zrf_engine::game::Game;
use zrf_rules::{Ignored, Rules};

use super::{
    Attempt, Budget, Comparison, Effort, Matching, Method, Obstacle, Pins, Proof, Repetition, Verdict,
    docket::Scheduler,
    history,
    matching::Matcher,
    proof::{self, FailFast},
    survey::{Survey, without_scaffolding},
};

pub struct EquivalenceCheck<'a> {
    /// At their start.
    pub games: &'a [Game; 2],
    pub pins: &'a Pins,
    pub ignored: Ignored,
    pub seed: u64,
    pub budget: Budget<'a>,
}

/// What is being done, for a progress display.
#[derive(Clone, Copy)]
pub enum Stage {
    Matching,
    Proving,
    Searching { positions: usize },
    Shortening,
}

impl EquivalenceCheck<'_> {
    pub fn run(&self, report: &dyn Fn(Stage)) -> Comparison {
        let squares = self.rules().map(|rules| rules.board.size()).into_iter().max().unwrap_or(0);
        if squares.div_ceil(limits::COMPARED_SQUARES_PER_SECOND) as u64 > self.budget.left().as_secs() + 1 {
            let verdict = Verdict::Undecided { attempt: None, obstacle: Some(Obstacle::LargeBoard) };
            return Comparison {
                verdict,
                matching: Matching::empty(),
                live_kinds: [None, None],
                effort: Effort::default(),
            };
        }
        report(Stage::Matching);
        let modelled =
            self.as_one_program().unwrap_or_else(|| Scheduler::new(self, &self.surveys(), report).settle());
        let unmodelled = history::unmodelled(self.rules(), &modelled.matching, self.ignored);
        Comparison { verdict: modelled.verdict.with_unmodelled(unmodelled), ..modelled }
    }

    pub(super) fn repetition(&self) -> Repetition {
        Repetition::between(self.rules(), self.ignored)
    }

    /// Each method of proof by itself, with no play to refute it first. It shows what a proof rests on, and tests it.
    pub fn attempts(&self) -> Vec<Attempt> {
        let (rules, surveys) = (self.rules(), self.surveys());
        let Some(whole) = Matcher::new(rules, self.pins, Some(&surveys)).likeliest(self.budget.share(0.1))
        else {
            return Vec::new();
        };
        let matching = without_scaffolding(&whole, rules, &surveys, self.pins);
        let attempt = |(matching, method)| {
            let ranks = surveys.each_ref().map(Survey::ranks);
            let budget = self.budget.share(0.5);
            let mut attempt = proof::attempt(
                rules,
                matching,
                self.repetition(),
                method,
                ranks,
                FailFast::AllDoubts,
                budget,
            );
            attempt.doubts.extend(history::unmodelled(rules, matching, self.ignored));
            attempt
        };
        let methods =
            [Method::Bisimulation, Method::Reach, Method::ReachByType].map(|method| (&matching, method));
        let marks = proof::marks_of(rules).map(|_| (&matching, Method::Marks));
        [(&whole, Method::Bisimulation)].into_iter().chain(methods).chain(marks).map(attempt).collect()
    }

    pub(super) fn rules(&self) -> [&Rules; 2] {
        self.games.each_ref().map(|game| &**game.rules())
    }

    fn surveys(&self) -> [Survey; 2] {
        self.games.each_ref().map(|game| Survey::new(game.engines(), self.budget.share(0.1)))
    }

    /// Most rewrites leave most blocks the same program, and then need neither analysis nor play.
    fn as_one_program(&self) -> Option<Comparison> {
        let (rules, budget) = (self.rules(), self.budget.share(0.3));
        let matching = Matcher::new(rules, self.pins, None).likeliest(budget)?;
        let attempt = proof::attempt(
            rules,
            &matching,
            self.repetition(),
            Method::Bisimulation,
            [None, None],
            FailFast::FirstDoubt,
            budget,
        );
        attempt.is_proof().then(|| Comparison {
            verdict: Verdict::Equivalent {
                has_hidden_state: attempt.has_hidden_state,
                proof: Proof::Rules(attempt),
            },
            matching,
            live_kinds: [None, None],
            effort: Effort { matchings: 1, ..Effort::default() },
        })
    }
}
