//! Proposes definitions for games whose moves are too large to analyse, from what random games of them show.
//!
//! No proposal can be proved. Each is only ever written as tested.

mod bookkeeping;
mod goals;
mod samples;
mod slice;
mod sowing;
mod surrounded;

use std::sync::Arc;

use zrf_base::Budget;
use zrf_rules::Rules;

use self::{bookkeeping::Sliced, samples::Samples};
use super::{Analysis, Lifted, Lifter};

/// For playing the samples.
const SAMPLING_SHARE: f64 = 0.3;

/// The likeliest first. Each family is worked out only when those before it have been used up.
pub(crate) fn proposals(rules: &Arc<Rules>, budget: Budget) -> impl Iterator<Item = Lifted> {
    let families = [sowing::proposals, surrounded::proposals, without_bookkeeping];
    families.into_iter().flat_map(move |family| family(rules, budget))
}

/// The rules without the code that only tracks scores and markers, and with a plain statement of any goal that it served.
fn without_bookkeeping(rules: &Arc<Rules>, budget: Budget) -> Vec<Lifted> {
    let Some(samples) = Samples::play(rules, budget.share(SAMPLING_SHARE)) else { return Vec::new() };
    let Some(Sliced { rules: sliced, lacks_goal }) = bookkeeping::removed_from(rules, &samples) else {
        return Vec::new();
    };
    let has_lost_turns = sliced.turns.len() < rules.turns.len();
    let Some(mut plain) = first_guess(sliced, budget) else { return Vec::new() };
    if has_lost_turns {
        plain.abstraction = Some(Default::default());
    }
    if lacks_goal { goals::completions(&plain, rules, &samples) } else { vec![plain] }
}

/// `None` if it lacks a rule.
fn first_guess(rules: Rules, budget: Budget) -> Option<Lifted> {
    let rules = Arc::new(rules);
    let mut lifter = Lifter::new(Analysis::new(&rules, false, budget).ok()?, budget).ok()?;
    let moves = lifter.lift_moves(lifter.heuristics()[0], budget).ok()?;
    Some(lifter.lift_goals(&moves, true)).filter(|lifted| lifted.unsupported.is_empty())
}
