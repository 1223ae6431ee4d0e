//! Each kind of rule in a ZRF is lifted to the key that a person would write for it.

use zrf_convert::{Options, Status};
use zrf_definition::formats::Format;

use crate::support::{TestGame, WAZIR};

const THREE_EACH: &str = "(board-setup (White (A a1 b1 c1)) (Black (A d4 c4 b4)))";
const SIX_BY_SIX: &str = r#"(board (grid (start-rectangle 0 0 10 10)
    (dimensions ("a/b/c/d/e/f" (10 0)) ("6/5/4/3/2/1" (0 10))) (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0))))"#;
const EIGHT_IN_HAND: &str = "(board-setup (White (A off 8)) (Black (A off 8)))";

#[track_caller]
fn assert_lifts_to(piece: &str, sections: &str, expected: &[&str]) {
    let text = TestGame::toy(piece, sections).exact_text(Options::new(Format::Native));
    for part in expected {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

/// `template` once for each direction, which stands in it as `$`.
fn for_each(directions: &str, template: &str) -> String {
    directions.split(' ').map(|direction| template.replace('$', direction)).collect()
}

#[test]
fn three_players_face_their_own_ways() {
    let sections = "(players White Black Red) (turn-order White Black Red) \
                    (board-setup (White (A a1)) (Black (A d4)) (Red (A a4)))";
    assert_lifts_to(WAZIR, sections, &[r#"players = ["White", "Black", "Red"]"#, r#"start = "a1""#]);
}

#[test]
fn a_random_player() {
    let sections = "(players White Black ?Dice) (turn-order White Black ?Dice) \
                    (board-setup (White (A a1)) (Black (A d4)) (?Dice (A a4)))";
    assert_lifts_to(WAZIR, sections, &[r#"random = "Dice""#]);
}

#[test]
fn any_turn_order() {
    assert_lifts_to(WAZIR, "(turn-order White White Black)", &[r#"order = ["White", "White", "Black"]"#]);
}

#[test]
fn a_board_of_hexagons() {
    let board = r#"(board (grid (start-rectangle 0 0 20 20) (dimensions ("a/b/c/d" (20 0)) ("4/3/2/1" (-10 17)))
        (directions (e 1 0) (w -1 0) (n 0 -1) (s 0 1) (se 1 1) (nw -1 -1))))"#;
    let moves = format!("(moves {})", for_each("e w n s se nw", "($ (verify empty?) add)"));
    assert_lifts_to(&moves, board, &[r#"shape = "hex""#, r#"moves = "mW""#]);
}

#[test]
fn a_track_that_is_no_straight_line() {
    let board = "(board (positions (p 0 0 9 9) (q 50 3 59 12) (r 23 40 32 49) (t 90 70 99 79)) \
                 (links on (p q) (q r) (r t) (t q))) (board-setup (White (A p)) (Black (A t)))";
    assert_lifts_to("(moves (on (verify not-friend?) add))", board, &["[links]", r#"step = "on""#]);
}

#[test]
fn recycled_captures_go_to_their_owner() {
    let piece =
        "(drops ((verify empty?) add)) (moves (n (verify not-friend?) add) (s (verify not-friend?) add))";
    let sections =
        r#"(option "recycle captures" true) (board-setup (White (A a1 off 1)) (Black (A a4 off 1)))"#;
    assert_lifts_to(piece, sections, &[r#"captures = "owner""#, r#"drops = "anywhere""#]);
}

#[test]
fn custodian_captures_are_one_side_effect() {
    let board = r#"(board (grid (start-rectangle 0 0 10 10) (dimensions ("a/b/c/d/e" (10 0)) ("5/4/3/2/1" (0 10)))
        (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0) (n2 0 -2) (e2 2 0) (s2 0 2) (w2 -2 0))))"#;
    let captures = for_each("n e s w", "(if (and (enemy? $) (friend? $2)) (capture $))");
    let moves = format!("(moves {})", for_each("n e s w", &format!("($ (verify empty?) {captures} add)")));
    let effect = r#"legs = [{ step = "n", if = { n = "friend" }, do = "capture" }]"#;
    assert_lifts_to(&moves, &format!("{board} {THREE_EACH}"), &[r#"moves = "mW""#, "[[effects]]", effect]);
}

#[test]
fn flipped_neighbours_are_one_side_effect() {
    let drops =
        format!("(drops ((verify empty?) {} add))", for_each("n e s w", "(if (enemy? $) (change-owner $))"));
    assert_lifts_to(
        &drops,
        EIGHT_IN_HAND,
        &[r#"drops = "anywhere""#, r#"legs = { betza = "W", do = "convert" }"#],
    );
}

/// Copies from different neighbours are written alike, so the engine keeps only one of them.
#[test]
fn a_piece_that_grows_onto_a_neighbouring_square() {
    let flips = for_each("n e s w", "(if (enemy? $) (change-owner $))");
    let moves = format!("(moves {})", for_each("n e s w", &format!("($ (verify empty?) {flips} add-copy)")));
    assert_lifts_to(&moves, "(count-condition stalemated)", &["copy = true", r#"stalemate = "score""#]);
}

#[test]
fn a_capture_on_any_square_is_a_jump() {
    let squares = ["a", "b", "c", "d"].map(|file| for_each("1 2 3 4", &format!("{file}$ "))).concat();
    let shots = for_each(squares.trim(), "(mark $ (verify enemy?) capture back add)");
    let moves = WAZIR.replace("(moves", &format!("(moves {shots}"));
    assert_lifts_to(&moves, THREE_EACH, &[r#"jump = "anywhere""#]);
}

#[test]
fn a_goal_that_is_a_pattern() {
    let goal = format!("{THREE_EACH} (win-condition (White) (relative-config A n A e A))");
    assert_lifts_to(WAZIR, &goal, &[r#"pattern = { here = "friend", n = "friend", ne = "friend" }"#]);
}

#[test]
fn a_goal_of_a_player_who_has_neither_turns_nor_pieces_is_dropped() {
    let sections = "(players White Black Red) (win-condition (White Red) (absolute-config A (d1)))";
    assert_lifts_to(WAZIR, sections, &[r#"side = "White""#, "d1"]);
}

#[test]
fn a_slide_over_any_pieces_is_one_path() {
    let flight = |way| format!("({way} (while (on-board? {way}) (if empty? add) {way}) (verify empty?) add)");
    let moves = format!("(moves {})", ["n", "e", "s", "w"].map(flight).concat());
    let text = TestGame::toy(&moves, "").exact_text(Options::new(Format::Native));
    assert!(text.contains(r#"moves = [{ legs = { betza = "R", over = "any", onto = "empty" } }]"#), "{text}");
}

#[test]
fn a_run_of_tests_for_one_type_after_another_is_unrolled() {
    let types: Vec<_> = (0..20).map(|number| format!("T{number}")).collect();
    let each = |code: &str| types.iter().map(|name| code.replace('$', name)).collect::<String>();
    let block = format!(
        "(e {} {} add)",
        each("(set-flag is-$ (piece? $))"),
        each("(if (flag? is-$) (change-type $))")
    );
    let game = TestGame::toy(&format!("(moves {block})"), &each("(piece (name $))"));
    assert_eq!(game.convert(Options::new(Format::Native)).status(), Status::Exact);
}

#[test]
fn a_piece_whose_attribute_is_set_and_cleared_is_two_pieces() {
    let switch = "(e (verify empty?) to d4 (set-attribute lit (not lit)) add) (n (verify (lit d4)) (verify empty?) add)";
    let sections =
        "(piece (name Lamp) (attribute lit false)) (board-setup (White (A a1) (Lamp d4)) (Black (A a3)))";
    assert_lifts_to(&format!("(moves {switch})"), sections, &["change Lamp-2", "change Lamp\""]);
}

#[test]
fn a_piece_that_changes_sides() {
    let moves = format!("(moves {})", for_each("n e s w", "($ (verify empty?) flip add)"));
    assert_lifts_to(&moves, THREE_EACH, &["give enemy"]);
}

#[test]
fn a_piece_that_is_created_for_a_third_player() {
    let sections = "(players White Black Red) (turn-order White Black Red) \
                    (board-setup (White (A a1)) (Black (A d4)) (Red (A a4)))";
    let moves = WAZIR.replace("(moves", "(moves ((verify (empty? n)) (create Red A n) add)");
    assert_lifts_to(&moves, sections, &["create Red A"]);
}

#[test]
fn a_row_of_pieces_is_pushed() {
    let push = "($ (while not-empty? cascade $) add)";
    assert_lifts_to(&format!("(moves {})", for_each("n e s w", push)), THREE_EACH, &["push"]);
}

#[test]
fn a_test_for_attacks_of_one_move_type() {
    let (stabs, steps) = (
        for_each("n e s w", "($ (verify enemy?) add)"),
        for_each("ne se sw nw", "($ (verify (and not-friend? (not-attacked? stab))) add)"),
    );
    let moves = format!("(moves (move-type stab) {stabs} (move-type step) {steps})");
    assert_lifts_to(&moves, THREE_EACH, &["safe from stab"]);
}

#[test]
fn a_piece_that_is_frozen_by_a_gaze_along_a_line() {
    let gaze = "mark (if (on-board? $) $ (while (and empty? (on-board? $)) $) (verify (not (and enemy? (piece? Eye))))) back ";
    let checks = for_each("n e s w", gaze);
    let moves = for_each("n e s w", &format!("({checks} $ (verify empty?) add)"));
    let sections = format!(
        "{SIX_BY_SIX} (piece (name Eye) {WAZIR}) (board-setup (White (A a1) (Eye b1)) (Black (A d4) (Eye c4)))"
    );
    assert_lifts_to(&format!("(moves {moves})"), &sections, &[r#"first-n = "enemy Eye""#]);
}

#[test]
fn a_jump_that_looks_ahead_for_the_next_is_a_plain_chain() {
    let can_jump = for_each(
        "n e s w",
        "(if (and (enemy? $) (on-board? $)) mark $ (if (empty? $) (set-flag more true)) back) ",
    );
    let jump = format!(
        "($ (verify enemy?) capture $ (verify empty?) {can_jump} (if (flag? more) (add-partial jump) else add))"
    );
    let moves = WAZIR.replace(
        "(moves",
        &format!("(moves (move-type jump) {} (move-type step)", for_each("n e s w", &jump)),
    );
    let text = TestGame::toy(&moves, THREE_EACH).exact_text(Options::new(Format::Native));
    assert!(text.contains(r#"then = "jump""#) && !text.contains("unless"), "{text}");
}

#[test]
fn a_test_of_one_fixed_square_names_it() {
    let moves =
        format!("(moves {})", for_each("n e s w", "((verify (not-enemy? b3)) $ (verify empty?) add)"));
    assert_lifts_to(&moves, SIX_BY_SIX, &[r#"if = { b3 = "empty or friend" }"#]);
}
