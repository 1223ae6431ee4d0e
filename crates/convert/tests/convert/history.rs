//! Repetition and move limits are kept, or else they are reported.

use zrf_convert::{Conversion, Options, ProofStatus, Status};
use zrf_definition::formats::Format;
use zrf_equiv::Verdict;
use zrf_rules::RuleKind;

use crate::support::{TestGame, ignoring, lossy};

fn kinds_in_the_way(conversion: &Conversion) -> Vec<RuleKind> {
    conversion.exact_if_ignoring().unwrap().kinds().collect()
}

#[test]
fn a_move_limit_is_kept_where_the_format_can_count_and_is_a_loss_elsewhere() {
    let section = "[own:gardner]\nnMoveRuleTypes = -\nstartFen = rnbqk/ppppp/5/PPPPP/RNBQK w - - 80 1\n";
    let game = TestGame::parse("v.ini", section);
    let text = game.exact_text(Options::new(Format::FairyStockfish));
    for line in ["nMoveRule = 50\n", "nMoveRuleTypesWhite = -\n", " 80 1\n"] {
        assert!(text.contains(line), "{line}");
    }
    game.assert_same_game(&TestGame::parse("out.ini", &text));

    game.assert_same_game(&TestGame::parse("out.toml", &game.exact_text(Options::new(Format::Native))));

    for format in [Format::Zrf, Format::Diagram, Format::Sjaak] {
        assert!(game.refusal(format).contains("the draw by a move limit"), "{format:?}");
    }
    assert!(game.convert(lossy(Format::Zrf)).text().unwrap().contains("; - the draw by a move limit"));
    assert!(game.exact_text(ignoring(Format::Zrf, RuleKind::MoveLimit)).contains("apart from move limits"));
}

#[test]
fn the_limit_that_sjaak_imposes_is_a_loss() {
    let game = TestGame::small("");
    let refused = game.convert(Options::new(Format::Sjaak));
    assert_eq!((refused.status(), kinds_in_the_way(&refused)), (Status::Refused, vec![RuleKind::MoveLimit]));

    let text = game.exact_text(ignoring(Format::Sjaak, RuleKind::MoveLimit));
    assert!(text.contains("# Proved: the definition") && text.contains("# Only tested: "), "{text}");
}

/// No move reads the attribute, so the definition drops it. But it tells the start from a later return to it.
#[test]
fn a_repetition_that_would_lose_at_another_moment_is_not_exact() {
    let steps =
        ["n", "e", "s", "w"].map(|way| format!("({way} (verify empty?) (set-attribute moved true) add)"));
    let piece = format!("(attribute moved false) (moves {})", steps.concat());
    let game = TestGame::toy(&piece, "(loss-condition (White Black) repetition)");

    let refused = game.convert(Options::new(Format::Native));
    assert_eq!((refused.status(), refused.proof()), (Status::Refused, ProofStatus::AllButRepetition));
    assert!(
        refused.discrepancies()[0].to_string().starts_with("the moment at which a repetition falls differs")
    );
    assert_eq!(kinds_in_the_way(&refused), [RuleKind::Repetition]);

    assert!(game.convert(lossy(Format::Native)).text().unwrap().contains("This is not the same game"));
    assert!(
        game.exact_text(ignoring(Format::Native, RuleKind::Repetition)).contains("apart from repetition")
    );
}

#[test]
fn fairy_stockfish_counts_a_repetition_by_castling_rights_and_zrf_does_not() {
    let ini = TestGame::parse("v.ini", "[own:chess]\nnMoveRule = 0\nnFoldValue = loss\n");
    ini.assert_same_game(&TestGame::parse("own.toml", &ini.exact_text(Options::new(Format::Native))));
    assert!(ini.refusal(Format::Zrf).contains("the rule of repetition"));

    let zrf = TestGame::parse("own.zrf", ini.convert(lossy(Format::Zrf)).text().unwrap());
    assert!(!matches!(ini.compare(&zrf), Verdict::Equivalent { .. }));
    assert!(zrf.refusal(Format::FairyStockfish).contains("the moment of the win by repetition"));
}

#[test]
fn fairy_stockfish_looks_for_no_repetition_beyond_a_move_that_resets_its_clock() {
    let section =
        "[own:gardner]\ncustomPiece1 = n:fDbW\nnMoveRule = 0\nnFoldValue = loss\nnMoveRuleTypes = n\n";
    assert!(TestGame::parse("v.ini", section).refusal(Format::FairyStockfish).contains("by repetition"));
}
