use super::NO_MOVES;
use crate::support::{Playing, Toy};

const SLIDES_SOUTH: &str = "(s (while empty? s) (verify enemy?) add)";
const JUMPS: &str = "(n (verify enemy?) capture n add-partial) (e (verify enemy?) capture e add-partial)";

/// White's K is royal, and steps north or east.
fn royal(setup: &str) -> Toy {
    Toy::new(setup).moves("K", "(n add) (e add)").with("(loss-condition (White) (checkmated K))")
}

#[test]
fn a_chain_goes_on_with_the_same_piece_and_the_named_type() {
    let blocks = "(move-type start) (n (add-partial on)) (move-type on) (e add) (move-type other) (n add)";
    let toy = Toy::new("White A a1 c1 off 1").moves("A", blocks).drops("A", "(move-type on) (d4 add)");
    let game = toy.with("(turn-order (White start) Black)").after(&["partial 2 A a1 - a2"]);
    assert_eq!((game.player_to_move(), game.list()), ("White", vec!["A a2 - b2".into()]));
}

#[test]
fn the_turns_own_type_does_not_limit_a_chain() {
    let toy = Toy::new("White A a3").moves("A", "(e add) (move-type start) (n add-partial)");
    assert_eq!(toy.with("(turn-order (White start) Black)").after_only_move().list(), ["A a4 - b4"]);
}

#[test]
fn a_chain_ends_without_a_pass_when_the_piece_cannot_go_on() {
    let toy = Toy::new("White A a3, Black A d1").moves("A", "(n add-partial)").option("pass partial", "true");
    assert_eq!(toy.after_only_move().player_to_move(), "Black");
}

#[test]
fn a_chain_ends_when_the_piece_is_no_longer_the_movers() {
    assert_eq!(
        Toy::new("White A a1").moves("A", "(n flip add-partial)").after_only_move().player_to_move(),
        "Black"
    );
}

#[test]
fn only_the_first_priority_that_has_a_move_is_kept() {
    let blocks = "(n add) (move-type high) (s add) (move-type low) (w add) (move-type unlisted) (e add)";
    let moves = |square: &str| {
        Toy::new(&format!("White A {square}")).moves("A", blocks).with("(move-priorities high low)").list()
    };
    assert_eq!(moves("b2"), ["A b2 - b1"]);
    assert_eq!(moves("b1"), ["A b1 - a1"]);
    assert_eq!(moves("a1"), ["A a1 - a2", "A a1 - b1"]);
}

#[test]
fn priorities_apply_inside_a_chain() {
    let toy = Toy::new("White A a1").moves("A", "(n add-partial) (move-type high) (s e add)");
    assert_eq!(toy.with("(move-priorities high)").after_only_move().list(), ["A a2 - b1"]);
}

#[test]
fn priorities_come_before_the_test_for_check() {
    let toy = royal("White K a1, White A a2, Black B a4").moves("B", SLIDES_SOUTH);
    assert_eq!(toy.moves("A", "(move-type high) (e add)").with("(move-priorities high)").list(), NO_MOVES);
}

#[test]
fn moves_with_the_same_notation_are_one() {
    assert_eq!(Toy::new("White A a1").moves("A", "(n e add) (e n add) (ne add)").list(), ["A a1 - b2"]);
}

#[test]
fn no_step_may_leave_a_royal_piece_attacked() {
    let toy = royal("White K a1, White A c1, Black B a4").moves("B", SLIDES_SOUTH);
    assert_eq!(toy.moves("A", "(n add) (a3 add)").list(), ["A c1 - a3", "K a1 - b1"]);
}

#[test]
fn every_royal_piece_must_be_safe() {
    assert_eq!(royal("White K a1 d1, Black B a4").moves("B", SLIDES_SOUTH).list(), ["K a1 - b1"]);
}

#[test]
fn a_player_whom_no_checkmated_goal_names_may_stay_in_check() {
    let toy = Toy::new("White K a1, Black B a4").moves("K", "(n add)").moves("B", SLIDES_SOUTH);
    assert_eq!(toy.with("(loss-condition (Black) (checkmated K))").list(), ["K a1 - a2"]);
}

#[test]
fn a_move_that_the_priorities_rule_out_gives_no_check() {
    let moves = |listed: &str| {
        let blocks = format!("(move-type gaze) {SLIDES_SOUTH} (move-type real) {listed}");
        royal("White K a1, Black B a4").moves("B", &blocks).with("(move-priorities real)").list()
    };
    assert_eq!(moves("(e add)"), ["K a1 - a2", "K a1 - b1"]);
    assert_eq!(moves("(w add)"), ["K a1 - b1"]);
}

#[test]
fn the_attackers_own_attack_tests_count_in_check() {
    let toy = royal("White K a1, Black B a3, Black A b3").moves("A", "(w add)");
    assert_eq!(toy.moves("B", "((verify defended?) s add)").list(), ["K a1 - b1"]);
}

#[test]
fn maximal_captures_counts_steps_and_not_pieces() {
    let toy = Toy::new("White A a1, Black B a2 b3 d1 d2 d4").moves("A", JUMPS);
    let toy = toy.moves("A", "((verify (position? a1)) (capture d1) (capture d2) (capture d4) add)");
    assert_eq!(toy.list().len(), 2);
    for value in ["true", "2"] {
        assert_eq!(toy.clone().option("maximal captures", value).list(), ["partial 0 A a1 - a3 x a2"]);
    }
}

#[test]
fn pass_turn_is_always_or_only_when_forced() {
    let toy = |square: &str, value: &str| {
        Toy::new(&format!("White A {square}, Black A d1")).moves("A", "(n add)").option("pass turn", value)
    };
    assert_eq!(toy("a1", "true").list(), ["A a1 - a2", "Pass"]);
    for forced in ["forced", "2"] {
        assert_eq!(toy("a1", forced).list(), ["A a1 - a2"]);
        assert_eq!(toy("a4", forced).list(), ["Pass"]);
    }
}

#[test]
fn there_is_no_pass_in_check() {
    let toy = royal("White K a1, Black B a4").moves("B", SLIDES_SOUTH);
    assert_eq!(toy.option("pass turn", "true").list(), ["K a1 - b1"]);
}

#[test]
fn there_is_no_forced_pass_if_nobody_can_move() {
    assert_eq!(Toy::new("").option("pass turn", "forced").start().result(), "draw");
}

#[test]
fn pass_partial_lets_a_chain_be_stopped() {
    let toy = Toy::new("White A a1, Black A d1").moves("A", "(n add-partial)");
    assert_eq!(toy.after_only_move().list(), ["partial 0 A a2 - a3"]);
    assert_eq!(
        toy.option("pass partial", "true").after_only_move().after(&["Pass"]).player_to_move(),
        "Black"
    );
}

#[test]
fn old_spellings_of_options_work_and_unknown_options_are_ignored() {
    let old = "(pass-turn true) (pass-partial true) (maximal-captures true) (recycle-captures true)
        (recycle-promotions true) (include-off-pieces true) (animate-captures false) (animate-drops false)
        (allow-flipping true)";
    let toy = Toy::new("White A a1, Black B a2").moves("A", "(n add) (e (add K))").drops("B", "(d4 add)");
    let toy = toy.with(old).option("no such thing", "7");
    assert_eq!(toy.list(), ["A a1 x a2", "Pass"]);
    assert_eq!(toy.after(&["A a1 x a2"]).list(), ["Black B d4", "Pass"]);
}
