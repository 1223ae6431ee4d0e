use super::NO_MOVES;
use crate::support::{GRID, Playing, Toy};

const EVERY_WAY: &str = "(n add) (e add) (s add) (w add)";

/// Where an A on `square` can go.
fn targets(board: &str, square: &str, blocks: &str) -> Vec<String> {
    let moves = Toy::new(&format!("White A {square}")).board(board).moves("A", blocks).list();
    moves.iter().map(|text| text.rsplit(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn a_grid_has_up_to_five_dimensions_whose_labels_are_joined() {
    let axes: String =
        ["A/B", "c/d", "1/2/3", "x/y", "+/!"].map(|labels| format!("(\"{labels}\" (1 1))")).concat();
    let grid = format!("(grid (start-rectangle 0 0 1 1) (dimensions {axes}) (directions (far 1 0 2 0 -1)))");
    assert_eq!(targets(&grid, "Ac1x!", "(far add far add)"), ["Bc3x+"]);
}

#[test]
fn each_grid_is_linked_by_its_own_directions_and_a_shared_name_is_one_position() {
    let bridge = r#"(grid (start-rectangle 0 0 1 1) (dimensions ("d4/p/q" (1 0))) (directions (on 1)))"#;
    assert_eq!(targets(bridge, "d3", "(n on add on add) (on add) (n on n add)"), ["p", "q"]);
}

#[test]
fn a_grid_needs_no_directions() {
    assert_eq!(
        targets(r#"(grid (start-rectangle 0 0 1 1) (dimensions ("p/q" (1 0))))"#, "p", "(q add)"),
        ["q"]
    );
}

#[test]
fn links_go_one_way() {
    let board = "(positions (p 0 0 1 1)) (links out (a1 p))";
    assert_eq!(targets(board, "a1", "(out add)"), ["p"]);
    assert_eq!(targets(board, "p", "(out add)"), NO_MOVES);
}

#[test]
fn a_later_link_replaces_an_earlier_one() {
    assert_eq!(targets("(links n (a1 c3) (a1 d4))", "a1", "(n add)"), ["d4"]);
}

#[test]
fn unlink_cuts_a_position_a_pair_or_one_link() {
    assert_eq!(targets("(unlink b2)", "b2", EVERY_WAY), NO_MOVES);
    assert_eq!(targets("(unlink b2)", "b1", EVERY_WAY), ["a1", "c1"]);
    assert_eq!(targets("(unlink (b2 b1))", "b1", EVERY_WAY), ["a1", "c1"]);
    assert_eq!(targets("(unlink (b2 b1))", "b2", EVERY_WAY), ["a2", "b3", "c2"]);
    assert_eq!(targets("(unlink (b2 s))", "b2", EVERY_WAY), ["a2", "b3", "c2"]);
    assert_eq!(targets("(unlink (b2 s))", "b1", EVERY_WAY), ["a1", "b2", "c1"]);
}

#[test]
fn unlink_cuts_a_grid_that_comes_after_it() {
    let toy = Toy::new("White A a1").moves("A", EVERY_WAY).with(&format!("(board (unlink a2) {GRID})"));
    assert_eq!(toy.list(), ["A a1 - b1"]);
}

#[test]
fn unlink_leaves_explicit_links_alone() {
    assert_eq!(targets("(links n (b2 d4)) (unlink b2)", "b2", EVERY_WAY), ["d4"]);
}

#[test]
fn a_killed_position_has_no_links_and_no_moves_but_can_hold_a_piece() {
    let toy = Toy::new("White A a1 a2, White B off 1")
        .board("(kill-positions a2) (links e (a1 a2))")
        .moves("A", "(n add) (e add) ((verify (friend? a2)) d4 add)")
        .drops("B", "((verify (position? a2)) add)");
    assert_eq!(toy.list(), ["A a1 - d4"]);
}

#[test]
fn entries_of_the_setup_add_up() {
    let toy =
        Toy::new("White A a1 off 1, White A b1 off 1").drops("A", "(d4 add)").with("(turn-order White)");
    assert_eq!(toy.start().pieces(), "White A a1, White A b1");
    assert_eq!(toy.after(&["White A d4", "White A d4"]).list(), NO_MOVES);
}

#[test]
fn dummy_positions_and_pieces_are_ordinary_for_the_rules() {
    let toy = Toy::new("White A a1, Black B p").board("(dummy p a2)").piece("B", "(dummy)");
    assert_eq!(toy.moves("A", "(n add) (p (verify enemy?) add)").list(), ["A a1 - a2", "A a1 x p"]);
}

#[test]
fn a_zone_holds_different_squares_for_different_players() {
    let toy = Toy::new("White A off 1, Black A off 1")
        .board("(zone (name home) (players White) (positions a1)) (zone (name home) (players Black) (positions d4))")
        .board("(zone (name home) (players White Stranger) (positions b1))")
        .drops("A", "((verify (in-zone? home)) add)");
    assert_eq!(toy.list(), ["White A a1", "White A b1"]);
    assert_eq!(toy.after(&["White A a1"]).list(), ["Black A d4"]);
}

#[test]
fn a_player_without_a_zone_has_an_empty_one() {
    let zone = "(zone (name home) (players Black) (positions a1))";
    assert_eq!(targets(zone, "a1", "((verify (not-in-zone? home)) n add)"), ["a2"]);
}

#[test]
fn symmetry_renames_directions_one_way_and_leaves_positions_alone() {
    let board = "(symmetry White (n s)) (symmetry Stranger (e w))";
    assert_eq!(targets(board, "b2", "(n add) (s e add) (d4 add)"), ["b1", "c1", "d4"]);
}

#[test]
fn symmetry_applies_to_goals() {
    let toy = Toy::new("White A a1, White B b1").board("(symmetry White (n e))").moves("A", "(add)");
    let game = toy.with("(win-condition (White) (relative-config A n B))").after_only_move();
    assert_eq!(game.result(), "White wins");
}

#[test]
fn opposite_follows_links_backwards_wherever_a_direction_may_stand() {
    assert_eq!(targets("", "c3", "((verify (empty? (opposite ne))) (opposite ne) add)"), ["b2"]);
}

#[test]
fn opposite_takes_the_link_from_the_position_defined_last() {
    assert_eq!(targets("(dummy p q) (links in (q a1) (p a1))", "a1", "((opposite in) add)"), ["q"]);
}

#[test]
fn a_name_that_is_both_a_direction_and_a_position_is_the_direction() {
    assert_eq!(targets("(links d4 (a1 b2))", "a1", "(d4 add)"), ["b2"]);
}
