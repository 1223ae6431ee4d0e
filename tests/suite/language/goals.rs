use crate::support::{Playing, Toy};

const SHUFFLE: [&str; 4] = ["A a1 - a2", "A d1 - d2", "A a2 - a1", "A d2 - d1"];

/// White's A goes north from a1, and Black's from d1.
fn race(others: &str) -> Toy {
    Toy::new(&format!("White A a1, Black A d1, {others}")).moves("A", "(n add)")
}

/// Whether a goal holds for White once its A has gone to a2.
fn is_met(toy: Toy, goal: &str) -> bool {
    toy.with(&format!("(win-condition (White) {goal})")).after_only_move().result() == "White wins"
}

fn result(goals: &str) -> String {
    race("").with(goals).after_only_move().result()
}

fn shuffling() -> Toy {
    race("").moves("A", "(s add)")
}

#[test]
fn a_condition_gives_a_win_a_loss_or_a_draw() {
    assert_eq!(result("(win-condition (White) (absolute-config A (a2)))"), "White wins");
    assert_eq!(result("(loss-condition White (absolute-config A a2))"), "Black wins");
    assert_eq!(result("(draw-condition (White) (absolute-config A (a2)))"), "draw");
}

#[test]
fn goals_are_tested_for_every_listed_player() {
    assert_eq!(result("(win-condition (Black) (absolute-config A (d1)))"), "Black wins");
}

#[test]
fn goals_are_not_tested_inside_a_chain() {
    let toy = Toy::new("White A a1").moves("A", "(n add-partial)");
    let game = toy.with("(win-condition (White) (absolute-config A (a2)))").after_only_move();
    assert_eq!(game.list(), ["partial 0 A a2 - a3"]);
}

#[test]
fn without_a_player_list_the_mover_is_meant() {
    let toy = race("White B d2").with("(win-condition (total-piece-count 2))");
    assert_eq!(toy.after(&["A a1 - a2", "A d1 x d2"]).result(), "Black wins");
}

#[test]
fn the_first_condition_decides_and_within_it_the_mover() {
    let (draw, win) = (
        "(draw-condition (White) (pieces-remaining 1))",
        "(win-condition (Black White) (pieces-remaining 1))",
    );
    assert_eq!(result(&format!("{draw} {win}")), "draw");
    assert_eq!(result(&format!("{win} {draw}")), "White wins");
}

#[test]
fn stalemated_counts_only_when_no_other_goal_holds() {
    let toy = Toy::new("White A a1").moves("A", "(n add)").with("(win-condition (Black) stalemated)");
    assert_eq!(toy.after_only_move().result(), "Black wins");
    assert!(is_met(toy, "(absolute-config A (a2))"));
}

#[test]
fn only_stalemate_and_checkmate_are_tested_at_the_start() {
    assert_eq!(race("").with("(win-condition (White) (pieces-remaining 1))").start().result(), "ongoing");
    for goal in ["stalemated", "(or stalemated (pieces-remaining 9))"] {
        assert_eq!(
            Toy::new("").with(&format!("(win-condition (White) {goal})")).start().result(),
            "White wins"
        );
    }
}

#[test]
fn one_loss_ends_a_game_of_three() {
    let three = "(players White Black Red) (turn-order White Black Red)";
    assert_eq!(result(&format!("{three} (loss-condition (Red) (pieces-remaining 0))")), "Red loses");
}

#[test]
fn stalemate_without_a_goal_is_a_draw_or_a_lone_players_loss() {
    assert_eq!(Toy::new("").start().result(), "draw");
    assert_eq!(Toy::new("").with("(turn-order White)").start().result(), "White loses");
}

#[test]
fn checkmated_is_stalemated_with_a_named_piece_attacked() {
    let result = |setup: &str| {
        Toy::new(setup)
            .moves("B", "(s add)")
            .with("(loss-condition (White) (checkmated A K))")
            .start()
            .result()
    };
    assert_eq!(result("White K a1, Black B a2"), "Black wins");
    assert_eq!(result("White K a1, Black B a3"), "draw");
}

#[test]
fn captured_needs_a_piece_of_the_player_and_of_a_named_type() {
    let result = |victim: &str| {
        race(victim).with("(loss-condition (Black) (captured A K))").after_only_move().result()
    };
    assert_eq!(result("Black K a2"), "White wins");
    assert_eq!(result("Black B a2"), "ongoing");
    assert_eq!(result("White K a2"), "ongoing");
}

#[test]
fn captured_remembers_the_early_steps_of_a_chain() {
    let toy = Toy::new("White A a2, Black K a3").moves("A", "(n add-partial)");
    let game = toy.with("(loss-condition (Black) (captured K))").after_only_move();
    assert_eq!(game.result(), "ongoing");
    assert_eq!(game.after(&["partial 0 A a3 - a4"]).result(), "White wins");
}

#[test]
fn a_third_repetition_is_a_draw_unless_a_goal_says_otherwise() {
    assert_eq!(shuffling().after(&SHUFFLE).after(&SHUFFLE[..3]).result(), "ongoing");
    assert_eq!(shuffling().after(&SHUFFLE).after(&SHUFFLE).result(), "draw");
    let losing = shuffling().with("(loss-condition (White Black) repetition)");
    assert_eq!(losing.after(&SHUFFLE).after(&SHUFFLE).result(), "White wins");
}

