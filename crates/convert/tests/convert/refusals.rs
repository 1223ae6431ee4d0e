//! What does not convert is refused, with a typed reason.

use std::time::Duration;

use zrf_base::Budget;
use zrf_convert::{Discrepancy, Feature, MoveProblem, Options, ProofStatus, SIDE_NAMES, Status};
use zrf_definition::formats::Format;
use zrf_rules::RuleKind;

use crate::support::{TestGame, WAZIR, ignoring, lossy, small_text, verdict_only};

const BENT_RIDER: &str = "[pieces.Rider]\nstart = \"a1\"\nmoves = [\"W\", \"yafsF\"]\n";

#[track_caller]
fn unsupported_feature(game: &TestGame) -> Feature {
    let conversion = game.convert(Options::new(Format::Native));
    assert_eq!((conversion.status(), conversion.text()), (Status::Refused, None), "{conversion:?}");
    let [Discrepancy::Unsupported(rule), ..] = conversion.discrepancies() else { panic!("{conversion:?}") };
    rule.feature.clone()
}

#[track_caller]
fn move_problem(piece: &str, sections: &str) -> MoveProblem {
    match unsupported_feature(&TestGame::toy(piece, sections)) {
        Feature::Move { piece, problem } if piece == "A" => problem,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_loss_has_its_place_other_formats_and_a_counterexample() {
    let conversion = TestGame::small(BENT_RIDER).convert(Options::new(Format::FairyStockfish));
    let [Discrepancy::Loss(loss)] = conversion.discrepancies() else { panic!("{conversion:?}") };
    assert_eq!((conversion.status(), conversion.text()), (Status::Refused, None));
    assert_eq!(loss.span.as_ref().unwrap().line(), 12);
    assert!(conversion.proof().is_complete() && conversion.may_convert_lossily());

    let (alternatives, others) = (conversion.alternatives(), [Format::Native, Format::Diagram, Format::Zrf]);
    assert_eq!(alternatives.holding(loss), others);
    assert_eq!(alternatives.holding_everything(), others);
    let example = conversion.counterexample().unwrap().summary(SIDE_NAMES);
    assert!(example.starts_with("only the source has `Rider a1"), "{example}");
}

#[test]
fn a_rule_may_be_held_by_a_format_that_cannot_hold_the_game() {
    let text = small_text(BENT_RIDER).replace("format = 1", "format = 2\nmove-limit = 50");
    let conversion = TestGame::parse("game.toml", &text).convert(Options::new(Format::Sjaak));
    let is_limit = |discrepancy: &&Discrepancy| discrepancy.rule_kind() == Some(RuleKind::MoveLimit);
    let Some(Discrepancy::Loss(limit)) = conversion.discrepancies().iter().find(is_limit) else {
        panic!("{conversion:?}")
    };
    let alternatives = conversion.alternatives();
    assert!(alternatives.holding(limit).contains(&Format::FairyStockfish));
    assert_eq!(alternatives.holding_everything(), [Format::Native]);
}

#[test]
fn a_lossy_text_lists_its_losses_and_is_another_game() {
    let source = TestGame::small(BENT_RIDER);
    let conversion = source.convert(lossy(Format::FairyStockfish));
    let text = conversion.text().unwrap();
    assert_eq!(conversion.status(), Status::Lossy);
    assert!(text.contains("# - a move of Rider") && text.contains("# All else is proved"), "{text}");
    assert!(matches!(
        source.compare(&TestGame::parse("out.ini", text)),
        zrf_equiv::Verdict::Different { .. }
    ));
}

#[test]
fn only_the_verdict_needs_no_counterexample() {
    let conversion = TestGame::small(BENT_RIDER).convert(verdict_only(Format::FairyStockfish));
    assert_eq!(conversion.status(), Status::Refused);
    assert!(conversion.counterexample().is_none());
}

#[test]
fn a_spent_budget_proves_nothing() {
    let spent = Budget::with_clock(&|| Duration::ZERO, Duration::ZERO);
    let conversion = TestGame::toy(WAZIR, "").convert_within(Options::new(Format::Native), spent);
    assert_eq!((conversion.status(), conversion.proof()), (Status::Unproved, ProofStatus::Incomplete));
    assert!(matches!(conversion.discrepancies(), [Discrepancy::Slow(_)]) && conversion.text().is_none());
}

#[test]
fn too_many_players() {
    let players = "White Black P3 P4 P5 P6 P7 P8 P9";
    let game = TestGame::toy(WAZIR, &format!("(players {players}) (turn-order {players})"));
    assert!(matches!(unsupported_feature(&game), Feature::PlayerCount(9)));
}

#[test]
fn moves_that_a_definition_lacks() {
    let three = "(board-setup (White (A a1 b1 c1)) (Black (A d4)))";
    let cascade = "(moves (n cascade s e from n n cascade s s e from n n add) (w (verify empty?) add) (e (verify empty?) add))";
    assert_eq!(move_problem(cascade, three), MoveProblem::TooManyPiecesMoved);
}

#[test]
fn a_board_that_is_too_large() {
    let labels = |prefix: &str| (0..60).map(|line| format!("{prefix}{line}")).collect::<Vec<_>>().join("/");
    let board = format!(
        r#"(board (grid (start-rectangle 0 0 10 10) (dimensions ("{}" (10 0)) ("{}" (0 10)))
               (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0))))
           (board-setup (White (A x0y0)) (Black (A x5y5)))"#,
        labels("x"),
        labels("y")
    );
    let slides = ["n", "e", "s", "w"].map(|way| format!("({way} (while empty? add {way}))")).concat();
    assert!(matches!(
        unsupported_feature(&TestGame::toy(&format!("(moves {slides})"), &board)),
        Feature::LargeBoard
    ));
}

