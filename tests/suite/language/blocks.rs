use zrf::ErrorKind;

use super::NO_MOVES;
use crate::support::{Playing, Toy, start};

/// The moves of an A on a1, with an enemy B on a3.
fn moves(blocks: &str) -> Vec<String> {
    Toy::new("White A a1, Black B a3").moves("A", blocks).list()
}

fn drops(blocks: &str) -> Vec<String> {
    let zone = "(zone (name home) (players White) (positions a1 b1))";
    Toy::new("White A off 1").board(zone).drops("A", blocks).list()
}

#[test]
fn a_moves_block_runs_for_each_of_the_movers_pieces_of_its_type() {
    let toy = Toy::new("White A a1 b1, White B c1, Black A d1").moves("A", "(n add)");
    assert_eq!(toy.list(), ["A a1 - a2", "A b1 - b2"]);
}

#[test]
fn a_drops_block_runs_everywhere_or_where_its_first_word_says() {
    assert_eq!(drops("(add)").len(), 16);
    assert_eq!(drops("(c3 n add)"), ["White A c4"]);
    assert_eq!(drops("(home n add)"), ["White A a2", "White A b2"]);
}

#[test]
fn a_drops_block_needs_stock() {
    assert_eq!(Toy::new("White A a1, Black A off 1").drops("A", "(add)").list(), NO_MOVES);
}

#[test]
fn a_move_type_that_no_block_has_matches_no_move() {
    assert_eq!(
        Toy::new("White A a1").moves("A", "(n add)").with("(turn-order (White unheard))").list(),
        NO_MOVES
    );
}

#[test]
fn generation_never_changes_the_board() {
    assert_eq!(moves("(n (verify (friend? s)) (capture n) (verify (enemy? n)) add)"), ["A a1 - a2 x a3"]);
}

#[test]
fn a_missing_link_ends_the_block_and_keeps_its_moves() {
    assert_eq!(moves("(e add s d4 add)"), ["A a1 - b1"]);
}

#[test]
fn verify_ends_the_block() {
    assert_eq!(moves("(e add (verify false) e add)"), ["A a1 - b1"]);
}

#[test]
fn if_and_while_work_as_usual() {
    assert_eq!(moves("((if (empty? n) e else n) (if false n) add)"), ["A a1 - b1"]);
    assert_eq!(moves("(n (while empty? add n) e add)"), ["A a1 - a2", "A a1 - b3"]);
}

#[test]
fn there_is_one_mark_and_it_starts_on_the_first_square() {
    assert_eq!(moves("(e e back n add)"), ["A a1 - a2"]);
    assert_eq!(moves("(e mark e mark e back back add)"), ["A a1 - c1"]);
    assert_eq!(moves("((mark ne) back add (mark d4) (go mark) add)"), ["A a1 - b2", "A a1 - d4"]);
}

#[test]
fn from_and_to_set_the_ends_of_the_leg() {
    assert_eq!(moves("(e to e add)"), ["A a1 - b1"]);
    assert_eq!(moves("(n n from e add)"), ["B a3 - b3"]);
}

#[test]
fn from_and_to_go_back_to_their_defaults_after_an_add() {
    assert_eq!(moves("(a3 from e to add e add)"), ["A a1 - c3", "B a3 - b3"]);
}

#[test]
fn cascade_starts_another_leg_from_the_cursor() {
    assert_eq!(moves("(n n cascade n add)"), ["A a1 x a3 B a3 - a4"]);
}

#[test]
fn cascade_in_a_drop_starts_another_drop() {
    assert_eq!(drops("(c3 cascade n add)"), ["White A c3 White A c4"]);
}

#[test]
fn stored_legs_outlast_an_add_unless_cascades_are_discarded() {
    let toy = Toy::new("White A a1, Black B a3").moves("A", "(e cascade a3 from n add a3 from e add)");
    assert_eq!(toy.list(), ["A a1 - b1 B a3 - a4", "A a1 - b1 B a3 - b3"]);
    assert_eq!(toy.option("discard cascades", "true").list(), ["A a1 - b1 B a3 - a4", "B a3 - b3"]);
}

#[test]
fn go_jumps_to_the_ends_of_the_leg() {
    assert_eq!(moves("(e e (go from) n add)"), ["A a1 - a2"]);
    assert_eq!(moves("(e to e (go to) (capture n) add)"), ["A a1 - b1 x b2"]);
    assert_eq!(moves("(e (go to) add)"), ["A a1 - b1"]);
}

