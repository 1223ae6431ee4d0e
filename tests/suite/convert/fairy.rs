//! Reading and writing Fairy-Stockfish's `variants.ini`.

use std::sync::Arc;

use miette::Diagnostic;
use zrf::{
    Game, Result, RuleFile, Rules,
    convert::{Options, convert},
    equiv::{self, Comparison, UciCounterexample, Verdict},
    formats::Format,
};

use super::{
    native::{ample_budget, at_fen, converted, reasons, uci_moves, written},
    small,
};
use crate::support::sample;

/// The last game of a file.
fn try_load(name: &str, text: &str) -> Result<Arc<Rules>> {
    let file = RuleFile::from_text(name, text)?;
    Rules::load(file.variants().last().unwrap()).map(Arc::new)
}

#[track_caller]
fn load(ini: &str) -> Arc<Rules> {
    try_load("variants.ini", ini).unwrap()
}

#[track_caller]
pub(super) fn start(ini: &str) -> Game {
    Game::new(load(ini)).unwrap()
}

#[track_caller]
fn load_converted(ini: &str, format: Format) -> Arc<Rules> {
    let conversion = convert(&load(ini), Options::new(format), ample_budget()).unwrap();
    try_load(&format!("game.{}", format.extension()), conversion.text().unwrap()).unwrap()
}

/// `expected` must be in the message or the help of one of the errors.
#[track_caller]
fn assert_rejected(ini: &str, expected: &str) {
    let error = try_load("variants.ini", ini).expect_err(ini);
    let report: String =
        error.iter().map(|one| format!("{one}\n{}\n", one.help().unwrap_or(Box::new("")))).collect();
    assert!(report.contains(expected), "`{expected}` is not in:\n{report}");
}

fn compare(rules: &Arc<Rules>, ini: &str) -> Comparison {
    equiv::compare(rules, &load(ini), &equiv::Options::default(), ample_budget()).unwrap()
}

#[track_caller]
fn first_counterexample(comparison: &Comparison) -> UciCounterexample {
    comparison.uci(&comparison.counterexamples()[0]).unwrap()
}

fn chess() -> Arc<Rules> {
    Game::open(sample("chess.zrf")).unwrap().rules().clone()
}

#[test]
fn a_port_that_inherits_is_proved_once_it_has_no_move_limit() {
    let ini = "[base:chess]\ncastling = false\nnMoveRule = 0\n\n[port:base]\ncastling = true\n";
    assert!(matches!(compare(&chess(), ini).verdict, Verdict::Equivalent { .. }));
}

/// The counts are Fairy-Stockfish's own.
#[test]
fn options_combine_as_they_do_in_the_program() {
    let promoting =
        "[base:chess]\nstartFen = 7k/8/1R4N1/8/8/8/8/K7 w - - 0 1\npromotedPieceType = r:q\n[own:base]";
    let passant = "[own:chess]\ncustomPiece1 = a:fmWfceF\nstartFen = 7k/1p6/8/2A5/8/8/8/K7 b - - 0 1";
    let extinct = "[own:chess]\nextinctionValue = loss\nstartFen = 2r4k/8/8/8/8/8/8/K1R5 w - - 0 1";
    let cases = [
        (promoting, "promotedPieceType = n:b", 1, 24),
        (promoting, "promotedPieceType = r:-", 1, 21),
        (passant, "", 2, 22),
        (passant, "enPassantTypes = p", 2, 21),
        (passant, "pawnTypes = p", 2, 21),
        (extinct, "extinctionPieceTypes = r*", 2, 201),
        (extinct, "extinctionPieceTypes = *", 2, 203),
    ];
    for (section, option, depth, count) in cases {
        assert_eq!(start(&format!("{section}\n{option}\n")).perft(depth).unwrap(), count, "{option}");
    }
}

#[test]
fn a_section_that_the_program_ignores_is_rejected() {
    for name in ["shako", "capablanca"] {
        assert_rejected(&format!("[{name}:chess]"), "ignores this section");
    }
    assert_rejected("[a:chess]\n[a:gardner]", "an earlier section");
}

