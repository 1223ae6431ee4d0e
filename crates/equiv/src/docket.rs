//! Shares the time among the matchings. One that is proved settles it, and else all must be refuted.

use std::collections::BTreeSet;

use super::{
    Budget, Comparison, Effort, EquivalenceCheck, Matching, Obstacle, SIDES, Stage, Topic, Verdict,
    hunt::{Hunt, Lockstep},
    matching::Matcher,
    survey::{Survey, without_scaffolding},
    trial::Trial,
};

/// Enough for each symmetry of a square or hexagonal board.
const MOST_MATCHINGS: usize = 16;

pub(super) struct Scheduler<'a> {
    inquiry: &'a EquivalenceCheck<'a>,
    surveys: &'a [Survey; 2],
    report: &'a dyn Fn(Stage),
    /// If the names suggest a matching, it is the first.
    trials: Vec<Trial<'a>>,
    has_names: bool,
}

impl<'a> Scheduler<'a> {
    pub fn new(
        inquiry: &'a EquivalenceCheck<'a>,
        surveys: &'a [Survey; 2],
        report: &'a dyn Fn(Stage),
    ) -> Self {
        Self { inquiry, surveys, report, trials: Vec::new(), has_names: false }
    }

    pub fn settle(mut self) -> Comparison {
        let EquivalenceCheck { pins, budget, .. } = *self.inquiry;
        let matcher = Matcher::new(self.inquiry.rules(), pins, Some(self.surveys));
        if let Some(matching) = matcher.by_names(budget.share(0.1)) {
            self.has_names = true;
            self.try_out(matching);
        }
        let has_tried_all = self.is_proved() || self.try_by_rules(&matcher);
        self.search_on();
        let is_unsure = !has_tried_all && !self.has_names && !self.is_plainly_unlike();
        self.conclude(is_unsure)
    }

    fn is_proved(&self) -> bool {
        self.trials.iter().any(Trial::is_proved)
    }

    /// Tells whether it has come to the end of the matchings that the rules and the pictures suggest.
    fn try_by_rules(&mut self, matcher: &Matcher) -> bool {
        (self.report)(Stage::Matching);
        // Where the names are refuted, they are most often right and the games just differ.
        let last_call = self.inquiry.budget.share(if self.has_names { 0.3 } else { 0.7 });
        let turn = last_call.share(0.4);
        let matchings = matcher.by_rules(MOST_MATCHINGS, turn);
        let is_all = matchings.len() < MOST_MATCHINGS && !turn.is_spent();
        // With no names to go by, what the rules suggest is likelier than what the pictures do.
        let (likeliest, others) = matchings.split_at(usize::from(!self.has_names).min(matchings.len()));
        for matching in
            likeliest.iter().cloned().chain(matcher.by_pictures(last_call)).chain(others.iter().cloned())
        {
            if self.is_proved() || !self.trials.is_empty() && last_call.is_spent() {
                return false;
            }
            if self.trials.iter().all(|trial| trial.whole != matching) {
                self.try_out(matching);
            }
        }
        is_all
    }

    fn try_out(&mut self, whole: Matching) {
        let (inquiry, surveys) = (self.inquiry, self.surveys);
        let (rules, budget) = (inquiry.rules(), inquiry.budget);
        let is_in_sight = |matching: &Matching, place| {
            let mut squares =
                SIDES.into_iter().filter_map(|side| Some((side, matching.squares.member(place, side)?)));
            squares.any(|(side, square)| match matching.squares.is_shared(place) {
                true => surveys[side].is_in_sight(rules[side], square),
                // Otherwise a matching would fare the better, the fewer squares it had.
                false => {
                    surveys[side].is_target(rules[side], square)
                        && !inquiry.pins.left_out[side].contains(&square)
                }
            })
        };
        let lockstep = Lockstep::new(
            inquiry.games.clone(),
            without_scaffolding(&whole, rules, surveys, inquiry.pins),
            inquiry.repetition(),
            is_in_sight,
        );
        let mut trial = Trial::new(Hunt::new(lockstep, inquiry.pins, inquiry.seed, budget), whole, surveys);

        (self.report)(Stage::Searching { positions: 0 });
        self.trials.iter().for_each(|earlier| trial.hunt.retry(&earlier.hunt, budget.share(0.05)));
        if trial.is_open() {
            trial.look(budget.share(if self.trials.is_empty() { 0.2 } else { 0.08 }));
        }
        // One that is still in the running has first call on the time.
        let share = if self.trials.iter().any(Trial::is_open) { 0.1 } else { 0.6 };
        if trial.is_open() {
            (self.report)(Stage::Proving);
            trial.prove(budget.share(share));
        }
        self.search(&mut trial, budget.share(share / 6.0));
        self.trials.push(trial);
    }

    fn search(&self, trial: &mut Trial, budget: Budget) {
        trial.search(budget, &|positions| (self.report)(Stage::Searching { positions }));
    }

    /// Gives the rest of the time to the matchings that are neither proved nor refuted, one after the other.
    fn search_on(&mut self) {
        let budget = self.inquiry.budget.share(0.95);
        for number in 0..self.trials.len() {
            if self.trials[number].is_open() && !self.is_proved() {
                let mut trial = self.trials.remove(number);
                self.trials.iter().for_each(|other| trial.hunt.retry(&other.hunt, budget.share(0.1)));
                self.search(&mut trial, budget);
                self.trials.insert(number, trial);
            }
        }
    }

    /// Whether the start alone rules out every matching.
    fn is_plainly_unlike(&self) -> bool {
        let [a, b] = self.inquiry.games.each_ref().map(|game| {
            let legs = game.legal_moves().iter().map(|step| step.key_leg().map(|leg| (leg.from, leg.to)));
            (game.rules().sides().count(), legs.collect::<BTreeSet<_>>().len())
        });
        a != b
    }

    fn conclude(mut self, is_unsure: bool) -> Comparison {
        let (matchings, positions) =
            (self.trials.len(), self.trials.iter().map(|trial| trial.hunt.positions).sum());
        // Of matchings that all fail, the one that the names suggest tells most, or else the one that lasts longest.
        let merit = |&number: &usize| {
            let trial = &self.trials[number];
            let lasted = trial
                .hunt
                .shortest()
                .filter(|first| first.rule != Topic::Setup.into())
                .map(|first| first.line.len());
            (trial.is_proved(), trial.is_open(), lasted.map(|steps| (self.has_names && number == 0, steps)))
        };
        let best = (0..matchings).rev().max_by_key(merit).unwrap_or(0);
        let (mut trial, budget) = (self.trials.swap_remove(best), self.inquiry.budget);
        let is_unsure = is_unsure && trial.is_refuted();
        if trial.is_refuted() && !is_unsure {
            (self.report)(Stage::Shortening);
            trial.polish(budget.share(0.9));
        }
        Comparison {
            effort: Effort { matchings, positions, depth: if is_unsure { 0 } else { trial.walk.depth() } },
            live_kinds: self.surveys.each_ref().map(|survey| Some(survey.analysis.as_ref()?.kinds.clone())),
            matching: trial.matching(),
            verdict: match is_unsure {
                true => Verdict::Undecided { attempt: None, obstacle: Some(Obstacle::UntriedMatchings) },
                false => trial.verdict(budget),
            },
        }
    }
}
