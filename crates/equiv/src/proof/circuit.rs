//! Boolean functions of a position, as a graph of `and` gates in which equal parts are stored once.
//!
//! Rules that make the same tests thus become the same bit, and need no solver.

use std::ops::Not;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;
use zrf_rules::{Attribute, MoveType, PieceType, Player};

use crate::{
    Side,
    matching::{Group, Place},
};

/// A gate or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bit(u32);

impl Bit {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn positive(self) -> Self {
        Self(self.0 & !1)
    }
}

impl From<bool> for Bit {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    False,
    Input(Input),
    And(Bit, Bit),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Input {
    Holds(Place, Trait),
    /// An attribute of what stands on a place, where attributes are not tracked.
    Flag(Place, Group<Attribute>),
    /// `None` after a drop.
    LastFrom(Option<Place>),
    LastTo(Place),
    /// The last move was the link with this number.
    Played(u32),
    Attacked {
        place: Place,
        only: Option<Group<MoveType>>,
        is_defence: bool,
    },
    /// A fact that the goals ask about, which is equal on both sides if it has one number.
    Fact(u32),
}

/// Something that is true or false of each content of a place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Trait {
    Empty,
    Owner(Group<Player>),
    Class(Group<PieceType>),
    Kind(Side, PieceType),
    Attribute(Side, Attribute),
    /// It is the content with this number.
    Is(u32),
}

pub(super) struct Circuit(IndexSet<Gate, FxBuildHasher>);

impl Circuit {
    pub fn new() -> Self {
        Self([Gate::False].into_iter().collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn gate(&self, bit: Bit) -> Gate {
        self.0[bit.0 as usize / 2]
    }

    pub fn input(&mut self, input: Input) -> Bit {
        self.intern(Gate::Input(input))
    }

    fn intern(&mut self, gate: Gate) -> Bit {
        Bit(2 * self.0.insert_full(gate).0 as u32)
    }

    pub fn and(&mut self, one: Bit, other: Bit) -> Bit {
        match (one.min(other), one.max(other)) {
            (low, high) if low == Bit::FALSE || low == !high => Bit::FALSE,
            (low, high) if low == Bit::TRUE || low == high => high,
            (low, high) => self.intern(Gate::And(low, high)),
        }
    }

    pub fn or(&mut self, one: Bit, other: Bit) -> Bit {
        !self.and(!one, !other)
    }

    pub fn same(&mut self, one: Bit, other: Bit) -> Bit {
        let (both, neither) = (self.and(one, other), self.and(!one, !other));
        self.or(both, neither)
    }

    /// The same bit for the same conjuncts, in whatever order or grouping.
    pub fn all(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        let conjuncts = self.conjuncts(bits);
        if conjuncts.windows(2).any(|pair| pair[0] == !pair[1]) {
            return Bit::FALSE;
        }
        conjuncts.into_iter().fold(Bit::TRUE, |all, bit| self.and(all, bit))
    }

    pub fn any(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        !self.all(bits.into_iter().map(Not::not))
    }

    /// What must hold for all these to hold, taken apart as far as `and` goes. Sorted.
    pub fn conjuncts(&self, bits: impl IntoIterator<Item = Bit>) -> Vec<Bit> {
        let mut open: SmallVec<[Bit; 16]> = bits.into_iter().collect();
        let (mut found, mut opened, mut count) = (Vec::new(), FxHashSet::default(), 0);
        while let Some(bit) = open.pop() {
            match self.gate(bit) {
                Gate::And(one, other) if !bit.is_negated() => {
                    // Most are short chains, which are not worth a set.
                    count += 1;
                    if count < 64 || opened.insert(bit) {
                        open.extend([one, other]);
                    }
                }
                _ if bit == Bit::TRUE => {}
                _ => found.push(bit),
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Whether as many bits are true in one list as in the other.
    pub fn same_count(&mut self, mut one: Vec<Bit>, mut other: Vec<Bit>) -> Bit {
        one.retain(|bit| other.iter().position(|twin| twin == bit).map(|at| other.swap_remove(at)).is_none());
        let most = one.len().max(other.len());
        let [one, other] = [one, other].map(|bits| {
            let mut at_least = vec![Bit::FALSE; most + 1];
            at_least[0] = Bit::TRUE;
            for bit in bits.into_iter().filter(|&bit| bit != Bit::FALSE) {
                for count in (1..=most).rev() {
                    let raised = self.and(at_least[count - 1], bit);
                    at_least[count] = self.or(at_least[count], raised);
                }
            }
            at_least
        });
        let agreed: Vec<_> = one.into_iter().zip(other).map(|(one, other)| self.same(one, other)).collect();
        self.all(agreed)
    }
}
