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

/// Saved games hold it, so that they would no longer find their rules if it changed.
#[test]
fn the_fingerprint_of_a_rule_file_stays_as_it_is() {
    let folder = tempfile::TempDir::new().unwrap();
    for (rules, fingerprint) in [
        ("0.1/shift-jis.zrf", "a577f5172d6ceb8ffbc8d12c"),
        ("0.1/every-key.toml", "3d50224dfa8ca829aec3724e"),
    ] {
        let save = folder.path().join("game.zsg");
        Game::open(fixture(rules)).unwrap().save(&save).unwrap();
        assert!(String::from_utf8_lossy(&std::fs::read(save).unwrap()).contains(fingerprint), "{rules}");
    }
}

#[test]
fn a_save_whose_names_were_garbled_by_a_wrong_code_page_opens_whole() {
    let mut game = Game::load(fixture("0.1/shift-jis.zsg")).unwrap();
    assert_eq!((game.piece_on("a3"), game.piece_on("b2")), (Some(("先手", "歩兵")), Some(("後手", "香車"))));
    assert_eq!(std::iter::from_fn(|| game.undo()).count(), 3);
}

/// That version did not play the move limit.
#[test]
fn a_save_of_an_ini_that_runs_past_its_move_limit_opens_whole() {
    let mut game = Game::load(fixture("0.1-ini/past-the-limit.zsg")).unwrap();
    assert_eq!((game.piece_on("e4"), game.outcome()), (Some(("White", "Pawn")), None));
    assert_eq!(std::iter::from_fn(|| game.undo()).count(), 7);
}

/// To that version, a position differed if another rook had moved. To Fairy-Stockfish it is the third occurrence.
#[test]
fn a_save_of_an_ini_that_runs_past_a_repetition_opens_whole() {
    let mut game = Game::load(fixture("0.1-ini/past-a-repetition.zsg")).unwrap();
    assert_eq!(game.outcome(), None);
    assert_eq!(std::iter::from_fn(|| game.undo()).count(), 11);
}

/// The sample has gained its secrets since.
#[test]
fn a_save_of_wuxia_chess_opens_whole() {
    let session = zrf::session::Session::new(Game::load(fixture("0.1/wuxia.zsg")).unwrap(), 1).unwrap();
    let mut game = session.game();
    assert_eq!(
        (game.piece_on("e4"), game.piece_on("d5")),
        (Some(("White", "Pawn")), Some(("Black", "Secret-Hero")))
    );
    assert_eq!(std::iter::from_fn(|| game.undo()).count(), 7);
}
