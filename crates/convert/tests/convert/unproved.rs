//! A text without a proof is written only on request, and only after it has agreed with its source in random games.

use zrf_convert::{Options, ProofStatus, Status, TESTED_GAMES};
use zrf_definition::formats::Format;

use crate::support::{TestGame, WAZIR};

/// Fairy-Stockfish shoots only with the piece that has just moved. Here the turn order sees to that, which the prover's
/// invariant does not capture.
const ARROWS: &str = r#"format = 2
title = "Arrows"
stalemate = "loss"
[board]
files = 5
ranks = 5
[turns]
order = ["White ordinary", "Black ordinary"]
[pieces.Archer]
start = "a1 e1"
moves = [
  { betza = "mQ", then = "shoot" },
  { kind = "shoot", stay = true, legs = { betza = "Q", do = "create neutral Arrow" } },
]
[pieces.Arrow]
immune = true
"#;

#[test]
fn what_can_be_proved_is_still_proved() {
    let text = TestGame::toy(WAZIR, "").exact_text(Options::new(Format::Native).allowing_unproved(true));
    assert!(text.contains("It is proved") && !text.contains("random games"), "{text}");
}

#[test]
fn an_unproved_text_is_written_only_on_request_and_says_what_was_tested() {
    let (game, options) = (TestGame::parse("game.toml", ARROWS), Options::new(Format::FairyStockfish));
    let refused = game.convert(options);
    assert_eq!((refused.status(), refused.text()), (Status::Unproved, None), "{refused:?}");
    assert!(refused.may_convert_unproved());

    let tested = game.convert(options.allowing_unproved(true));
    let ProofStatus::Tested(agreement) = tested.proof() else { panic!("{tested:?}") };
    assert_eq!((tested.status(), agreement.games), (Status::Tested, TESTED_GAMES));
    let text = tested.text().unwrap();
    assert!(text.contains("Not proved. It agreed with its source in 2,000 seeded random games"), "{text}");
    assert!(!text.contains("is proved") && !text.contains("exact"), "{text}");
}
