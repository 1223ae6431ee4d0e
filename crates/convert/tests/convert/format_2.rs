//! What only a native definition can say is written again as it was, and no other writer drops it in silence.

use zrf_convert::{Discrepancy, Options, Status};
use zrf_definition::formats::Format;

use crate::support::{TestGame, lossy, small_text};

const OTHER_PROGRAMS: [Format; 3] = [Format::FairyStockfish, Format::Sjaak, Format::Diagram];

/// Two kings and two rooks, with `rule` among the keys of the game.
fn game_with(rule: &str) -> TestGame {
    let text = small_text("[pieces.Rook]\nstart = \"a1\"\nmoves = \"R\"\n");
    TestGame::parse("game.toml", &text.replace("format = 1", &format!("format = 2\n{rule}")))
}

fn native_sample(name: &str) -> TestGame {
    TestGame::sample(&format!("native/{name}.toml"))
}

#[test]
fn a_definition_converts_to_itself() {
    for name in ["amazons", "brandubh", "four-player-chess", "glinski", "go", "oware", "reversi"] {
        let text = native_sample(name).exact_text(Options::new(Format::Native));
        assert!(text.contains("format = 2"), "{name}");
    }
}

#[test]
fn zrf_holds_other_boards_and_side_effects() {
    for name in ["brandubh", "peg-solitaire"] {
        let game = native_sample(name);
        game.assert_same_game(&TestGame::parse("out.zrf", &game.exact_text(Options::new(Format::Zrf))));
    }
}

#[test]
fn each_writer_names_the_rule_that_it_lacks() {
    let rules = [
        (r#"illegal = { move = "Rook capture" }"#, "illegal", Some("forbid")),
        (r#"counters.tally = { updates = [{ add = 1 }] }"#, "a counter", Some("counter")),
        (r#"hands = { captures = "owner" }"#, "their owner's hand", None),
        (
            r#"effects = [{ on = "capture", betza = "W", onto = "enemy Rook", do = "capture" }]"#,
            "a side effect",
            None,
        ),
    ];
    for (rule, lost, lost_in_zrf) in rules {
        let game = game_with(rule);
        game.exact_text(Options::new(Format::Native));
        for format in OTHER_PROGRAMS {
            assert!(game.refusal(format).contains(lost), "{format:?}: {}", game.refusal(format));
            assert_eq!(game.convert(lossy(format)).status(), Status::Lossy, "{format:?}: {rule}");
        }
        match lost_in_zrf {
            Some(lost) => assert!(game.refusal(Format::Zrf).contains(lost), "{}", game.refusal(Format::Zrf)),
            None => drop(game.exact_text(Options::new(Format::Zrf))),
        }
    }
}

#[test]
fn a_game_of_another_shape_has_no_nearest_game() {
    for name in ["four-player-chess", "glinski", "go", "oware"] {
        let game = native_sample(name);
        for format in OTHER_PROGRAMS {
            let conversion = game.convert(lossy(format));
            assert_eq!(
                (conversion.status(), conversion.text()),
                (Status::Refused, None),
                "{name}: {format:?}"
            );
            assert!(!conversion.may_convert_lossily() && !conversion.discrepancies().is_empty());
        }
    }
}

#[test]
fn a_format_that_lacks_a_rule_too_is_not_recommended_for_it() {
    for game in [game_with(r#"counters.tally = { updates = [{ add = 1 }] }"#), native_sample("oware")] {
        for format in [Format::Zrf, Format::FairyStockfish] {
            let conversion = game.convert(Options::new(format));
            let [Discrepancy::Loss(loss), ..] = conversion.discrepancies() else { panic!("{conversion:?}") };
            assert_eq!(conversion.alternatives().holding(loss), [Format::Native], "{}", loss.rule);
        }
    }
}

#[test]
fn only_a_definition_has_an_extra_turn() {
    let game = game_with(r#"turns = { again = { move = "capture" } }"#);
    for format in Format::ALL.into_iter().filter(|format| ![Format::Native, Format::Ludii].contains(format)) {
        assert!(game.refusal(format).contains("an extra turn"), "{format:?}");
    }
}
