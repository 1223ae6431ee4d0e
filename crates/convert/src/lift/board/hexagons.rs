//! Recognises a board of hexagons, whose centres fall on every other point of a grid that is not square.

use std::collections::BTreeMap;

use zrf_definition::{Board, Cell, Shape, Top, Vector};
use zrf_rules::{
    Rules, Square,
    geometry::{BoardGeometry, rectangle},
};

/// The distance between lines over half the distance along one is the root of 3. Authors stretch their pictures.
const PITCH_RATIOS: std::ops::Range<f64> = 1.3..2.4;
/// A hexagon of hexagons may have holes in up to one of so many cells.
const CELLS_PER_HOLE: usize = 5;

/// The board, without its holes yet, and the square on each cell.
pub(super) fn lay_out(rules: &Rules, geometry: &BoardGeometry) -> Option<(Board, BTreeMap<Cell, Square>)> {
    let top = orientation(rules, geometry)?;
    let mut positions = Vec::new();
    for (place, square) in geometry.squares() {
        let (file, rank) = (place.file as i32, place.rank as i32);
        let position = match top {
            Top::Flat => Vector::new(file, (file + rank) / 2),
            Top::Pointy => Vector::new((file + rank) / 2, rank),
        };
        positions.push((position, square));
    }
    let least = |axis: fn(&Vector) -> i32| positions.iter().map(|(position, _)| axis(position)).min();
    let corner = Vector::new(least(|position| position.east)?, least(|position| position.north)?);
    positions.iter_mut().for_each(|(position, _)| *position = *position - corner);
    let width = positions.iter().map(|(position, _)| position.east as usize + 1).max()?;
    let height = positions.iter().map(|(position, _)| position.north as usize + 1).max()?;

    let placed = |board: Board| {
        let cell = |position| board.at_lattice(position).filter(|cell| !board.holes.contains(cell));
        let squares: BTreeMap<_, _> = positions
            .iter()
            .map(|&(position, square)| Some((cell(position)?, square)))
            .collect::<Option<_>>()?;
        Some((board, squares))
    };
    let regular =
        (width == height && width % 2 == 1).then(|| Board::regular(Shape::Hex(top), width.div_ceil(2)));
    let has_few_holes = |board: &Board| {
        let cells = board.grid().count();
        cells - cells / CELLS_PER_HOLE <= positions.len()
    };
    (regular.filter(has_few_holes).and_then(placed))
        .or_else(|| placed(Board { shape: Shape::Hex(top), ..Board::new(width, height) }))
}

/// `None` unless the squares are staggered as hexagons are.
fn orientation(rules: &Rules, geometry: &BoardGeometry) -> Option<Top> {
    let mut parities = geometry.squares().map(|(place, _)| (place.file + place.rank) % 2);
    let first = parities.next()?;
    if geometry.files().min(geometry.ranks()) < 3 || parities.any(|parity| parity != first) {
        return None;
    }
    let centres = geometry.squares().map(|(_, square)| rectangle(rules, square).centre());
    let pitch = |values: Vec<i64>, lines: usize| {
        Some((values.iter().max()? - values.iter().min()?) as f64 / (lines - 1) as f64)
    };
    let across = pitch(centres.clone().map(|centre| centre.x).collect(), geometry.files())?;
    let up = pitch(centres.map(|centre| centre.y).collect(), geometry.ranks())?;
    [(Top::Flat, across / up), (Top::Pointy, up / across)]
        .into_iter()
        .find_map(|(top, ratio)| PITCH_RATIOS.contains(&ratio).then_some(top))
}
