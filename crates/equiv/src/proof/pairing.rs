//! Finds each ground move its partners on the other side, and claims that it is never without one.

use std::collections::{BTreeMap, BTreeSet};

use zrf_rules::{Id, MoveType};

use super::{
    Halt, Prover,
    circuit::Bit,
    frame::Setting,
    step::{Key, Step},
    term::Term,
};
use crate::{Rule, SIDES, Side, Topic, matching::Place};

/// Two steps of one source, and when they are the same move.
pub(super) struct Link {
    pub source: usize,
    pub steps: [usize; 2],
    pub key: Key,
    pub when: Bit,
    pub setting: Setting,
    /// The move types with which they go on, if they do.
    pub then: Option<[Option<MoveType>; 2]>,
}

/// The places that either step touches.
pub(super) fn touched(steps: [&Step; 2]) -> BTreeSet<Place> {
    steps.iter().flat_map(|step| &step.results).map(|&(place, _)| place).collect()
}

impl Prover<'_> {
    pub fn pair_steps(
        &mut self,
        source: usize,
        steps: &[Vec<Step>; 2],
        setting: Setting,
    ) -> Result<(), Halt> {
        let mut groups = BTreeMap::<_, [Vec<usize>; 2]>::new();
        for side in SIDES {
            for (number, step) in
                steps[side].iter().enumerate().filter(|(_, s)| s.block.is_of(setting.wanted[side]))
            {
                let tier = self.tiers[side].of(self.model.rules[side], step.block.move_type).ok_or(side);
                // Where just one type is wanted, there is nothing for it to outrank.
                let tier =
                    if setting.is_chain && setting.wanted.iter().all(Option::is_some) { Ok(0) } else { tier };
                groups.entry((tier, step.key, step.then.is_some())).or_default()[side].push(number);
            }
        }
        let mut breaches = Vec::new();
        for group in groups.values() {
            let first_link = self.links.len();
            for (side, &own) in
                SIDES.into_iter().flat_map(|side| group[side].iter().map(move |own| (side, own)))
            {
                let alone = self.find_partners(
                    (source, setting),
                    steps,
                    (side, own),
                    &group[side.other()],
                    first_link,
                )?;
                let alone = self.unless_outranked(alone, (side, &steps[side][own]), &steps[side], setting);
                breaches.extend(
                    (alone != Bit::FALSE).then(|| (alone, self.rule_of(source, side, &steps[side][own]))),
                );
            }
            for link in first_link..self.links.len() {
                self.check_limits()?;
                self.follow(link, steps, setting);
            }
            if setting.is_chance {
                breaches
                    .extend(self.unfair(steps, group).into_iter().map(|bit| (bit, Topic::Chances.into())));
            }
        }
        let granted = if breaches.is_empty() { Bit::TRUE } else { self.granted(source, setting) };
        breaches.iter_mut().for_each(|(bit, _)| *bit = self.model.circuit.and(*bit, granted));
        self.claim(Some(source), self.recall(setting), breaches);
        Ok(())
    }

    /// A step needs no partner while its own piece has one of a higher priority, since it cannot be played then.
    fn unless_outranked(
        &mut self,
        alone: Bit,
        (side, step): (Side, &Step),
        all: &[Step],
        setting: Setting,
    ) -> Bit {
        let rules = self.model.rules[side];
        if alone == Bit::FALSE || rules.options.recycle_promotions {
            return alone;
        }
        let is_higher = |other: &&Step| {
            other.block.is_of(setting.wanted[side])
                && rules.rank(other.block.move_type) < rules.rank(step.block.move_type)
        };
        let alike = all.iter().filter(|other| other.key == step.key).filter(is_higher);
        let is_outranked = self.model.circuit.any(alike.map(|other| other.when));
        self.model.circuit.and(alone, !is_outranked)
    }

    pub fn rule_of(&self, source: usize, side: Side, step: &Step) -> Rule {
        let topic =
            self.sources[source].pieces[side].map_or(Topic::Setup, |piece| Topic::Moves(side, piece.kind));
        Rule::at(topic, &step.block.span)
    }

    /// Links a step to as few of the others as will cover it, and tells when it is left without one.
    fn find_partners(
        &mut self,
        (source, setting): (usize, Setting),
        steps: &[Vec<Step>; 2],
        (side, own): (Side, usize),
        others: &[usize],
        first_link: usize,
    ) -> Result<Bit, Halt> {
        let step = &steps[side][own];
        let linked =
            self.links[first_link..].iter().filter(|link| link.steps[side] == own).map(|link| link.when);
        let mut alone = self.model.circuit.any(linked);
        alone = self.model.circuit.and(step.when, !alone);
        let mut others = if alone == Bit::FALSE { Vec::new() } else { others.to_vec() };
        if others.len() > 1 {
            others.sort_by_cached_key(|&other| {
                let other = &steps[side.other()][other];
                (self.hidden_differences(side.ordered(step, other)), other.when != step.when)
            });
        }
        for other in others {
            self.check_limits()?;
            let numbers = side.ordered(own, other);
            let pair = SIDES.map(|side| &steps[side][numbers[side]]);
            let mut when = self.model.circuit.all([alone, pair[side.other()].when]);
            if when != Bit::FALSE {
                let same = self.same_move(pair);
                when = self.model.circuit.all([when, same]);
            }
            if when != Bit::FALSE {
                let then = pair[0].then.zip(pair[1].then).map(|(a, b)| [a.move_type, b.move_type]);
                self.links.push(Link { source, steps: numbers, key: step.key, when, setting, then });
                alone = self.model.circuit.and(alone, !when);
            }
            if alone == Bit::FALSE {
                break;
            }
        }
        Ok(alone)
    }

    /// Two moves may look alike and leave different hidden state, and then each must get the right partner.
    fn hidden_differences(&self, steps: [&Step; 2]) -> usize {
        let differs = |&place: &Place| {
            let [a, b] = steps.map(|step| step.result(place));
            a.len() != b.len() || a.iter().zip(&b).any(|(a, b)| !self.model.are_namesakes([a.1, b.1]))
        };
        let goes_on_alike = self.model.matching.is_same_filter(steps.map(|step| step.then?.move_type));
        touched(steps).into_iter().filter(differs).count() + usize::from(!goes_on_alike)
    }

    /// When two steps that are both generated lead to positions that match.
    fn same_move(&mut self, steps: [&Step; 2]) -> Bit {
        let mut agreed = Vec::new();
        for place in touched(steps).into_iter().filter(|&place| self.model.matching.squares.is_shared(place))
        {
            let [a, b] = steps.map(|step| step.result(place));
            let is_plain = a.len() == b.len()
                && a.iter().zip(&b).all(|(a, b)| a.0 == b.0 && self.model.alike([a.1, b.1]) == Bit::TRUE);
            if !is_plain {
                let cases: Vec<_> =
                    cases([&a, &b]).map(|(when, terms)| (when, self.model.alike(terms))).collect();
                let cases: Vec<_> =
                    cases.into_iter().map(|([a, b], alike)| self.model.circuit.all([a, b, alike])).collect();
                match self.model.circuit.any(cases) {
                    Bit::FALSE => return Bit::FALSE,
                    alike => agreed.push(alike),
                }
            }
        }
        agreed.push(self.same_events(steps));
        self.model.circuit.all(agreed)
    }

    /// Takes note of what a link puts on the board, and of the chain that it begins.
    fn follow(&mut self, link: usize, steps: &[Vec<Step>; 2], setting: Setting) {
        let pair = SIDES.map(|side| &steps[side][self.links[link].steps[side]]);
        self.add_flows(link, pair);
        for side in SIDES {
            pair[side].events.iter().for_each(|event| self.note_capture(side, event.piece));
        }
        if let Some(wanted) = self.links[link].then {
            self.expect_chain(Setting { wanted, ..setting });
        }
    }

    pub fn expect_chain(&mut self, setting: Setting) {
        self.settings.insert(Setting { is_chain: true, ..setting }, 1 << setting.seat.index());
    }

    /// A random player picks each move as often, so one that is written in two ways is twice as likely.
    /// Unless both sides write the same, this gives the conditions under which either has such a move.
    fn unfair(&mut self, steps: &[Vec<Step>; 2], group: &[Vec<usize>; 2]) -> Vec<Bit> {
        let group = SIDES.map(|side| group[side].iter().map(|&own| &steps[side][own]).collect::<Vec<_>>());
        let [a, b] = group
            .each_ref()
            .map(|steps| steps.iter().map(|step| (step.written, step.when)).collect::<BTreeSet<_>>());
        let mut unfair = Vec::new();
        for side in SIDES.into_iter().filter(|_| a != b) {
            for (at, one) in group[side].iter().enumerate() {
                for other in group[side][..at].iter().filter(|other| other.written != one.written) {
                    let differ = |&place: &Place| match [&one.result(place)[..], &other.result(place)[..]] {
                        [[(_, one)], [(_, other)]] => self.model.are_unlike(side, [*one, *other]),
                        _ => false,
                    };
                    if !touched([one, other])
                        .iter()
                        .filter(|&&place| self.model.matching.squares.is_shared(place))
                        .any(differ)
                    {
                        unfair.push(self.model.circuit.all([one.when, other.when]));
                    }
                }
            }
        }
        unfair
    }
}

/// Each case of A with each of B.
pub(super) fn cases([a, b]: [&[(Bit, Term)]; 2]) -> impl Iterator<Item = ([Bit; 2], [Term; 2])> {
    a.iter().flat_map(move |a| b.iter().map(move |b| ([a.0, b.0], [a.1, b.1])))
}
