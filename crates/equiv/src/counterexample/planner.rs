//! Relaxed plans, as in the FF planner: which moves would reach a goal if no move ever undid anything.
//!
//! The domain comes from a failed proof. A *fact* is that a place holds some content, and an *action* is a paired move,
//! with the constraints that it needs and the facts that it makes true. Turn order is ignored too. So a plan is only
//! advice on what to play next, and is made anew after every step.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashSet;
use zrf_rules::{Id, Table};

use crate::{
    hash::hash,
    matching::ProductSquare,
    proof::{Constraint, ContentId, PlanningDomain},
};

/// An action costs this, and up to as much again at random, so that another playout takes another route.
const ACTION_COST: u32 = 4;
/// Added for an action that breaks a part of the goal which already holds.
const GOAL_UNDOING_COST: u32 = 30;

pub(super) type Fact = (ProductSquare, ContentId);

/// What each place holds, if the domain knows that content.
pub(super) type State = Table<ProductSquare, Option<ContentId>>;

/// Indices into the domain's lists.
type ActionIndex = u32;
type ConstraintIndex = u32;

pub(super) struct Planner<'d> {
    pub domain: &'d PlanningDomain,
    /// For each fact, the constraints that it satisfies.
    satisfied_by_fact: Table<ProductSquare, Vec<Vec<ConstraintIndex>>>,
    /// For each constraint, the actions that have it as a precondition.
    actions_needing: Vec<Vec<ActionIndex>>,
}

/// The part of a relaxed plan that bears on the next step.
#[derive(Default)]
pub(super) struct Plan<'d> {
    pub subgoals: Vec<Subgoal<'d>>,
    /// The constraints that hold now, and on which the plan relies.
    pub protected: Vec<&'d Constraint>,
}

/// A fact of the plan that one action could make true now.
pub(super) struct Subgoal<'d> {
    pub fact: Fact,
    /// That action may use these up.
    pub preconditions: Vec<&'d Constraint>,
}

/// The cheapest way to make a fact true.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Support {
    cost: u32,
    /// `None` if it is true already.
    action: Option<ActionIndex>,
}

pub(super) fn holds(constraint: &Constraint, state: &State) -> bool {
    state[constraint.place].is_some_and(|content| constraint.allowed.contains(&content))
}

fn satisfies((place, content): Fact, constraint: &Constraint) -> bool {
    constraint.place == place && constraint.allowed.contains(&content)
}

fn violates((place, content): Fact, constraint: &Constraint) -> bool {
    constraint.place == place && !constraint.allowed.contains(&content)
}

impl<'d> Planner<'d> {
    pub fn new(domain: &'d PlanningDomain) -> Self {
        let invariant = &domain.invariant;
        let mut satisfied_by_fact: Table<_, _> =
            invariant.places().map(|place| vec![Vec::new(); invariant.domain_size(place)]).collect();
        for (index, constraint) in (0..).zip(&domain.constraints) {
            for content in &constraint.allowed {
                satisfied_by_fact[constraint.place][content.index()].push(index);
            }
        }
        let mut actions_needing = vec![Vec::new(); domain.constraints.len()];
        for (index, action) in (0..).zip(&domain.actions) {
            for &precondition in &action.preconditions {
                actions_needing[precondition as usize].push(index);
            }
        }
        Self { domain, satisfied_by_fact, actions_needing }
    }

    /// Finds the cost of each fact forwards from the state, and then collects the cheapest supports back from the goal.
    pub fn plan<'p>(&'p self, state: &State, goal: &'p [Constraint], seed: u64) -> Plan<'p> {
        let costs = Exploration::run(self, state, goal, seed);
        let (mut plan, mut pending, mut visited) =
            (Plan::default(), Vec::from_iter(goal), FxHashSet::default());
        while let Some(constraint) = pending.pop() {
            if !visited.insert(constraint) {
                continue;
            }
            match costs.cheapest_fact(constraint) {
                Some((_, None)) => plan.protected.push(constraint),
                Some((fact, Some(action))) => {
                    let indices = &self.domain.actions[action as usize].preconditions;
                    let preconditions: Vec<_> =
                        indices.iter().map(|&index| &self.domain.constraints[index as usize]).collect();
                    pending.extend(&preconditions);
                    if indices.iter().all(|&index| costs.constraint_costs[index as usize] == Some(0)) {
                        plan.subgoals.push(Subgoal { fact, preconditions });
                    }
                }
                // The domain may be incomplete, so a step that gets there may still turn up.
                None => plan.subgoals.extend(constraint.allowed.iter().map(|&content| Subgoal {
                    fact: (constraint.place, content),
                    preconditions: Vec::new(),
                })),
            }
        }
        plan
    }
}

