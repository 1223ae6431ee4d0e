//! Both players work together towards a position that a failed proof describes.

use std::collections::BTreeMap;

use zrf_base::Budget;
use zrf_rules::interpreter::Piece;

use super::{
    Hunt,
    fork::Fork,
    lockstep::Pair,
    plan::{Plan, Planner, State, is_met},
    run::Run,
    wander::captures,
};
use crate::{
    FailedObligation, SIDES, Side,
    matching::Place,
    proof::{Attempt, Chart, Need, Target},
};

/// Steps in one try, and steps without progress after which it is given up.
const MOST_STEPS: usize = 300;
const PATIENCE: usize = 30;

pub(crate) struct Steering<'p> {
    planner: Planner<'p>,
    doubts: &'p [FailedObligation],
    tries: usize,
}

impl<'p> Steering<'p> {
    pub fn new(attempt: &'p Attempt) -> Option<Self> {
        Some(Self { planner: Planner::new(attempt.chart.as_ref()?), doubts: &attempt.doubts, tries: 0 })
    }
}

impl Chart {
    fn number(&self, place: Place, pieces: [Option<Piece>; 2]) -> Option<u32> {
        let tracked =
            |piece: Piece| if self.tracks_attributes { piece } else { Piece { attributes: 0, ..piece } };
        self.contents[place].get_index_of(&pieces.map(|piece| piece.map(tracked))).map(|number| number as u32)
    }

    fn pieces(&self, place: Place, pair: &Pair) -> [Option<Piece>; 2] {
        SIDES.map(|side| pair[side].squares[self.matching.squares.member(place, side)?])
    }

    fn state(&self, pair: &Pair) -> State {
        self.contents.ids().map(|place| self.number(place, self.pieces(place, pair))).collect()
    }
}

impl Hunt<'_> {
    /// One try for each rule in doubt that `is_wanted`. Each call takes their next targets.
    pub fn steer(
        &mut self,
        steering: &mut Steering,
        is_wanted: impl Fn(&Self, &FailedObligation) -> bool,
        budget: Budget,
    ) {
        for doubt in steering.doubts.iter().filter(|doubt| !doubt.targets.is_empty()) {
            if is_wanted(self, doubt) && !budget.is_spent() {
                self.head_for(
                    &steering.planner,
                    doubt,
                    &doubt.targets[steering.tries % doubt.targets.len()],
                    budget,
                );
            }
        }
        steering.tries += 1;
    }

    fn head_for(
        &mut self,
        planner: &Planner,
        doubt: &FailedObligation,
        target: &Target,
        budget: Budget,
    ) -> Option<()> {
        let (mut run, salt, mut idle) = (Run::new(self.lockstep.start()), self.dice.u64(..), 0);
        for _ in 0..MOST_STEPS {
            let fork = self.look_at(&run)?;
            (idle < PATIENCE && !self.shows(&run.pair, &fork, &doubt.rule) && !budget.is_spent())
                .then_some(())?;
            let state = planner.chart.state(&run.pair);
            let plan = planner.plan(&state, &target.needs, salt);
            let is_there = target.needs.iter().all(|need| is_met(need, &state));
            let mut ranked: Vec<_> = (0..fork.links.len())
                .map(|link| {
                    let place = |square| planner.chart.matching.squares.of(Side::A, square);
                    let key =
                        fork.steps(link)[Side::A].key_leg().map(|leg| (leg.from.map(place), place(leg.to)));
                    let is_last = is_there && key.is_some() && key == target.last_move;
                    let merit = if is_last {
                        i32::MAX
                    } else {
                        self.merit(planner.chart, &plan, &run.pair, &fork, link)
                    };
                    (merit, self.dice.u32(..), link)
                })
                .collect();
            ranked.sort_unstable();
            let &(merit, ..) =
                ranked.iter().rev().find(|&&(.., link)| self.advance(&mut run, &fork, link).is_some())?;
            idle = if merit > 0 { 0 } else { idle + 1 };
        }
        Some(())
    }

    /// What a step does for the plan, less what it spoils.
    fn merit(&self, chart: &Chart, plan: &Plan, pair: &Pair, fork: &Fork, link: usize) -> i32 {
        let (steps, mut after) = (fork.steps(link), BTreeMap::new());
        for side in SIDES {
            for (square, piece) in self.lockstep.changes(side, &pair[side], steps[side]) {
                let place = chart.matching.squares.of(side, square);
                after.entry(place).or_insert_with(|| chart.pieces(place, pair))[side] = piece;
            }
        }
        let holds = |place: Place| after.get(&place).map(|&pieces| chart.number(place, pieces));
        let done: Vec<_> =
            plan.next.iter().filter(|((place, content), _)| holds(*place) == Some(Some(*content))).collect();
        let is_spoilt = |need: &&&Need| {
            holds(need.0).is_some_and(|now| now.is_none_or(|now| !need.1.contains(&now)))
                && !done.iter().any(|(_, used)| used.contains(need))
        };
        4 * done.len().min(2) as i32
            - 6 * plan.kept.iter().filter(is_spoilt).count() as i32
            - i32::from(captures(steps[0]))
    }
}