#[test]
fn go_from_in_a_drop_goes_to_the_start_of_the_current_leg() {
    assert_eq!(drops("(b2 n (go from) add)"), ["White A b2"]);
    assert_eq!(drops("(b2 n cascade e e (go from) n add)"), ["White A b3 White A b4"]);
}

#[test]
fn go_to_the_last_move_ends_the_block_if_there_is_none() {
    let toy =
        Toy::new("White A a1, Black A c3").moves("A", "(e add) ((go last-from) add) ((go last-to) add)");
    assert_eq!(toy.after_only_move().list(), ["A c3 - a1", "A c3 - d3", "A c3 x b1"]);
}

#[test]
fn an_effect_off_the_board_is_not_queued_and_the_block_goes_on() {
    let effects = "(capture s) (flip s) (change-owner s) (change-type B s) (create B s)";
    assert_eq!(moves(&format!("({effects} n add)")), ["A a1 - a2"]);
}

#[test]
fn create_defaults_to_the_mover_the_blocks_type_and_the_cursor() {
    assert_eq!(moves("(e create n add)"), ["A a1 - b2 White A b1"]);
    assert_eq!(
        moves("((create Black d4) (create B c4) (create Black K e) n add)"),
        ["A a1 - a2 Black A d4 White B c4 Black K b1"]
    );
}

#[test]
fn effects_are_cleared_by_an_add() {
    assert_eq!(moves("((capture a3) e add e add)"), ["A a1 - b1 x a3", "A a1 - c1"]);
}

#[test]
fn set_attribute_evaluates_now_and_acts_after_the_move() {
    let toy = Toy::new("White A a1").with("(turn-order White)");
    let toy = toy.moves("A", "((verify not-lit) n (set-attribute lit empty?) add) ((verify lit) e add)");
    assert_eq!(toy.after(&["A a1 - a2 @ a2 0 1"]).list(), ["A a2 - b2"]);
}

#[test]
fn flags_start_false_in_each_run_of_a_block() {
    let once = "(verify (not-flag? f)) (set-flag f true) (verify (flag? f))";
    let toy = Toy::new("White A a1 c1").moves("A", &format!("({once} n add) ({once} e add)"));
    assert_eq!(toy.list().len(), 4);
}

#[test]
fn position_flags_belong_to_a_square_and_to_one_run() {
    let marking =
        "((set-position-flag f true e) (if (position-flag? f) n add) e (if (position-flag? f) add))";
    assert_eq!(moves(&format!("{marking} (e (verify (position-flag? f)) e add)")), ["A a1 - b1"]);
    assert_eq!(
        moves("((set-position-flag f true) (set-position-flag f false) (verify (position-flag? f)) add)"),
        NO_MOVES
    );
}

#[test]
fn add_with_types_makes_one_move_for_each() {
    assert_eq!(moves("(n (add B K))"), ["A a1 - a2 = B", "A a1 - a2 = K"]);
}

#[test]
fn add_copy_leaves_the_piece_behind_and_the_copy_keeps_its_attributes() {
    let blocks = "((verify not-lit) (set-attribute lit true) add) ((verify lit) n (verify empty?) add-copy)";
    let game = Toy::new("White A a1").with("(turn-order White)").moves("A", blocks).after_only_move();
    let game = game.after(&["White A a2"]);
    assert_eq!((game.pieces(), game.list()), ("White A a1, White A a2".into(), vec!["White A a3".into()]));
}

#[test]
fn the_last_argument_of_add_partial_is_a_move_type_unless_it_is_a_piece() {
    assert_eq!(moves("(n (add-partial B))"), ["partial 0 A a1 - a2 = B"]);
    assert_eq!(moves("(n (add-partial B on))"), ["partial 1 A a1 - a2 = B"]);
    assert_eq!(moves("(n (add-copy-partial on))"), ["partial 1 White A a2"]);
}

#[test]
fn loose_parentheses_mean_the_same_as_none() {
    assert_eq!(moves("((n) (verify ((empty?))) (if (empty?) (add)))"), ["A a1 - a2"]);
}

#[test]
fn a_block_that_does_not_end_is_an_error_at_its_loop() {
    let text = Toy::new("White A a1").moves("A", "(e (while true n s) add)").text();
    let error = start(&text).unwrap_err();
    assert_eq!((error.kind(), error.span().unwrap().text()), (ErrorKind::Limit, "(while true n s)"));
}
