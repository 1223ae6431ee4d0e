//! Writing an Interactive Diagram, which reads some XBetza differently from other programs.

use zrf::formats::Format;

use super::native::{converted, reasons, written};

/// Kings on e1 and e8, and then `rest`.
fn definition(rest: &str) -> String {
    format!(
        "format = 1\ntitle = \"Own\"\n[board]\nfiles = 8\nranks = 8\n\
         [pieces.King]\nroyal = true\nstart = \"e1\"\nmoves = \"K\"\n{rest}"
    )
}

#[track_caller]
fn diagram(rest: &str) -> String {
    written(&definition(rest), Format::Diagram)
}

#[track_caller]
fn assert_loses(rest: &str, rule: &str) {
    let conversion = converted(&definition(rest), Format::Diagram);
    assert!(conversion.text().is_none() && reasons(&conversion).contains(rule), "{}", reasons(&conversion));
}

fn piece(name: &str, start: &str, moves: &str) -> String {
    format!("[pieces.{name}]\nstart = \"{start}\"\nmoves = \"{moves}\"\n")
}

#[test]
fn castlings_that_differ_by_side_are_mirrored_for_black() {
    let with_long_castling_to = |square: &str| {
        let castlings = format!(
            "castling = [{{ to = \"g1\", partner = \"h1\" }}, {{ to = \"{square}\", partner = \"a1\" }}]\n"
        );
        diagram(&(castlings + &piece("Rook", "a1 h1", "R")))
    };
    assert!(with_long_castling_to("b1").contains("castleFlip=1"));
    assert!(!with_long_castling_to("c1").contains("castleFlip"));
}

#[test]
fn each_length_of_a_first_move_is_a_lame_leap_that_can_be_captured_en_passant() {
    let text = diagram(&piece("Pawn", "a2 b2", "fmWfceFifmR3"));
    assert!(text.contains(":fmWfceFifmnDifmnH:"), "{text}");
    for moves in ["fmWfceFifmR4", "fmR2fceF"] {
        assert_loses(&piece("Pawn", "a2 b2", moves), "the capture en passant of Pawn");
    }
    let pieces = piece("Pawn", "a2", "fmWfceFifmnD") + &piece("Guard", "b2", "WifmnD");
    assert_loses(&pieces, "the safety from capture en passant of Guard");
}

#[test]
fn a_piece_that_cannot_move_gets_an_impossible_move() {
    assert!(diagram("[pieces.Wall]\nstart = \"a1\"\n").contains(":O0:"));
}

#[test]
fn a_piece_is_never_called_hole() {
    assert!(diagram(&piece("HOLE", "a1", "N")).contains("HOLE-piece:"));
}

#[test]
fn no_move_goes_beyond_the_edge() {
    assert_loses(&piece("Bouncer", "a1", "yafoabyasR"), "a move of Bouncer");
}
