//! Obligation: every option that can take effect has the same value on both sides.
//!
//! Two options need no comparing. `discard cascades` is a part of the ground rules, and `include off-pieces` of the
//! goals.

use zrf_rules::Rules;

use super::Obligations;
use crate::{Topic, proof::product::ProductSystem};

pub fn check(rules: [&Rules; 2], system: &ProductSystem, obligations: &mut Obligations) {
    let [a, b] = rules.map(|rules| rules.options);
    let has_chains = system.contexts.iter().any(|context| context.is_chain);
    let options = [
        ("pass turn", a.pass_turn != b.pass_turn),
        ("pass partial", has_chains && a.pass_partial != b.pass_partial),
        ("maximal captures", has_chains && a.maximal_captures != b.maximal_captures),
        ("recycle captures", system.reserves.are_read() && a.recycle_captures != b.recycle_captures),
        ("recycle promotions", a.recycle_promotions != b.recycle_promotions),
        ("selection screen", a.selection_screen != b.selection_screen),
    ];
    for (name, differs) in options {
        if differs {
            obligations.fail_as_different(Topic::Option(name));
        }
    }
}
