//! Where the cells of a board lie in the plane, for drawing it and for turning it round.

use std::hash::{Hash, Hasher};

use super::{Board, Outline, Shape, Top, shape::is_upright};
use crate::{Cell, Vector};

/// The height of an equilateral triangle whose side is 1.
const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;
/// Places closer than this are the same. It allows for coordinates that are written with two decimals.
const TOLERANCE: f64 = 0.03;

/// A place on the table: `x` to the east and `y` to the north of the first cell. The unit is the distance between
/// neighbouring squares or hexagons, and the side of a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Hash for Point {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero gives the two zeros, which are equal, the same bits.
        [self.x + 0.0, self.y + 0.0].map(f64::to_bits).hash(state);
    }
}

impl Point {
    pub fn is_near(self, other: Self) -> bool {
        (self.x - other.x).abs() < TOLERANCE && (self.y - other.y).abs() < TOLERANCE
    }

    /// Turned clockwise about a centre.
    pub(super) fn rotated(self, centre: Self, degrees: u16) -> Self {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let (x, y) = (self.x - centre.x, self.y - centre.y);
        Self { x: centre.x + x * cos + y * sin, y: centre.y - x * sin + y * cos }
    }
}

impl Shape {
    /// Which way and how far a vector points in the plane.
    pub(crate) fn in_plane(self, vector: Vector) -> Point {
        let (east, north) = (f64::from(vector.east), f64::from(vector.north));
        match self.hex_top() {
            Some(Top::Flat) => Point { x: east * ROW_HEIGHT, y: north - east / 2.0 },
            Some(Top::Pointy) => Point { x: east - north / 2.0, y: north * ROW_HEIGHT },
            None => Point { x: east, y: north },
        }
    }
}

impl Board {
    /// The centre of a cell within its level. An extra square has one only if it has been given a place.
    pub fn centre(&self, cell: Cell) -> Option<Point> {
        let Some(coordinates) = self.coordinates(cell) else { return self.places.get(&cell).copied() };
        let position = self.to_lattice(coordinates);
        if self.shape != Shape::Triangle {
            return Some(self.shape.in_plane(position));
        }
        // A triangle's centre is a third of its height from its base.
        let rows = f64::from(position.north) + if is_upright(position) { 0.0 } else { 1.0 / 3.0 };
        Some(Point { x: f64::from(position.east) / 2.0, y: rows * ROW_HEIGHT })
    }

    /// The cells and holes on a level whose centre is this point. An extra square may lie in a hole.
    pub(super) fn cells_centred_on(&self, point: Point, level: i32) -> impl Iterator<Item = Cell> {
        let Point { x, y } = point;
        let (east, north) = match self.shape {
            Shape::Square | Shape::Graph => (x, y),
            Shape::Hex(Top::Flat) => (x / ROW_HEIGHT, y + x / ROW_HEIGHT / 2.0),
            Shape::Hex(Top::Pointy) => (x + y / ROW_HEIGHT / 2.0, y / ROW_HEIGHT),
            Shape::Triangle => (x * 2.0, y / ROW_HEIGHT),
        };
        let position = Vector { north: north.round() as i32, east: east.round() as i32, up: level };
        let nearest = self.cell_or_hole_at(self.to_coordinates(position));
        let candidates = nearest.into_iter().chain(self.places.keys().copied());
        candidates.filter(move |&cell| self.centre(cell).is_some_and(|centre| centre.is_near(point)))
    }

    /// The point that every symmetry of the outline leaves where it is.
    pub(super) fn middle(&self) -> Point {
        let (east, north) = (self.width() - 1, self.height() - 1);
        let corner = |east, north| self.cell_or_hole_at(Vector::new(east, north));
        let balanced: Vec<_> = match (self.shape, self.outline) {
            (Shape::Graph, _) => self.grid().map(Some).collect(),
            (Shape::Triangle, Outline::Regular) => vec![corner(0, 0), corner(east, 0), corner(0, north)],
            (Shape::Triangle, _) => {
                return Point {
                    x: f64::from(east) / 4.0,
                    y: (f64::from(north) / 2.0 + 1.0 / 6.0) * ROW_HEIGHT,
                };
            }
            (_, Outline::Regular) => vec![corner(east / 2, north / 2)],
            _ => vec![corner(0, 0), corner(east, north)],
        };
        let centres: Vec<_> = balanced.into_iter().filter_map(|cell| self.centre(cell?)).collect();
        let mean =
            |axis: fn(&Point) -> f64| centres.iter().map(axis).sum::<f64>() / centres.len().max(1) as f64;
        Point { x: mean(|centre| centre.x), y: mean(|centre| centre.y) }
    }
}
