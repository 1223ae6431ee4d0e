//! Splits a move into cases until what it does to each square can be worked out before it is made.
//!
//! The rules apply effects one after another, and Ludii works out all of a move's actions on the position before it.

use zrf_rules::{interpreter::Effect, program::Add};

use super::{Change, Formula, Leg, Path, Site, UnrolledMove, machine::Machine};

/// A move as its block adds it.
#[derive(Clone)]
pub(super) struct Draft {
    pub path: Path,
    pub legs: Vec<Leg>,
    pub effects: Vec<(Site, Formula, Effect)>,
}

impl Draft {
    fn leg_ends(&self) -> impl Iterator<Item = Site> {
        self.legs.iter().flat_map(|leg| leg.from.into_iter().chain([leg.to]))
    }

    fn rename(&mut self, old: Site, new: Site) {
        let ends = self.legs.iter_mut().flat_map(|leg| leg.from.iter_mut().chain([&mut leg.to]));
        for site in ends.chain(self.effects.iter_mut().map(|(site, ..)| site)).filter(|site| **site == old) {
            *site = new;
        }
    }
}

/// What one stage has made of a draft.
enum Progress<T> {
    Done(T),
    /// It must be taken in two cases.
    DependsOn(Formula),
}

fn is_idempotent(effect: Effect) -> bool {
    !matches!(effect, Effect::Flip | Effect::Create(..))
}

impl Machine<'_, '_> {
    pub(super) fn normalised(
        &mut self,
        draft: Draft,
        add: &Add,
        is_from_loop: bool,
    ) -> Option<Vec<UnrolledMove>> {
        let (mut pending, mut moves) = (vec![draft], Vec::new());
        while let Some(mut draft) = pending.pop() {
            let changes = match self.settle(&mut draft, !add.promotions.is_empty())? {
                Progress::Done(changes) => changes,
                Progress::DependsOn(question) => {
                    let cases = self.fork(&draft.path, &question)?.into_iter().rev().flatten();
                    pending.extend(cases.map(|path| Draft { path, ..draft.clone() }));
                    continue;
                }
            };
            let (Some(&first), Some(last)) = (draft.legs.first(), draft.legs.last()) else { continue };
            let legs: Vec<_> = draft.legs.iter().copied().filter(|leg| leg.from != Some(leg.to)).collect();
            moves.push(UnrolledMove {
                path: draft.path,
                primary: legs.first().copied().unwrap_or(first),
                legs,
                has_two_legs: draft.legs.len() == 2,
                changes,
                promotion: (!add.promotions.is_empty()).then(|| (last.to, add.promotions.clone())),
                continuation: add.continuation,
                intrinsic: add.intrinsic.clone(),
                is_from_loop,
            });
        }
        Some(moves)
    }

    fn settle(&mut self, draft: &mut Draft, promotes: bool) -> Option<Progress<Vec<Change>>> {
        for (site, condition, effect) in std::mem::take(&mut draft.effects) {
            let condition = self.simplified(&draft.path, &condition)?;
            draft
                .effects
                .extend((condition.as_constant() != Some(false)).then_some((site, condition, effect)));
        }
        if let Progress::DependsOn(question) = self.settle_legs(draft)? {
            return Some(Progress::DependsOn(question));
        }
        if let Progress::DependsOn(question) = self.settle_aliases(draft)? {
            return Some(Progress::DependsOn(question));
        }
        self.changes(draft, promotes)
    }

    /// A leg from an empty square is no leg.
    fn settle_legs(&mut self, draft: &mut Draft) -> Option<Progress<()>> {
        for index in (0..draft.legs.len()).rev() {
            let Some(from) = draft.legs[index].from else { continue };
            let exists =
                self.simplified(&draft.path, &Formula::holds(from, self.unroller.pieces.occupied()))?;
            match exists.as_constant() {
                Some(true) => {}
                Some(false) => _ = draft.legs.remove(index),
                None => return Some(Progress::DependsOn(exists)),
            }
        }
        Some(Progress::Done(()))
    }

