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

/// NoGo: a stone may be dropped if afterwards each stone is joined to an empty square by others of its colour.
fn no_go() -> TestGame {
    let neighbours = |test: &str| ["n", "e", "s", "w"].map(|way| test.replace('$', way)).concat();
    // The new stone is not on the board yet, so its square is told by the mark.
    let is_own = "(or (friend? $) (marked? $))";
    let breathes = neighbours(&format!(
        "(and (on-board? $) (or (and (empty? $) (not-marked? $)) \
         (and (position-flag? alive $) (or (and enemy? (enemy? $)) (and not-enemy? {is_own})))))"
    ));
    let each_stone =
        |action: &str| format!("a1 (while (not-position? end) (if (or not-empty? marked?) {action}) next)");
    let spread = each_stone(&format!(
        "(if (and (not-position-flag? alive) (or {breathes})) (set-position-flag alive true) (set-flag again true))"
    ));
    let check = each_stone("(verify (position-flag? alive))");
    let piece = format!(
        "(drops ((verify (and empty? (not-position? end))) mark (set-flag again true) \
         (while (flag? again) (set-flag again false) {spread}) {check} back add))"
    );
    let squares: Vec<_> =
        "abcde".chars().flat_map(|file| (1..=5).map(move |rank| format!("{file}{rank}"))).collect();
    let links: String = squares.windows(2).map(|pair| format!("({} {})", pair[0], pair[1])).collect();
    let sections = format!(
        r#"(board (grid (start-rectangle 0 0 10 10) (dimensions ("a/b/c/d/e" (10 0)) ("5/4/3/2/1" (0 10)))
               (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0))) (dummy end) (links next {links} (e5 end)))
           (board-setup (White (A off 25)) (Black (A off 25))) (loss-condition (White Black) stalemated)"#
    );
    TestGame::toy(&piece, &sections)
}

#[test]
fn drops_that_search_for_groups_get_the_rule_that_agrees_with_them() {
    let game = no_go();
    assert!(game.refusal(Format::Native).contains("too large to analyse"));
    let tested = game.convert(Options::new(Format::Native).allowing_unproved(true));
    assert_eq!(tested.status(), Status::Tested, "{tested:?}");
    let text = tested.text().unwrap();
    assert!(text.contains("[surround]") && text.contains(r#"move = "capture""#), "{text}");
}
