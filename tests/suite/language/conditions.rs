use crate::support::{Playing, Toy};

const TESTS: [&str; 18] = [
    "empty?",
    "friend?",
    "enemy?",
    "neutral?",
    "on-board?",
    "marked?",
    "last-from?",
    "last-to?",
    "goal-position?",
    "adjacent-to-enemy?",
    "piece? A",
    "in-zone? home",
    "position? a1",
    "position-flag? f",
    "attacked?",
    "defended?",
    "lit",
    "unlit",
];

/// White's A stands on a1, under its own B on a2, beside Black's B on b1 and a neutral K on b2.
fn toy() -> Toy {
    Toy::new("White A a1, White B a2, Black B b1, Idle K b2")
        .board("(zone (name home) (players White) (positions a1 c3))")
        .piece("A", "(attribute lit true) (attribute unlit false)")
        .with("(players White Black Idle)")
}

fn holds_in(toy: Toy, condition: &str) -> bool {
    !toy.moves("A", &format!("((verify {condition}) add)")).list().is_empty()
}

fn holds(condition: &str) -> bool {
    holds_in(toy(), condition)
}

/// The squares on which a test holds.
fn squares_in(toy: &Toy, test: &str) -> String {
    let squares = ["a1", "a2", "b1", "b2", "c3", "d4"].into_iter();
    let passing = squares.filter(|square| holds_in(toy.clone(), &format!("({test} {square})")));
    passing.collect::<Vec<_>>().join(" ")
}

fn squares(test: &str) -> String {
    squares_in(&toy(), test)
}

/// White's probing moves after some steps. They go to the last-from and the last-to.
fn last_squares(toy: Toy, steps: &[&str]) -> Vec<String> {
    let probe = "(move-type probe) ((verify last-from?) (add A)) ((verify last-to?) (add B))";
    let turns = format!("(turn-order {} (White probe))", "Black ".repeat(steps.len()));
    toy.drops("K", probe).with(&turns).after(steps).list()
}

#[test]
fn and_or_and_not_combine_conditions() {
    assert!(holds("(and true (or false true) (not false))"));
    assert!(!holds("(and true false)"));
    assert!(!holds("(or false false)"));
}

#[test]
fn occupancy_tests() {
    assert_eq!(squares("empty?"), "c3 d4");
    assert_eq!(squares("friend?"), "a1 a2");
    assert_eq!(squares("neutral?"), "b2");
}

#[test]
fn enemy_includes_neutral_pieces() {
    assert_eq!(squares("enemy?"), "b1 b2");
}

#[test]
fn piece_ignores_the_owner() {
    assert_eq!(squares("piece? B"), "a2 b1");
}

#[test]
fn place_tests() {
    assert_eq!(squares("on-board?"), "a1 a2 b1 b2 c3 d4");
    assert_eq!(squares("marked?"), "a1");
    assert_eq!(squares("position? c3"), "c3");
    assert_eq!(squares("in-zone? home"), "a1 c3");
}

#[test]
fn adjacent_to_enemy_follows_every_direction() {
    assert_eq!(squares("adjacent-to-enemy?"), "a1 a2 b1 b2");
    assert_eq!(squares_in(&toy().board("(links far (d4 b1))"), "adjacent-to-enemy?"), "a1 a2 b1 b2 d4");
}

#[test]
fn goal_position_holds_where_any_absolute_config_looks() {
    let goals = "(win-condition (White) (absolute-config K (home))) (loss-condition (Black) (not (absolute-config K (d4))))";
    assert_eq!(squares_in(&toy().with(goals), "goal-position?"), "a1 c3 d4");
}

#[test]
fn a_place_argument_does_not_move_the_cursor() {
    assert!(holds("(and (enemy? e) (position? a1) (empty? d4) (position? a1))"));
}

#[test]
fn off_the_board_every_test_is_false_and_every_not_form_true() {
    for test in TESTS {
        assert!(!holds(&format!("({test} s)")), "{test}");
        assert!(holds(&format!("(not-{test} s)")), "{test}");
    }
}

#[test]
fn a_not_form_is_the_negation() {
    for test in TESTS {
        assert_ne!(holds(&format!("({test})")), holds(&format!("(not-{test})")), "{test}");
    }
}

#[test]
fn a_move_has_a_last_from_and_a_last_to() {
    let toy = Toy::new("White K off 1, Black A a1").moves("A", "(n add)");
    assert_eq!(last_squares(toy, &["A a1 - a2"]), ["White K a1 = A", "White K a2 = B"]);
}

#[test]
fn a_drop_has_no_last_from() {
    let toy = Toy::new("White K off 1, Black A a1 off 1").moves("A", "(n add)").drops("A", "(c3 add)");
    assert_eq!(last_squares(toy, &["A a1 - a2", "Black A c3"]), ["White K c3 = B"]);
}

#[test]
fn the_last_move_survives_a_pass() {
    let toy = Toy::new("White K off 1, Black A a1").moves("A", "(n add)").option("pass turn", "true");
    assert_eq!(last_squares(toy, &["A a1 - a2", "Pass"]), ["Pass", "White K a1 = A", "White K a2 = B"]);
}

#[test]
fn the_key_leg_of_a_cascade_is_the_last_move() {
    let toy = Toy::new("White K off 1, Black A a1, Black B c1 d1");
    let toy = toy.moves("A", "(cascade c1 from n cascade d1 from n add)");
    assert_eq!(last_squares(toy, &["B c1 - c2 B d1 - d2"]), ["White K c1 = A", "White K c2 = B"]);
}

#[test]
fn each_partial_step_is_the_last_move_of_the_next() {
    let toy = Toy::new("White A a1").moves("A", "(n add-partial) (s (verify last-from?) e add)");
    assert_eq!(toy.after_only_move().list(), ["A a2 - b1", "partial 0 A a2 - a3"]);
}

#[test]
fn attributes_start_as_declared_and_are_false_for_other_types() {
    assert_eq!(squares("lit"), "a1");
    assert_eq!(squares("unlit"), "");
}

#[test]
fn attributes_travel_with_the_piece_and_survive_a_change_of_type() {
    let toy = Toy::new("White A a1")
        .piece("A", "(attribute lit true) (moves (n (add B)))")
        .piece("B", "(attribute lit false) (moves ((verify lit) e add))");
    assert_eq!(toy.with("(turn-order White)").after_only_move().list(), ["B a2 - b2"]);
}
