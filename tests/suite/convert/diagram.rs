//! What the Interactive Diagram makes of some XBetza is not what other programs do.

use crate::support::{Output, Sandbox};

/// Kings on e1 and e8, and then `rest`.
fn diagram(rest: &str) -> Output {
    let text = format!(
        "format = 1\ntitle = \"Own\"\n[board]\nfiles = 8\nranks = 8\n\
         [pieces.King]\nroyal = true\nstart = \"e1\"\nmoves = \"K\"\n{rest}"
    );
    Sandbox::new().file("game.toml", text).convert("game.toml", "diagram", &[])
}

fn piece(name: &str, start: &str, moves: &str) -> String {
    format!("[pieces.{name}]\nstart = \"{start}\"\nmoves = \"{moves}\"\n")
}

#[test]
fn castlings_that_differ_by_side_are_mirrored_for_black() {
    let castling = |long: &str| {
        let both = format!(
            "castling = [{{ to = \"g1\", partner = \"h1\" }}, {{ to = \"{long}\", partner = \"a1\" }}]\n"
        );
        diagram(&(both + &piece("Rook", "a1 h1", "R"))).ok()
    };
    assert!(castling("b1").contains("castleFlip=1") && !castling("c1").contains("castleFlip"));
}

#[test]
fn each_length_of_a_first_move_is_a_lame_leap_that_can_be_captured_en_passant() {
    let text = diagram(&piece("Pawn", "a2 b2", "fmWfceFifmR3")).ok();
    assert!(text.contains(":fmWfceFifmnDifmnH:"), "{text}");
    for moves in ["fmWfceFifmR4", "fmR2fceF"] {
        diagram(&piece("Pawn", "a2 b2", moves)).fails(1, "the capture en passant of Pawn");
    }
    let others = piece("Pawn", "a2", "fmWfceFifmnD") + &piece("Guard", "b2", "WifmnD");
    diagram(&others).fails(1, "the safety from capture en passant of Guard");
}

#[test]
fn a_piece_that_cannot_move_does_not_castle() {
    assert!(diagram("[pieces.Wall]\nstart = \"a1\"\n").ok().contains(":O0:"));
}

#[test]
fn a_piece_is_never_called_hole() {
    assert!(diagram(&piece("HOLE", "a1", "N")).ok().contains("HOLE-piece:"));
}

#[test]
fn no_move_goes_beyond_the_edge() {
    diagram(&piece("Bouncer", "a1", "yafoabyasR")).fails(1, "a move of Bouncer");
}
