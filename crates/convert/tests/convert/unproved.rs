//! A text without a proof is written only on request, and only after it has agreed with its source in random games.

use zrf_convert::{Discrepancy, Options, ProofStatus, Status, TESTED_GAMES};
use zrf_definition::formats::Format;

use crate::support::{TestGame, WAZIR};

fn allowing_unproved() -> Options {
    Options::new(Format::Native).allowing_unproved(true)
}

#[test]
fn what_can_be_proved_is_still_proved() {
    let text = TestGame::toy(WAZIR, "").exact_text(allowing_unproved());
    assert!(text.contains("It is proved") && !text.contains("random games"), "{text}");
}

#[test]
fn a_wrong_guess_is_still_refused() {
    let goals = "(board-setup (White (A a1)) (Black (A a3))) \
                 (loss-condition (White) stalemated) (win-condition (Black) stalemated) \
                 (draw-condition (White) (and stalemated (absolute-config A (d4))))";
    let game = TestGame::toy("(moves (n (verify empty?) add) (e (verify empty?) add))", goals);
    let conversion = game.convert(allowing_unproved());
    assert!(matches!(conversion.discrepancies(), [Discrepancy::Difference(_), ..]), "{conversion:?}");
}
