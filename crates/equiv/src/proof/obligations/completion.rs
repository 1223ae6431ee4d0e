//! Obligation: once a move is whole, both sides forbid it or neither does, and both give an extra turn or neither does.
//!
//! These rules are tested on the state after the move and its updates, which is a related state again.

use zrf_rules::{Predicate, Rules};

use super::{Obligation, Obligations};
use crate::{
    Rule, SIDES, Side, Topic,
    proof::{
        StopReason,
        conditions::{GoalEncoder, Moment, counters::CounterClasses},
        lemmas::last_move::LastMove,
        limits::Limits,
        product::{ProductSystem, turns::TurnOrder},
        symbolic::SymbolicState,
    },
};

/// A sort of rule that applies if any of its predicates holds.
struct Disjunction {
    topic: fn(Side) -> Topic,
    predicates: fn(&Rules) -> &[Predicate],
}

const RULES: [Disjunction; 2] = [
    Disjunction { topic: Topic::Restriction, predicates: |rules| &rules.restrictions },
    Disjunction { topic: Topic::ExtraTurn, predicates: |rules| rules.extra_turn.as_slice() },
];

pub fn require_equal_completions(
    state: &mut SymbolicState,
    system: &ProductSystem,
    turn_order: &TurnOrder,
    counters: &CounterClasses,
    obligations: &mut Obligations,
    limits: Limits,
) -> Result<(), StopReason> {
    let (rules, counters) = (state.rules, SIDES.map(|side| counters.values(state, side)));
    for (movers, boundaries) in turn_order.moves_of_sides(rules) {
        for Disjunction { topic, predicates } in RULES {
            limits.check(state, obligations)?;
            let mut holding = [Vec::new(), Vec::new()];
            for side in SIDES {
                let moment = Moment::after_move(movers[side], boundaries[side]);
                let mut encoder = GoalEncoder::new(state, &system.reserves, &counters[side], side, moment);
                for predicate in predicates(rules[side]) {
                    holding[side].push(encoder.goal(&predicate.goal, movers[side])?);
                }
            }
            let mut raised = Vec::new();
            for side in SIDES {
                let other_applies = state.circuit.any(holding[side.other()].iter().copied());
                for (predicate, &holds) in predicates(rules[side]).iter().zip(&holding[side]) {
                    if !holding[side.other()].contains(&holds) {
                        let violation = state.circuit.and(holds, !other_applies);
                        raised.push(Obligation { violation, rule: Rule::at(topic(side), &predicate.span) });
                    }
                }
            }
            obligations.raise(state.atoms.order_axioms(&mut state.circuit), LastMove::ANY, raised);
        }
    }
    Ok(())
}
