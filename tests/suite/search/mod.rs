//! `zrf::search`. Each search here ends by its depth, a proof or a counting clock, and never by real time.

mod computer;
mod endgame;
mod natives;
mod solve;

use zrf::Game;

use crate::support::{Sandbox, sample};

/// A sample with only these pieces, written `White King e1, Black King e8`, and its first player to move.
fn position(name: &str, pieces: &str) -> Game {
    let start = Game::open(sample(name)).unwrap();
    let occupied = start.rules().names.squares.iter().filter(|square| start.piece_on(square).is_some());
    let mut save = format!("Zillions Save Game File Version 0.02 HH\nRulesFile={}\n", sample(name));
    save.extend(occupied.map(|square| format!("(x {square})\n")));
    save.extend(pieces.split(", ").map(|piece| format!("({piece})\n")));
    Game::load(Sandbox::new().file("game.zsg", save).path("game.zsg")).unwrap()
}

/// Chess with White to move. Each side's pieces are written `Ke1 e2`.
fn chess(white: &str, black: &str) -> Game {
    let spell = |side: &str, piece: &str| {
        let (letter, square) = piece.split_at(piece.len() - 2);
        let kinds =
            [("K", "King"), ("Q", "Queen"), ("R", "Rook"), ("B", "Bishop"), ("N", "Knight"), ("", "Pawn")];
        format!("{side} {} {square}", kinds.iter().find(|kind| kind.0 == letter).unwrap().1)
    };
    let white = white.split(' ').map(|piece| spell("White", piece));
    let pieces: Vec<_> = white.chain(black.split(' ').map(|piece| spell("Black", piece))).collect();
    position("chess.zrf", &pieces.join(", "))
}
