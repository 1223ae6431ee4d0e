//! A piece after a move, told by where it was before and what has been done to it.

use zrf_rules::{
    Attribute, Id, PieceType, Player, Rules,
    interpreter::{Effect, Piece},
};

use super::{
    circuit::{Bit, Trait},
    model::Model,
};
use crate::{
    SIDES, Side,
    matching::{Group, Place},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Term {
    Known(Option<Piece>),
    Found(Place, Changes),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Changes {
    owner: Option<Player>,
    /// Flips of an owner that is not known.
    flips: u8,
    kind: Option<PieceType>,
    /// The attributes that have been set, and their values.
    set: u64,
    values: u64,
}

impl Changes {
    fn new_owner(self, owner: Player, rules: &Rules) -> Player {
        let players = rules.roles.len();
        self.owner
            .unwrap_or(Player::from_index((owner.index() + players - usize::from(self.flips)) % players))
    }

    fn attribute(self, attribute: Attribute) -> Option<bool> {
        (self.set >> attribute.index() & 1 == 1).then_some(self.values >> attribute.index() & 1 == 1)
    }
}

impl Term {
    pub fn on(place: Place) -> Self {
        Self::Found(place, Changes::default())
    }

    pub fn origin(self) -> Option<Place> {
        match self {
            Self::Known(_) => None,
            Self::Found(place, _) => Some(place),
        }
    }

    pub fn sets(self, attribute: Attribute) -> bool {
        matches!(self, Self::Found(_, changes) if changes.attribute(attribute) == Some(true))
    }

    pub fn after(self, effect: Effect, rules: &Rules) -> Self {
        let players = rules.roles.len();
        let (place, mut changes) = match (self, effect) {
            (_, Effect::Capture) => return Self::Known(None),
            (_, Effect::Create(owner, kind)) => return Self::Known(Some(Piece::new(rules, owner, kind))),
            (Self::Known(piece), _) => return Self::Known(piece.map(|piece| piece.changed(effect, players))),
            (Self::Found(place, changes), _) => (place, changes),
        };
        match (effect, changes.owner) {
            (Effect::ChangeType(kind), _) => changes.kind = Some(kind),
            (Effect::ChangeOwner(owner), _) => (changes.owner, changes.flips) = (Some(owner), 0),
            (Effect::Flip, Some(owner)) => {
                changes.owner = Some(Changes { flips: 1, ..Changes::default() }.new_owner(owner, rules));
            }
            (Effect::Flip, None) => changes.flips = (changes.flips + 1) % players as u8,
            (Effect::SetAttribute(attribute, value), _) => {
                changes.set |= 1 << attribute.index();
                changes.values =
                    changes.values & !(1 << attribute.index()) | u64::from(value) << attribute.index();
            }
            (Effect::Create(..) | Effect::Capture, _) => {}
        }
        Self::Found(place, changes)
    }

    /// The piece that it is, given what stood on its origin.
    pub fn value(self, before: Option<Piece>, rules: &Rules) -> Option<Piece> {
        match self {
            Self::Known(piece) => piece,
            Self::Found(_, changes) => before.map(|piece| Piece {
                owner: changes.new_owner(piece.owner, rules),
                kind: changes.kind.unwrap_or(piece.kind),
                attributes: piece.attributes & !changes.set | changes.values,
            }),
        }
    }
}

impl Model<'_> {
    pub fn is_empty(&mut self, term: Term) -> Bit {
        match term {
            Term::Known(piece) => piece.is_none().into(),
            Term::Found(place, _) => self.holds(place, Trait::Empty),
        }
    }

    fn is_there_and(&mut self, term: Term, answer: bool) -> Bit {
        if answer { !self.is_empty(term) } else { Bit::FALSE }
    }

    pub fn has_owner(&mut self, side: Side, term: Term, seat: Group<Player>) -> Bit {
        let (rules, players) = (self.rules[side], &self.matching.players);
        match term {
            Term::Known(piece) => piece.is_some_and(|piece| players.of(side, piece.owner) == seat).into(),
            Term::Found(_, Changes { owner: Some(owner), .. }) => {
                self.is_there_and(term, players.of(side, owner) == seat)
            }
            Term::Found(place, changes) => {
                let before =
                    rules.roles.ids().find(|&own| players.of(side, changes.new_owner(own, rules)) == seat);
                before.map_or(Bit::FALSE, |owner| self.is_owned(side, place, owner))
            }
        }
    }

    pub fn has_class(&mut self, side: Side, term: Term, class: Group<PieceType>) -> Bit {
        let pieces = &self.matching.pieces;
        match term {
            Term::Known(piece) => piece.is_some_and(|piece| pieces.of(side, piece.kind) == class).into(),
            Term::Found(_, Changes { kind: Some(kind), .. }) => {
                self.is_there_and(term, pieces.of(side, kind) == class)
            }
            Term::Found(place, _) => self.holds(place, Trait::Class(class)),
        }
    }

    pub fn has_kind(&mut self, side: Side, term: Term, kind: PieceType) -> Bit {
        match term {
            Term::Known(piece) => piece.is_some_and(|piece| piece.kind == kind).into(),
            Term::Found(_, Changes { kind: Some(own), .. }) => self.is_there_and(term, own == kind),
            Term::Found(place, _) => self.holds(place, self.kind_trait(side, kind)),
        }
    }

    pub fn carries(&mut self, side: Side, term: Term, attribute: Attribute) -> Bit {
        match term {
            Term::Known(piece) => piece.is_some_and(|piece| piece.has(attribute)).into(),
            Term::Found(place, changes) => match changes.attribute(attribute) {
                Some(value) => self.is_there_and(term, value),
                None => self.has_attribute(side, place, attribute),
            },
        }
    }

    /// When a term of A and one of B are pieces that may share a place.
    pub fn alike(&mut self, terms: [Term; 2]) -> Bit {
        let matching = self.matching;
        let (mut owners_agree, mut kinds_agree) = (false, false);
        match terms {
            [Term::Known(a), Term::Known(b)] => return self.can_pair([a, b]).into(),
            [Term::Found(from_a, a), Term::Found(from_b, b)] if from_a == from_b => {
                owners_agree = [a, b].iter().all(|changes| changes.owner.is_none() && changes.flips == 0);
                kinds_agree = match (a.kind, b.kind) {
                    (Some(a), Some(b)) => matching.pieces.are_matched([a, b]),
                    (a, b) => a.is_none() && b.is_none(),
                };
            }
            _ => {}
        }
        let mut answers = vec![terms.map(|term| self.is_empty(term))];
        for seat in matching.players.all().filter(|_| !owners_agree) {
            answers.push(SIDES.map(|side| self.has_owner(side, terms[side], seat)));
        }
        for class in matching.pieces.all().filter(|_| !kinds_agree) {
            answers.push(SIDES.map(|side| self.has_class(side, terms[side], class)));
        }
        if !self.tracks_attributes {
            for pair in matching.attributes.pairs() {
                answers.push(SIDES.map(|side| self.carries(side, terms[side], pair[side])));
            }
        }
        answers.retain(|[a, b]| a != b);
        let agreed: Vec<_> = answers.into_iter().map(|[a, b]| self.circuit.same(a, b)).collect();
        self.circuit.all(agreed)
    }

    /// Whether two terms of one side are sure not to look alike.
    pub fn are_unlike(&self, side: Side, terms: [Term; 2]) -> bool {
        let look = |term: Term| {
            let own = self
                .focus
                .filter(|&(place, _)| term.origin() == Some(place))
                .map(|(_, content)| content[side]);
            let before = if term.origin().is_none() { None } else { own? };
            Some(term.value(before, self.rules[side]).map(|piece| self.matching.look(side, piece)))
        };
        matches!(terms.map(look), [Some(one), Some(other)] if one != other)
    }

    /// Whether two terms do the very same, down to hidden state. It only ranks the partners of a move.
    pub fn are_namesakes(&self, terms: [Term; 2]) -> bool {
        let [a, b] = SIDES.map(|side| {
            let (kind, set, values) = match terms[side] {
                Term::Known(piece) => {
                    (piece.map(|piece| piece.kind), 0, piece.map_or(0, |piece| piece.attributes))
                }
                Term::Found(_, changes) => (changes.kind, changes.set, changes.values),
            };
            let bits = [set, values].map(|bits| self.matching.shared_attributes(side, bits));
            (terms[side].origin(), kind.map(|kind| self.matching.namesakes.of(side, kind)), bits)
        });
        a == b
    }
}
