//! Rotations and reflections of directions.

use crate::{Heading, LinkId, Vector};

/// A map of directions onto directions that keeps their lengths and the angles between them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// A linear map, given by the images of the three unit vectors. It leaves links as they are.
    Linear { east: Vector, north: Vector, up: Vector },
    /// On a graph, whose first `count` links hold its lines: takes each of those to the one `shift` further on.
    Lines { shift: usize, count: usize, is_reversed: bool },
}

/// Which images of a move are meant. [`Board::symmetries`](crate::Board::symmetries) lists them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetries {
    Full,
    LeftRight,
    None,
}

/// The symmetries of a square. The first is the identity, and the second swaps left and right.
pub const SYMMETRIES: [Symmetry; 8] = {
    let (mut all, mut index) = ([Symmetry::IDENTITY; 8], 0);
    let (mut east, mut north) = (Vector::EAST, Vector::NORTH);
    while index < all.len() {
        let west = Vector::new(-east.east, -east.north);
        all[index] = Symmetry::planar(east, north);
        all[index + 1] = Symmetry::planar(west, north);
        // A quarter turn clockwise.
        (east, north) = (Vector::new(-north.east, -north.north), east);
        index += 2;
    }
    all
};

impl Symmetry {
    pub const IDENTITY: Self = Self::planar(Vector::EAST, Vector::NORTH);
    /// Swaps up and down.
    pub(crate) const UPSIDE_DOWN: Self =
        Self::Linear { east: Vector::EAST, north: Vector::NORTH, up: Vector { north: 0, east: 0, up: -1 } };

    /// The map within a level that takes east and north to these vectors.
    pub(crate) const fn planar(east: Vector, north: Vector) -> Self {
        Self::Linear { east, north, up: Vector::UP }
    }

    /// This map and then the other. A map of lines, which has no such product, stays as it is.
    #[must_use]
    pub(crate) fn then(self, next: Self) -> Self {
        let Self::Linear { east, north, up } = self else { return self };
        Self::Linear { east: east.under(next), north: north.under(next), up: up.under(next) }
    }

    /// This map applied so many times.
    #[must_use]
    pub(crate) fn repeated(self, times: usize) -> Self {
        (0..times).fold(Self::IDENTITY, |product, _| product.then(self))
    }

    pub(crate) fn image_of_vector(self, vector: Vector) -> Vector {
        match self {
            Self::Linear { east, north, up } => east * vector.east + north * vector.north + up * vector.up,
            Self::Lines { .. } => vector,
        }
    }

    /// The image of one step forwards along a link.
    pub(crate) fn image_of_link(self, link: LinkId) -> Heading {
        match self {
            Self::Lines { shift, count, is_reversed } if link < count => {
                Heading::Link { link: (link + shift) % count, steps: if is_reversed { -1 } else { 1 } }
            }
            _ => Heading::along(link),
        }
    }
}
