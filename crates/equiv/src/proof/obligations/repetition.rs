//! Obligation: a position repeats on one side just when it does on the other, as far as that can change a result.
//!
//! It does if both sides count as many occurrences, as far back, and the relation between what they compare of a
//! position is one to one. For that it is enough that the turns correspond one to one, that on each place what is
//! compared in A determines what is compared in B and the reverse, and that they compare the same reserves, rights and
//! counters.

use std::collections::BTreeSet;

use zrf_base::Budget;
use zrf_rules::{Counter, Id, RepetitionRule, Rules, interpreter::Piece};

use super::Obligations;
use crate::{
    RepetitionMode, Rule, SIDES, Side,
    history_rules::have_same_count,
    proof::{
        Cause, StopReason,
        conditions::{GoalEncoder, Moment, are_equivalent, counters::CounterClasses},
        product::{ProductSystem, turns::TurnOrder},
        symbolic::{Bit, SymbolicState},
    },
};

/// How far the two sides agree on the moment of a repetition.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    Same,
    /// One side may tell positions apart that the other does not.
    MayDifferByHiddenState,
    /// They count another number of occurrences, or only one sees the progress that a counter records.
    Differs,
}

pub fn check(state: &SymbolicState, timing: Timing, compared: RepetitionMode, obligations: &mut Obligations) {
    let cause = match (timing, compared) {
        (Timing::Same, _) | (_, RepetitionMode::Ignored) => return,
        (Timing::MayDifferByHiddenState, RepetitionMode::Result) => return,
        (Timing::MayDifferByHiddenState, RepetitionMode::ResultAndTiming) => Cause::HiddenState,
        (Timing::Differs, _) => Cause::Differs,
    };
    obligations.fail(Rule::of_repetition(state.rules), cause);
}

/// It errs towards a difference.
pub fn compare_timing(
    state: &mut SymbolicState,
    system: &ProductSystem,
    turn_order: &TurnOrder,
    counters: &CounterClasses,
    budget: Budget,
) -> Result<Timing, StopReason> {
    let rules = state.rules;
    let classes = |side: Side, compared: &[Counter]| -> BTreeSet<_> {
        let slots =
            compared.iter().flat_map(|&counter| rules[side].sides().map(move |player| (counter, player)));
        slots.filter_map(|(counter, player)| counters.class_of(rules[side], side, counter, player)).collect()
    };
    let [a, b] = SIDES.map(|side| {
        // Every field is named, so that a new one cannot be forgotten here.
        let RepetitionRule {
            counters,
            horizon,
            compares_stores,
            span: _,
            times: _,
            ignored_attributes: _,
            rights: _,
            // This only bears on the goal `Chasing`.
            chase: _,
        } = &rules[side].repetition;
        let horizon = horizon.map(|counter| {
            (classes(side, &[counter]), rules[side].counters[counter].start.values().next().copied())
        });
        (
            classes(side, counters),
            horizon,
            *compares_stores && system.reserves.any_may_change(rules[side], side),
        )
    });
    let ((counters_a, horizon_a, stores_a), (counters_b, horizon_b, stores_b)) = (a, b);

    if rules.iter().all(|rules| rules.repetition.times.is_none()) {
        return Ok(Timing::Same);
    }
    if !have_same_count(rules)
        || counters_a != counters_b && rules.into_iter().any(Rules::can_end_by_repetition)
    {
        return Ok(Timing::Differs);
    }
    let is_same = turn_order.is_one_to_one
        && horizon_a == horizon_b
        && stores_a == stores_b
        && (!stores_a || system.reserves.are_one_to_one(state))
        && !has_uncompared_attributes(state, system)
        && are_places_one_to_one(state)
        && have_same_rights(state, system, turn_order, counters, budget)?;
    Ok(if is_same { Timing::Same } else { Timing::MayDifferByHiddenState })
}

fn are_places_one_to_one(state: &SymbolicState) -> bool {
    let compared = |side: Side, piece: Piece| Piece {
        attributes: piece.attributes & !state.rules[side].repetition.ignored_attributes,
        ..piece
    };
    state.invariant.places().all(|place| {
        let contents = state.invariant.domain(place);
        let pairs: BTreeSet<_> = contents
            .map(|(_, content)| SIDES.map(|side| content[side].map(|piece| compared(side, piece))))
            .collect();
        SIDES
            .into_iter()
            .all(|side| pairs.iter().map(|pair| pair[side]).collect::<BTreeSet<_>>().len() == pairs.len())
    })
}

/// Untracked attributes are known to be equal only if they are matched, and on a shared place.
fn has_uncompared_attributes(state: &SymbolicState, system: &ProductSystem) -> bool {
    if state.invariant.tracks_attributes() {
        return false;
    }
    let attributes = &state.matching.attributes;
    let [in_a, in_b] = SIDES.map(|side| {
        let ignored = state.rules[side].repetition.ignored_attributes;
        let compared = state.rules[side].names.attributes.ids().filter(|id| ignored >> id.index() & 1 == 0);
        compared.map(|attribute| attributes.of(side, attribute)).collect::<BTreeSet<_>>()
    });
    in_a != in_b
        || !in_a.is_empty() && system.transfers.iter().any(|transfer| !state.is_shared(transfer.place))
}

/// Whether each right of either side is constant, or holds just when one of the other side does.
fn have_same_rights(
    state: &mut SymbolicState,
    system: &ProductSystem,
    turn_order: &TurnOrder,
    counters: &CounterClasses,
    budget: Budget,
) -> Result<bool, StopReason> {
    let (rules, counters) = (state.rules, SIDES.map(|side| counters.values(state, side)));
    for boundaries in &turn_order.boundaries {
        let mut rights = [Vec::new(), Vec::new()];
        for side in SIDES {
            let moment = Moment { to_move: Some(boundaries[side].to_move), ..Moment::default() };
            let mut encoder = GoalEncoder::new(state, &system.reserves, &counters[side], side, moment);
            for right in &rules[side].repetition.rights {
                for player in rules[side].sides() {
                    rights[side].push(encoder.goal(right, player)?);
                }
            }
        }
        for side in SIDES {
            let others = [&rights[side.other()][..], &[Bit::FALSE, Bit::TRUE]].concat();
            let mut has_counterpart = |&own: &Bit| {
                others.contains(&own)
                    || others.iter().any(|&other| are_equivalent(state, [own, other], budget))
            };
            if !rights[side].iter().all(&mut has_counterpart) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
