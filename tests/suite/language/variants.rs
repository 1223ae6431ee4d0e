use zrf::{ErrorKind, Game, RuleFile, Rules};

use super::NO_MOVES;
use crate::support::{Playing, Toy, start};

fn base() -> Toy {
    Toy::new("White A a1, White B c1, Black B d3").moves("A", "(n add)").moves("B", "(n add)")
}

fn file(text: &str) -> RuleFile {
    RuleFile::from_text("toy.zrf", text).unwrap()
}

fn titles(text: &str) -> Vec<String> {
    file(text).variants().map(|variant| variant.title().to_owned()).collect()
}

fn game(text: &str, title: &str) -> Game {
    Game::new(Rules::load(file(text).variant(title).unwrap()).unwrap()).unwrap()
}

fn variant(base: Toy, sections: &str) -> Game {
    game(&format!("{} (variant (title \"V\") {sections})", base.text()), "V")
}

#[test]
fn a_variant_inherits_from_the_game_and_never_from_a_variant() {
    let text = format!(
        r#"(variant (title "Before") (piece (name A) (moves (e add)))) {} (variant (title "After"))"#,
        base().text()
    );
    assert_eq!(game(&text, "Before").list(), ["A a1 - b1", "B c1 - c2"]);
    assert_eq!(game(&text, "After").list(), ["A a1 - a2", "B c1 - c2"]);
}

#[test]
fn a_separator_is_no_variant_and_titles_may_repeat() {
    let text = base().text() + r#"(variant (title "-")) (variant (title "Toy")) (variant (title "--"))"#;
    assert_eq!(titles(&text), ["Toy", "Toy", "--"]);
}

#[test]
fn each_game_stands_alone_and_variants_inherit_from_the_first() {
    let second = Toy::new("White A b2").with(r#"(title "Second")"#);
    let text = base().text() + &second.text() + r#"(variant (title "V"))"#;
    assert_eq!(game(&text, "Second").list(), NO_MOVES);
    assert_eq!(game(&text, "V").list(), base().list());
}

#[test]
fn the_default_is_the_marked_variant_or_else_the_first() {
    let default = |text: String| file(&text).default_variant().title().to_owned();
    let first = r#"(variant (title "First"))"#;
    assert_eq!(default(format!("{first} {}", base().text())), "First");
    assert_eq!(default(format!("{first} {}", base().with("(default)").text())), "Toy");
    assert_eq!(default(base().text() + r#"(variant (title "Last") (default))"#), "Last");
}

#[test]
fn a_section_of_a_variant_replaces_that_of_the_game() {
    assert_eq!(variant(base(), "(board-setup (White (A b2)))").pieces(), "White A b2");
}

#[test]
fn options_are_replaced_one_by_one_and_default_restores_one() {
    let passing = || base().option("pass turn", "true");
    let may_pass = |game: Game| game.list().contains(&"Pass".into());
    assert!(may_pass(variant(passing(), r#"(option "pass partial" true)"#)));
    assert!(!may_pass(variant(passing(), r#"(option "pass turn" default)"#)));
}

#[test]
fn one_end_condition_in_a_variant_discards_all_of_the_games() {
    let racing = || base().with("(win-condition (White) (absolute-config A (a2)))");
    assert_eq!(variant(racing(), "").after(&["A a1 - a2"]).result(), "White wins");
    let other_goal = "(loss-condition (Black) (captured K))";
    assert_eq!(variant(racing(), other_goal).after(&["A a1 - a2"]).result(), "ongoing");
}

#[test]
fn a_broken_variant_does_not_stop_the_others() {
    let text = base().text() + r#"(variant (title "Broken") (board-setup (White (Nobody a1))))"#;
    assert_eq!(game(&text, "Toy").list(), base().list());
    assert_eq!(Rules::load(file(&text).variant("Broken").unwrap()).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn of_two_pieces_with_one_name_the_last_counts() {
    assert_eq!(base().with("(piece (name A) (moves (e add)))").list(), ["A a1 - b1", "B c1 - c2"]);
}

#[test]
fn lists_of_moves_and_of_drops_join() {
    let toy = Toy::new("White A a1 off 1").moves("A", "(n add)").moves("A", "(e add)");
    let toy = toy.drops("A", "(c3 add)").drops("A", "(d4 add)");
    assert_eq!(toy.list(), ["A a1 - a2", "A a1 - b1", "White A c3", "White A d4"]);
}

#[test]
fn the_oddities_of_released_files_are_no_errors() {
    let toy = Toy::new("White A a1")
        .board("(zone (name z) (players White) (positions a2 a2)) (zone (name bare) (players White))")
        .moves("A", "() (n (verify (and (in-zone? z))) (add B B))")
        .with("(players White Black Idle) (win-condition (Idle) (pieces-remaining 9))");
    assert_eq!(toy.list(), ["A a1 - a2 = B"]);
}

#[test]
fn one_name_may_mean_things_of_different_kinds() {
    let toy =
        Toy::new("White Pass off 1").board("(dummy Pass)").with("(piece (name Pass) (drops (Pass add)))");
    let game = toy.after(&["White Pass Pass"]);
    assert_eq!(game.piece_on("Pass"), Some(("White", "Pass")));
}

#[test]
fn a_search_plug_in_is_ignored_but_one_that_holds_the_rules_is_an_error() {
    assert_eq!(base().with(r#"(engine "search.dll")"#).list(), base().list());
    let shell = Toy::new("White A a1").with(r#"(engine "Axiom.dll")"#);
    assert_eq!(start(&shell.text()).unwrap_err().kind(), ErrorKind::PlugIn);
}

#[test]
fn a_piece_that_opens_a_game_makes_a_selection_screen_unless_the_option_says_otherwise() {
    let screen = base().piece("K", r#"(open "other.zrf>Other")"#);
    assert_eq!((screen.list().len(), screen.start().result()), (0, "ongoing".into()));
    assert_eq!(screen.option("selection screen", "false").list(), base().list());
    assert_eq!(base().option("selection screen", "true").list(), NO_MOVES);
}
