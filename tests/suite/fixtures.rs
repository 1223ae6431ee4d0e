//! Files that a released version wrote or read. They are never changed, and must open in every later one.

use zrf::Game;

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_native_definition_of_format_1_plays_as_it_did() {
    assert_eq!(Game::open(fixture("0.1/every-key.toml")).unwrap().perft(3).unwrap(), 20_355);
}

#[test]
fn a_save_of_a_native_definition_opens_whole() {
    let mut game = Game::load(fixture("0.1/every-key.zsg")).unwrap();
    assert_eq!(
        (game.piece_on("g6"), game.piece_on("e1")),
        (Some(("North", "King")), Some(("South", "Bender")))
    );
    assert_eq!(std::iter::from_fn(|| game.undo()).count(), 40);
}

#[test]
fn a_save_of_a_sample_that_began_from_a_fen_opens_whole() {
    let mut game = Game::load(fixture("0.1/from-fen.zsg")).unwrap();
    assert_eq!(
        (game.piece_on("a8"), game.piece_on("f1")),
        (Some(("White", "Knight")), Some(("White", "Rook")))
    );
    assert_eq!(std::iter::from_fn(|| game.undo()).count(), 5);
    assert_eq!((game.piece_on("b7"), game.piece_on("a1")), (Some(("White", "Pawn")), None));
}
