//! A pair of positions that match, with its contents left unknown.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use zrf_engine::ground::Class;
use zrf_rules::{Attribute, PieceType, Player, Rules, Table, interpreter::Piece};

use super::{
    circuit::{Bit, Circuit, Input, Trait},
    marks::Marks,
    step::StepText,
};
use crate::{
    SIDES, Side,
    matching::{Group, Matching, Place},
};

/// What stands on a place in A and in B. A place that only one side has is empty on the other.
pub(crate) type Content = [Option<Piece>; 2];

/// For each place, all that can stand there. A content keeps its number as others are added.
pub(crate) type Contents = Table<Place, IndexSet<Content, FxBuildHasher>>;

pub(super) struct Model<'a> {
    pub rules: [&'a Rules; 2],
    pub matching: &'a Matching,
    pub circuit: Circuit,
    /// The invariant. On a shared place the two halves of a content always look alike.
    pub contents: Contents,
    /// Whether contents tell attributes. If not, those that are matched are held to be equal.
    pub tracks_attributes: bool,
    /// Only in that method.
    pub marks: Option<Marks>,
    /// The piece whose moves are being worked out.
    pub focus: Option<(Place, Content)>,
    /// The ways in which steps are written, so that each has a number.
    pub texts: IndexSet<StepText, FxBuildHasher>,
}

impl Model<'_> {
    /// A piece as contents hold it.
    pub fn tracked(&self, piece: Option<Piece>) -> Option<Piece> {
        piece.map(|piece| if self.tracks_attributes { piece } else { Piece { attributes: 0, ..piece } })
    }

    /// Whether two pieces may stand on one shared place.
    pub fn can_pair(&self, pieces: Content) -> bool {
        let bits =
            |side: Side| pieces[side].map(|piece| self.matching.shared_attributes(side, piece.attributes));
        self.matching.look_alike(pieces) && (self.tracks_attributes || bits(Side::A) == bits(Side::B))
    }

    pub fn is_true_of(&self, what: Trait, content: &Content) -> bool {
        let look = || SIDES.into_iter().find_map(|side| Some(self.matching.look(side, content[side]?)));
        match what {
            Trait::Empty => *content == [None, None],
            Trait::Owner(seat) => look().is_some_and(|(owner, _)| owner == seat),
            Trait::Class(class) => look().is_some_and(|(_, own)| own == class),
            Trait::Kind(side, kind) => content[side].is_some_and(|piece| piece.kind == kind),
            Trait::Attribute(side, attribute) => content[side].is_some_and(|piece| piece.has(attribute)),
            Trait::Is(_) => false,
        }
    }

    pub fn is_true_at(&self, what: Trait, place: Place, number: u32) -> bool {
        what == Trait::Is(number) || self.is_true_of(what, &self.contents[place][number as usize])
    }

    /// The numbers of the contents of a place that give these answers.
    pub fn fitting(&self, place: Place, answers: &[(Trait, bool)]) -> impl Iterator<Item = u32> {
        let only = answers.iter().find_map(|answer| match *answer {
            (Trait::Is(number), true) => Some(number..number + 1),
            _ => None,
        });
        let numbers = only.unwrap_or(0..self.contents[place].len() as u32);
        numbers
            .filter(move |&n| answers.iter().all(|&(what, answer)| self.is_true_at(what, place, n) == answer))
    }

    pub fn holds(&mut self, place: Place, what: Trait) -> Bit {
        match self.focus {
            Some((own, content)) if own == place => self.is_true_of(what, &content).into(),
            _ => self.circuit.input(Input::Holds(place, what)),
        }
    }

    pub fn is_owned(&mut self, side: Side, place: Place, owner: Player) -> Bit {
        self.holds(place, Trait::Owner(self.matching.players.of(side, owner)))
    }

    /// A type with no twin is asked for in terms that both sides share.
    pub fn kind_trait(&self, side: Side, kind: PieceType) -> Trait {
        let class = self.matching.pieces.of(side, kind);
        if self.matching.pieces.members(class, side).len() == 1 {
            Trait::Class(class)
        } else {
            Trait::Kind(side, kind)
        }
    }

    pub fn has_attribute(&mut self, side: Side, place: Place, attribute: Attribute) -> Bit {
        if let Some(marks) =
            self.marks.filter(|marks| marks[side] == attribute && self.matching.squares.is_shared(place))
        {
            return self.holds(place, Trait::Attribute(Side::A, marks[Side::A]));
        }
        if self.tracks_attributes {
            return self.holds(place, Trait::Attribute(side, attribute));
        }
        let flag = self.circuit.input(Input::Flag(place, self.matching.attributes.of(side, attribute)));
        let empty = self.holds(place, Trait::Empty);
        self.circuit.and(!empty, flag)
    }

    /// A test of move code that runs as `mover`.
    pub fn is_in(&mut self, side: Side, place: Place, class: Class, mover: Player) -> Bit {
        match class {
            Class::Empty => self.holds(place, Trait::Empty),
            Class::Friend => self.is_owned(side, place, mover),
            Class::Enemy => {
                let (empty, friend) = (self.holds(place, Trait::Empty), self.is_owned(side, place, mover));
                self.circuit.and(!empty, !friend)
            }
            Class::Neutral => {
                let roles = &self.rules[side].roles;
                let neutrals = roles.ids().filter(|&owner| !roles[owner].has_turn);
                let owned: Vec<_> = neutrals.map(|owner| self.is_owned(side, place, owner)).collect();
                self.circuit.any(owned)
            }
            Class::Type(kind) => self.holds(place, self.kind_trait(side, kind)),
            Class::Attribute(attribute) => self.has_attribute(side, place, attribute),
        }
    }

    pub fn seat(&self, content: &Content) -> Option<Group<Player>> {
        SIDES.into_iter().find_map(|side| Some(self.matching.players.of(side, content[side]?.owner)))
    }
}
