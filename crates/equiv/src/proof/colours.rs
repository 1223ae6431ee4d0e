//! One form for all the ways to ask about the colour of a place, so that more conditions are the same bit.

use smallvec::SmallVec;
use zrf_engine::ground::Colours;
use zrf_rules::Player;

use super::{
    circuit::{Bit, Gate, Input, Trait},
    model::Model,
};
use crate::matching::{Group, Place};

/// A test of colour that is nested deeper than this is left as it is.
const DEEPEST: usize = 4;

/// A conjunction: the colours that it allows on some places, and its other parts. Both are sorted.
#[derive(Clone, PartialEq)]
pub(super) struct Condition {
    colours: SmallVec<[(Place, Colours); 8]>,
    others: Vec<Bit>,
}

impl Condition {
    /// Becomes either of two conditions, if they differ only in the colours of one place.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let is_alike = self.others == other.others
            && self.colours.iter().map(|c| c.0).eq(other.colours.iter().map(|c| c.0));
        let mut unlike =
            self.colours.iter_mut().zip(&other.colours).filter(|(own, others)| own.1 != others.1);
        match (unlike.next(), unlike.next()) {
            (Some((own, others)), None) if is_alike => own.1 = own.1.or(others.1),
            _ => return false,
        }
        true
    }
}

impl Model<'_> {
    /// `friend` is the seat of the mover.
    pub fn condition(&self, bit: Bit, friend: Group<Player>) -> Condition {
        let mut condition = Condition { colours: SmallVec::new(), others: Vec::new() };
        for part in self.circuit.conjuncts([bit]) {
            let Some((place, colours)) = self.colours(part, friend, DEEPEST) else {
                condition.others.push(part);
                continue;
            };
            match condition.colours.binary_search_by_key(&place, |known| known.0) {
                Ok(at) => condition.colours[at].1 = condition.colours[at].1.and(colours),
                Err(at) => condition.colours.insert(at, (place, colours)),
            }
        }
        condition
    }

    fn colours(&self, bit: Bit, friend: Group<Player>, room: usize) -> Option<(Place, Colours)> {
        let (place, colours) = match self.circuit.gate(bit) {
            Gate::Input(Input::Holds(place, Trait::Empty)) => (place, Colours::EMPTY),
            Gate::Input(Input::Holds(place, Trait::Owner(seat))) if seat == friend => {
                (place, Colours::FRIEND)
            }
            Gate::And(one, other) => {
                let one = self.colours(one, friend, room.checked_sub(1)?)?;
                let other = self.colours(other, friend, room - 1).filter(|other| other.0 == one.0)?;
                (one.0, one.1.and(other.1))
            }
            _ => return None,
        };
        Some((place, if bit.is_negated() { colours.others() } else { colours }))
    }

    pub fn bit_of(&mut self, Condition { colours, others }: Condition, friend: Group<Player>) -> Bit {
        let mut parts = others;
        for (place, colours) in colours {
            let [empty, own] = [Trait::Empty, Trait::Owner(friend)].map(|what| self.holds(place, what));
            let is = |colour: Colours| colours.includes(colour);
            parts.push(match (is(Colours::EMPTY), is(Colours::FRIEND), is(Colours::ENEMY)) {
                (false, false, false) => return Bit::FALSE,
                (true, true, true) => Bit::TRUE,
                (true, false, false) => empty,
                (false, true, true) => !empty,
                (false, true, false) => own,
                (true, false, true) => !own,
                (false, false, true) => self.circuit.and(!empty, !own),
                (true, true, false) => self.circuit.or(empty, own),
            });
        }
        self.circuit.all(parts)
    }
}
