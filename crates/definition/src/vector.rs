//! Offsets on a board, and the symmetries that map them onto each other.

use std::{
    fmt,
    ops::{Add, Mul, Neg, Sub},
};

use crate::Seat;

/// An offset on the board. It is written with a letter for each square: `nne` is a knight's leap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector {
    pub north: i32,
    pub east: i32,
}

/// One of the eight symmetries of a square: a rotation, after an optional reflection.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symmetry {
    quarter_turns: u8,
    is_mirrored: bool,
}

/// The first is the identity, and the second swaps left and right.
pub const SYMMETRIES: [Symmetry; 8] = {
    let mut all = [Symmetry { quarter_turns: 0, is_mirrored: false }; 8];
    let mut index = 0;
    while index < all.len() {
        all[index] = Symmetry { quarter_turns: index as u8 / 2, is_mirrored: index % 2 == 1 };
        index += 1;
    }
    all
};

impl Vector {
    pub const ZERO: Self = Self::new(0, 0);
    pub const NORTH: Self = Self::new(0, 1);
    pub const EAST: Self = Self::new(1, 0);

    pub const fn new(east: i32, north: i32) -> Self {
        Self { north, east }
    }

    /// Parses a nonzero vector as it is displayed, with the letters in any order.
    pub fn from_compass(text: &str) -> Option<Self> {
        let count = |letter| text.matches(letter).count() as i32;
        let vector = Self::new(count('e') - count('w'), count('n') - count('s'));
        // Letters that cancel, and any others, leave it shorter than its text.
        (vector != Self::ZERO && (vector.east.abs() + vector.north.abs()) as usize == text.len())
            .then_some(vector)
    }

    /// In king steps.
    pub fn length(self) -> i32 {
        self.east.abs().max(self.north.abs())
    }

    /// The shorter and the longer component, without signs. No symmetry changes these.
    pub fn shape(self) -> (i32, i32) {
        (self.east.abs().min(self.north.abs()), self.length())
    }

    pub fn under(self, symmetry: Symmetry) -> Self {
        let mirrored = if symmetry.is_mirrored { Self::new(-self.east, self.north) } else { self };
        (0..symmetry.quarter_turns).fold(mirrored, |vector, _| Self::new(vector.north, -vector.east))
    }

    /// Each player sees the board from their own side. This turns their view into the board's, and back.
    pub fn seen_by(self, seat: Seat) -> Self {
        if seat == Seat::South { self } else { -self }
    }
}

impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let run = |steps: i32, [up, down]: [&str; 2]| {
            if steps > 0 { up } else { down }.repeat(steps.unsigned_abs() as usize)
        };
        write!(f, "{}{}", run(self.north, ["n", "s"]), run(self.east, ["e", "w"]))
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.east + other.east, self.north + other.north)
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
        Self::new(self.east * times, self.north * times)
    }
}
