//! A ground move with all that it does, as `Position::moved` would do it to unknown contents.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::{Discriminant, discriminant},
};

use smallvec::{SmallVec, smallvec};
use zrf_engine::ground::GroundMove;
use zrf_rules::{
    Id, MoveType, PieceType, Square,
    interpreter::{Effect, Piece},
    program::{Block, Continuation},
};

use super::{
    circuit::{Bit, Trait},
    homonyms::NotationFootprint,
    model::Model,
    term::Term,
    ways::Arrival,
};
use crate::{
    Side,
    matching::{Group, Place},
};

/// Effects on one square can combine in a great many ways.
const MOST_CASES: usize = 256;

/// The ends of the leg that a person picks up. A drop starts nowhere.
pub(crate) type Key = (Option<Place>, Place);

/// What a place may hold after a move. Just one of the conditions holds.
pub(super) type Cases = SmallVec<[(Bit, Term); 1]>;

/// Its other conditions mean something only where `when` holds.
#[derive(Clone)]
pub(super) struct Step<'r> {
    pub block: &'r Block,
    pub when: Bit,
    pub key: Key,
    pub then: Option<Continuation>,
    /// Sorted.
    pub results: Vec<(Place, Cases)>,
    pub events: Vec<Event>,
    /// Where it lands or captures.
    pub strikes: SmallVec<[(Place, Bit); 1]>,
    /// The pieces that it takes from the store.
    pub drops: usize,
    /// The number of its [`StepText`], if that can matter: for a random player's chances, or if it has a veil.
    pub written: Option<usize>,
    /// If its text could be that of a move which does something else.
    pub veil: Option<Box<NotationFootprint>>,
}

/// How a step is written, in terms that both sides share.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct StepText {
    legs: Vec<(Place, Place)>,
    /// Each with the numbers of what it names, and its condition.
    effects: Vec<(Place, Discriminant<Effect>, [usize; 2], Bit)>,
    is_copy: bool,
    then: Option<Option<Group<MoveType>>>,
    promotion: Option<Group<PieceType>>,
}

/// Something that befalls a piece, and that stores and the goal `captured` take note of.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub fate: Fate,
    pub when: Bit,
    pub piece: Term,
}

/// In the order in which they come about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    LandedOn,
    CreatedOver,
    /// The new type comes from the store.
    Recycled,
    Captured,
}

impl Step<'_> {
    pub fn result(&self, place: Place) -> Cases {
        let found = self.results.binary_search_by_key(&place, |&(place, _)| place);
        found.map_or_else(|_| smallvec![(Bit::TRUE, Term::on(place))], |at| self.results[at].1.clone())
    }
}

#[derive(Clone, Copy)]
struct Leg {
    key: Key,
    /// A leg from an empty square is left out.
    is_there: Bit,
    piece: Term,
}

impl Leg {
    fn is_active(&self) -> bool {
        self.key.0 != Some(self.key.1)
    }
}

/// One step in the making.
#[derive(Clone)]
struct Draft {
    side: Side,
    results: BTreeMap<Place, Cases>,
    events: Vec<Event>,
}

/// The key leg is not written as such if it is a drop, a copy or goes nowhere. And a copy is written like a `create`.
fn veil(
    legs: &[Leg],
    key: Key,
    ground: &GroundMove,
    arrival: &Arrival,
    draft: &Draft,
    place: impl Fn(Square) -> Place,
) -> Option<NotationFootprint> {
    let original = legs.last().filter(|_| ground.add.is_copy).and_then(|leg| leg.key.0);
    let creates = arrival.effects.iter().any(|(_, effect, _)| matches!(effect, Effect::Create(..)));
    (original.is_some() || creates || key.0.is_none_or(|from| from == key.1)).then_some(())?;
    let landings =
        legs.iter().filter(|leg| leg.is_active() && leg.is_there == Bit::TRUE).map(|leg| leg.key.1);
    let effects = arrival.effects.iter().filter(|effect| effect.2 == Bit::TRUE).map(|effect| place(effect.0));
    let lifted = Some(key).filter(|&(from, to)| from != Some(to) && from != original).and_then(|key| key.0);
    let sure: BTreeSet<_> = landings.chain(effects).chain(lifted).collect();
    let possible: BTreeSet<_> =
        draft.results.keys().copied().chain(sure.is_empty().then_some(key.1)).collect();
    Some(NotationFootprint {
        sure: sure.into_iter().collect(),
        possible: possible.into_iter().collect(),
        original,
    })
}

