//! Lays out any board as a graph, whose points lie where the squares are drawn.

use zrf_definition::{Board, Cell, Point, Shape};
use zrf_rules::{
    Rules, Square, Table,
    geometry::{TypicalSize, rectangle},
};

use super::Cells;

/// Words that a definition does not take for a point.
const RESERVED_NAMES: [&str; 3] = ["anywhere", "here", "line"];
/// How far a point is shifted when another is already in its place.
const OVERLAP_SHIFT: f64 = 0.25;

pub(super) fn lay_out(rules: &Rules, squares: &[Square]) -> (Board, Cells) {
    let mut board = Board { shape: Shape::Graph, ..Board::new(0, 0) };
    let mut cells = Table::filled(rules.board.size(), None);
    let size = TypicalSize::of(rules, squares);
    // Centres are in half pixels.
    let unit = 2.0 * f64::from(size.width.max(size.height).max(1));
    let centre = |&square: &Square| rectangle(rules, square).centre();
    let west = squares.iter().map(|square| centre(square).x).min().unwrap_or(0);
    let south = squares.iter().map(|square| centre(square).y).min().unwrap_or(0);
    let rounded = |half_pixels: i64| (half_pixels as f64 / unit * 100.0).round() / 100.0;
    for square in squares {
        let mut place = Point { x: rounded(centre(square).x - west), y: rounded(centre(square).y - south) };
        while board.places.values().any(|other| other.is_near(place)) {
            place.x = ((place.x + OVERLAP_SHIFT) * 100.0).round() / 100.0;
        }
        let cell = Cell(board.points.len() as u16);
        board.points.push(point_name(&board, &rules.names.squares[*square]));
        board.places.insert(cell, place);
        cells[*square] = Some(cell);
    }
    (board, cells)
}

/// The letters and digits of a square's name, with a number after them if that is taken.
fn point_name(board: &Board, source_name: &str) -> String {
    let stem: String = source_name.chars().filter(|c| c.is_alphanumeric()).collect();
    let is_free = |name: &String| {
        !name.is_empty() && !RESERVED_NAMES.contains(&name.as_str()) && board.named(name).is_none()
    };
    let numbered = (2..).map(|number| format!("{stem}p{number}"));
    std::iter::once(stem.clone()).chain(numbered).find(is_free).unwrap_or_default()
}
