use serde_json::json;

use super::{race, save};
use crate::support::{Sandbox, Toy};

const WON: &str = "1. A a1 - a2\n1. A d1 - d2\n2. A a2 - a3";

fn with_rules(toy: Toy, lines: &str) -> Sandbox {
    Sandbox::new().file("toy.zrf", toy.text()).file("game.zsg", save("toy.zrf", lines))
}

#[test]
fn json_gives_each_step_with_the_choices_before_it_and_the_result() {
    let sandbox = with_rules(race().moves("A", "(e add)"), WON);
    let steps = [("A a1 - a2", 2), ("A d1 - d2", 1), ("A a2 - a3", 2)];
    let steps = steps.map(|(text, legal)| json!({ "move": text, "legal": legal }));
    assert_eq!(
        sandbox.run(&["replay", "game.zsg", "--json"]).json(),
        json!({ "steps": steps, "result": "White wins" })
    );
}

#[test]
fn the_numbers_in_a_save_are_ignored_and_ours_rise_at_the_repeat_point() {
    let toy = Toy::new("White A a1, Black A d1")
        .moves("A", "(n add)")
        .with("(turn-order White repeat Black White)");
    let sandbox = with_rules(toy, "7. A a1 - a2\n7. A d1 - d2\n0. A a2 - a3\n9. A d2 - d3");
    assert_eq!(
        sandbox.run(&["replay", "game.zsg"]).ok(),
        "1. A a1 - a2\n2. A d1 - d2\n2. A a2 - a3\n3. A d2 - d3\nongoing\n"
    );
}

#[test]
fn lines_in_parentheses_edit_the_board() {
    let sandbox = with_rules(race(), "(x a1)\n(White A c2)\n(Black B c3)");
    assert_eq!(sandbox.run(&["moves", "game.zsg"]).ok(), "A c2 x c3\n");
}

#[test]
fn the_rule_file_is_found_as_a_person_would() {
    for (recorded, actual) in [
        (r"C:\Games\Long Race.zrf", "saves/Long Race.zrf"),
        (r"C:\GAMES\LONG RACE.ZRF", "long race.zrf"),
        (r"C:\PROGRA~1\LONGRA~1.ZRF", "saves/Long Race.zrf"),
        (r"Rules\race.zrf", "rules/Race.ZRF"),
    ] {
        let sandbox = Sandbox::new().file(actual, race().text()).file("saves/game.zsg", save(recorded, WON));
        assert!(sandbox.run(&["replay", "saves/game.zsg"]).ok().ends_with("White wins\n"), "{recorded}");
    }
}

#[test]
fn the_rule_file_is_found_in_a_zip_beside_the_save_and_a_save_in_a_zip_replays() {
    let saved = save(r"C:\Race\race.zrf", WON);
    let sandbox =
        Sandbox::new().zip("race.zip", &[("Race/race.zrf", &race().text()), ("Race/won.zsg", &saved)]);
    let sandbox = sandbox.file("game.zsg", &saved);
    for path in ["game.zsg", "race.zip/Race/won.zsg"] {
        assert!(sandbox.run(&["replay", path]).ok().ends_with("White wins\n"));
    }
}

#[test]
fn rules_names_a_file_that_cannot_be_found() {
    let sandbox = Sandbox::new().file("renamed.zrf", race().text()).file("game.zsg", save("gone.zrf", WON));
    sandbox.run(&["replay", "game.zsg"]).fails(2, "--rules");
    assert!(sandbox.run(&["replay", "game.zsg", "--rules", "renamed.zrf"]).ok().ends_with("White wins\n"));
}

#[test]
fn a_move_after_the_end_is_refused() {
    with_rules(race(), &format!("{WON}\n2. A d2 - d3"))
        .run(&["replay", "game.zsg"])
        .fails(1, "after the end");
}

#[test]
fn lenient_accepts_the_one_move_that_differs_only_out_of_sight() {
    let toy = Toy::new("White A a1").board("(dummy p q)").piece("B", "(dummy)");
    let toy = toy.moves("A", "((create K p) (create B d4) n add) ((create K d4) e add)");
    let lenient = ["replay", "game.zsg", "--lenient"];

    let sandbox = with_rules(toy.clone(), "1. A a1 - a2 White K q");
    sandbox.run(&lenient[..2]).fails(1, "--lenient would play");
    sandbox.run(&lenient).fails(0, "played `A a1 - a2 White K p White B d4` instead");
    sandbox.run(&["play", "game.zsg", "--terminal", "--lenient"]).fails(0, "instead");
    with_rules(toy.clone(), "1. A a1 - b1").run(&lenient).fails(1, "not a legal move");
    with_rules(toy.moves("A", "(n add)"), "1. A a1 - a2 White K q")
        .run(&lenient)
        .fails(1, "not a legal move");
}

#[test]
fn of_variants_with_one_title_the_one_that_replays_is_taken() {
    let text = race().text() + r#"(variant (title "Toy") (board-setup (White (A b1))))"#;
    let sandbox = Sandbox::new().file("toy.zrf", text).file("game.zsg", save("toy.zrf", "1. A b1 - b2"));
    assert_eq!(sandbox.run(&["replay", "game.zsg"]).ok(), "1. A b1 - b2\ndraw\n");
}
