//! One matching on trial: proofs and searches in turn, each feeding the other.

use super::{
    Attempt, Budget, Cause, Difference, Gap, Halt, Matching, Method, Obstacle, Proof, Topic, Verdict,
    hunt::{Hunt, Steering, Walk},
    proof::{self, FailFast},
    survey::Survey,
};

/// The first look, which refutes most wrong matchings, finds the twins, and settles tiny games.
const FIRST_WALK: usize = 200;
const FIRST_PLAY: usize = 4_000;
/// In seconds: a turn of each kind of search, and the most that goes into each part of a report.
const TURN: f64 = 0.15;
const POLISH: f64 = 1.0;

pub(super) struct Trial<'a> {
    pub hunt: Hunt<'a>,
    pub walk: Walk,
    surveys: &'a [Survey; 2],
    /// The matching with its scaffolding, which blocks that are paired as programs may touch.
    pub whole: Matching,
    attempts: Vec<Attempt>,
    /// The matching that those were made under. Play may have found twins since.
    attempted: Option<Matching>,
    pursuits: usize,
}

impl<'a> Trial<'a> {
    pub fn new(hunt: Hunt<'a>, whole: Matching, surveys: &'a [Survey; 2]) -> Self {
        Self {
            walk: Walk::new(&hunt.lockstep),
            hunt,
            surveys,
            whole,
            attempts: Vec::new(),
            attempted: None,
            pursuits: 0,
        }
    }

    pub fn is_refuted(&self) -> bool {
        !self.hunt.findings.is_empty()
    }

    pub fn is_proved(&self) -> bool {
        !self.is_refuted() && (self.walk.is_proof() || self.attempts.iter().any(Attempt::is_proof))
    }

    pub fn is_open(&self) -> bool {
        !self.is_refuted() && !self.is_proved()
    }

    /// The one that has been proved, or else the one that play has come to. A walk says nothing of squares out of sight.
    pub fn matching(&self) -> Matching {
        let lockstep = &self.hunt.lockstep;
        match self.attempts.iter().find(|attempt| attempt.is_proof()) {
            Some(proof) => (*proof.matching).clone(),
            None if self.is_proved() => lockstep.matching_in_sight(),
            None => lockstep.matching.clone(),
        }
    }

    pub fn look(&mut self, budget: Budget) {
        self.hunt.walk(&mut self.walk, FIRST_WALK, budget.share(0.4));
        if self.is_open() {
            self.hunt.wander(FIRST_PLAY, budget);
        }
    }

    /// Tries the methods that may suit, unless that has been done under this very matching.
    pub fn prove(&mut self, budget: Budget) {
        let matching = &self.hunt.lockstep.matching;
        if self.attempted.as_ref() == Some(matching) {
            return;
        }
        let ranks = self.surveys.each_ref().map(Survey::ranks);
        let attempt = |matching, method, zeal, budget| {
            proof::attempt(
                self.hunt.lockstep.rules(),
                matching,
                self.hunt.lockstep.repetition,
                method,
                ranks,
                zeal,
                budget,
            )
        };
        let is_done = |attempts: &[Attempt]| attempts.iter().any(Attempt::is_proof);
        let mut attempts = Vec::new();
        // The mirror is quick where it works, but where it fails it suspects positions that never come about.
        for matching in [matching, &self.whole].into_iter().take(if *matching == self.whole { 1 } else { 2 })
        {
            if !self.is_refuted() && !is_done(&attempts) {
                attempts.extend(
                    Some(attempt(matching, Method::Bisimulation, FailFast::FirstDoubt, budget.share(0.3)))
                        .filter(Attempt::is_proof),
                );
            }
        }
        if attempts.is_empty() && !self.is_refuted() && proof::marks_of(self.hunt.lockstep.rules()).is_some()
        {
            let marks = attempt(matching, Method::Marks, FailFast::FirstDoubt, budget.share(0.6));
            attempts.extend(Some(marks).filter(Attempt::is_proof));
        }
        if attempts.is_empty() {
            attempts.push(attempt(matching, Method::Reach, FailFast::AllDoubts, budget.share(0.85)));
            if attempts[0].halt == Some(Halt::Memory) {
                attempts.push(attempt(matching, Method::ReachByType, FailFast::AllDoubts, budget.share(0.7)));
            }
        }
        // A square that no move or goal depends on still counts for repetition.
        if attempts.last().is_some_and(Attempt::doubts_only_repetition) && *matching != self.whole {
            let whole = Matching { squares: self.whole.squares.clone(), ..matching.clone() };
            let (rules, repetition) = (self.hunt.lockstep.rules(), self.hunt.lockstep.repetition);
            let again = proof::attempt(
                rules,
                &whole,
                repetition,
                Method::Reach,
                ranks,
                FailFast::FirstDoubt,
                budget.share(0.5),
            );
            attempts.extend(Some(again).filter(Attempt::is_proof));
        }
        let is_too_large =
            |attempt: &Attempt| attempt.doubts.iter().any(|doubt| doubt.cause == Cause::TooLarge);
        if attempts.last().is_some_and(|last| last.halt.is_some() || is_too_large(last)) {
            attempts.push(attempt(&self.whole, Method::Bisimulation, FailFast::AllDoubts, budget));
        }
        (self.attempts, self.attempted) = (attempts, Some(matching.clone()));
    }

