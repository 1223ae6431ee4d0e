use crate::support::Toy;

const TAKES_NORTH: &str = "(n (verify enemy?) add)";

/// Whether a test holds for White's A, which stands on d1.
fn holds(toy: Toy, test: &str) -> bool {
    toy.moves("A", &format!("((verify {test}) add)")).list().contains(&"A d1 - d1".into())
}

fn with_black_b(blocks: &str) -> Toy {
    Toy::new("White A d1, Black B b2").moves("B", blocks)
}

#[test]
fn a_square_is_attacked_if_a_piece_put_there_could_be_taken() {
    assert!(holds(with_black_b(TAKES_NORTH), "(attacked? b3)"));
    assert!(!holds(with_black_b(TAKES_NORTH), "(attacked? b4)"));
    assert!(!holds(with_black_b("(n (verify empty?) add)"), "(attacked? b3)"));
}

#[test]
fn the_piece_put_there_has_the_blocks_type_unless_a_friend_stands_there() {
    let hunts_a = "(n (verify (piece? A)) add)";
    assert!(holds(Toy::new("White A d1, Black B b2, Black K b3").moves("B", hunts_a), "(attacked? b3)"));
    assert!(!holds(Toy::new("White A d1, Black B b2, White K b3").moves("B", hunts_a), "(attacked? b3)"));
}

#[test]
fn a_capture_effect_is_an_attack_and_a_flip_is_not() {
    assert!(holds(with_black_b("((capture n) e add)"), "(attacked? b3)"));
    assert!(!holds(with_black_b("((flip n) e add)"), "(attacked? b3)"));
}

#[test]
fn landing_is_an_attack_even_if_another_leg_lifts_the_victim() {
    assert!(holds(with_black_b("(n cascade d4 add)"), "(attacked? b3)"));
}

#[test]
fn a_pinned_piece_attacks() {
    let toy = Toy::new("White A d1, White B b1, Black B b2, Black K b3")
        .moves("B", "(e add) (n (while empty? n) (verify enemy?) add)")
        .with("(loss-condition (Black) (checkmated K))");
    assert!(holds(toy, "(attacked? c2)"));
}

#[test]
fn a_move_type_narrows_the_test() {
    let toy = with_black_b("(move-type up) (n add) (move-type aside) (e add)");
    assert!(holds(toy.clone(), "(attacked? up b3)"));
    assert!(!holds(toy, "(attacked? aside b3)"));
}

#[test]
fn defended_swaps_the_sides() {
    let toy = Toy::new("White A d1, White B b2, Black B c2").moves("B", TAKES_NORTH);
    assert!(holds(toy.clone(), "(defended? b3)"));
    assert!(!holds(toy, "(defended? c3)"));
}

#[test]
fn only_owners_whose_pieces_move_are_opponents() {
    let toy = Toy::new("White A d1, Idle B b2").moves("B", TAKES_NORTH).with("(players White Black Idle)");
    assert!(!holds(toy.clone(), "(attacked? b3)"));
    assert!(holds(toy.with("(turn-order White (Black Idle))"), "(attacked? b3)"));
}

#[test]
fn later_steps_of_a_chain_and_drops_are_no_attack() {
    assert!(!holds(with_black_b("(n add-partial)"), "(attacked? b4)"));
    assert!(!holds(Toy::new("White A d1, Black B off 1").drops("B", "(add)"), "(attacked? b3)"));
}

#[test]
fn a_move_attacks_whatever_its_priority() {
    let toy =
        with_black_b("(move-type high) (e add) (move-type low) (n add)").with("(move-priorities high low)");
    assert!(holds(toy, "(attacked? b3)"));
}

#[test]
fn inside_an_attack_test_attack_tests_are_false() {
    let guarded =
        |test: &str| Toy::new("White A d1, Black B b2, Black K b1").moves("K", "(n add)").moves("B", test);
    assert!(!holds(guarded("((verify defended?) n add)"), "(attacked? b3)"));
    assert!(holds(guarded("((verify not-defended?) n add)"), "(attacked? b3)"));
}
