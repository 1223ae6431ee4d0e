//! Positions of the samples, written piece by piece.

use zrf::Game;
use zrf_rules::interpreter::{Piece, Position};

use super::sample;

/// A sample with only these pieces, written `White King e1, White Pawn hand`, and its first player to move.
pub fn arranged(name: &str, pieces: &str) -> Game {
    let start = Game::open(sample(name)).unwrap();
    let (rules, names) = (start.rules(), &start.rules().names);
    let mut position = Position::start(rules);
    position.squares.values_mut().for_each(|content| *content = None);
    position.stores.clear();
    for text in pieces.split(", ") {
        let [owner, kind, place] = text.split(' ').collect::<Vec<_>>()[..] else { panic!("{text}") };
        let (owner, kind) = (names.players.get(owner).unwrap(), names.pieces.get(kind).unwrap());
        match place {
            "hand" => *position.stores.entry((owner, kind)).or_default() += 1,
            square => {
                position.squares[names.squares.get(square).unwrap()] = Some(Piece::new(rules, owner, kind))
            }
        }
    }
    start.starting_from(position).unwrap()
}
