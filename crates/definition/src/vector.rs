//! Offsets on a board.

use std::{
    fmt,
    ops::{Add, Mul, Neg, Sub},
};

use crate::{Seat, Symmetry};

/// An offset on the board. Among squares it is written with a letter for each: `nne` is a knight's leap. Among hexagons
/// and triangles its axes are [120 degrees apart](crate::Shape).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector {
    pub north: i32,
    pub east: i32,
    pub up: i32,
}

impl Vector {
    pub const ZERO: Self = Self::new(0, 0);
    pub const NORTH: Self = Self::new(0, 1);
    pub const EAST: Self = Self::new(1, 0);
    pub const UP: Self = Self { north: 0, east: 0, up: 1 };

    /// An offset within one level.
    pub const fn new(east: i32, north: i32) -> Self {
        Self { north, east, up: 0 }
    }

    /// Parses a nonzero vector as it is displayed, with the letters in any order.
    pub fn from_compass(text: &str) -> Option<Self> {
        let count = |letter| text.matches(letter).count() as i32;
        let [east, north, up] =
            [('e', 'w'), ('n', 's'), ('u', 'd')].map(|(on, back)| count(on) - count(back));
        let vector = Self { north, east, up };
        // Letters that cancel, and any others, leave it shorter than its text.
        (vector != Self::ZERO && (east.abs() + north.abs() + up.abs()) as usize == text.len())
            .then_some(vector)
    }

    /// In king steps.
    pub fn length(self) -> i32 {
        self.east.abs().max(self.north.abs()).max(self.up.abs())
    }

    /// The second longest and the longest component, without signs. No symmetry of a square or a cube changes these.
    pub fn shape(self) -> (i32, i32) {
        let [east, north, up] = [self.east, self.north, self.up].map(i32::abs);
        (east.min(north).max(east.max(north).min(up)), self.length())
    }

    /// The king step in the same general direction.
    pub fn signum(self) -> Self {
        Self { north: self.north.signum(), east: self.east.signum(), up: self.up.signum() }
    }

    pub fn under(self, symmetry: Symmetry) -> Self {
        symmetry.image_of_vector(self)
    }

    /// Turns a player's view into the board's, and back, where two players face each other. For any other seating
    /// there is [`Board::follow`](crate::Board::follow).
    pub fn seen_by(self, seat: Seat) -> Self {
        if seat == Seat::South { self } else { -self }
    }
}

impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let run = |steps: i32, [up, down]: [&str; 2]| {
            if steps > 0 { up } else { down }.repeat(steps.unsigned_abs() as usize)
        };
        write!(f, "{}{}{}", run(self.north, ["n", "s"]), run(self.east, ["e", "w"]), run(self.up, ["u", "d"]))
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { north: self.north + other.north, east: self.east + other.east, up: self.up + other.up }
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i32> for Vector {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self { north: self.north * times, east: self.east * times, up: self.up * times }
    }
}
