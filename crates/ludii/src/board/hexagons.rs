//! Boards of hexagons.
//!
//! Places are in doubled coordinates: where hexagons have a pointy top, neighbours in a row are two files apart.

use std::collections::{BTreeMap, BTreeSet};

use zrf_rules::Square;

use super::{Compass, Shape, Tiling, Vector};
use crate::text::expression::ranges;

/// Ludii's directions where the top is pointy, and where it is flat.
const POINTY: [(&str, Vector); 12] = [
    ("NNE", (1, 1)),
    ("E", (2, 0)),
    ("SSE", (1, -1)),
    ("SSW", (-1, -1)),
    ("W", (-2, 0)),
    ("NNW", (-1, 1)),
    ("N", (0, 2)),
    ("ENE", (3, 1)),
    ("ESE", (3, -1)),
    ("S", (0, -2)),
    ("WSW", (-3, -1)),
    ("WNW", (-3, 1)),
];
const FLAT: [(&str, Vector); 12] = [
    ("N", (0, 2)),
    ("ENE", (1, 1)),
    ("ESE", (1, -1)),
    ("S", (0, -2)),
    ("WSW", (-1, -1)),
    ("WNW", (-1, 1)),
    ("NNE", (1, 3)),
    ("E", (2, 0)),
    ("SSE", (1, -3)),
    ("SSW", (-1, -3)),
    ("W", (-2, 0)),
    ("NNW", (-1, 3)),
];
const SIDES: usize = 6;
/// The distance between neighbouring cells, whose sides have the length 1.
const PITCH: f64 = 1.732;

type Cells = Vec<(Square, Vector)>;

fn quarter_turn_left((x, y): Vector) -> Vector {
    (-y, x)
}

/// The number of steps between two cells with a pointy top.
fn distance(one: Vector, other: Vector) -> i32 {
    let (files, rows) = ((one.0 - other.0).abs(), (one.1 - other.1).abs());
    rows + (files - rows).max(0) / 2
}

/// Ludii numbers cells row by row from the bottom.
fn in_ludii_order(mut cells: Cells) -> Cells {
    cells.sort_by_key(|&(_, (x, y))| (y, x));
    cells
}

pub(super) fn shape(places: &BTreeMap<Square, Vector>, is_flat_topped: bool) -> Shape {
    let as_pointy = |(x, y): Vector| if is_flat_topped { (y, -x) } else { (x, y) };
    let pointy: Cells = places.iter().map(|(&square, &place)| (square, as_pointy(place))).collect();
    rhombus(&pointy).unwrap_or_else(|| within_hexagon(in_ludii_order(pointy), is_flat_topped))
}

/// Ludii's rhombus has flat tops and lies on its long diagonal, so the board is turned to fit that.
fn rhombus(pointy: &Cells) -> Option<Shape> {
    let side = pointy.len().isqrt() as i32;
    let wanted: BTreeSet<_> = (0..side).flat_map(|i| (0..side).map(move |j| (i - j, i + j))).collect();
    let sixth_turn = |cells: &Cells| {
        let origin = cells[0].1;
        let turned = |(x, y): Vector| ((x - 3 * y) / 2, (x + y) / 2);
        Some(cells.iter().map(|&(square, (x, y))| (square, turned((x - origin.0, y - origin.1)))).collect())
    };
    std::iter::successors(Some(pointy.clone()), sixth_turn).take(SIDES).find_map(|turned| {
        let flat = in_ludii_order(
            turned.into_iter().map(|(square, place)| (square, quarter_turn_left(place))).collect(),
        );
        let corner = flat[0].1;
        let places: BTreeSet<_> = flat.iter().map(|(_, (x, y))| (x - corner.0, y - corner.1)).collect();
        let bounds = [1.5 * f64::from(side), 0.0, PITCH * f64::from(side)];
        (places == wanted).then(|| of_cells(format!("(hex Diamond {side})"), flat, true, bounds))
    })
}

/// The smallest regular hexagon round the cells, less those that the board lacks.
fn within_hexagon(pointy: Cells, is_flat_topped: bool) -> Shape {
    let places: BTreeSet<_> = pointy.iter().map(|&(_, place)| place).collect();
    let span = |axis: fn(&Vector) -> i32| {
        places.iter().map(axis).min().unwrap_or(0)..=places.iter().map(axis).max().unwrap_or(0)
    };
    let is_cell = |&(x, y): &Vector| (x + y - pointy[0].1.0 - pointy[0].1.1) % 2 == 0;
    let centres =
        span(|place| place.1).flat_map(|y| span(|place| place.0).map(move |x| (x, y))).filter(is_cell);
    let radius_from = |centre| places.iter().map(|&place| distance(centre, place)).max().unwrap_or(0);
    let (radius, centre) = centres.map(|centre| (radius_from(centre), centre)).min().unwrap_or_default();

    let row = |y: i32| {
        (y.abs() - 2 * radius..=2 * radius - y.abs()).step_by(2).map(move |x| (centre.0 + x, centre.1 + y))
    };
    let hexagon = (-radius..=radius).flat_map(row);
    let holes: Vec<_> =
        hexagon.enumerate().filter(|(_, place)| !places.contains(place)).map(|(index, _)| index).collect();
    let mut ludeme = format!("(hex {})", radius + 1);
    if !holes.is_empty() {
        ludeme = format!("(remove {ludeme} cells:{})", ranges(holes));
    }
    // The first cell of the whole hexagon is at the origin.
    let bounds = [PITCH * (1.5 * f64::from(radius) + 1.0), 0.0, 3.0 * f64::from(radius) + 1.0];
    if !is_flat_topped {
        return of_cells(ludeme, pointy, false, bounds);
    }
    let flat = pointy.into_iter().map(|(square, place)| (square, quarter_turn_left(place))).collect();
    of_cells(format!("(rotate 90 {ludeme})"), flat, true, bounds)
}

fn of_cells(ludeme: String, cells: Cells, is_flat_topped: bool, bounds: [f64; 3]) -> Shape {
    let directions = if is_flat_topped { FLAT } else { POINTY };
    let places: BTreeSet<_> = cells.iter().map(|&(_, place)| place).collect();
    // A diagonal runs along the edge between two cells, and Ludii needs one of those to find it.
    let has_cell = |(x, y): Vector, (east, north): Vector| places.contains(&(x + east, y + north));
    let lacks_edge = |&place: &Vector| {
        (0..SIDES).any(|side| {
            let (left, right) = (directions[side].1, directions[(side + 1) % SIDES].1);
            has_cell(place, (left.0 + right.0, left.1 + right.1))
                && !has_cell(place, left)
                && !has_cell(place, right)
        })
    };
    let count = if places.iter().any(lacks_edge) { SIDES } else { directions.len() };
    let compass = |(index, &(name, vector)): (usize, &(_, Vector))| Compass {
        name,
        vector,
        is_diagonal: index >= SIDES,
    };
    Shape {
        ludeme,
        tiling: Tiling::Hexagons,
        squares: cells.iter().map(|&(square, _)| square).collect(),
        places: cells.iter().map(|&(_, place)| place).collect(),
        compass: directions[..count].iter().enumerate().map(compass).collect(),
        edges: BTreeSet::new(),
        radials: None,
        bounds,
        rectangle: None,
    }
}
