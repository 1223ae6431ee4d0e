//! The inventors' claims about mating a bare king.
use zrf_sample_oracles::{Board, Gladiatrix, KungFu, Piece, Position, Rules, Side, Square, square};

use super::{board, game_on};
use crate::support::Playing;

/// Every checkmate of a bare king by one piece, as their two squares.
///
/// The piece's own king is left off. If it guards no square next to the other, it can only get in the way.
fn unaided_mates(kind: &'static str) -> Vec<(Square, Square)> {
    let squares = KungFu.squares();
    let pairs = squares.iter().flat_map(|&king| squares.iter().map(move |&piece| (king, piece)));
    let is_mate = |&(king, piece): &(Square, Square)| {
        let board = Board::from([
            (king, Piece::new(Side::White, KungFu.king())),
            (piece, Piece::new(Side::Black, kind)),
        ]);
        KungFu.is_in_check(&board, Side::White) && KungFu.legal(&Position::new(board)).is_empty()
    };
    pairs.filter(is_mate).collect()
}

#[test]
fn a_mantis_an_ng_mui_and_a_super_lee_can_mate_unaided() {
    for black in [
        "Praying-Mantis c3, Shaolin-Master n10",
        "Ng-Mui c3, Shaolin-Master n10",
        "Super-Lee b5, Shaolin-Master n10",
    ] {
        let (kind, rest) = black.split_once(' ').unwrap();
        assert!(unaided_mates(kind).contains(&(square("a1").unwrap(), square(&rest[..2]).unwrap())));
        assert_eq!(game_on(&KungFu, &board("Shaolin-Master a1", black)).result(), "Black wins");
    }
}

#[test]
fn a_bruce_lee_cannot_mate_unaided() {
    assert_eq!(unaided_mates("Bruce-Lee"), []);
}

#[test]
fn king_and_gladiatrix_can_give_mate_against_the_claim() {
    let rules = Gladiatrix { has_kwaggas: false };
    let mate = Position::new(board("King a1", "King b3, Gladiatrix h6"));
    assert!(rules.legal(&mate).is_empty());
    assert_eq!(rules.winner(&mate), Some(Side::Black));

    let game = game_on(&rules, &board("King b1", "King b3, Gladiatrix f2"));
    assert_eq!(game.after(&["King b1 - a1 @ a1 0 0", "Gladiatrix f2 - h6"]).result(), "Black wins");
}
