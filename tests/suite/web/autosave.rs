//! Nothing that is done on the page is lost.

use serde_json::{Value, json};

use super::server::Server;
use crate::support::{Sandbox, Toy};

/// Two people, each with a choice of two moves. White wins on a3.
fn rules() -> String {
    let toy = Toy::new("White A a1, Black A c1").moves("A", "(n add) (e add)");
    toy.with("(win-condition (White) (absolute-config A (a3)))").text()
}

fn sandbox() -> Sandbox {
    Sandbox::new().file("toy.zrf", rules())
}

impl Server {
    fn with_two_humans(sandbox: &Sandbox) -> Self {
        let server = Self::start(sandbox, &["toy.zrf"]);
        server.execute(json!({ "do": "seat", "player": 1, "seat": "person" }));
        server
    }

    #[track_caller]
    fn execute(&self, command: Value) {
        let response = self.post_command(command);
        assert_eq!(response.status, 200, "{}", String::from_utf8_lossy(&response.body));
    }

    fn play_moves(&self, texts: &[&str]) {
        for text in texts {
            let position = &self.state()["position"];
            let step = position["steps"].as_array().unwrap().iter().position(|step| step["text"] == *text);
            self.execute(json!({ "do": "play", "position": position["stamp"], "step": step.unwrap() }));
        }
    }

    /// The steps and the result of each, sorted.
    fn recent(&self) -> Vec<String> {
        let games = self.get("/api/library").json()["recent"].as_array().unwrap().clone();
        let mut games: Vec<_> =
            games.iter().map(|game| format!("{} {}", game["steps"], game["result"])).collect();
        games.sort();
        games
    }
}

const WIN: [&str; 3] = ["A a1 - a2", "A c1 - c2", "A a2 - a3"];

#[test]
fn a_game_and_the_settings_outlast_the_server() {
    let sandbox = sandbox();
    let first = Server::with_two_humans(&sandbox);
    first.play_moves(&WIN[..2]);
    first.execute(json!({ "do": "strength", "strength": 3 }));
    first.execute(json!({ "do": "sound", "isOn": false }));
    drop(first);

    let second = Server::start(&sandbox, &["toy.zrf"]);
    let status = &second.state()["status"];
    assert_eq!((&status["strength"], &status["hasSound"]), (&json!(3), &json!(false)));
    second.execute(json!({ "do": "reopen", "id": status["resumable"]["id"] }));
    let state = second.state();
    assert_eq!(
        (&state["position"]["played"], &state["status"]["seats"]),
        (&json!(2), &json!(["person", "person"]))
    );
}

#[test]
fn a_flag_holds_for_one_run_and_the_terminal_shares_the_settings() {
    let sandbox = sandbox();
    sandbox.type_into(&["play", "toy.zrf", "--terminal", "--move-time", "7"], "strength 4\n").ok();
    let status = &Server::start(&sandbox, &["toy.zrf"]).state()["status"];
    assert_eq!((&status["strength"], &status["moveTime"]), (&json!(4), &json!(1_000)));
}

#[test]
fn save_writes_the_whole_game_while_an_earlier_move_is_shown() {
    let sandbox = sandbox();
    let server = Server::with_two_humans(&sandbox);
    server.play_moves(&WIN);
    server.execute(json!({ "do": "goTo", "events": 1 }));
    assert!(server.post("/api/save", b"").body.ends_with(b"2. A a2 - a3\r\n"));
}

#[test]
fn playing_again_or_otherwise_keeps_the_old_game() {
    let sandbox = sandbox();
    let server = Server::with_two_humans(&sandbox);
    server.play_moves(&WIN);
    server.execute(json!({ "do": "goTo", "events": 1 }));
    server.play_moves(&["A c1 - d1"]);
    server.execute(json!({ "do": "restart" }));
    server.play_moves(&["A a1 - b1"]);
    assert_eq!(server.recent(), ["1 null", "2 null", "3 \"White wins\""]);
}

#[test]
fn a_position_that_is_left_in_the_editor_is_kept() {
    let sandbox = sandbox();
    let server = Server::with_two_humans(&sandbox);
    let put = json!({ "do": "edit", "stroke": { "tool": "put", "square": 1, "owner": 0, "kind": 1 } });
    for keep in [false, true] {
        for command in [json!({ "do": "beginEdit" }), put.clone(), json!({ "do": "endEdit", "keep": keep })] {
            server.execute(command);
        }
    }
    assert_eq!(server.recent().len(), 2);
    for game in server.get("/api/library").json()["recent"].as_array().unwrap() {
        server.execute(json!({ "do": "reopen", "id": game["id"] }));
        assert_eq!(server.state()["position"]["pieces"].as_array().unwrap().len(), 3);
    }
}

#[test]
fn the_save_of_a_dropped_file_never_opens_under_the_sample_of_its_name() {
    let chess = std::fs::read_to_string(crate::support::sample("chess.zrf")).unwrap();
    let own = chess.replacen("(loss-condition", "(draw-condition", 1);
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    server.post("/api/upload?name=chess.zrf", own.as_bytes());
    let save = server.post("/api/save", b"").body;
    let unmarked = b"Zillions Save Game File Version 0.02 HH\nRulesFile=chess.zrf\nVariantName=Chess\n";
    drop(server);

    assert_eq!(Server::start(&sandbox, &[]).post("/api/upload?name=game.zsg", &save).status, 200);
    let elsewhere = Sandbox::new();
    let server = Server::start(&elsewhere, &[]);
    while server.get("/api/library").json()["isStocked"] != true {}
    for bytes in [&save[..], unmarked] {
        server.post("/api/upload?name=game.zsg", bytes).assert_error("the rules of `chess.zrf`");
    }
}
