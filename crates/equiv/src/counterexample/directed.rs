//! Directed playouts: all players cooperate to reach a position in which a proof obligation fails.
//!
//! The solver's counterexample to an obligation is a partial position, which need not be reachable. This looks for a
//! real game that gets there, by greedily playing the step that does most for a relaxed plan.

use std::collections::BTreeMap;

use zrf_base::Budget;
use zrf_rules::interpreter::{Move, Piece};

use super::{
    Search,
    lockstep::{Lockstep, PositionPair, endpoints_under, is_capture},
    planner::{Plan, Planner, State, Subgoal, holds},
    playout::Playout,
    step_pairing::{StepPair, StepPairing},
};
use crate::{
    FailedObligation, ProofAttempt, Rule, SIDES, Side,
    matching::ProductSquare,
    proof::{Constraint, PartialState},
};

const MAX_STEPS: usize = 300;
/// A playout is given up after this many steps in a row that do nothing for the plan.
const MAX_STEPS_WITHOUT_PROGRESS: usize = 30;

// The score of a step. Breaking what the plan relies on costs more than a subgoal gains, and a capture breaks ties,
// since it cannot be undone.
const SUBGOAL_REWARD: i32 = 4;
const MAX_REWARDED_SUBGOALS: usize = 2;
const BROKEN_CONSTRAINT_PENALTY: i32 = 6;
const CAPTURE_PENALTY: i32 = 1;

pub(crate) struct DirectedSearch<'p> {
    planner: Planner<'p>,
    failed: &'p [FailedObligation],
    rounds: usize,
}

impl<'p> DirectedSearch<'p> {
    /// `None` if the attempt has no position to aim for.
    pub fn new(attempt: &'p ProofAttempt) -> Option<Self> {
        Some(Self {
            planner: Planner::new(attempt.planning_domain.as_ref()?),
            failed: &attempt.failed,
            rounds: 0,
        })
    }

    /// Plays one game for each failed obligation whose rule `is_wanted`. Each round aims at its next target.
    pub fn run(&mut self, search: &mut Search, is_wanted: &dyn Fn(&Search, &Rule) -> bool, budget: Budget) {
        for obligation in self.failed {
            let targets = &obligation.counterexamples;
            if !targets.is_empty() && is_wanted(search, &obligation.rule) && !budget.is_spent() {
                self.play_towards(search, &obligation.rule, &targets[self.rounds % targets.len()], budget);
            }
        }
        self.rounds += 1;
    }

    fn play_towards(&self, search: &mut Search, rule: &Rule, target: &PartialState, budget: Budget) {
        let mut playout = Playout::new(&search.lockstep);
        let plan_seed = search.rng.u64(..);
        let mut steps_without_progress = 0;
        for _ in 0..MAX_STEPS {
            let Some(pairing) = playout.visit(search) else { return };
            let is_stuck = steps_without_progress >= MAX_STEPS_WITHOUT_PROGRESS;
            if is_stuck || search.shows_rule(playout.pair(), &pairing, rule) || budget.is_spent() {
                return;
            }
            let mut ranked = self.rank_steps(search, playout.pair(), &pairing, target, plan_seed).into_iter();
            let Some((score, _)) = ranked.find(|&(_, steps)| playout.advance(search, &pairing, steps)) else {
                return;
            };
            steps_without_progress = if score > 0 { 0 } else { steps_without_progress + 1 };
        }
    }

    /// The steps with their scores, the best first, and ties in random order.
    fn rank_steps(
        &self,
        search: &mut Search,
        pair: &PositionPair,
        pairing: &StepPairing,
        target: &PartialState,
        plan_seed: u64,
    ) -> Vec<(i32, StepPair)> {
        let state = self.state(pair);
        let plan = self.planner.plan(&state, &target.constraints, plan_seed);
        // A target may ask for a certain move to be played once its constraints hold.
        let final_move =
            target.last_move.filter(|_| target.constraints.iter().all(|goal| holds(goal, &state)));
        let score = |steps: [&Move; 2]| {
            let endpoints = endpoints_under(&self.planner.domain.matching, Side::A, steps[Side::A]);
            if final_move.is_some() && endpoints == final_move {
                return i32::MAX;
            }
            self.score(&search.lockstep, &plan, pair, steps)
        };
        let mut ranked: Vec<_> =
            pairing.pairs.iter().map(|&steps| (score(pairing.steps(steps)), steps)).collect();
        search.rng.shuffle(&mut ranked);
        ranked.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
        ranked
    }

    /// What a pair of steps does for the plan, less what it breaks.
    fn score(&self, lockstep: &Lockstep, plan: &Plan, pair: &PositionPair, steps: [&Move; 2]) -> i32 {
        let domain = self.planner.domain;
        let mut changed = BTreeMap::new();
        for side in SIDES {
            for (square, piece) in lockstep.changes(side, &pair[side], steps[side]) {
                let place = domain.matching.squares.of(side, square);
                changed.entry(place).or_insert_with(|| self.pieces_on(place, pair))[side] = piece;
            }
        }
        let is_achieved = |subgoal: &&Subgoal| {
            let (place, content) = subgoal.fact;
            changed.get(&place).is_some_and(|&pieces| domain.invariant.id_of(place, pieces) == Some(content))
        };
        let achieved: Vec<_> = plan.subgoals.iter().filter(is_achieved).collect();
        let is_broken = |constraint: &Constraint| {
            let Some(&pieces) = changed.get(&constraint.place) else { return false };
            let content = domain.invariant.id_of(constraint.place, pieces);
            let still_holds = content.is_some_and(|content| constraint.allowed.contains(&content));
            !still_holds && !achieved.iter().any(|subgoal| subgoal.preconditions.contains(&constraint))
        };
        let broken = plan.protected.iter().filter(|constraint| is_broken(constraint)).count();
        SUBGOAL_REWARD * achieved.len().min(MAX_REWARDED_SUBGOALS) as i32
            - BROKEN_CONSTRAINT_PENALTY * broken as i32
            - CAPTURE_PENALTY * i32::from(is_capture(steps[Side::A]))
    }

    fn state(&self, pair: &PositionPair) -> State {
        let invariant = &self.planner.domain.invariant;
        invariant.places().map(|place| invariant.id_of(place, self.pieces_on(place, pair))).collect()
    }

    fn pieces_on(&self, place: ProductSquare, pair: &PositionPair) -> [Option<Piece>; 2] {
        SIDES.map(|side| pair[side].squares[self.planner.domain.matching.squares.member(place, side)?])
    }
}
