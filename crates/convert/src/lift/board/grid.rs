//! Lays out the squares that affect play in files and ranks, as they are drawn.

use std::collections::{BTreeMap, BTreeSet};

use zrf_definition::{Board, Cell, Vector};
use zrf_engine::ground::Usage;
use zrf_rules::{
    Rules, Square, Table,
    geometry::{Alignment, BoardGeometry, Point, is_grid_square, rectangle},
};

use super::{Cells, hexagons, is_visible};

/// Squares that fill less than one in so many places of a grid only happen to be in line.
const MAX_PLACES_PER_SQUARE: usize = 6;

/// `None` if the squares do not lie on a grid, or too many lie beside it.
pub(super) fn lay_out(rules: &Rules, usage: &Usage, needed: &[Square]) -> Option<(Board, Cells)> {
    let geometry = BoardGeometry::new(rules, &main_squares(rules, usage, needed), Alignment::EvenlySpaced);
    let (places, filled) = (geometry.files().saturating_mul(geometry.ranks()), geometry.squares().count());
    if !(1..=Board::MAX_LINES).contains(&geometry.files().max(geometry.ranks()))
        || places > MAX_PLACES_PER_SQUARE * filled
    {
        return None;
    }
    let (mut board, squares) =
        hexagons::lay_out(rules, &geometry).unwrap_or_else(|| square_grid(rules, usage, geometry));
    let holes: Vec<_> = board.grid().filter(|cell| !squares.contains_key(cell)).collect();
    board.holes.extend(holes);
    let mut board = with_source_labels(&board, rules, &squares).unwrap_or(board);

    let mut cells = Table::filled(rules.board.size(), None);
    for (&cell, &square) in &squares {
        cells[square] = Some(cell);
    }
    for &square in needed {
        if cells[square].is_none() {
            cells[square] = Some(add_extra_square(&mut board, &rules.names.squares[square])?);
        }
    }
    Some((board, cells))
}

fn square_grid(rules: &Rules, usage: &Usage, mut geometry: BoardGeometry) -> (Board, BTreeMap<Cell, Square>) {
    // A square that always stays empty, such as a light square in draughts, is better kept than made a hole.
    let is_always_empty = |&square: &Square| {
        usage.occupancy.contents(square).eq([None])
            && is_visible(rules, square)
            && is_grid_square(rules, square)
    };
    geometry.fill_holes(rules, &usage.needed.ids().filter(is_always_empty).collect::<Vec<_>>());
    let board = Board::new(geometry.files(), geometry.ranks());
    let squares = geometry.squares().filter_map(|(place, square)| {
        Some((board.cell_or_hole_at(Vector::new(place.file as i32, place.rank as i32))?, square))
    });
    let squares = squares.collect();
    (board, squares)
}

/// The squares that determine the files and ranks. The other needed ones become extra squares.
fn main_squares(rules: &Rules, usage: &Usage, needed: &[Square]) -> Vec<Square> {
    let mut squares: Vec<_> = needed.iter().copied().filter(|&square| is_visible(rules, square)).collect();
    // Squares that are listed beside a grid are seldom in line with it.
    let in_grids = squares.iter().filter(|&&square| is_grid_square(rules, square)).count();
    if 2 * in_grids > squares.len() {
        squares.retain(|&square| is_grid_square(rules, square));
    }

    // The field of play is where the most mobile piece can go. Squares away from it hold signs or waiting pieces.
    let centres = |targets: &BTreeSet<Square>| -> Vec<Point> {
        let on_board = targets.iter().filter(|square| squares.binary_search(square).is_ok());
        on_board.map(|&square| rectangle(rules, square).centre()).collect()
    };
    let field = usage.targets.values().map(centres).max_by_key(Vec::len).unwrap_or_default();
    let is_target = |square: Square| usage.targets.values().any(|targets| targets.contains(&square));
    squares.retain(|&square| {
        let own = rectangle(rules, square);
        let is_adjacent_target = |next: Square| is_target(next) && own.is_adjacent_to(rectangle(rules, next));
        is_within_bounds(own.centre(), &field) || rules.board.neighbours(square).any(is_adjacent_target)
    });
    squares
}

/// Whether a point lies in the bounding box of some others.
fn is_within_bounds(point: Point, others: &[Point]) -> bool {
    let is_between = |axis: fn(&Point) -> i64| {
        let mut positions = others.iter().map(axis);
        positions.clone().any(|other| other <= axis(&point)) && positions.any(|other| other >= axis(&point))
    };
    is_between(|point| point.x) && is_between(|point| point.y)
}

/// The square keeps its name if a definition allows that.
fn add_extra_square(board: &mut Board, name: &str) -> Option<Cell> {
    if board.extra.len() == Board::MAX_LINES {
        return None;
    }
    let cell = board.extra_cell(board.extra.len());
    let mut names = std::iter::once(name.to_owned()).chain((1..).map(|number| format!("extra{number}")));
    board.extra.extend(names.find(|name| board.is_valid_extra_name(name)));
    Some(cell)
}

/// The board with the labels of the source, if the name of each square is letters for its file and then digits for
/// its rank.
fn with_source_labels(board: &Board, rules: &Rules, squares: &BTreeMap<Cell, Square>) -> Option<Board> {
    let mut labelled = board.clone();
    for (&cell, &square) in squares {
        let name = &rules.names.squares[square];
        let (file, rank) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        if file.is_empty()
            || !file.chars().all(|c| c.is_ascii_alphabetic())
            || !rank.chars().all(|c| c.is_ascii_digit())
        {
            return None;
        }
        let place = board.coordinates(cell)?;
        labelled.files[place.east as usize] = file.into();
        labelled.ranks[place.north as usize] = rank.into();
    }
    let are_distinct = |labels: &[String]| labels.iter().collect::<BTreeSet<_>>().len() == labels.len();
    let is_consistent =
        squares.iter().all(|(&cell, &square)| labelled.name(cell) == rules.names.squares[square]);
    (is_consistent && are_distinct(&labelled.files) && are_distinct(&labelled.ranks)).then_some(labelled)
}
