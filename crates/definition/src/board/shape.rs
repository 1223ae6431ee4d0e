//! The tilings that a board can have, their symmetries, and the outlines that are cut from them.

use super::Board;
use crate::{Cell, Cells, SYMMETRIES, Symmetry, Vector};

/// The shape of the cells.
///
/// Among hexagons the six steps are `HEX_STEPS`: the axis `north` is a third of a turn anticlockwise from `east`.
/// Triangles have the directions of hexagons with a pointy top, which run along their three kinds of strip.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Square,
    Hex(Top),
    Triangle,
    /// Points at any places, joined by lines.
    Graph,
}

/// Which way up hexagons stand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Top {
    /// Files run straight north.
    Flat,
    /// Ranks run straight east.
    Pointy,
}

/// The shape of the whole grid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outline {
    /// A rectangle of squares or of triangles, or a rhombus of hexagons.
    Plain,
    /// A hexagon of hexagons, or a triangle of triangles. Each straight line is counted from its own first cell.
    Regular,
    /// A rectangle of hexagons, in which every other line is shifted by half a cell.
    Staggered,
}

/// The steps to a hexagon's neighbours, clockwise.
pub(super) const HEX_STEPS: [Vector; 6] = [
    Vector::new(0, 1),
    Vector::new(1, 1),
    Vector::new(1, 0),
    Vector::new(0, -1),
    Vector::new(-1, -1),
    Vector::new(-1, 0),
];

/// A leap as steps in two neighbouring directions of a king, the straight ones first.
#[derive(Clone, Copy)]
pub(crate) struct LeapParts {
    pub straight: Vector,
    pub straight_steps: i32,
    pub diagonal: Vector,
    pub diagonal_steps: i32,
}

impl Shape {
    /// How its six directions lie, if it has six.
    pub fn hex_top(self) -> Option<Top> {
        match self {
            Self::Hex(top) => Some(top),
            Self::Triangle => Some(Top::Pointy),
            Self::Square | Self::Graph => None,
        }
    }

    /// The smallest angle by which the tiling can be turned onto itself, in degrees.
    pub fn smallest_turn(self) -> u16 {
        match self {
            Self::Square => 90,
            Self::Hex(_) | Self::Triangle => 60,
            Self::Graph => 1,
        }
    }

    /// The clockwise rotation by a multiple of the [smallest turn](Self::smallest_turn).
    pub(crate) fn rotation(self, degrees: u16) -> Symmetry {
        let turns = usize::from(degrees / self.smallest_turn());
        match self {
            Self::Square => SYMMETRIES[turns % 4 * 2],
            Self::Hex(_) | Self::Triangle => Symmetry::planar(HEX_STEPS[3], HEX_STEPS[1]).repeated(turns),
            Self::Graph => Symmetry::IDENTITY,
        }
    }

    /// The reflection that swaps left and right.
    pub(super) fn left_right(self) -> Symmetry {
        match self.hex_top() {
            Some(Top::Flat) => Symmetry::planar(HEX_STEPS[4], Vector::NORTH),
            Some(Top::Pointy) => Symmetry::planar(-Vector::EAST, HEX_STEPS[1]),
            None => SYMMETRIES[1],
        }
    }

    /// Splits a leap within a level, or among cubes.
    pub(crate) fn leap_parts(self, leap: Vector) -> LeapParts {
        if self.hex_top().is_none() {
            let (short, long) = leap.shape();
            let if_longest = |component: i32| if component.abs() == long { component.signum() } else { 0 };
            let straight = Vector {
                north: if_longest(leap.north),
                east: if_longest(leap.east),
                up: if_longest(leap.up),
            };
            return LeapParts {
                straight,
                straight_steps: long - short,
                diagonal: leap.signum(),
                diagonal_steps: short,
            };
        }
        let cross = |one: Vector, other: Vector| one.north * other.east - one.east * other.north;
        // The leap is a sum of steps in the two neighbouring directions between which it points.
        let sectors = (0..HEX_STEPS.len()).map(|index| {
            let (left, right) = (HEX_STEPS[index], HEX_STEPS[(index + 1) % HEX_STEPS.len()]);
            let (left_steps, right_steps) = (cross(leap, right), cross(left, leap));
            LeapParts {
                straight: if left_steps >= right_steps { left } else { right },
                straight_steps: (left_steps - right_steps).abs(),
                diagonal: left + right,
                diagonal_steps: left_steps.min(right_steps),
            }
        });
        sectors.max_by_key(|parts| parts.diagonal_steps).expect("there are six sectors")
    }
}

