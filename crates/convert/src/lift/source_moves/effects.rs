//! Deals with the effects that a move has only in some positions.
//!
//! Usually each combination of them is a move of its own. But effects that are independent of each other, as custodian
//! captures in several directions are, are *factored* out of the move, and become side effects of the definition.

use std::collections::BTreeSet;

use zrf_base::bdd::{Bdd, Bdds};
use zrf_rules::{Square, interpreter::Effect};

use super::formulas::GuardedMove;

/// The most combinations of effects that one move may be split into.
const MAX_COMBINATIONS: usize = 64;
/// A move that always has effects on so many other squares acts on a neighbourhood, whatever stands there.
const MIN_NEIGHBOURHOOD: usize = 3;

pub(super) type Effects = Vec<(Square, Effect)>;

/// Each combination of effects that a move can have, and when it has just those. `None` if there are too many.
pub(super) fn combinations(bdds: &mut Bdds, guarded: &GuardedMove) -> Option<Vec<(Effects, Bdd)>> {
    let mut cases = vec![(Effects::new(), guarded.guard)];
    for &(effect, condition) in &guarded.effects {
        let mut split = Vec::new();
        for (effects, guard) in cases {
            split.push(([&effects[..], &[effect]].concat(), bdds.and(condition, guard)?));
            split.push((effects, bdds.if_then_else(condition, Bdd::FALSE, guard)?));
        }
        split.retain(|&(_, guard)| guard != Bdd::FALSE);
        cases = Some(split).filter(|split| split.len() <= MAX_COMBINATIONS)?;
    }
    Some(cases)
}

/// Whether a move has effects that should be factored out. `is_own` tells the squares between which pieces move, and
/// `tested` are those that its guard depends on.
pub(super) fn has_independent_effects(
    bdds: &mut Bdds,
    guarded: &GuardedMove,
    is_own: &dyn Fn(Square) -> bool,
    tested: &BTreeSet<Square>,
) -> Option<bool> {
    let others = guarded.effects.iter().filter(|((square, _), _)| !is_own(*square));
    let mut untested: Vec<_> =
        others.clone().map(|((square, _), _)| *square).filter(|&square| !tested.contains(&square)).collect();
    untested.dedup();
    if untested.len() >= MIN_NEIGHBOURHOOD {
        return Some(true);
    }
    let conditions: Vec<_> =
        others.map(|&(_, condition)| condition).filter(|&own| own != guarded.guard).collect();
    for (index, &one) in conditions.iter().enumerate() {
        for &other in &conditions[..index] {
            if ![Bdd::FALSE, one, other].contains(&bdds.and(one, other)?) {
                return Some(true);
            }
        }
    }
    Some(false)
}

/// Takes the side effects out of a move. Those with the same condition come together.
pub(super) fn factor_out(
    guarded: &mut GuardedMove,
    is_own: &dyn Fn(Square) -> bool,
    tested: &BTreeSet<Square>,
) -> Vec<(Effects, Bdd)> {
    let guard = guarded.guard;
    let is_side_effect = |&mut ((square, _), condition): &mut ((Square, Effect), Bdd)| {
        !is_own(square) && (condition != guard || !tested.contains(&square))
    };
    let mut groups: Vec<(Effects, Bdd)> = Vec::new();
    for (effect, condition) in guarded.effects.extract_if(.., is_side_effect) {
        let belongs = |(effects, known): &&mut (Effects, Bdd)| {
            *known == condition && (condition != guard || effects[0].0 == effect.0)
        };
        match groups.iter_mut().find(belongs) {
            Some((effects, _)) => effects.push(effect),
            None => groups.push((vec![effect], condition)),
        }
    }
    groups.retain(|&(_, condition)| condition != Bdd::FALSE);
    groups
}
