//! Obligation: where a repetition can win or lose, a position repeats on one side just when it does on the other.
//!
//! That is so if the relation between positions is one to one. It is enough that the turns correspond one to one,
//! and that on each place what stands there in A determines what stands there in B, and the reverse.

use std::collections::BTreeSet;

use super::Obligations;
use crate::{
    RepetitionMode, SIDES, Topic,
    proof::{
        Cause,
        product::{ProductSystem, turns::TurnOrder},
        symbolic::SymbolicState,
    },
};

pub fn check(repetition_timing_may_differ: bool, compared: RepetitionMode, obligations: &mut Obligations) {
    if repetition_timing_may_differ && compared == RepetitionMode::ResultAndTiming {
        obligations.fail(Topic::Repetition.into(), Cause::HiddenState);
    }
}

/// Whether two positions can be equal on one side and not on the other. It errs towards yes.
pub fn repetition_timing_may_differ(
    state: &SymbolicState,
    system: &ProductSystem,
    turn_order: &TurnOrder,
) -> bool {
    let is_one_to_one = |place| {
        SIDES.into_iter().all(|side| {
            let halves: BTreeSet<_> =
                state.invariant.domain(place).map(|(_, content)| content[side]).collect();
            halves.len() == state.invariant.domain_size(place)
        })
    };
    !turn_order.is_one_to_one
        || has_uncompared_attributes(state, system)
        || !state.invariant.places().all(is_one_to_one)
}

/// Untracked attributes are known to be equal only if they are matched, and on a shared place.
fn has_uncompared_attributes(state: &SymbolicState, system: &ProductSystem) -> bool {
    let attributes = &state.matching.attributes;
    if state.invariant.tracks_attributes() || attributes.all().next().is_none() {
        return false;
    }
    attributes.all().any(|attribute| !attributes.is_shared(attribute))
        || system.transfers.iter().any(|transfer| !state.is_shared(transfer.place))
}
