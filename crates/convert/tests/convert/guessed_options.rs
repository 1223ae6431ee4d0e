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