    /// Searches in all ways, until the matter is settled or nothing is left to try.
    pub fn search(&mut self, budget: Budget, on_turn: &dyn Fn(usize)) {
        let goes_on = |trial: &Self| trial.is_open() && !trial.walk.has_seen_all() && !budget.is_spent();
        while goes_on(self) {
            self.prove(budget.share(0.5));
            let attempts = std::mem::take(&mut self.attempts);
            let mut steerings: Vec<_> = attempts.iter().filter_map(Steering::new).collect();
            let is_proved = attempts.iter().any(Attempt::is_proof);
            let doubts_goals = attempts
                .iter()
                .flat_map(|attempt| &attempt.doubts)
                .any(|doubt| matches!(doubt.rule.topic, Topic::Goal(_)));
            while !is_proved && goes_on(self) && self.attempted.as_ref() == Some(&self.hunt.lockstep.matching)
            {
                let turn = budget.within(2.0 * TURN);
                while !steerings.is_empty() && !self.is_refuted() && !turn.is_spent() {
                    for steering in &mut steerings {
                        self.hunt.steer(steering, |hunt, _| hunt.findings.is_empty(), budget.within(POLISH));
                    }
                }
                if !self.is_refuted() {
                    self.hunt.wander(usize::MAX / 2, budget.within(2.0 * TURN));
                }
                if !self.is_refuted() {
                    self.hunt.walk(&mut self.walk, usize::MAX / 2, budget.within(TURN));
                }
                if doubts_goals && self.is_open() {
                    // Each try is longer, since a puzzle cannot be solved in instalments.
                    self.pursuits += 1;
                    self.hunt.pursue(
                        self.pursuits,
                        budget.within(TURN * 1.6_f64.powi(self.pursuits.min(20) as i32)),
                    );
                }
                on_turn(self.hunt.positions);
            }
            drop(steerings);
            self.attempts = attempts;
        }
    }

    /// Finds the other rules that differ, and makes each game as short as it can.
    pub fn polish(&mut self, budget: Budget) {
        self.shorten(budget.share(0.2).within(POLISH / 2.0));
        self.prove(budget.share(0.5).within(4.0 * POLISH));
        let (hunt, turn) = (&mut self.hunt, budget.share(0.5).within(POLISH));
        let mut steerings: Vec<_> = self.attempts.iter().filter_map(Steering::new).collect();
        for round in 0..12 {
            for steering in &mut steerings {
                // A steered game is often shorter than one that was found by chance.
                hunt.steer(steering, |hunt, doubt| round < 3 || !hunt.has_shown(&doubt.rule), turn);
            }
            if round < 3 {
                hunt.wander(FIRST_PLAY, turn.share(0.15));
            }
        }
        self.shorten(budget.share(0.5).within(POLISH));
        self.hunt.walk(&mut self.walk, 30_000, budget.share(0.5).within(POLISH));
    }

    fn shorten(&mut self, budget: Budget) {
        let mut order: Vec<_> = (0..self.hunt.findings.len()).collect();
        order.sort_by_key(|&finding| self.hunt.findings[finding].line.len());
        for (done, &finding) in order.iter().enumerate() {
            self.hunt.shorten(finding, budget.share(if done + 1 == order.len() { 1.0 } else { 0.5 }));
        }
    }

    pub fn verdict(mut self, budget: Budget) -> Verdict {
        let is_proved = self.is_proved();
        self.attempts.sort_by_key(|attempt| (attempt.halt.is_some(), attempt.doubts.len()));
        let attempt = self.attempts.into_iter().next();
        if is_proved {
            return match attempt.filter(Attempt::is_proof) {
                Some(attempt) => Verdict::Equivalent {
                    has_hidden_state: attempt.has_hidden_state,
                    proof: Proof::Rules(attempt),
                },
                None => {
                    let proof = Proof::Walk { positions: self.walk.positions() };
                    Verdict::Equivalent { proof, has_hidden_state: self.walk.has_hidden_state }
                }
            };
        }
        self.hunt.findings.sort_by_key(|finding| finding.line.len());
        let (mut differences, mut is_complete) = (Vec::<Difference>::new(), true);
        for finding in &self.hunt.findings {
            if !differences.is_empty() && budget.is_spent() {
                is_complete = false;
                break;
            }
            let found = self.hunt.lockstep.confirm(finding);
            if let Some(mut found) =
                found.filter(|found| differences.iter().all(|known| known.rule != found.rule))
            {
                // The walk goes through no position twice, and so says nothing of repetitions.
                found.is_shortest = differences.is_empty()
                    && !matches!(found.gap, Gap::Repetition(_))
                    && finding.line.len() <= self.walk.depth();
                differences.push(found);
            }
        }
        if differences.is_empty() {
            return Verdict::Undecided {
                attempt,
                obstacle: self.hunt.has_false_alarms.then_some(Obstacle::OtherSteps),
            };
        }
        is_complete &= attempt.as_ref().is_some_and(|attempt| attempt.halt.is_none());
        let mut doubts = attempt.map(|attempt| attempt.doubts).unwrap_or_default();
        doubts.retain(|doubt| !differences.iter().any(|difference| difference.covers(&doubt.rule)));
        Verdict::Different { differences, doubts, is_complete }
    }
}
