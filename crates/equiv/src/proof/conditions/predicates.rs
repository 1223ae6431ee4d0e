//! Sorts the goals that blocks test into classes that have the same truth in every related state.
//!
//! Blocks are paired as programs before there is an invariant. So this works with one that allows everything.

use rustc_hash::FxHashMap;
use zrf_base::Budget;
use zrf_rules::{Player, PredicateId, Rules};

use super::{GoalEncoder, Moment, are_equivalent, counters::CounterClasses};
use crate::{
    SIDES, Side,
    matching::Matching,
    proof::{
        StopReason,
        product::{reserves::Reserves, turns::TurnOrder},
        symbolic::SymbolicState,
    },
};

/// The class of each predicate, for each player as whom a block may run. By default, none has a class.
#[derive(Default)]
pub struct PredicateClasses(FxHashMap<(Side, Player, PredicateId), usize>);

impl PredicateClasses {
    /// The classes are valid wherever matched attributes are equal.
    pub fn infer(
        rules: [&Rules; 2],
        matching: &Matching,
        turn_order: &TurnOrder,
        budget: Budget,
    ) -> Result<Self, StopReason> {
        let mut classes = Self::default();
        if rules.iter().any(|rules| rules.predicates.is_empty()) {
            return Ok(classes);
        }
        let state = &mut SymbolicState::allowing_everything(rules, matching)?;
        let reserves = Reserves::allowing_everything(rules, matching);
        let counter_classes = CounterClasses::infer(state, &reserves, turn_order, budget)?;
        let mut representatives = Vec::new();
        for side in SIDES {
            let (roles, counters) = (&rules[side].roles, counter_classes.values(state, side));
            for owner in roles.ids().filter(|&owner| roles[owner].pieces_move) {
                for (id, predicate) in rules[side].predicates.iter() {
                    if budget.is_spent() {
                        return Err(StopReason::OutOfTime);
                    }
                    let mut encoder = GoalEncoder::new(state, &reserves, &counters, side, Moment::default());
                    let holds = encoder.goal(&predicate.goal, owner)?;
                    let identical = representatives.iter().position(|&known| known == holds);
                    let class = identical
                        .or_else(|| {
                            representatives
                                .iter()
                                .position(|&known| are_equivalent(state, [known, holds], budget))
                        })
                        .unwrap_or(representatives.len());
                    if class == representatives.len() {
                        representatives.push(holds);
                    }
                    classes.0.insert((side, owner, id), class);
                }
            }
        }
        Ok(classes)
    }

    pub fn get(&self, side: Side, owner: Player, predicate: PredicateId) -> Option<usize> {
        self.0.get(&(side, owner, predicate)).copied()
    }
}
