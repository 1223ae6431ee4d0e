//! Which players, squares and pieces are found to correspond.

use zrf::equiv::{Mismatch, NamedGroup, Side};

use super::{
    Case, compare, edited, is_different, is_equivalent, is_proved_from_rules, repetition_timing_may_differ,
    text_of, walkers,
};
use crate::support::Toy;

#[track_caller]
fn assert_group(groups: &[NamedGroup], a: &[&str], b: &[&str]) {
    assert!(groups.iter().any(|group| group.a == a && group.b == b), "{groups:?}");
}

fn runner(setup: &str, way: &str) -> String {
    Toy::new(setup).moves("A", &format!("({way} (verify empty?) add)")).text()
}

#[test]
fn a_mirror_image_is_the_same_game_in_spite_of_its_names() {
    let comparison = compare(&runner("White A a1, Black A b2", "e"), &runner("White A d1, Black A c2", "w"));
    assert!(is_equivalent(&comparison));
    assert_group(&comparison.named_matching().squares, &["a1"], &["d1"]);
}

#[test]
fn an_override_replaces_what_would_be_found() {
    let (a, b) = (runner("White A a1, Black A b2", "e"), runner("White A d1, Black A c2", "w"));
    let comparison = Case::new(&a, &b).matching_squares(["a1", "a1"]).compare();
    assert!(matches!(comparison.counterexamples()[0].mismatch, Mismatch::Board));
    assert_group(&comparison.named_matching().squares, &["a1"], &["a1"]);
}

#[test]
fn players_may_trade_names() {
    let toy = |first: &str, second: &str| {
        let toy = Toy::new(&format!("{first} A a1, {second} B d4"))
            .moves("A", "(n add)")
            .moves("B", "(w add) (s add)");
        toy.with(&format!("(turn-order {first} {second})")).text()
    };
    let comparison = compare(&toy("White", "Black"), &toy("Black", "White"));
    assert_group(&comparison.named_matching().players, &["White"], &["Black"]);
}

#[test]
fn a_second_piece_type_may_stand_for_an_attribute() {
    let by_attribute = walkers("White A a2").piece("A", "(attribute fresh true)").moves(
        "A",
        "(e (verify empty?) (set-attribute fresh false) add) (w (verify empty?) (set-attribute fresh false) add)
         ((verify fresh) n (verify empty?) (set-attribute fresh false) add)",
    );
    let steps = "(e (verify empty?) (add A)) (w (verify empty?) (add A))";
    let by_type =
        walkers("White B a2").moves("A", steps).moves("B", steps).moves("B", "(n (verify empty?) (add A))");
    let comparison = compare(&by_attribute.text(), &by_type.text());
    assert!(is_equivalent(&comparison));
    assert_group(&comparison.named_matching().pieces, &["A"], &["A", "B"]);
}

#[test]
fn irrelevant_squares_are_left_out_and_count_as_hidden_state() {
    let plain = walkers("White A a2").moves("A", "(e (verify empty?) add) (w (verify empty?) add)");
    let with_notes = walkers("White A a2, Black B q").board("(positions (p 0 0 1 1) (q 0 0 1 1))").moves(
        "A",
        "(q (verify empty?) add) (w (verify empty?) add) (e (verify empty?) (if (empty? p) (create B p) else (flip p)) add)",
    );
    let comparison = compare(&plain.text(), &with_notes.text());
    assert!(is_proved_from_rules(&comparison));
    assert_group(&comparison.named_matching().squares, &[], &["p"]);
    assert!(repetition_timing_may_differ(&comparison));
}

#[test]
fn a_hidden_square_that_a_goal_counts_is_relevant() {
    let goal = "(win-condition (White) (pieces-remaining 4))";
    let toy = |effect: &str| {
        walkers("White A a2")
            .board("(dummy p)")
            .moves("A", &format!("(e (verify empty?) {effect} add)"))
            .with(goal)
    };
    let comparison = compare(&toy("").text(), &toy("(create B p)").text());
    assert_eq!(
        comparison.counterexamples()[0].summary(Side::NAMES),
        "in A, Black is to move; in B, White wins"
    );
}

#[test]
fn a_difference_is_found_under_other_names() {
    let original = text_of("four-in-a-row.zrf");
    let renamed = edited(&original, "\"a/b/c/d/e/f/g\"", "\"t/u/v/w/x/y/z\"");
    assert!(is_equivalent(&compare(&original, &renamed)));
    let comparison = compare(&original, &edited(&renamed, "win-condition", "loss-condition"));
    assert!(matches!(comparison.counterexamples()[0].mismatch, Mismatch::Result));
}

#[test]
fn a_mirror_image_is_found_although_its_rules_sweep_the_board_the_old_way() {
    let toy = |square: &str, way: &str| {
        let sweep = "a1 (while (on-board? next) next (if enemy? flip))";
        let links = "(links next (a1 b2) (b2 c2) (c2 c3) (c3 b3) (b3 d1))";
        let toy = Toy::new(&format!("White A {square}")).board(links).with("(turn-order White)");
        toy.moves("A", &format!("({way} to {sweep} add) (n add)")).text()
    };
    let (a, b) = (toy("a1", "e"), toy("d1", "w"));
    assert_group(&compare(&a, &b).named_matching().squares, &["a4"], &["d4"]);
    assert!(is_equivalent(&Case::new(&a, &b).matching_squares(["a1", "d1"]).compare()));
}

#[test]
fn a_square_that_is_played_on_needs_a_counterpart() {
    let one_drop = |squares: &[&str]| {
        let positions: String = squares.iter().map(|square| format!("({square} 0 0 9 9)")).collect();
        format!(
            "(game (players A B) (turn-order A B) (board (positions {positions}))
               (board-setup (A (Stone off 1))) (piece (name Stone) (drops (add))))"
        )
    };
    assert!(is_equivalent(&compare(&one_drop(&["p", "q"]), &one_drop(&["x", "y"]))));
    assert!(is_different(&compare(&one_drop(&["p", "q"]), &one_drop(&["x", "y", "z"]))));
}

#[test]
fn pieces_do_not_trade_names_only_to_make_two_setups_alike() {
    let toy = |setup: &str, moves_of_b: &str| {
        let steps = "(n add) (e add) (s add) (w add)";
        Toy::new(setup).moves("A", steps).moves("B", moves_of_b).moves("K", steps).text()
    };
    let one = toy("White A a1, White B b1, Black K d4", "(n add) (ne add)");
    let other = toy("White B a1, White A b1, Black K d4", "(n add) (ne add) (w add)");
    let comparison = compare(&one, &other);
    assert_group(&comparison.named_matching().pieces, &["A"], &["A"]);
    assert!(matches!(comparison.counterexamples()[0].mismatch, Mismatch::Board));
}
