//! Whether Ludii might list a move twice. The rules count it once, which matters where chance picks among the moves.

use std::collections::BTreeMap;

use zrf_rules::interpreter::Effect;

use super::BlockForm;
use crate::{
    Writer,
    unroll::{Anchor, Formula, Leg, UnrolledMove},
};

/// More moves between the same two sites are not compared, since that takes quadratic time.
const MAX_COMPARED: usize = 2_000;

impl Writer<'_> {
    /// The first of the blocks with a move that another run may make too.
    pub fn duplicating<'f>(&self, forms: &[&'f BlockForm]) -> Option<&'f BlockForm> {
        let sites = self.sites.borrow();
        let mut by_outline = BTreeMap::<_, Vec<(usize, &UnrolledMove)>>::new();
        for &form in forms {
            let Some(unrolled) = &form.unrolled else { return Some(form) };
            for (step, start) in unrolled
                .moves
                .iter()
                .flat_map(|step| step.path.domains.of(Anchor::Start).ones().map(move |start| (step, start)))
            {
                let index = |site| {
                    Some(site)
                        .filter(|&site| sites.anchor(site) == Anchor::Start)
                        .and_then(|site| sites.at(site, start))
                };
                // A copy is written as a drop.
                let ends = |leg: &Leg| (leg.from.filter(|_| !leg.is_copy).map(index), index(leg.to));
                let legs: Vec<_> = step.legs.iter().map(ends).collect();
                let is_certain = step.changes.iter().all(|change| change.condition.as_constant().is_some());
                let changes = step
                    .changes
                    .iter()
                    .filter(|_| is_certain)
                    .map(|change| (index(change.site), change.effects.clone()));
                let effects: Vec<(_, Vec<Effect>)> = changes.collect();
                // A move with nothing to record is known by its square.
                let square = (legs.is_empty() && step.changes.is_empty() && step.promotion.is_none())
                    .then(|| index(step.primary.to));
                let promotions = step.promotion.as_ref().map_or(vec![None], |(site, kinds)| {
                    kinds.iter().map(|&kind| Some((index(*site), kind))).collect()
                });
                for promotion in promotions {
                    let key = (
                        (form.is_drop || step.legs.iter().any(|leg| leg.is_copy)).then(|| form.kind()),
                        legs.clone(),
                        effects.clone(),
                        square,
                        promotion,
                        step.continuation,
                    );
                    let earlier = by_outline.entry(key).or_default();
                    let is_excluded = |&(other_start, other): &(usize, &UnrolledMove)| {
                        let condition = Formula::all(other.path.conjuncts.iter().cloned());
                        other_start == start
                            && !std::ptr::eq(other, step)
                            && step.path.simplified(&condition, &sites).as_constant() == Some(false)
                    };
                    let has_other_piece = |&(other_start, other): &(usize, &UnrolledMove)| {
                        let [own, others] =
                            [step, other].map(|step| step.path.contents(crate::unroll::Site::START, &sites));
                        other_start == start && !own.meets(&others)
                    };
                    if earlier.len() > MAX_COMPARED
                        || !earlier.iter().all(|other| is_excluded(other) || has_other_piece(other))
                    {
                        return Some(form);
                    }
                    earlier.push((start, step));
                }
            }
        }
        None
    }
}