    /// Gives one name to sites that are the same square.
    fn settle_aliases(&mut self, draft: &mut Draft) -> Option<Progress<()>> {
        let mut sites = Vec::new();
        for site in draft.leg_ends().chain(draft.effects.iter().map(|&(site, ..)| site)) {
            if !sites.contains(&site) {
                sites.push(site);
            }
        }
        let mut distinct = Vec::new();
        'sites: for site in sites {
            for &earlier in &distinct {
                let are_same = self.simplified(&draft.path, &self.same(&draft.path, earlier, site))?;
                if are_same.as_constant() == Some(true)
                    || draft.path.domains.covers(earlier, site, self.unroller.sites)
                {
                    draft.rename(site, earlier);
                    continue 'sites;
                }
                if are_same.as_constant().is_none() && self.may_interfere(draft, earlier, site)? {
                    return Some(Progress::DependsOn(are_same));
                }
            }
            distinct.push(site);
        }
        Some(Progress::Done(()))
    }

    /// Whether the move may act on two sites that are one square. It cannot if it finds different things on them.
    fn may_interfere(&mut self, draft: &Draft, one: Site, other: Site) -> Option<bool> {
        self.spend(draft.effects.len() * (draft.path.conjuncts.len() + 10))?;
        let sites = &*self.unroller.sites;
        let found_on = |site| {
            let known = draft.path.contents(site, sites);
            if draft.leg_ends().any(|end| end == site) {
                return known;
            }
            let paths = draft
                .effects
                .iter()
                .filter(|effect| effect.0 == site)
                .filter_map(|effect| draft.path.assuming(&effect.1, sites));
            paths.fold(!&known.anything(), |found, path| &found | &path.contents(site, sites))
        };
        Some(found_on(one).meets(&found_on(other)))
    }

    fn changes(&mut self, draft: &Draft, promotes: bool) -> Option<Progress<Vec<Change>>> {
        let mut by_site: Vec<Vec<Change>> = Vec::new();
        for (site, condition, effect) in draft.effects.iter().cloned() {
            self.spend(by_site.len() + condition.size())?;
            let index = by_site.iter().position(|changes| changes[0].site == site).unwrap_or(by_site.len());
            by_site.resize_with(by_site.len().max(index + 1), Vec::new);
            match by_site[index].iter_mut().find(|change| change.condition == condition) {
                Some(change) => change.effects.push(effect),
                None => by_site[index].push(Change { site, condition, effects: vec![effect] }),
            }
        }
        let stays = |site| {
            draft.legs.iter().all(|leg| leg.from == Some(leg.to) || leg.from != Some(site) && leg.to != site)
        };
        let is_promoted = |site| promotes && draft.legs.last().is_some_and(|leg| leg.to == site);
        for changes in &mut by_site {
            let (site, effect) = (changes[0].site, changes[0].effects[0]);
            let does_only_that = |change: &Change| change.effects.iter().all(|&other| other == effect);
            let has_one_effect = is_idempotent(effect) && changes.iter().all(does_only_that);
            if has_one_effect
                || changes.iter().all(|change| change.effects == [effect])
                    && self.are_exclusive(draft, changes)?
            {
                let condition = Formula::any(changes.iter().map(|change| change.condition.clone()));
                *changes = vec![Change { site, condition, effects: vec![effect] }];
            }
            let Some(open) = changes.iter().find(|change| change.condition.as_constant().is_none()) else {
                continue;
            };
            if !stays(site) || is_promoted(site) || !self.are_exclusive(draft, changes)? {
                return Some(Progress::DependsOn(open.condition.conjuncts()[0].clone()));
            }
        }
        Some(Progress::Done(by_site.into_iter().flatten().collect()))
    }

    fn are_exclusive(&mut self, draft: &Draft, changes: &[Change]) -> Option<bool> {
        for (index, change) in changes.iter().enumerate() {
            let Some(path) = draft.path.assuming(&change.condition, self.unroller.sites) else { continue };
            for other in &changes[..index] {
                if self.simplified(&path, &other.condition)?.as_constant() != Some(false) {
                    return Some(false);
                }
            }
        }
        Some(true)
    }
}
