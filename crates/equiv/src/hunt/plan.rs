//! A rough plan to reach a target, made as if no move ever spoilt anything.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashSet;
use zrf_rules::Table;

use crate::{
    hash::hash,
    matching::Place,
    proof::{Chart, Need},
};

/// A move costs this, and up to as much again by chance, so that a second try goes another way.
const MOVE_COST: u32 = 4;
/// For a move that undoes a part of the target.
const SPOILING_COST: u32 = 30;

/// A content of a place, by its number.
pub(super) type Fact = (Place, u32);

/// What each place holds, if the chart knows that content.
pub(super) type State = Table<Place, Option<u32>>;

pub(super) struct Planner<'c> {
    pub chart: &'c Chart,
    /// The needs that each fact meets, and the ways that have each need.
    meets: Table<Place, Vec<Vec<u32>>>,
    needed_by: Vec<Vec<u32>>,
}

#[derive(Default)]
pub(super) struct Plan<'n> {
    /// What can be brought about at once, each with the needs that doing so may use up.
    pub next: Vec<(Fact, Vec<&'n Need>)>,
    /// The needs that are met now, and on which the plan counts.
    pub kept: Vec<&'n Need>,
}

pub(super) fn is_met((place, contents): &Need, state: &State) -> bool {
    state[*place].is_some_and(|content| contents.contains(&content))
}

impl<'c> Planner<'c> {
    pub fn new(chart: &'c Chart) -> Self {
        let mut meets: Table<_, _> = chart.contents.values().map(|all| vec![Vec::new(); all.len()]).collect();
        for (number, (place, contents)) in (0..).zip(&chart.needs) {
            contents.iter().for_each(|&content| meets[*place][content as usize].push(number));
        }
        let mut needed_by = vec![Vec::new(); chart.needs.len()];
        for (number, way) in (0..).zip(&chart.ways) {
            way.needs.iter().for_each(|&need| needed_by[need as usize].push(number));
        }
        Self { chart, meets, needed_by }
    }

    pub fn plan<'n>(&'n self, state: &State, target: &'n [Need], salt: u64) -> Plan<'n> {
        let (reached, makers) = self.explore(state, target, salt);
        let cheapest = |(place, contents): &Need| {
            let known =
                contents.iter().filter_map(|&content| Some((makers[*place][content as usize]?, content)));
            known.min().map(|((_, way), content)| ((*place, content), way))
        };
        let (mut plan, mut open, mut met) = (Plan::default(), Vec::from_iter(target), FxHashSet::default());
        while let Some(need) = open.pop() {
            if !met.insert(need) {
                continue;
            }
            match cheapest(need) {
                Some((_, None)) => plan.kept.push(need),
                Some((fact, Some(way))) => {
                    let numbers = &self.chart.ways[way as usize].needs;
                    let needs: Vec<_> =
                        numbers.iter().map(|&need| &self.chart.needs[need as usize]).collect();
                    open.extend(&needs);
                    if numbers.iter().all(|&need| reached[need as usize] == Some(0)) {
                        plan.next.push((fact, needs));
                    }
                }
                // The chart has no way there, but a move may turn up.
                None => plan.next.extend(need.1.iter().map(|&content| ((need.0, content), Vec::new()))),
            }
        }
        plan
    }

    /// The cost of each need, and of each fact with the way that makes it, as far as the target takes.
    fn explore(&self, state: &State, target: &[Need], salt: u64) -> (Vec<Option<u32>>, Makers) {
        let ways = &self.chart.ways;
        let mut makers: Makers = self.meets.values().map(|all| vec![None; all.len()]).collect();
        let mut reached = vec![None; self.needed_by.len()];
        let mut pending: Vec<_> = ways.iter().map(|way| (way.needs.len(), 0_u32)).collect();
        let mut open: BinaryHeap<_> =
            state.iter().filter_map(|(place, now)| Some(Reverse((0, (place, (*now)?), None)))).collect();
        let (done, mut wanted): (Vec<_>, Vec<_>) = target.iter().partition(|need| is_met(need, state));
        let offer = |open: &mut BinaryHeap<_>, makers: &Makers, way: u32, cost: u32| {
            let gives = &ways[way as usize].gives;
            let spoils = |&(place, content): &Fact| {
                done.iter().any(|need| need.0 == place && !need.1.contains(&content))
            };
            let own = MOVE_COST + (hash((salt, way)) % u64::from(MOVE_COST)) as u32;
            let cost = cost.saturating_add(own + if gives.iter().any(spoils) { SPOILING_COST } else { 0 });
            let new = gives.iter().filter(|&&(place, content)| makers[place][content as usize].is_none());
            open.extend(new.map(|&fact| Reverse((cost, fact, Some(way)))));
        };
        (0..)
            .zip(ways)
            .filter(|(_, way)| way.needs.is_empty())
            .for_each(|(way, _)| offer(&mut open, &makers, way, 0));
        while let Some(Reverse((cost, (place, content), way))) = open.pop() {
            if cost > 0 && wanted.is_empty() {
                break;
            }
            if makers[place][content as usize].is_some() {
                continue;
            }
            makers[place][content as usize] = Some((cost, way));
            wanted.retain(|need| need.0 != place || !need.1.contains(&content));
            for &need in &self.meets[place][content as usize] {
                if reached[need as usize].is_some() {
                    continue;
                }
                reached[need as usize] = Some(cost);
                for &way in &self.needed_by[need as usize] {
                    let (missing, sum) = &mut pending[way as usize];
                    (*missing, *sum) = (*missing - 1, sum.saturating_add(cost));
                    if *missing == 0 {
                        offer(&mut open, &makers, way, *sum);
                    }
                }
            }
        }
        (reached, makers)
    }
}

/// For each fact that can be had, its cost and the way that makes it. One that holds already has none.
type Makers = Table<Place, Vec<Option<(u32, Option<u32>)>>>;
