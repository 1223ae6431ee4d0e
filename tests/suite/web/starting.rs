//! What the page shows first, for each way to start `zrf play`.

use serde_json::json;

use super::server::Server;
use crate::support::{Sandbox, Toy};

const SAVE: &str =
    "Zillions Save Game File Version 0.02 CH\nRulesFile=zrf-samples\\chess.zrf\n1. Pawn e2 - e4\n";

#[test]
fn the_flags_and_then_the_save_decide_the_seats() {
    let sandbox = Sandbox::new().sample("chess.zrf").file("game.zsg", SAVE);
    let seats = |arguments: &[&str]| Server::start(&sandbox, arguments).state()["status"]["seats"].clone();
    assert_eq!(seats(&["chess.zrf"]), json!(["person", "computer"]));
    assert_eq!(seats(&["chess.zrf", "--random", "white"]), json!(["random", "person"]));
    assert_eq!(
        seats(&["chess.zrf", "--computer", "all", "--random", "Black"]),
        json!(["computer", "random"])
    );
    assert_eq!(seats(&["game.zsg"]), json!(["computer", "person"]));
    assert_eq!(seats(&["game.zsg", "--random", "Black"]), json!(["person", "random"]));
}

#[test]
fn a_zip_opens_its_one_game_and_a_folder_its_library() {
    let toy = Toy::new("White A a1").text();
    let sandbox = Sandbox::new()
        .zip("one.zip", &[("a.zrf", &toy)])
        .zip("two.zip", &[("a.zrf", &toy), ("b.zrf", &toy)])
        .file("folder/a.zrf", &toy);
    let has_game = |arguments: &[&str]| Server::start(&sandbox, arguments).state()["scene"].is_object();
    assert!(has_game(&["one.zip"]) && has_game(&["two.zip", "--file", "b"]));
    assert!(!has_game(&["two.zip"]) && !has_game(&["folder"]) && !has_game(&[]));
}

#[test]
fn what_cannot_be_played_fails_before_anything_listens() {
    let sandbox = Sandbox::new().sample("chess.zrf").file("bad.zrf", "(game").file("empty/read.me", "");
    let play = |arguments: &[&str]| sandbox.run(&[&["play", "--no-open"], arguments].concat());
    play(&["bad.zrf"]).fails(1, "bad.zrf");
    play(&["empty"]).fails(2, "holds no rule file");
    play(&["chess.zrf", "--computer", "Blak"]).fails(2, "did you mean `Black`?");
    play(&["chess.zrf", "--assets", "bad.zrf"]).fails(2, "--assets names a folder");
    play(&["--variant", "Chess"]).fails(2, "need RULES");
}

#[test]
fn a_port_in_use_is_reported() {
    let sandbox = Sandbox::new();
    let first = Server::start(&sandbox, &["--port", "0"]);
    sandbox.run(&["play", "--no-open", "--port", first.port()]).fails(2, "cannot listen on port");
}
