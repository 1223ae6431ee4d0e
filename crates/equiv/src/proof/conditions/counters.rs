//! Finds the counters that are always equal, whatever their names and order.
//!
//! It is van Eijk's register correspondence. All counters that start equal are supposed to be equal. The updates of
//! both sides are executed symbolically under that supposition, and each class whose members then differ is split.
//! Once no class splits, the supposition is inductive. A counter with no counterpart ends in a class of its own, and so
//! any rule that depends on it fails its obligation.

use std::collections::{BTreeMap, BTreeSet};

use zrf_base::Budget;
use zrf_rules::{Counter, Player, Rules};

use super::{
    GoalEncoder, Linear, Moment, Value, atoms::PendingId, is_impossible, linear::Number, sums::merged,
};
use crate::{
    SIDES, Side,
    proof::{
        StopReason,
        product::{reserves::Reserves, turns::TurnOrder},
        symbolic::{Bit, SymbolicState},
    },
};

/// The counters of one side.
#[derive(Clone)]
pub struct CounterValues {
    /// The value in each [slot](Rules::counter_slot).
    pub(super) slots: Vec<Value>,
    /// A question about moves or attacks is the same on both sides only if they have made the same updates so far.
    pub(super) pending: PendingId,
}

/// How far the updates of one move have come.
#[derive(PartialEq, Eq, Hash)]
pub enum PendingUpdates {
    /// The new value of each class that has one.
    Assigned(BTreeSet<(usize, Value)>),
    /// The members of some class are not equal just now, so the state is not a related one.
    Unrelated(Side, BTreeSet<(usize, Value)>),
}

/// A slot of one side.
type Slot = (Side, usize);

/// A partition of the slots that updates assign to. The others keep their starting values.
pub struct CounterClasses {
    classes: Vec<Vec<Slot>>,
    /// Whether [`PendingUpdates::Unrelated`] is in use. While the classes are too coarse, it would split them wrongly.
    is_strict: bool,
}

impl CounterClasses {
    /// The coarsest classes that are inductive, as far as the solver can tell.
    pub fn infer(
        state: &mut SymbolicState,
        reserves: &Reserves,
        turn_order: &TurnOrder,
        budget: Budget,
    ) -> Result<Self, StopReason> {
        let mut by_start = BTreeMap::<i32, Vec<Slot>>::new();
        for side in SIDES {
            let starts = state.rules[side].counters_at_start();
            for slot in assigned_slots(state.rules[side]) {
                by_start.entry(starts[slot]).or_default().push((side, slot));
            }
        }
        let mut partition = Self { classes: by_start.into_values().collect(), is_strict: false };
        for is_strict in [false, true] {
            partition.is_strict = is_strict;
            while partition.refine(state, reserves, turn_order, budget)? {}
        }
        Ok(partition)
    }

    /// The counters between two moves.
    pub fn values(&self, state: &mut SymbolicState, side: Side) -> CounterValues {
        let mut slots: Vec<_> =
            state.rules[side].counters_at_start().into_iter().map(Linear::constant).collect();
        for (class, slot) in self.slots_of(side) {
            slots[slot] = Linear::number(state, Number::Counter(class));
        }
        CounterValues {
            slots: slots.into_iter().map(|value| vec![(Bit::TRUE, value)]).collect(),
            pending: None,
        }
    }

    /// The class of a player's value of a counter, unless that never changes.
    pub fn class_of(&self, rules: &Rules, side: Side, counter: Counter, player: Player) -> Option<usize> {
        let slot = (side, rules.counter_slot(counter, player));
        self.classes.iter().position(|members| members.contains(&slot))
    }

    /// Each slot of one side that is in a class, after that class.
    fn slots_of(&self, side: Side) -> impl Iterator<Item = (usize, usize)> {
        self.classes.iter().enumerate().flat_map(move |(class, members)| {
            members.iter().filter(move |&&(own, _)| own == side).map(move |&(_, slot)| (class, slot))
        })
    }

