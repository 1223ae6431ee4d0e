use std::ops::{Index, IndexMut};

/// One of the two rule sets that are compared. It indexes an array of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    A,
    B,
}

pub const SIDES: [Side; 2] = [Side::A, Side::B];

impl Side {
    pub fn other(self) -> Self {
        SIDES[1 - self as usize]
    }

    /// This side's and the other's, in the order of A and B.
    pub fn ordered<T>(self, own: T, others: T) -> [T; 2] {
        if self == Self::A { [own, others] } else { [others, own] }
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
