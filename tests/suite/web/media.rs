//! The pictures and sounds that the server sends, and those that it must not.

use serde_json::Value;

use super::server::{Response, Server};
use crate::support::{Sandbox, bitmap};

const WAVE: &[u8] = b"RIFF\x04\0\0\0WAVE";

fn rules(picture: &str, sound: &str) -> String {
    format!(
        r#"(game (title "T") (move-sound "{sound}") (players P) (turn-order P)
             (board (image "{picture}") (positions (a 0 0 4 4))) (piece (name A) (drops (add))))"#
    )
}

/// What is served under the first few indices.
fn served(server: &Server) -> Vec<Response> {
    let scene = &server.state()["scene"]["stamp"];
    let responses = (0..4).map(|index| server.get(&format!("/media/{scene}/{index}")));
    responses.filter(|response| response.status != 404).collect()
}

fn board(server: &Server) -> Value {
    server.state()["scene"]["boards"][0]["bitmap"].clone()
}

#[test]
fn a_bitmap_is_served_as_png_and_a_sound_as_it_is() {
    let sandbox = Sandbox::new()
        .file("Game/Rules/t.zrf", rules(r"Images\B.bmp", r"Audio\\s.wav"))
        .file("Game/images/b.BMP", bitmap(8, 6))
        .file("Game/Rules/s.wav", WAVE)
        .file("Game/Rules/unnamed.bmp", bitmap(8, 8));
    let server = Server::start(&sandbox, &["Game/Rules/t.zrf"]);
    let [picture, sound] = &served(&server)[..] else { panic!("two files are served") };
    assert!(picture.head.contains("image/png") && picture.body.starts_with(b"\x89PNG"));
    assert!(sound.head.contains("audio/wav") && sound.body == WAVE);
    assert_eq!([&board(&server)["width"], &board(&server)["height"]], [8, 6]);
    assert_eq!(server.get("/media/1/0").status, 404);
}

#[test]
fn a_named_file_that_is_no_picture_or_sound_is_not_served() {
    let sandbox = Sandbox::new().file("secret.txt", "BM, and more that is private");
    let absolute = sandbox.path("secret.txt").display().to_string();
    let sandbox = sandbox.file("game/t.zrf", rules("../secret.txt", &absolute));
    let server = Server::start(&sandbox, &["game/t.zrf"]);
    assert_eq!(served(&server).len(), 0);
    assert_eq!(board(&server), Value::Null);
}

#[test]
fn a_picture_that_would_unpack_too_large_is_left_out() {
    for (side, count) in [(4_096, 1), (4_097, 0), (60_000, 0)] {
        let sandbox = Sandbox::new().file("t.zrf", rules("b.bmp", "")).file("b.bmp", bitmap(side, 8));
        assert_eq!(served(&Server::start(&sandbox, &["t.zrf"])).len(), count, "{side}");
    }
}

#[test]
fn the_environment_can_name_the_assets() {
    let sandbox =
        Sandbox::new().file("t.zrf", rules(r"Images\b.bmp", "")).file("Zillions/Images/b.bmp", bitmap(9, 9));
    let mut command = Server::command(&sandbox, &["t.zrf"]);
    command.env("ZRF_ASSETS", "Zillions");
    assert_eq!(board(&Server::spawn(command))["width"], 9);
}

#[test]
fn a_picture_outside_the_game_comes_only_from_the_folders_of_an_installation() {
    for (folder, count) in [("Images", 1), ("Photos", 0)] {
        let sandbox = Sandbox::new().file("Rules/t.zrf", rules(&format!("../{folder}/b.bmp"), ""));
        let sandbox = sandbox.file(&format!("{folder}/b.bmp"), bitmap(9, 9));
        assert_eq!(served(&Server::start(&sandbox, &["Rules/t.zrf"])).len(), count, "{folder}");
    }
}

#[test]
fn a_bitmap_whose_runs_include_the_padding_of_its_rows_is_served() {
    // Three pixels by two, in RLE4. Each row is one run of four.
    let (palette, runs) = ([0; 8], [4, 0x01, 0, 0, 4, 0x10, 0, 1]);
    let header = [70, 0, 62, 40, 3, 2, 1 | 4 << 16, 2, 8, 0, 0, 2, 0].map(u32::to_le_bytes).concat();
    let sandbox = Sandbox::new()
        .file("t.zrf", rules("b.bmp", ""))
        .file("b.bmp", [b"BM", &*header, &palette, &runs].concat());
    let board = board(&Server::start(&sandbox, &["t.zrf"]));
    assert_eq!([&board["width"], &board["height"]], [3, 2]);
}
