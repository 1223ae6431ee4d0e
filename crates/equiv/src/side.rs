//! Names the two rule sets of a comparison. Whatever exists once for each is a `[T; 2]`, indexed by [`Side`].

use std::ops::{Index, IndexMut};

/// One of the two rule sets that are compared (not a player). It indexes an array of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The first rule set.
    A,
    /// The second rule set.
    B,
}

/// Both sides, in order.
pub const SIDES: [Side; 2] = [Side::A, Side::B];

impl Side {
    /// What messages call the sides, unless the caller has better names.
    pub const NAMES: [&str; 2] = ["A", "B"];

    /// The opposite side.
    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    /// Puts this side's value and the other side's into the order of A and B.
    pub fn ordered<T>(self, own: T, other: T) -> [T; 2] {
        if self == Self::A { [own, other] } else { [other, own] }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
