//! Each part of the native definition is printed as ZRF, and must be lifted back to the same game.

use zrf_convert::Options;
use zrf_definition::formats::Format;

use crate::support::{TestGame, small_text};

/// Returns the lifted definition.
#[track_caller]
fn round_trip(original: &TestGame) -> String {
    let zrf = TestGame::parse("game.zrf", &original.exact_text(Options::new(Format::Zrf)));
    let lifted = zrf.exact_text(Options::new(Format::Native));
    original.assert_same_game(&TestGame::parse("back.toml", &lifted));
    lifted
}

/// A game in which a piece `X` has these moves.
#[track_caller]
fn round_trip_moves(moves: &str) {
    let pieces = format!(
        "[pieces.X]\nstart = \"a1 c1\"\nmoves = {moves}\n[pieces.Man]\nstart = \"b2 d2\"\nmoves = \"W\"\n"
    );
    round_trip(&TestGame::small(&pieces));
}

#[test]
fn leapers_riders_and_lame_leapers() {
    for moves in ["\"fhN\"", "\"fRbcF\"", "\"nN\""] {
        round_trip_moves(moves);
    }
}

#[test]
fn hoppers() {
    round_trip_moves("\"cpR\"");
    round_trip_moves("\"gQ\"");
}

#[test]
fn a_bent_rider() {
    round_trip_moves("\"fyafsW\"");
}

#[test]
fn a_capture_without_moving() {
    round_trip_moves("\"fcabW\"");
}

#[test]
fn a_slide_that_turns_before_an_obstacle() {
    round_trip_moves(
        r#"{ legs = [{ slide = "n", if = { n = "blocked" } }, { slide = "e" }], symmetry = "left-right" }"#,
    );
}

#[test]
fn a_capture_by_withdrawal() {
    round_trip_moves(
        r#"{ legs = [{ slide = "n", onto = "empty", land = true }, { start = "origin", step = "s", do = "capture" }] }"#,
    );
}

#[test]
fn a_swap_with_a_second_piece() {
    round_trip_moves(
        r#"["W", { legs = [{ step = "ne", onto = "friend Man", land = true, do = "lift" }, { start = "origin", do = "put" }] }]"#,
    );
}

#[test]
fn a_set_up_phase() {
    let lifted = round_trip(&TestGame::small(
        "[pieces.Rook]\nhand = 1\nmoves = [\"R\", { legs = [{ jump = \"a1-c1\" }], drop = true, kind = \"place\" }]\n\
         [turns]\nopening = [\"White place\", \"Black place\"]\n",
    ));
    assert!(lifted.contains("opening = "), "{lifted}");
}

#[test]
fn gating_from_squares_beside_the_board() {
    let pieces = "[pieces.Knight]\nstart = \"a1\"\nmoves = \"N\"\ngating = { White = \"x1\", Black = \"x2\" }\n\
                  [pieces.Hawk]\nstart = { White = \"x1\", Black = \"x2\" }\nmoves = \"BN\"\n";
    let text = small_text(pieces).replace("ranks = 5", "ranks = 5\nextra = \"x1 x2\"");
    let lifted = round_trip(&TestGame::parse("game.toml", &text));
    assert!(lifted.contains("extra = "), "{lifted}");
}

#[test]
fn each_kind_of_goal() {
    let goals = [
        "left = 1",
        "left = 0\nof = \"Rook\"",
        "reach = \"c3\"\nof = \"Rook\"",
        "fill = \"b4 c3\"",
        "line = 2\nof = \"Rook\"",
    ];
    for goal in goals {
        let rest = format!(
            "[pieces.Rook]\nstart = \"a1 c1\"\nmoves = \"R\"\n[[goals]]\nresult = \"loss\"\n{goal}\n"
        );
        round_trip(&TestGame::small(&rest));
    }
}

#[test]
fn a_chain_that_removes_its_victims_at_the_end() {
    let lifted = round_trip(&TestGame::sample("native/russian-draughts.toml"));
    assert!(lifted.contains("remove = \"at-end\"") && lifted.contains("must-go-on = true"), "{lifted}");
}
