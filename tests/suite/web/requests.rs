//! Stale, malformed and oversized requests are rejected.

use serde_json::json;

use super::server::Server;
use crate::support::Sandbox;

fn chess(arguments: &[&str]) -> (Sandbox, Server) {
    let sandbox = Sandbox::new().sample("chess.zrf");
    let server = Server::start(&sandbox, &[&["chess.zrf", "--move-time", "3600000"], arguments].concat());
    (sandbox, server)
}

#[test]
fn a_step_is_played_only_in_its_own_position_and_only_for_a_person() {
    let (_sandbox, server) = chess(&[]);
    let first_step = || json!({ "do": "play", "position": server.state()["position"]["stamp"], "step": 0 });
    let opening = first_step();
    assert_eq!(server.post_command(opening.clone()).status, 200);
    server.post_command(opening).assert_error("the position has changed");
    server.post_command(first_step()).assert_error("not on offer");
    assert_eq!(server.state()["position"]["played"], 1);
}

#[test]
fn numbers_that_name_nothing_are_refused() {
    let (_sandbox, server) = chess(&[]);
    let position = server.state()["position"]["stamp"].clone();
    let asked = json!({ "position": position, "steps": [20] });
    server.post("/api/choices", asked.to_string().as_bytes()).assert_error("not on offer");
    assert_eq!(server.post_command(json!({ "do": "beginEdit" })).status, 200);
    for command in [
        json!({ "do": "open", "game": 9_999 }),
        json!({ "do": "variant", "variant": usize::MAX }),
        json!({ "do": "follow", "kind": 99 }),
        json!({ "do": "seat", "player": 2, "seat": "person" }),
        json!({ "do": "edit", "stroke": { "tool": "put", "square": 0, "owner": 0, "kind": 99 } }),
        json!({ "do": "edit", "stroke": { "tool": "move", "from": 0, "to": 64 } }),
    ] {
        server.post_command(command).assert_error("not on offer");
    }
    assert_eq!(server.post("/api/command", b"{").status, 400);
    assert_eq!(server.state()["position"]["pieces"].as_array().unwrap().len(), 32);
}

#[test]
fn a_command_without_a_game_is_refused() {
    let server = Server::start(&Sandbox::new(), &[]);
    server.post_command(json!({ "do": "undo" })).assert_error("no game is open");
    server.post("/api/save", b"").assert_error("no game is open");
}

#[test]
fn an_upload_is_bounded() {
    let server = Server::start(&Sandbox::new(), &[]);
    server.post("/api/upload?name=big.zip", &vec![0; (64 << 20) + 1]).assert_error("big.zip is too large");
}

#[test]
fn an_uploaded_rule_file_cannot_include_one_from_the_disk() {
    let (sandbox, server) = chess(&[]);
    for path in ["chess.zrf".into(), sandbox.path("chess.zrf").display().to_string()] {
        server
            .post("/api/upload?name=../up.zrf", format!("(include \"{path}\")").as_bytes())
            .assert_error("cannot find");
    }
}

#[test]
fn a_download_names_its_rules_wherever_it_is_put() {
    let (_sandbox, server) = chess(&["--computer", "Black"]);
    server.post_command(json!({ "do": "play", "position": server.state()["position"]["stamp"], "step": 0 }));
    let downloads = Sandbox::new().file("game.zsg", server.post("/api/save", b"").body);
    assert_eq!(downloads.run(&["replay", "game.zsg"]).ok().lines().count(), 2);
}