#[test]
fn what_another_program_would_play_otherwise() {
    let rook = "[pieces.Rook]\nstart = \"a1\"\nmoves = \"R\"\n";
    let flag = small_text(&format!("{rook}[[goals]]\nresult = \"win\"\nreach = \"a1\"\nof = \"Rook\"\n"));
    let flying = small_text("").replace("format = 1", "format = 2").replace(
        "moves = \"K\"",
        r#"moves = [{ betza = "W", in = "b1-d2" }, { betza = "fcR", onto = "King" }]"#,
    );
    let cases = [
        (
            flying.replace("\"e1\"", r#"{ White = "b1", Black = "d5" }"#),
            Format::Sjaak,
            "lets kings face each other",
        ),
        (small_text(rook).replace("ranks = 5", "ranks = 7"), Format::Sjaak, "two more ranks than files"),
        (
            small_text(rook).replace("[board]", "checkmate = \"win\"\n[board]"),
            Format::Sjaak,
            "the win by checkmate",
        ),
        (flag.clone(), Format::Sjaak, "met already"),
        (flag, Format::FairyStockfish, "met already"),
    ];
    for (text, format, reason) in cases {
        let refusal = TestGame::parse("game.toml", &text).refusal(format);
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_hostile_title_stays_text_in_every_format() {
    let title = r#"title = "--><script>x\" ) [evil:chess]\nVariant: evil""#;
    let game = TestGame::parse("game.toml", &small_text("").replace("title = \"Small\"", title));
    // Ludii is a feature, and has its own test of this.
    for format in Format::ALL.into_iter().filter(|&format| format != Format::Ludii) {
        let text = game.exact_text(ignoring(format, RuleKind::MoveLimit));
        assert!(!text.contains("\n[evil") && !text.contains("\nVariant: evil"), "{text}");
        if format == Format::Diagram {
            assert!(!text.contains("<script>x"), "{text}");
            assert_eq!(text.matches("-->").count(), text.matches("<!--").count(), "{text}");
        }
    }
}