impl Model<'_> {
    /// The steps of an `Add`: one for each promotion, and for each leg that may be the key. `None` if they are too intricate.
    pub fn steps<'r>(
        &mut self,
        side: Side,
        block: &'r Block,
        dropped: Option<Piece>,
        ground: &GroundMove,
        arrival: &Arrival,
    ) -> Option<Vec<Step<'r>>> {
        let matching = self.matching;
        let place = |square| matching.squares.of(side, square);
        let legs: Vec<_> = (ground.legs.iter().map(|&(from, to)| (place(from), place(to))))
            .map(|(from, to)| match dropped {
                Some(_) => Leg { key: (None, to), is_there: Bit::TRUE, piece: Term::Known(dropped) },
                None => Leg {
                    key: (Some(from), to),
                    is_there: !self.holds(from, Trait::Empty),
                    piece: Term::on(from),
                },
            })
            .collect();
        let active: Vec<_> = legs.iter().copied().filter(Leg::is_active).collect();
        let lifting = &legs[..legs.len() - usize::from(ground.add.is_copy)];
        let mut draft = self.moved(side, lifting, &active)?;

        let (captures, changes): (Vec<_>, Vec<_>) =
            arrival.effects.iter().partition(|(_, effect, _)| *effect == Effect::Capture);
        for &(square, effect, when) in changes {
            self.affect(&mut draft, place(square), effect, when)?;
        }
        let landings = active.iter().map(|leg| (leg.key.1, leg.is_there));
        let strikes: SmallVec<_> =
            landings.chain(captures.iter().map(|&&(at, _, when)| (place(at), when))).collect();
        let keys = self.firsts(active.iter().chain(legs.iter().filter(|leg| !leg.is_active())));

        // A chain that no block can go on with ends at once.
        let blocks = || self.rules[side].pieces.values().flat_map(|piece| &piece.moves);
        let then = ground.add.continuation.filter(|then| blocks().any(|block| block.is_of(then.move_type)));
        let has_chance = self.rules[side].turns.iter().any(|turn| self.rules[side].is_random(turn.player));
        let mut steps = Vec::new();
        let promotions = ground.add.promotions.iter().copied().map(Some);
        for promotion in promotions.chain(ground.add.promotions.is_empty().then_some(None)) {
            let mut draft = draft.clone();
            if let Some(kind) = promotion {
                for ((_, to), is_last) in self.firsts(legs.iter().rev()) {
                    self.affect(&mut draft, to, Effect::ChangeType(kind), is_last)?;
                }
            }
            for &&(square, effect, when) in &captures {
                self.affect(&mut draft, place(square), effect, when)?;
            }
            draft.events.sort_by_key(|event| (event.fate, event.piece.origin()));
            for &(key, is_key) in &keys {
                let veil = veil(&legs, key, ground, arrival, &draft, place).map(Box::new);
                steps.push(Step {
                    block,
                    when: self.circuit.all([arrival.when, is_key]),
                    key,
                    written: (has_chance || veil.is_some())
                        .then(|| self.written(side, ground, arrival, promotion)),
                    then,
                    veil,
                    results: draft.results.clone().into_iter().collect(),
                    events: draft.events.clone(),
                    strikes: strikes.clone(),
                    drops: if dropped.is_some() { legs.len() } else { 0 },
                });
            }
        }
        steps.retain(|step| step.when != Bit::FALSE);
        Some(steps)
    }

    fn written(
        &mut self,
        side: Side,
        ground: &GroundMove,
        arrival: &Arrival,
        promotion: Option<PieceType>,
    ) -> usize {
        let matching = self.matching;
        let place = |square| matching.squares.of(side, square);
        let kind = |kind| matching.namesakes.of(side, kind);
        let effects = arrival.effects.iter().map(|&(square, effect, when)| {
            let named = match effect {
                Effect::Create(owner, new) => [matching.players.of(side, owner).index(), kind(new).index()],
                Effect::ChangeType(new) => [kind(new).index(), 0],
                Effect::SetAttribute(attribute, value) => {
                    [matching.attributes.of(side, attribute).index(), value.into()]
                }
                Effect::ChangeOwner(_) | Effect::Flip | Effect::Capture => [0, 0],
            };
            (place(square), discriminant(&effect), named, when)
        });
        let text = StepText {
            legs: ground.legs.iter().map(|&(from, to)| (place(from), place(to))).collect(),
            effects: effects.collect(),
            is_copy: ground.add.is_copy,
            then: ground
                .add
                .continuation
                .map(|then| then.move_type.map(|only| matching.move_types.of(side, only))),
            promotion: promotion.map(kind),
        };
        self.texts.insert_full(text).0
    }

    /// When each of these legs is the first that is there.
    fn firsts<'l>(&mut self, legs: impl Iterator<Item = &'l Leg>) -> Vec<(Key, Bit)> {
        let (mut none_yet, mut firsts) = (Bit::TRUE, Vec::new());
        for leg in legs {
            firsts.push((leg.key, self.circuit.and(none_yet, leg.is_there)));
            none_yet = self.circuit.and(none_yet, !leg.is_there);
        }
        firsts.retain(|&(_, when)| when != Bit::FALSE);
        firsts
    }

    fn moved(&mut self, side: Side, lifting: &[Leg], active: &[Leg]) -> Option<Draft> {
        let mut draft = Draft { side, results: BTreeMap::new(), events: Vec::new() };
        for from in lifting.iter().filter(|leg| leg.is_active()).filter_map(|leg| leg.key.0) {
            draft.results.insert(from, smallvec![(Bit::TRUE, Term::Known(None))]);
        }
        let mut landings = BTreeMap::new();
        for leg in active.iter().filter(|leg| !draft.results.contains_key(&leg.key.1)) {
            let when = landings.entry(leg.key.1).or_insert(Bit::FALSE);
            *when = self.circuit.or(*when, leg.is_there);
        }
        let landed_on = |(to, when)| Event { fate: Fate::LandedOn, when, piece: Term::on(to) };
        draft.events.extend(landings.into_iter().map(landed_on));
        for leg in active {
            self.change(&mut draft, leg.key.1, leg.is_there, |_| leg.piece)?;
        }
        Some(draft)
    }

    fn affect(&mut self, draft: &mut Draft, place: Place, effect: Effect, when: Bit) -> Option<()> {
        let (side, rules) = (draft.side, self.rules[draft.side]);
        for (case, before) in self.change(draft, place, when, |term| term.after(effect, rules))? {
            let (fate, piece, counts) = match effect {
                Effect::Capture => (Fate::Captured, before, Bit::TRUE),
                Effect::Create(..) => (Fate::CreatedOver, before, Bit::TRUE),
                Effect::ChangeType(kind) if rules.options.recycle_promotions => {
                    (Fate::Recycled, before.after(effect, rules), !self.has_kind(side, before, kind))
                }
                _ => break,
            };
            if before != Term::Known(None) {
                draft.events.push(Event { fate, when: self.circuit.all([case, when, counts]), piece });
            }
        }
        Some(())
    }

    /// Changes what a place holds under a condition, and gives what it held.
    fn change(
        &mut self,
        draft: &mut Draft,
        place: Place,
        when: Bit,
        new: impl Fn(Term) -> Term,
    ) -> Option<Cases> {
        let before = draft.results.remove(&place).unwrap_or_else(|| smallvec![(Bit::TRUE, Term::on(place))]);
        let mut after = Cases::new();
        for (case, term, when) in
            before.iter().flat_map(|&(case, old)| [(case, new(old), when), (case, old, !when)])
        {
            let case = self.circuit.and(case, when);
            match after.iter_mut().find(|(_, known)| *known == term) {
                Some((known, _)) => *known = self.circuit.or(*known, case),
                None if case != Bit::FALSE => after.push((case, term)),
                None => {}
            }
        }
        if let [(only, _)] = &mut after[..] {
            *only = Bit::TRUE;
        }
        (after.len() <= MOST_CASES).then(|| draft.results.insert(place, after))?;
        Some(before)
    }
}