#[test]
fn a_section_is_named_as_pychess_wants_it() {
    for title in
        ["A game with a title that goes on and on", "Donaudampfschifffahrtsgesellschaftsschach", "将棋"]
    {
        let text = written(&small("").replace("Small", title), Format::FairyStockfish);
        let name = text.lines().find_map(|line| line.strip_prefix('[')?.strip_suffix(']')).unwrap();
        assert!((3..=32).contains(&name.len()), "{name}");
    }
}

#[test]
fn a_faulty_port_is_shown_in_fen_and_uci() {
    let comparison = compare(&chess(), "[port:chess]\ndoubleStepRegionBlack = a7 b7 c7 d7 e7 f7 g7\n");
    let uci = first_counterexample(&comparison);
    assert_eq!((uci.unmatched_move.as_deref(), uci.moves.len()), (Some("h7h5"), 1));
    assert!(uci.fen.starts_with("rnbqkbnr/pppppppp/8/8/"), "{}", uci.fen);
}

#[test]
fn a_promotion_that_the_port_lacks_has_its_letter() {
    let only_queen =
        "[a:chess]\nnMoveRule = 0\nstartFen = 4k3/P7/8/8/8/8/8/RN2K3 w - - 0 1\npromotionPieceTypes = q";
    let also_rook = load_converted(&format!("{only_queen}r"), Format::Native);
    assert_eq!(
        first_counterexample(&compare(&also_rook, only_queen)).unmatched_move.as_deref(),
        Some("a7a8r")
    );
}

#[test]
fn a_castling_by_one_step_is_written_onto_the_rook() {
    let fen = "3k4/8/8/8/8/8/8/R2K3R w KQ - 0 1";
    let moves = uci_moves(&at_fen(&start(&format!("[a:chess]\nstartFen = {fen}")), fen)).join(" ");
    assert!(moves.contains("d1a1 d1c1 d1c2 d1d2 d1e1 d1e2 d1g1"), "{moves}");
}

/// The counts are Fairy-Stockfish's own.
#[test]
fn built_in_parents_have_their_counts() {
    for (parent, count) in
        [("capablanca", 25_228), ("berolina", 28_328), ("knightmate", 6_765), ("breakthrough", 11_132)]
    {
        assert_eq!(start(&format!("[own:{parent}]")).perft(3).unwrap(), count, "{parent}");
    }
}

#[test]
fn what_is_not_modelled_is_named() {
    let faults = [
        ("[a:chess]\nwallingRule = past", "`wallingRule` on the square just left, with a royal king, is not"),
        ("[a:chess]\nblastOnCapture = true", "`blastOnCapture` with a royal king is not modelled"),
        ("[a:bughouse]", "`twoBoards`"),
        ("[a:atomic]\npetrifyOnCaptureTypes = pnbrq", "a blast that leaves a wall"),
        ("[a:crazyhouse]\nwallingRule = arrow", "`wallingRule` beside `pieceDrops`"),
        ("[a:chess]\nmustCaptur = true", "did you mean `mustCapture`?"),
        ("[a:chess]\nfreeDrops = true", "has no option `freeDrops`"),
        ("[a:chess]\npromotionPieceTypes = qk", "`promotionPieceTypes` with the king"),
        ("[a:chess]\nflagPiece = k\nflagRegion = e1", "a goal that is met already"),
        ("[a:shogy]", "did you mean `shogi`?"),
        ("[a:chess]\ncustomPiece1 = n:CC", "it rides only along W, F and N"),
    ];
    for (ini, message) in faults {
        assert_rejected(ini, message);
    }
}

#[test]
fn a_section_converts_to_zrf() {
    let rules = load_converted("[small:gardner]\nnMoveRule = 0\n", Format::Zrf);
    assert_eq!(Game::new(rules).unwrap().perft(3).unwrap(), 506);
}

