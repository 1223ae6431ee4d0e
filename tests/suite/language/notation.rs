use zrf::ErrorKind;

use crate::support::Toy;

fn toy(block: &str) -> Toy {
    Toy::new("White A a1, Black B b1 c1").moves("A", block)
}

#[track_caller]
fn text(block: &str) -> String {
    let [only] = &toy(block).list()[..] else { panic!("not one move") };
    only.clone()
}

#[test]
fn a_leg_shows_whether_anything_stood_on_its_target() {
    assert_eq!(text("(n add)"), "A a1 - a2");
    assert_eq!(text("(e add)"), "A a1 x b1");
}

#[test]
fn a_leg_to_its_own_square_is_written_only_if_nothing_else_is() {
    assert_eq!(text("(add)"), "A a1 - a1");
    assert_eq!(text("((capture e) add)"), "x b1");
}

#[test]
fn legs_come_first_then_effects_then_the_promotion() {
    assert_eq!(text("((change-owner b1) (flip c1) n (add K))"), "A a1 - a2 = White on b1 flip c1 = K on a2");
}

#[test]
fn captures_come_after_the_other_effects() {
    assert_eq!(text("((capture b1) (flip c1) n add)"), "A a1 - a2 flip c1 x b1");
}

#[test]
fn every_effect_is_written_even_if_it_does_nothing() {
    assert_eq!(text("((capture d4) (capture d4) n (change-type A) add)"), "A a1 - a2 = A x d4 x d4");
}

#[test]
fn the_square_of_a_change_is_left_out_only_right_after_its_leg() {
    assert_eq!(text("(n (change-type K) add)"), "A a1 - a2 = K");
    assert_eq!(text("((create B d4) (change-type K d4) n add)"), "A a1 - a2 White B d4 = K on d4");
}

#[test]
fn a_run_of_equal_flips_or_changes_shares_its_head() {
    assert_eq!(text("((flip b1) (flip c1) add)"), "flip b1 c1");
    assert_eq!(
        text("((change-type K b1) (change-type K c1) (change-type A d1) add)"),
        "= K on b1 c1 = A on d1"
    );
}

#[test]
fn attributes_are_numbered_from_the_last_declared() {
    let toy = toy("((set-attribute first true) (set-attribute second false) add)");
    assert_eq!(
        toy.piece("A", "(attribute first false) (attribute second true)").list(),
        ["@ a1 1 1 @ a1 0 0"]
    );
}

#[test]
fn move_types_are_numbered_from_the_lowest_priority() {
    let toy = toy("(n (add-partial high) n (add-partial low) n (add-partial other))");
    assert_eq!(
        toy.with("(move-priorities high low)").list(),
        ["partial 1 A a1 - a3", "partial 2 A a1 - a2", "partial 3 A a1 - a4"]
    );
}

#[test]
fn a_move_is_read_by_effect_when_no_text_is_exact() {
    let game = toy("((capture b1) (capture c1) n (set-attribute lit true) add-partial)").start();
    let found = game.find_move("partial 7 A a1 - a2 x c1 x b1 @ a2 5 1").unwrap();
    assert_eq!(found, game.legal_moves()[0]);
    assert_eq!(
        game.find_move("partial 0 A a1 - a2 x b1 @ a2 0 1").unwrap_err().kind(),
        ErrorKind::IllegalMove
    );
}

#[test]
fn a_text_that_fits_two_different_moves_is_refused() {
    let game = toy("((set-attribute one true) add) ((set-attribute two true) add)").start();
    assert!(game.find_move("@ a1 5 1").unwrap_err().to_string().contains("more than one move"));
}
