use super::NO_MOVES;
use crate::support::{Playing, Toy};

/// The board after the only move of an A.
fn played(setup: &str, block: &str) -> String {
    Toy::new(setup).moves("A", block).after_only_move().pieces()
}

#[test]
fn all_legs_move_at_once() {
    assert_eq!(played("White A a1, Black B a2", "(n cascade s add)"), "Black B a1, White A a2");
}

#[test]
fn a_leg_removes_what_it_lands_on_even_a_friend() {
    assert_eq!(played("White A a1, White B a2", "(n add)"), "White A a2");
}

#[test]
fn of_two_legs_to_one_square_the_later_wins() {
    assert_eq!(played("White A a1, Black B a3", "(n cascade n from s add)"), "Black B a2");
}

#[test]
fn effects_hit_what_stands_there_after_the_movement() {
    assert_eq!(played("White A a1", "(n capture add)"), "");
    assert_eq!(played("White A a1", "((change-type B) flip capture n add)"), "White A a2");
}

#[test]
fn changes_come_in_the_order_queued_and_then_the_promotion() {
    assert_eq!(played("White A a1", "((create B d4) (change-type K d4) n add)"), "White A a2, White K d4");
    assert_eq!(played("White A a1", "((change-type K d4) (create B d4) n add)"), "White A a2, White B d4");
    assert_eq!(played("White A a1", "(n (change-type K) (add B))"), "White B a2");
}

#[test]
fn captures_come_last() {
    assert_eq!(played("White A a1", "((capture d4) (create B d4) n add)"), "White A a2");
}

#[test]
fn create_captures_an_occupant() {
    let toy = Toy::new("White A a1, Black K d4").moves("A", "((create B d4) n add)");
    assert_eq!(toy.with("(loss-condition (Black) (captured K))").after_only_move().result(), "White wins");
}

#[test]
fn a_leg_from_an_empty_square_is_left_out() {
    assert_eq!(Toy::new("White A a1").moves("A", "(n cascade n add)").list(), ["A a1 - a2"]);
    assert_eq!(Toy::new("White A a1").moves("A", "(n from capture n add)").list(), NO_MOVES);
}

#[test]
fn a_leg_to_its_own_square_moves_nothing_but_makes_a_move() {
    assert_eq!(played("White A a1, Black B d4", "((capture d4) add)"), "White A a1");
    assert_eq!(played("White A a1", "(cascade n add)"), "White A a2");
    assert_eq!(played("White A a1, Black B a2", "(n from s cascade add)"), "Black B a1");
}

#[test]
fn change_owner_gives_the_piece_to_the_mover() {
    assert_eq!(played("White A a1, Black B a2", "((change-owner n) add)"), "White A a1, White B a2");
}

#[test]
fn flip_gives_the_piece_to_the_previous_player() {
    let toy = Toy::new("White A a1, White B b1, Black B c1, Idle B d1").with("(players White Black Idle)");
    let game = toy.moves("A", "((flip b1) (flip c1) (flip d1) add)").after_only_move();
    assert_eq!(game.pieces(), "White A a1, Idle B b1, White B c1, Black B d1");
}

#[test]
fn a_drop_takes_from_the_store_and_one_piece_is_enough_for_a_cascade() {
    let toy = Toy::new("White A off 1").drops("A", "(a1 cascade n add)").with("(turn-order White)");
    let game = toy.after_only_move();
    assert_eq!((game.pieces(), game.list().len()), ("White A a1, White A a2".into(), 0));
}

#[test]
fn recycled_captures_go_to_their_owners_store() {
    let toy = Toy::new("White A a1, Black B a2").moves("A", "(n add)").drops("B", "(d4 add)");
    assert_eq!(toy.after_only_move().list(), NO_MOVES);
    assert_eq!(toy.option("recycle captures", "true").after_only_move().list(), ["Black B d4"]);
}

#[test]
fn a_piece_dropped_and_captured_in_one_move_is_recycled() {
    let toy = Toy::new("White A off 1").drops("A", "(a1 capture add)").with("(turn-order White)");
    assert_eq!(toy.option("recycle captures", "true").after_only_move().list(), ["White A a1 x a1"]);
}

#[test]
fn a_recycled_promotion_needs_stock_and_uses_it_up() {
    let toy = Toy::new("White A a1 b1, White B off 1").moves("A", "(n (add B K))").with("(turn-order White)");
    let toy = toy.option("recycle promotions", "true");
    assert_eq!(toy.list(), ["A a1 - a2 = B", "A b1 - b2 = B"]);
    assert_eq!(toy.after(&["A a1 - a2 = B"]).list(), NO_MOVES);
}