#[test]
fn a_section_means_what_the_program_plays() {
    let moves = |options: &str, fen: &str| {
        uci_moves(&at_fen(&start(&format!("[a:chess]\n{options}")), fen)).join(" ")
    };
    let en_passant = moves("promotionRegionBlack = *3 *2 *1", "8/8/8/8/3pP3/8/8/K6k b - e3");
    assert!(en_passant.contains("d4d3q d4d3r d4e3 h1"), "{en_passant}");
    let confined = moves("mobilityRegionWhitePawn = *2 *4 *5", "7k/8/8/8/8/8/4P3/K7 w");
    assert_eq!(confined, "a1a2 a1b1 a1b2");
}

#[test]
fn a_piece_is_dropped_only_where_it_may_move() {
    let ini =
        "[a:gardner]\npieceDrops = true\nmobilityRegionWhiteKnight = *1\nstartFen = k4/5/5/5/K4[N] w - - 0 1";
    assert_eq!(uci_moves(&start(ini)).iter().filter(|uci| uci.contains('@')).count(), 4);

    let knight =
        "[pieces.Knight]\nhand = 1\ndrops = \"anywhere\"\nmoves = { betza = \"N\", in = \"a1-e2\" }\n";
    let conversion = converted(&small(knight), Format::FairyStockfish);
    assert!(
        conversion.text().is_none() && reasons(&conversion).contains("drops a piece only where it may move")
    );
}

#[test]
fn what_the_program_would_misread_is_rejected() {
    let faults = [
        ("customPiece1 = n:NifD", "a first move never captures"),
        ("customPiece1 = n:RfR2", "takes the place of an earlier term"),
        ("customPiece1 = n:NnN", "takes the place of an earlier term"),
        ("customPiece1 = n:sfN", "does not combine these directions"),
        ("customPiece1 = n:fRbpR", "mixes up hops and slides"),
        ("customPiece1 = n:NNnZ", "mixes up a nightrider and a lame leaper"),
        ("mustCapture = true ", "with a blank after it"),
        ("  castling = false", "passes over this option"),
        ("castling\t= false", "passes over this option"),
        (" [b:chess]", "a section that is indented"),
        ("doubleStepRank = 3\ndoubleStepRankMin = 2", "reads only one of them"),
        ("promotionPieceTypes = q # not rook", "a comment needs a line of its own"),
        ("promotionLimit = q1", "letters of pieces with numbers"),
        ("flagPiece = kq\nflagRegion = e4", "other than one of the variant's pieces"),
        ("pawnTypes = k", "for a king"),
        ("castlingKingsideFile = G", "a letter in lower case"),
        ("maxRank = h", "`maxRank` must be from 1 to 26"),
        ("promotionPieceTypes = *", "with `*`"),
        ("castlingKingPiece = q", "for another piece than the royal king"),
    ];
    for (options, message) in faults {
        assert_rejected(&format!("[a:chess]\n{options}\n"), message);
    }
    assert_rejected("[a:kingofthehill]\ncommoner = k", "other than one of the variant's pieces");
    assert_rejected("[a:extinction]\namazon = q", "with a piece that was removed");
}

#[test]
fn what_a_parent_has_lost_stays_lost() {
    let has_move = |ini: &str, uci: &str| uci_moves(&start(ini)).iter().any(|own| own == uci);
    assert!(!has_move(
        "[a:grasshopper]\ndoubleStep = true\nstartFen = k7/8/8/8/8/8/4P3/K7 w - - 0 1",
        "e2e4"
    ));
    let redeclared = "[a:chess]\nknight = n\nstartFen = k7/4P3/8/8/8/8/8/K7 w - - 0 1";
    assert!(has_move(redeclared, "e7e8q") && !has_move(redeclared, "e7e8n"));
}

#[test]
fn a_long_slide_is_written_after_the_short_one_that_would_overwrite_it() {
    let section = written(&small("[pieces.Tower]\nmoves = \"vRW2\"\n"), Format::FairyStockfish);
    assert!(section.contains(":R2vR\n") || section.contains(":vRsR2\n"), "{section}");
}