impl Board {
    /// A hexagon of hexagons, or a triangle of triangles, with so many cells along each side.
    pub fn regular(shape: Shape, side: usize) -> Self {
        let across = 2 * side - 1;
        let ranks = if shape == Shape::Triangle { side } else { across };
        let mut board = Self { shape, outline: Outline::Regular, ..Self::new(across, ranks) };
        board.holes = board.cut_off_cells();
        board
    }

    /// The number of cells along each side of a regular outline.
    pub fn side(&self) -> i32 {
        (self.width() + 1) / 2
    }

    /// The cells of the grid that lie outside its outline.
    pub fn cut_off_cells(&self) -> Cells {
        if self.outline != Outline::Regular {
            return Cells::new();
        }
        let (across, middle) = (self.width(), self.side() - 1);
        let is_cut_off = |Vector { north, east, .. }| match self.shape {
            Shape::Hex(Top::Flat) => north >= across - (east - middle).abs(),
            Shape::Hex(Top::Pointy) => east >= across - (north - middle).abs(),
            _ => east >= across - 2 * north,
        };
        (0..self.extra_cell(0).0)
            .map(Cell)
            .filter(|&cell| self.coordinates(cell).is_some_and(is_cut_off))
            .collect()
    }

    /// The position on the lattice of the cell with these coordinates.
    pub(super) fn to_lattice(&self, coordinates: Vector) -> Vector {
        coordinates + self.line_start(coordinates)
    }

    /// The coordinates of a position on the lattice, which may lie outside the grid.
    pub(super) fn to_coordinates(&self, position: Vector) -> Vector {
        position - self.line_start(position)
    }

    /// How far along itself the straight line through a place starts. The line's own index is the same in
    /// coordinates and on the lattice.
    fn line_start(&self, place: Vector) -> Vector {
        let (line, along) = match self.shape {
            Shape::Hex(Top::Flat) => (place.east, Vector::NORTH),
            _ => (place.north, Vector::EAST),
        };
        along
            * match (self.outline, self.shape) {
                (Outline::Plain, _) => 0,
                (Outline::Staggered, _) => (line + 1).div_euclid(2),
                (Outline::Regular, Shape::Triangle) => line,
                (Outline::Regular, _) => (line - (self.side() - 1)).max(0),
            }
    }

    /// Whether a cell is a triangle whose apex is in the north, as that of the first is.
    pub fn points_up(&self, cell: Cell) -> bool {
        self.shape == Shape::Triangle
            && self.coordinates(cell).is_some_and(|place| is_upright(self.to_lattice(place)))
    }

    /// How many colours it takes to give neighbouring cells different ones.
    pub fn colour_count(&self) -> usize {
        if matches!(self.shape, Shape::Hex(_)) { 3 } else { 2 }
    }

    /// A cell's colour on a chequered board, below [`colour_count`](Self::colour_count).
    pub fn colour(&self, cell: Cell) -> Option<usize> {
        let Vector { north, east, up } = self.to_lattice(self.coordinates(cell)?);
        Some((north + east + up) as usize % self.colour_count())
    }
}

/// Whether the triangle at a lattice position has its apex in the north.
pub(super) fn is_upright(position: Vector) -> bool {
    (position.east + position.north) % 2 == 0
}

/// The lattice position of the triangle to which a leap leads.
///
/// A straight step crosses one edge of a strip. A diagonal one goes along an axis of symmetry, and so leaves by an
/// edge or by the corner opposite to one.
pub(super) fn triangle_after(mut position: Vector, leap: Vector) -> Vector {
    let parts = Shape::Triangle.leap_parts(leap);
    let straight = std::iter::repeat_n(parts.straight, parts.straight_steps as usize);
    for step in straight.chain(std::iter::repeat_n(parts.diagonal, parts.diagonal_steps as usize)) {
        let (right, forward) = (2 * step.east - step.north, step.north);
        // Each triangle has a level edge, and the corner opposite to it.
        let to_level_edge = if is_upright(position) { -1 } else { 1 };
        let (east, north) = match (right.abs(), forward == to_level_edge) {
            (0, _) | (1, true) => (0, forward.signum()),
            (3, true) => (2 * right.signum(), forward),
            _ => (right.signum(), 0),
        };
        position = position + Vector::new(east, north);
    }
    position + Vector::UP * leap.up
}
