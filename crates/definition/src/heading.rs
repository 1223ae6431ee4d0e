//! The direction of a step: an offset, or a way along one of the board's links.

use std::ops::{Mul, Neg};

use crate::{Symmetry, Vector};

/// An index into [`Board::links`](crate::Board::links).
pub type LinkId = usize;

/// Where one step leads, as the moving player sees the board. [`Board::follow`](crate::Board::follow) takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    Offset(Vector),
    /// Follows a link so many times, over whatever is in the way. A negative number goes backwards.
    Link {
        link: LinkId,
        steps: i32,
    },
}

impl Heading {
    /// Stays on the square.
    pub const ZERO: Self = Self::Offset(Vector::ZERO);

    /// One step forwards along a link.
    pub fn along(link: LinkId) -> Self {
        Self::Link { link, steps: 1 }
    }

    /// The offset, unless it follows a link.
    pub fn vector(self) -> Option<Vector> {
        if let Self::Offset(vector) = self { Some(vector) } else { None }
    }

    pub fn under(self, symmetry: Symmetry) -> Self {
        match self {
            Self::Offset(vector) => vector.under(symmetry).into(),
            Self::Link { link, steps } => symmetry.image_of_link(link) * steps,
        }
    }
}

impl From<Vector> for Heading {
    fn from(vector: Vector) -> Self {
        Self::Offset(vector)
    }
}

impl Neg for Heading {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i32> for Heading {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        match self {
            Self::Offset(vector) => Self::Offset(vector * times),
            Self::Link { link, steps } => Self::Link { link, steps: steps * times },
        }
    }
}