#[test]
fn repetition_counts_passes_and_needs_the_same_entry_of_the_turn_order() {
    let toy = Toy::new("").option("pass turn", "true");
    assert_eq!(toy.after(&["Pass"; 3]).result(), "ongoing");
    assert_eq!(toy.after(&["Pass"; 4]).result(), "draw");
}

#[test]
fn repetition_sees_attributes_but_not_stores() {
    let toy = Toy::new("White A a1, Black A d1").moves("A", "((set-attribute lit true) add)");
    let round = ["@ a1 0 1", "@ d1 0 1"];
    assert_eq!(toy.after(&round).after(&round).result(), "ongoing");
    assert_eq!(toy.after(&round).after(&round).after(&round).result(), "draw");

    let toy = Toy::new("White A off 9, Black A off 9").drops("A", "(a1 capture add)");
    assert_eq!(toy.after(&["White A a1 x a1", "Black A a1 x a1"].repeat(2)).result(), "draw");
}

#[test]
fn a_lone_player_may_repeat() {
    let toy = Toy::new("").option("pass turn", "true").with("(turn-order White)");
    assert_eq!(toy.after(&["Pass"; 5]).result(), "ongoing");
}

#[test]
fn pieces_remaining_is_exact_and_counts_dummies_and_on_request_the_store() {
    let toy = || race("White B b4 c4 off 2").piece("B", "(dummy)");
    assert!(is_met(toy(), "(pieces-remaining 3)"));
    assert!(is_met(toy(), "(pieces-remaining 2 B)"));
    assert!(!is_met(toy(), "(pieces-remaining 2)"));
    assert!(is_met(toy().option("include off-pieces", "true"), "(pieces-remaining 4 B)"));
}

#[test]
fn total_piece_count_counts_all_owners_and_never_the_store() {
    let toy = || race("White B b4, Black B off 2");
    assert!(is_met(toy(), "(total-piece-count 3)"));
    assert!(is_met(toy(), "(total-piece-count 2 A)"));
    assert!(is_met(toy().option("include off-pieces", "true"), "(total-piece-count 1 B)"));
}

#[test]
fn absolute_config_needs_every_place_and_any_square_of_a_zone() {
    let toy = || race("White B b4").board("(zone (name top) (players White) (positions a4 b4))");
    assert!(is_met(toy(), "(absolute-config A B (a2 top))"));
    assert!(!is_met(toy(), "(absolute-config A (a2 top))"));
    assert!(!is_met(toy(), "(absolute-config A B (a2 a4))"));
}

#[test]
fn an_occupant_may_be_anothers_or_negated() {
    let holds = |occupant: &str| {
        ["a2", "d1", "c3"].map(|square| is_met(race(""), &format!("(absolute-config {occupant} ({square}))")))
    };
    assert_eq!(holds("A"), [true, false, false]);
    assert_eq!(holds("(opponent A)"), [false, true, false]);
    assert_eq!(holds("(any-owner A)"), [true, true, false]);
    assert_eq!(holds("(not A)"), [false, true, true]);
    assert_eq!(holds("(not (any-owner A))"), [false, false, true]);
}

#[test]
fn relative_config_matches_anywhere_but_not_off_the_board() {
    assert!(is_met(race("Black B c3"), "(relative-config A e ne (opponent B))"));
    assert!(!is_met(race("Black B c3"), "(relative-config A ne (opponent B))"));
    assert!(is_met(race(""), "(relative-config A e (not A))"));
    assert!(!is_met(race(""), "(relative-config A w (not A))"));
}

#[test]
fn goals_combine_with_and_or_and_not() {
    let (yes, no) = ("(pieces-remaining 1)", "(absolute-config A (c3))");
    assert!(is_met(race(""), &format!("(and {yes} (or {no} (not {no})))")));
    assert!(!is_met(race(""), &format!("(and {yes} {no})")));
}

#[test]
fn count_condition_awards_the_game_to_the_side_with_most_pieces_on_the_board() {
    let result = |others: &str| {
        let goal = "(players White Black Idle) (count-condition (absolute-config A (a2)))";
        race(others).with(goal).after_only_move().result()
    };
    assert_eq!(result("Black B b4, White B off 5"), "Black wins");
    assert_eq!(result("Idle B b4 c4"), "draw");
}

#[test]
fn a_neutral_win_goes_to_the_side_that_has_just_moved_its_pieces() {
    let toy = Toy::new("Shared A a1").moves("A", "(n add)").with(
        "(players White Black Shared) (turn-order (White Shared) (Black Shared))
         (win-condition (Shared) (absolute-config A (a3)))",
    );
    assert_eq!(toy.after(&["A a1 - a2", "A a2 - a3"]).result(), "Black wins");
}

#[test]
fn a_player_that_is_listed_twice_holds_two_places_for_flip() {
    let toy = Toy::new("White A a1, White B b1")
        .moves("A", "((flip b1) (flip b1) n add)")
        .with("(players White X Black X) (turn-order White Black)");
    assert_eq!(toy.after_only_move().piece_on("b1"), Some(("Black", "B")));
}

#[test]
fn a_piece_that_opens_a_web_page_makes_no_selection_screen() {
    assert_eq!(race("").piece("B", "(open \"http://example.org/\")").list(), ["A a1 - a2"]);
    assert!(race("").piece("B", "(open \"other.zrf\")").list().is_empty());
}