    /// Splits the classes by the values after each side's move. Returns whether any has split.
    fn refine(
        &mut self,
        state: &mut SymbolicState,
        reserves: &Reserves,
        turn_order: &TurnOrder,
        budget: Budget,
    ) -> Result<bool, StopReason> {
        let mut outcomes = Vec::new();
        for (movers, boundaries) in turn_order.moves_of_sides(state.rules) {
            let [a, b] = SIDES.map(|side| {
                let moment = Moment::after_move(movers[side], boundaries[side]);
                self.after_updates(state, reserves, side, movers[side], moment)
            });
            outcomes.push([a?, b?]);
        }
        let mut refined = Vec::new();
        for members in &self.classes {
            let mut parts = Vec::<Vec<Slot>>::new();
            for &member in members {
                if budget.is_spent() {
                    return Err(StopReason::OutOfTime);
                }
                let stays_equal = |part: &&mut Vec<Slot>| {
                    outcomes.iter().all(|after| {
                        are_equal(
                            state,
                            [member, part[0]].map(|(side, slot)| &after[side].slots[slot]),
                            budget,
                        )
                    })
                };
                match parts.iter_mut().find(stays_equal) {
                    Some(part) => part.push(member),
                    None => parts.push(vec![member]),
                }
            }
            refined.append(&mut parts);
        }
        let has_split = refined.len() > self.classes.len();
        self.classes = refined;
        Ok(has_split)
    }

    /// Executes the updates of one side, as `Interpreter::complete_move` does.
    fn after_updates(
        &self,
        state: &mut SymbolicState,
        reserves: &Reserves,
        side: Side,
        mover: Player,
        moment: Moment,
    ) -> Result<CounterValues, StopReason> {
        let (rules, before) = (state.rules[side], self.values(state, side));
        let mut counters = before.clone();
        for update in &rules.updates {
            let mut encoder = GoalEncoder::new(state, reserves, &counters, side, moment);
            let (applies, value) = (encoder.goal(&update.when, mover)?, encoder.sum(&update.value, mover)?);
            let mut assigned = Value::new();
            for (condition, value) in value {
                assigned.push((state.circuit.and(applies, condition), value.saturated(state)));
            }
            for slot in rules.counter_slots(update.counter, update.whose, mover) {
                let mut cases = std::mem::take(&mut counters.slots[slot]);
                cases
                    .iter_mut()
                    .for_each(|(condition, _)| *condition = state.circuit.and(*condition, !applies));
                cases.extend(assigned.iter().cloned());
                counters.slots[slot] = merged(&mut state.circuit, cases)?;
            }
            if state.observed.counters_in_moves {
                counters.pending = self.pending_updates(state, side, [&before, &counters]);
            }
        }
        Ok(counters)
    }

    fn pending_updates(
        &self,
        state: &mut SymbolicState,
        side: Side,
        [before, now]: [&CounterValues; 2],
    ) -> PendingId {
        let mut values = BTreeMap::<usize, BTreeSet<&Value>>::new();
        let mut assigned = BTreeSet::new();
        for (class, slot) in self.slots_of(side) {
            values.entry(class).or_default().insert(&now.slots[slot]);
            if now.slots[slot] != before.slots[slot] {
                assigned.insert((class, now.slots[slot].clone()));
            }
        }
        let pending = if assigned.is_empty() {
            return None;
        } else if self.is_strict && values.values().any(|of_class| of_class.len() > 1) {
            PendingUpdates::Unrelated(side, assigned)
        } else {
            PendingUpdates::Assigned(assigned)
        };
        Some(state.atoms.pending_updates.insert_full(pending).0)
    }
}

/// The slots that some update may assign to.
fn assigned_slots(rules: &Rules) -> BTreeSet<usize> {
    let mut slots = BTreeSet::new();
    for update in &rules.updates {
        for mover in rules.sides() {
            slots.extend(rules.counter_slots(update.counter, update.whose, mover));
        }
    }
    slots
}

/// Whether two values are equal in every state. It errs towards no.
fn are_equal(state: &mut SymbolicState, [one, other]: [&Value; 2], budget: Budget) -> bool {
    if one == other {
        return true;
    }
    let mut agreeing = Vec::new();
    for (applies, value) in one {
        if let Some(&(other_applies, _)) = other.iter().find(|(_, other)| other == value) {
            agreeing.push(state.circuit.and(*applies, other_applies));
        }
    }
    let agree = state.circuit.any(agreeing);
    is_impossible(state, !agree, budget)
}
