//! The games in `zrf-samples`.

mod agreement;
mod diagrams;
mod inventor;
mod mates;
mod random_boards;
mod small;
mod tracked_board;
mod wuxia_answers;

use crate::support::{Sandbox, sample};
use zrf::Game;
use zrf_sample_oracles::{Board, Piece, Rules, Side, square, square_name};

/// A sample's game with `board` in place of its setup, and White to move.
fn game_on(rules: &dyn Rules, board: &Board) -> Game {
    let (file, title) = rules.sample();
    let mut save =
        format!("Zillions Save Game File Version 0.02 HH\nRulesFile={}\nVariantName={title}\n", sample(file));
    for step in rules.preliminaries() {
        save += &format!("1. {step}\n");
    }
    for square in rules.squares() {
        let content = board
            .get(&square)
            .map_or("x".into(), |piece| format!("{:?} {}", piece.side, piece.sample_name()));
        save += &format!("({content} {})\n", square_name(square));
    }
    Game::load(Sandbox::new().file("position.zsg", save).path("position.zsg")).unwrap()
}

/// Each side's pieces are written `King e1, Pawn e2`.
fn board(white: &'static str, black: &'static str) -> Board {
    let pieces = [(Side::White, white), (Side::Black, black)].into_iter().flat_map(|(side, pieces)| {
        let placed = pieces.split(", ").filter_map(|piece| piece.split_once(' '));
        placed.map(move |(kind, name)| (square(name).unwrap(), Piece::new(side, kind)))
    });
    pieces.collect()
}
