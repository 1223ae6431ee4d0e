//! How a saved game names its rules.

use std::fs;

use super::{race, save};
use crate::support::Sandbox;

/// The rules are in `games`, and the save in `saves/deep/er`, from where they cannot be found by looking about.
fn saved_far_away() -> Sandbox {
    let sandbox = Sandbox::new().file("games/toy.zrf", race().text()).file("saves/deep/er/other", "");
    sandbox.type_into(&["play", "games/toy.zrf", "--terminal"], "a1a2\nsave saves/deep/er/game\n").ok();
    sandbox
}

const SAVE: &str = "saves/deep/er/game.zsg";

#[test]
fn a_save_holds_no_path_and_still_finds_its_rules() {
    let sandbox = saved_far_away();
    assert!(sandbox.read(SAVE).contains("RulesFile=toy.zrf\r\n"), "{}", sandbox.read(SAVE));
    assert_eq!(sandbox.run(&["replay", SAVE]).ok(), "1. A a1 - a2\nongoing\n");
}

#[test]
fn on_another_machine_it_names_the_file_that_it_wants() {
    let sandbox = saved_far_away();
    fs::remove_dir_all(sandbox.data_folder().join("rules")).unwrap();
    sandbox.run(&["play", SAVE, "--terminal"]).fails(2, "cannot find the rule file `toy.zrf`");
    let screen = sandbox.run(&["play", SAVE, "--terminal", "--rules", "games/toy.zrf"]).ok();
    assert!(screen.contains("Black to move"), "{screen}");
}

#[test]
fn other_rules_of_the_same_name_are_not_taken() {
    let sandbox = saved_far_away().file("saves/deep/er/toy.zrf", race().moves("A", "(e add)").text());
    fs::remove_file(sandbox.path("games/toy.zrf")).unwrap();
    sandbox.run(&["replay", SAVE]).fails(2, "has that name, but other rules");
    sandbox.run(&["replay", SAVE, "--rules", "saves/deep/er/toy.zrf"]).fails(0, "does not have the rules");
}

#[test]
fn comments_and_layout_are_no_part_of_the_rules() {
    let sandbox =
        saved_far_away().file("games/toy.zrf", format!("; A note\n{}", race().text().replace(' ', "\r\n ")));
    let output = sandbox.run(&["replay", SAVE]);
    assert_eq!((output.status, &*output.stderr), (0, ""));
}

#[test]
fn an_old_save_with_a_whole_path_opens() {
    let sandbox = saved_far_away();
    let old = save(&sandbox.path("games/toy.zrf").display().to_string(), "1. A a1 - a2");
    assert_eq!(sandbox.file(SAVE, old).run(&["replay", SAVE]).ok(), "1. A a1 - a2\nongoing\n");
}

#[test]
fn save_asks_again_once_its_file_has_been_changed_by_another() {
    let sandbox = saved_far_away();
    let annotated = sandbox.read(SAVE) + "; My notes\n";
    let sandbox = sandbox.file(SAVE, &annotated);
    let typed = format!("load {SAVE}\nd1d2\nsave {SAVE}\n");
    sandbox.type_into(&["play", "games/toy.zrf", "--terminal"], &typed).fails(0, "`save!` replaces it");
    assert_eq!(sandbox.read(SAVE), annotated);
}

#[test]
fn the_wording_of_a_description_is_no_part_of_the_rules() {
    let described = |text: &str| race().with(&format!("(description \"{text}\")")).text();
    let sandbox = Sandbox::new().file("toy.zrf", described("A rase"));
    sandbox.type_into(&["play", "toy.zrf", "--terminal"], "a1a2\nsave game\n").ok();
    sandbox.file("toy.zrf", described("A race")).run(&["replay", "game.zsg"]).ok();
}

#[test]
fn a_game_from_a_fen_keeps_its_clock_its_checks_and_its_hands() {
    let sandbox =
        Sandbox::new().file("house.ini", "[house:3check]\npieceDrops = true\ncapturesToHand = true\n");
    let from = |fen: &str, step: &str| {
        let play = ["play", "house.ini", "--terminal", "--fen", fen];
        sandbox.type_into(&play, &format!("{step}\nsave game\n")).ok();
        let (save, replayed) = (sandbox.read("game.zsg"), sandbox.run(&["replay", "game.zsg"]).ok());
        fs::remove_file(sandbox.path("game.zsg")).unwrap();
        (save, replayed)
    };
    let (save, replayed) = from("4k3/8/8/8/8/8/8/R3K3[Nn] w - - 1+3 7 9", "a1a8");
    for fact in ["counter clock 7", "counter checks White 2", "store White Knight 1"] {
        assert!(save.contains(&format!("; zrf start: {fact}\r\n")), "{save}");
    }
    assert!(replayed.ends_with("White wins\n"), "{replayed}");
    let (_, replayed) = from("4k3/8/8/8/8/8/8/R3K3[] w - - 3+3 99 60", "a1a2");
    assert!(replayed.ends_with("draw\n"), "{replayed}");
}
