//! Games and settings outlast a run of `zrf play --terminal`.

use std::io::{BufRead, BufReader, Write};

use super::race;
use crate::support::Sandbox;

const PLAY: [&str; 3] = ["play", "toy.zrf", "--terminal"];

fn sandbox() -> Sandbox {
    Sandbox::new().file("toy.zrf", race().text())
}

#[test]
fn a_game_is_offered_again_after_a_crash() {
    let sandbox = sandbox();
    assert!(!sandbox.run(&PLAY).ok().contains("resume"));
    let mut child = sandbox.command(&PLAY).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"a1a2\nhistory\n").unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("1. White: A a1 - a2")));
    child.kill().unwrap();
    child.wait().unwrap();

    // A run in which nobody plays leaves the offer as it is.
    sandbox.run(&[&PLAY[..], &["--computer", "White"]].concat()).ok();
    let screen = sandbox.type_into(&PLAY, "resume\nhistory\n").ok();
    assert!(screen.contains("Type `resume`") && screen.contains("1. White: A a1 - a2"), "{screen}");
}

#[test]
fn a_finished_game_is_not_offered_but_can_be_opened() {
    let sandbox = sandbox();
    sandbox.type_into(&PLAY, "a1a2\nd1d2\na2a3\nnew\n").ok();
    let screen = sandbox.type_into(&PLAY, "recent\nresume 1\n").ok();
    assert!(!screen.contains("Type `resume`"), "{screen}");
    assert!(screen.contains("1  Toy (3 steps, ") && screen.contains("Game over: White wins."), "{screen}");
}

#[test]
fn a_resumed_game_goes_on_in_its_own_file_with_its_seats() {
    let sandbox = sandbox();
    sandbox.type_into(&[&PLAY[..], &["--computer", "Black"]].concat(), "a1a2\n").ok();
    let screen = sandbox.type_into(&PLAY, "resume\na2a3\nrecent\n").ok();
    assert!(screen.contains("1  Toy (3 steps, ") && !screen.contains("2  Toy"), "{screen}");
    let file = std::fs::read_dir(sandbox.data_folder().join("games")).unwrap().next().unwrap().unwrap();
    assert!(std::fs::read_to_string(file.path()).unwrap().contains("0.02 HC"));
}

#[test]
fn a_game_by_other_rules_is_not_offered() {
    let sandbox = sandbox();
    sandbox.type_into(&PLAY, "a1a2\n").ok();
    assert!(!sandbox.file("toy.zrf", race().moves("A", "(e add)").text()).run(&PLAY).ok().contains("resume"));
}

#[test]
fn without_a_data_folder_play_goes_on_with_a_warning() {
    let sandbox = sandbox();
    let mut child = sandbox.command(&PLAY).env("ZRF_DATA_DIR", sandbox.path("toy.zrf/data")).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"a1a2\nd1d2\na2a3\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("White wins"));
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("cannot save itself").count(), 1);
}

#[test]
fn a_recent_game_goes_on_under_its_edited_rules_with_a_warning() {
    let sandbox = sandbox();
    sandbox.type_into(&PLAY, "a1a2\n").ok();
    let sandbox = sandbox.file("toy.zrf", race().moves("A", "(w add)").text());
    let output = sandbox.type_into(&PLAY, "resume 1\nd1c1\nrecent\n");
    output.fails(0, "has been edited since");
    assert!(
        output.stdout.contains("Toy (2 steps") && output.stdout.contains("Toy (1 step"),
        "{}",
        output.stdout
    );
}

#[test]
fn a_recent_game_finds_its_rules_and_assets_whatever_has_become_of_a_copy() {
    let rules = race().with("(include \"title.inc\")").text();
    let sandbox = sandbox()
        .file("own/a.zrf", &rules)
        .file("copy/b.zrf", &rules)
        .file("assets/title.inc", "(title \"Own\")");
    for file in ["own/a.zrf", "copy/b.zrf"] {
        sandbox.type_into(&["play", file, "--terminal", "--assets", "assets"], "a1a2\n").ok();
    }
    std::fs::remove_file(sandbox.path("copy/b.zrf")).unwrap();
    let screen = sandbox.type_into(&PLAY, "resume 1\nresume 2\n").ok();
    assert_eq!(screen.matches("Resumed a game of Own.").count(), 2, "{screen}");
}
