//! The players of a definition, by their place at the table, and their teams.

use std::ops::{Index, IndexMut};

/// The most players that a definition may have. Dice and neutral pieces do not count.
pub const MAX_PLAYERS: usize = 8;

/// A player, as an index into [`Definition::players`](crate::Definition::players). The first two are named after the
/// places that they have in a game for two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    #[default]
    South,
    North,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Eighth,
}

/// The seats of a game for two. Code for any game uses [`Board::seats`](crate::Board::seats).
pub const SEATS: [Seat; 2] = [Seat::South, Seat::North];

impl Seat {
    pub const ALL: [Self; MAX_PLAYERS] = {
        use Seat::*;
        [South, North, Third, Fourth, Fifth, Sixth, Seventh, Eighth]
    };

    /// `index` must be less than [`MAX_PLAYERS`].
    pub fn from_index(index: usize) -> Self {
        Self::ALL[index]
    }

    pub fn index(self) -> usize {
        self as usize
    }

    /// The opponent in a game for two.
    pub fn other(self) -> Self {
        if self == Self::South { Self::North } else { Self::South }
    }
}

/// Players who win and lose together, and whose pieces are friends.
#[derive(Clone, PartialEq)]
pub struct Team {
    pub name: String,
    pub members: Vec<Seat>,
}

impl<T, const N: usize> Index<Seat> for [T; N] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat.index()]
    }
}

impl<T, const N: usize> IndexMut<Seat> for [T; N] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index()]
    }
}

impl<T> Index<Seat> for Vec<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat.index()]
    }
}

impl<T> IndexMut<Seat> for Vec<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index()]
    }
}
