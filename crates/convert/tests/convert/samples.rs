//! Each sample in each format.

use zrf_convert::{Conversion, Discrepancy, Feature, Mode, MoveProblem, Options, Status};
use zrf_definition::formats::Format;
use zrf_engine::game::Game;
use zrf_rules::RuleKind;

use crate::support::{TestGame, ignoring, lossy, verdict_only};

/// The status, and then the text or else each discrepancy.
fn describe(conversion: &Conversion) -> String {
    let details = match conversion.text() {
        Some(text) => text.into(),
        None => conversion
            .discrepancies()
            .iter()
            .map(|discrepancy| format!("- {discrepancy}\n"))
            .collect::<String>(),
    };
    format!("{:?}\n\n{details}", conversion.status())
}

fn snapshot_other_formats(name: &str, game: &TestGame, mode: Mode) {
    for format in Format::ALL.into_iter().filter(|format| ![Format::Native, Format::Ludii].contains(format)) {
        // Sjaak II imposes a move limit on every game.
        let options = if format == Format::Sjaak {
            ignoring(format, RuleKind::MoveLimit)
        } else {
            Options::new(format)
        };
        let conversion = game.convert(options.with_mode(mode));
        assert!(conversion.proof().is_complete(), "{format:?}: {conversion:?}");
        insta::assert_snapshot!(format!("{name}-{}", format.name()), describe(&conversion));
    }
}

/// Returns the sample and its native conversion.
fn snapshot_native(name: &str) -> (TestGame, TestGame) {
    let source = TestGame::sample(&format!("{name}.zrf"));
    let conversion = source.convert(Options::new(Format::Native));
    insta::assert_snapshot!(format!("{name}-native"), describe(&conversion));
    (source, TestGame::parse("converted.toml", conversion.text().unwrap()))
}

/// Lifts the sample anew for each format, and returns its native conversion.
fn snapshot_small(name: &str) -> TestGame {
    let (source, native) = snapshot_native(name);
    snapshot_other_formats(name, &source, Mode::Exact);
    native
}

/// A large game takes long to lift, so the other formats are made from its native conversion, which is returned.
fn snapshot_large(name: &str) -> TestGame {
    let (_, native) = snapshot_native(name);
    snapshot_other_formats(name, &native, Mode::VerdictOnly);
    native
}

#[test]
fn chess() {
    snapshot_small("chess");
}

#[test]
fn draughts() {
    snapshot_small("draughts").assert_same_game(&TestGame::sample("native/english-draughts.toml"));
}

#[test]
fn four_in_a_row() {
    snapshot_small("four-in-a-row");
}

#[test]
fn kung_fu_chess() {
    snapshot_large("kungfu").assert_same_game(&TestGame::sample("native/kungfu.toml"));
}

#[test]
fn gladiatrix_chess() {
    snapshot_large("GladiatrixChess").assert_same_game(&TestGame::sample("native/gladiatrix.toml"));
}

#[test]
fn i_chess() {
    snapshot_large("IChess").assert_same_game(&TestGame::sample("native/i-chess.toml"));
}

#[test]
fn kung_fu_chess_as_nearly_as_a_diagram_has_it() {
    insta::assert_snapshot!(describe(
        &TestGame::sample("native/kungfu.toml").convert(lossy(Format::Diagram))
    ));
}

#[test]
fn a_puzzle_for_one_player_converts_only_to_formats_that_allow_one() {
    let (pegs, _) = snapshot_native("peg-triangle");
    for format in [Format::FairyStockfish, Format::Sjaak, Format::Diagram] {
        let refusal = pegs.refusal(format);
        assert!(refusal.contains("player"), "{refusal}");
    }
}

#[test]
fn wuxia_chess_has_a_move_too_large_to_analyse() {
    let refused = TestGame::sample("WuxiaChess.zrf").convert(verdict_only(Format::Native));
    let [Discrepancy::Unsupported(rule)] = refused.discrepancies() else { panic!("{refused:?}") };
    assert!(matches!(rule.feature, Feature::Move { problem: MoveProblem::ProgramTooLarge, .. }), "{rule}");
    assert!(rule.span.is_some() && refused.may_convert_lossily());
}

#[test]
fn the_nearest_game_to_wuxia_chess_can_be_played() {
    let nearest = TestGame::sample("WuxiaChess.zrf").convert(lossy(Format::Native));
    let text = nearest.text().unwrap();
    assert_eq!(nearest.status(), Status::Lossy);
    assert!(
        text.contains("This is not the same game") && text.contains("convert this Bishop move:"),
        "{text}"
    );

    let mut game = Game::new(TestGame::parse("nearest.toml", text).rules).unwrap();
    for _ in 0..3 {
        game.play(game.legal_moves()[0].clone()).unwrap();
    }
}