/// The additive heuristic, by Dijkstra's algorithm: an action costs its own price plus that of all its preconditions.
struct Exploration<'p> {
    planner: &'p Planner<'p>,
    seed: u64,
    goals_that_hold: Vec<&'p Constraint>,
    supports: Table<ProductSquare, Vec<Option<Support>>>,
    constraint_costs: Vec<Option<u32>>,
    actions: Vec<ActionProgress>,
    /// By cost, the cheapest first.
    queue: BinaryHeap<Reverse<(u32, Fact, Option<ActionIndex>)>>,
}

struct ActionProgress {
    unreached_preconditions: usize,
    precondition_cost: u32,
}

impl<'p> Exploration<'p> {
    /// Goes on until every part of the goal is reached.
    fn run(planner: &'p Planner, state: &State, goal: &'p [Constraint], seed: u64) -> Self {
        let (goals_that_hold, mut open_goals): (Vec<_>, Vec<_>) =
            goal.iter().partition(|goal| holds(goal, state));
        let true_facts = state.iter().filter_map(|(place, content)| Some((place, (*content)?)));
        let actions = planner.domain.actions.iter().map(|action| ActionProgress {
            unreached_preconditions: action.preconditions.len(),
            precondition_cost: 0,
        });
        let mut exploration = Self {
            planner,
            seed,
            goals_that_hold,
            supports: planner.satisfied_by_fact.values().map(|facts| vec![None; facts.len()]).collect(),
            constraint_costs: vec![None; planner.actions_needing.len()],
            actions: actions.collect(),
            queue: true_facts.map(|fact| Reverse((0, fact, None))).collect(),
        };
        for (index, action) in (0..).zip(&planner.domain.actions) {
            if action.preconditions.is_empty() {
                exploration.queue_effects(index);
            }
        }
        while let Some(Reverse((cost, fact, action))) = exploration.queue.pop() {
            if cost > 0 && open_goals.is_empty() {
                break;
            }
            if exploration.support(fact).is_none() {
                open_goals.retain(|goal| !satisfies(fact, goal));
                exploration.reach(fact, Support { cost, action });
            }
        }
        exploration
    }

    fn support(&self, (place, content): Fact) -> Option<Support> {
        self.supports[place][content.index()]
    }

    fn reach(&mut self, (place, content): Fact, support: Support) {
        let planner = self.planner;
        self.supports[place][content.index()] = Some(support);
        for &constraint in &planner.satisfied_by_fact[place][content.index()] {
            if self.constraint_costs[constraint as usize].is_some() {
                continue;
            }
            self.constraint_costs[constraint as usize] = Some(support.cost);
            for &action in &planner.actions_needing[constraint as usize] {
                let progress = &mut self.actions[action as usize];
                progress.unreached_preconditions -= 1;
                progress.precondition_cost = progress.precondition_cost.saturating_add(support.cost);
                if progress.unreached_preconditions == 0 {
                    self.queue_effects(action);
                }
            }
        }
    }

    fn queue_effects(&mut self, action: ActionIndex) {
        let effects = &self.planner.domain.actions[action as usize].effects;
        let mut own_cost = ACTION_COST + (hash((self.seed, action)) % u64::from(ACTION_COST)) as u32;
        if effects.iter().any(|&fact| self.goals_that_hold.iter().any(|goal| violates(fact, goal))) {
            own_cost += GOAL_UNDOING_COST;
        }
        let cost = self.actions[action as usize].precondition_cost.saturating_add(own_cost);
        for &fact in effects {
            if self.support(fact).is_none() {
                self.queue.push(Reverse((cost, fact, Some(action))));
            }
        }
    }

    /// The cheapest fact that satisfies a constraint, and the action that makes it true unless it already is.
    fn cheapest_fact(&self, constraint: &Constraint) -> Option<(Fact, Option<ActionIndex>)> {
        let facts = constraint.allowed.iter().map(|&content| (constraint.place, content));
        let (support, fact) = facts.filter_map(|fact| Some((self.support(fact)?, fact))).min()?;
        Some((fact, support.action))
    }
}
