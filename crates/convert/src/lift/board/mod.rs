//! Chooses the board of a definition, and the cell of each square that affects play.
//!
//! The picture decides between squares, hexagons and a graph. That is only a guess: a wrong layout makes the moves
//! irregular or the proof fail, and never gives a wrong conversion.

mod graph;
mod grid;
mod hexagons;
mod line_index;
mod links;
mod seating;

use zrf_definition::{Board, Cell};
use zrf_engine::ground::Usage;
use zrf_rules::{Rules, Square, Table};

pub(super) use self::{
    line_index::LineIndex,
    links::{add_directions, remove_unused_links},
    seating::seat_players,
};
use crate::Feature;

/// The cell of each square. It is `None` for scaffolding.
pub(super) type Cells = Table<Square, Option<Cell>>;

/// With more visible squares than this, a full analysis would take too long.
const MANY_SQUARES: usize = 700;

pub(super) fn is_very_large(rules: &Rules) -> bool {
    rules.board.live_squares().filter(|&square| is_visible(rules, square)).count() > MANY_SQUARES
}

/// A board without players or links yet.
pub(super) fn lay_out(rules: &Rules, usage: &Usage) -> Result<(Board, Cells), Feature> {
    let needed: Vec<_> = usage.needed.ids().filter(|&square| usage.needed[square]).collect();
    if !(1..=Board::MAX_POINTS).contains(&needed.len()) {
        return Err(Feature::SquareCount(needed.len()));
    }
    Ok(grid::lay_out(rules, usage, &needed).unwrap_or_else(|| graph::lay_out(rules, &needed)))
}

fn is_visible(rules: &Rules, square: Square) -> bool {
    rules.is_on_board(square) && !rules.presentation.is_hidden(square)
}
