//! One comparison, from the two games to the verdict.

use super::{
    Attempt, Comparison, Deadline, Effort, Matching, Method, Obstacle, Pins, Proof, Repetition, Verdict,
    docket::Docket,
    history,
    matching::Matcher,
    proof::{self, Zeal},
    survey::{Survey, without_scaffolding},
};
use crate::{
    game::Game,
    limits,
    rules::{Ignored, Rules},
};

pub(crate) struct Inquiry<'a> {
    /// At their start.
    pub games: &'a [Game; 2],
    pub pins: &'a Pins,
    pub ignored: Ignored,
    pub seed: u64,
    pub deadline: Deadline<'a>,
}

/// What is being done, for a progress display.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Matching,
    Proving,
    Searching { positions: usize },
    Shortening,
}

impl Inquiry<'_> {
    pub fn run(&self, report: &dyn Fn(Stage)) -> Comparison {
        let squares = self.rules().map(|rules| rules.board.size()).into_iter().max().unwrap_or(0);
        if squares.div_ceil(limits::COMPARED_SQUARES_PER_SECOND) as u64 > self.deadline.left().as_secs() + 1 {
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
            self.as_one_program().unwrap_or_else(|| Docket::new(self, &self.surveys(), report).settle());
        let unmodelled = history::unmodelled(self.rules(), &modelled.matching, self.ignored);
        Comparison { verdict: modelled.verdict.with_unmodelled(unmodelled), ..modelled }
    }

    pub(super) fn repetition(&self) -> Repetition {
        Repetition::between(self.rules(), self.ignored)
    }

    /// Each method of proof by itself, with no play to refute it first. It shows what a proof rests on, and tests it.
    pub fn attempts(&self) -> Vec<Attempt> {
        let (rules, surveys) = (self.rules(), self.surveys());
        let Some(whole) = Matcher::new(rules, self.pins, Some(&surveys)).likeliest(self.deadline.share(0.1))
        else {
            return Vec::new();
        };
        let matching = without_scaffolding(&whole, rules, &surveys, self.pins);
        let attempt = |(matching, method)| {
            let ranks = surveys.each_ref().map(Survey::ranks);
            let deadline = self.deadline.share(0.5);
            let mut attempt =
                proof::attempt(rules, matching, self.repetition(), method, ranks, Zeal::AllDoubts, deadline);
            attempt.doubts.extend(history::unmodelled(rules, matching, self.ignored));
            attempt
        };
        let methods = [Method::Mirror, Method::Reach, Method::ReachByType].map(|method| (&matching, method));
        let marks = proof::marks_of(rules).map(|_| (&matching, Method::Marks));
        [(&whole, Method::Mirror)].into_iter().chain(methods).chain(marks).map(attempt).collect()
    }

    pub(super) fn rules(&self) -> [&Rules; 2] {
        self.games.each_ref().map(|game| &**game.rules())
    }

    fn surveys(&self) -> [Survey; 2] {
        self.games.each_ref().map(|game| Survey::new(game.umpire(), self.deadline.share(0.1)))
    }

    /// Most rewrites leave most blocks the same program, and then need neither analysis nor play.
    fn as_one_program(&self) -> Option<Comparison> {
        let (rules, deadline) = (self.rules(), self.deadline.share(0.3));
        let matching = Matcher::new(rules, self.pins, None).likeliest(deadline)?;
        let attempt = proof::attempt(
            rules,
            &matching,
            self.repetition(),
            Method::Mirror,
            [None, None],
            Zeal::FirstDoubt,
            deadline,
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
