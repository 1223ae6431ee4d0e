//! The options of Fairy-Stockfish that the writer chooses by resemblance, and that only the proof makes sure of.

use zrf_base::diagnostic::Origin;
use zrf_convert::{Discrepancy, Options, Status};
use zrf_definition::formats::Format;

use crate::support::{TestGame, lossy};

/// Flips only on one half of the board, where the option flips everywhere.
const NEARLY_ATAXX: &str = r#"format = 2
title = "Nearly"
[board]
files = 4
ranks = 4
[pieces.Stone]
hand = 8
drops = "anywhere"
[[effects]]
betza = "K"
in = "a1-b4"
do = "convert"
"#;

#[test]
fn each_option_is_found_from_a_native_definition() {
    let path = format!("{}/../../tests/outside/guessed-options.ini", env!("CARGO_MANIFEST_DIR"));
    let origin = Origin::file("options.ini".into(), std::fs::read_to_string(path).unwrap());
    let entries = Format::FairyStockfish.read(&origin).unwrap();
    let games: Vec<_> = entries.into_iter().map(|entry| entry.definition.unwrap()).collect();
    assert!(games.len() > 10);
    for definition in games {
        let native = Format::Native.write(&definition, None, zrf_syntax::print_rules).unwrap().text;
        let conversion = TestGame::parse("game.toml", &native).convert(Options::new(Format::FairyStockfish));
        assert_eq!(conversion.status(), Status::Exact, "{}: {conversion:?}", definition.title);
    }
}

#[test]
fn crazyhouse_keeps_its_hands() {
    let text = TestGame::sample("native/crazyhouse.toml").exact_text(Options::new(Format::FairyStockfish));
    assert!(text.contains("capturesToHand = true") && !text.contains("dropLoop"), "{text}");
}

#[test]
fn an_option_that_only_resembles_the_rule_is_refuted() {
    let game = TestGame::parse("game.toml", NEARLY_ATAXX);
    let conversion = game.convert(Options::new(Format::FairyStockfish).allowing_unproved(true));
    assert_eq!((conversion.status(), conversion.text()), (Status::Refused, None));
    assert!(matches!(conversion.discrepancies(), [Discrepancy::Difference(_), ..]), "{conversion:?}");

    let others = game.convert(Options::new(Format::Diagram)).alternatives().holding_everything();
    assert!(others.contains(&Format::Native) && !others.contains(&Format::FairyStockfish), "{others:?}");
}

#[test]
fn beside_a_loss_a_guess_is_listed_as_not_proved() {
    let with_rider = format!("{NEARLY_ATAXX}[pieces.Rider]\nstart = \"a1\"\nmoves = \"yafsF\"\n");
    let conversion = TestGame::parse("game.toml", &with_rider).convert(lossy(Format::FairyStockfish));
    let text = conversion.text().unwrap();
    assert!(text.contains("the rules of flipEnclosedPieces: zrf has guessed these options"), "{text}");
}

#[test]
fn chess960_keeps_its_castling_and_loses_only_its_shuffle() {
    let game = TestGame::sample("native/chess960.toml");
    let written = game.exact_text(Options::new(Format::Native));
    assert_eq!(written.matches("partner = ").count(), 2, "{written}");

    let conversion = game.convert(lossy(Format::FairyStockfish));
    let text = conversion.text().unwrap();
    assert!(text.contains("chess960 = true") && text.contains("# - a random starting array"), "{text}");
    assert!(!text.contains("castling of"), "{text}");
}

#[test]
fn a_refuted_option_is_reported_rather_than_the_losses_of_another_spelling() {
    let around = ["n", "e", "s", "w", "ne", "nw", "se", "sw"];
    let flips = around.map(|way| format!("(if (enemy? {way}) (flip {way}))")).concat();
    let blocks = around.map(|way| {
        format!("({way} (verify empty?) {flips} add-copy) ({way} {way} (verify empty?) {flips} add)")
    });
    let text = format!(
        r#"(game (title "Spread") (players White Black) (turn-order White Black) (option "pass turn" forced)
             (board (grid (start-rectangle 0 0 10 10) (dimensions ("a/b/c/d/e" (10 0)) ("5/4/3/2/1" (0 10)))
               (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0) (ne 1 -1) (nw -1 -1) (se 1 1) (sw -1 1))))
             (board-setup (White (Stone a1)) (Black (Stone e5)))
             (piece (name Stone) (moves {}))
             (count-condition (White Black) stalemated))"#,
        blocks.concat()
    );
    let conversion = TestGame::parse("game.zrf", &text).convert(lossy(Format::FairyStockfish));
    assert!(matches!(conversion.discrepancies(), [Discrepancy::Difference(_), ..]), "{conversion:?}");
    assert!(conversion.text().unwrap().contains("flipEnclosedPieces = ataxx"), "{conversion:?}");
}

#[test]
fn more_pieces_than_squares_on_the_grid_are_refused() {
    let text = "format = 2\ntitle = \"Crowded\"\n[board]\nfiles = 1\nranks = 2\nextra = \"x y\"\n\
                [pieces.Stone]\nstart = { White = \"a1 x\", Black = \"y\" }\nmoves = { betza = \"mW\", copy = true }\n";
    let conversion = TestGame::parse("game.toml", text).convert(Options::new(Format::FairyStockfish));
    assert_eq!(conversion.status(), Status::Refused);
}
