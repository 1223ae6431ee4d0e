//! Check, `attacked?` and `defended?`: each piece strikes the same places on both sides.

use std::collections::{BTreeMap, BTreeSet};

use zrf_rules::Player;

use super::{
    Halt, Prover,
    circuit::{Bit, Trait},
    frame::is_last_resort,
    last_move::Recall,
    mirror::Bisimulation,
    step::Step,
};
use crate::{
    Rule, SIDES, Side, Topic,
    matching::{Group, Place},
};

impl Prover<'_> {
    pub fn compare_checks(&mut self) -> Result<(), Halt> {
        let (rules, mut royals) = (self.model.rules, BTreeMap::<Place, Vec<_>>::new());
        let mut one_sided = BTreeSet::new();
        for (place, contents) in self.model.contents.iter() {
            for (number, content) in (0..).zip(contents) {
                let royal = SIDES.map(|s| {
                    content[s].filter(|piece| rules[s].roles[piece.owner].royal.contains(&piece.kind))
                });
                match royal {
                    [Some(_), Some(_)] => {
                        royals.entry(place).or_default().push((number, self.model.seat(content)))
                    }
                    _ => {
                        one_sided.extend(SIDES.into_iter().filter_map(|side| Some((side, royal[side]?.kind))))
                    }
                }
            }
        }
        one_sided.into_iter().for_each(|(side, kind)| self.differs(Topic::Royalty(side, kind)));
        let is_prey = |prover: &mut Self, place: Place, hunter: Option<Group<Player>>| {
            let prey = royals.get(&place).into_iter().flatten().filter(|&&(_, seat)| seat != hunter);
            // The hunter's own place holds no prey.
            let bits: Vec<_> =
                prey.map(|&(number, _)| prover.model.holds(place, Trait::Is(number))).collect();
            prover.model.circuit.any(bits)
        };
        if royals.is_empty() {
            return Ok(());
        }
        for tier in [false, true] {
            let is_of_tier =
                |side: Side, step: &Step| is_last_resort(rules[side], step.block.move_type) == tier;
            self.compare_strikes(false, &is_of_tier, &is_prey)?;
        }
        let is_live_last_resort = |side: Side, step: &Step| {
            is_last_resort(rules[side], step.block.move_type) && self.model.may_hold(step.when)
        };
        let steps = self
            .sources
            .iter()
            .filter(|source| source.place.is_some())
            .filter_map(|source| source.steps.as_ref());
        if self.mirror.as_ref().is_some_and(Bisimulation::has_last_resort)
            || steps.into_iter().any(|steps| {
                SIDES.iter().any(|&side| steps[side].iter().any(|s| is_live_last_resort(side, s)))
            })
        {
            // Whether those give check depends on whether the attacker has any listed move.
            self.compare_each(false, &mut |_, _, side, step| {
                if is_last_resort(rules[side], step.block.move_type) {
                    Vec::new()
                } else {
                    vec![(None, step.when)]
                }
            })?;
        }
        Ok(())
    }

    pub fn compare_attack_tests(&mut self) -> Result<(), Halt> {
        let (matching, mut targets) = (self.model.matching, BTreeMap::<_, BTreeSet<_>>::new());
        for question in self.questions.clone() {
            targets.entry(question.only).or_default().insert(question.place);
            match question.decoy {
                Some(decoy) if self.model.can_pair(decoy) => {
                    let decoy = decoy.map(|piece| self.model.tracked(piece));
                    self.model.contents[question.place].insert(decoy);
                }
                Some(decoy) => {
                    let topics =
                        SIDES.into_iter().filter_map(|side| Some(Topic::Moves(side, decoy[side]?.kind)));
                    topics.for_each(|topic| self.differs(topic));
                }
                None => {}
            }
        }
        self.stories.clear();
        for (only, places) in targets {
            let only = SIDES.map(|side| matching.move_types.member(only?, side));
            let is_prey = |prover: &mut Self, place: Place, hunter: Option<Group<Player>>| {
                let Some(hunter) = hunter.filter(|_| places.contains(&place)) else { return Bit::FALSE };
                let unfit = [Trait::Empty, Trait::Owner(hunter)].map(|what| prover.model.holds(place, what));
                !prover.model.circuit.any(unfit)
            };
            self.compare_strikes(true, &|side, step| step.block.is_of(only[side]), &is_prey)?;
        }
        Ok(())
    }

    fn compare_strikes(
        &mut self,
        is_imagined: bool,
        counts: &dyn Fn(Side, &Step) -> bool,
        is_prey: &IsPrey<Self>,
    ) -> Result<(), Halt> {
        self.compare_each(is_imagined, &mut |prover, source, side, step| {
            let strikes = step.strikes.iter().filter(|_| counts(side, step));
            (strikes.map(|&(place, when)| {
                let prey = is_prey(prover, place, prover.seat(source));
                let bit =
                    if prey == Bit::FALSE { prey } else { prover.model.circuit.all([step.when, when, prey]) };
                (Some(place), bit)
            }))
            .collect()
        })
    }

    /// Claims of each piece on the board that whatever a step of one side can do, some step of the other can.
    fn compare_each(&mut self, is_imagined: bool, deeds: &mut Deeds<Self>) -> Result<(), Halt> {
        for source in 0..self.sources.len() {
            self.check_limits()?;
            let Some(steps) = self.sources[source].place.and_then(|_| self.sources[source].steps.take())
            else {
                continue;
            };
            self.focus_on(source);
            let mut groups = BTreeMap::<_, [Vec<(Bit, &Step)>; 2]>::new();
            for (side, step) in
                SIDES.into_iter().flat_map(|side| steps[side].iter().map(move |step| (side, step)))
            {
                for (what, when) in
                    deeds(self, source, side, step).into_iter().filter(|&(_, when)| when != Bit::FALSE)
                {
                    groups.entry(what).or_default()[side].push((when, step));
                }
            }
            let mut claims = BTreeMap::<_, Vec<(Bit, Rule)>>::new();
            for (side, (place, group)) in groups.iter().flat_map(|group| SIDES.map(|side| (side, group))) {
                let breaches = claims.entry(place.filter(|_| is_imagined)).or_default();
                let others = || group[side.other()].iter().map(|&(when, _)| when);
                for &(when, step) in
                    group[side].iter().filter(|&&(when, _)| !others().any(|other| other == when))
                {
                    let answered = self.model.circuit.any(others());
                    breaches
                        .push((self.model.circuit.and(when, !answered), self.rule_of(source, side, step)));
                }
            }
            for (disturbed, breaches) in claims {
                self.claim(Some(source), Recall { disturbed, ..Recall::ANY }, breaches);
            }
            (self.sources[source].steps, self.model.focus) = (Some(steps), None);
        }
        Ok(())
    }
}

/// For a step of a source on one side, the places that it strikes and when. `None` stands for any move at all.
type Deeds<'d, P> = dyn FnMut(&mut P, usize, Side, &Step) -> Vec<(Option<Place>, Bit)> + 'd;

/// When a place holds something that a piece of this seat could take, as far as that matters.
type IsPrey<'p, P> = dyn Fn(&mut P, Place, Option<Group<Player>>) -> Bit + 'p;
