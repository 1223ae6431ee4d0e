//! Files as people really have them: any encoding, any case, loose or in a zip.

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

use crate::support::{Sandbox, Toy};

fn titled(title: &str) -> String {
    Toy::new("White A a1").moves("A", "(n add)").with(&format!("(title \"{title}\")")).text()
}

fn title_of(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let info = sandbox.run(&[&["info", "--json"], arguments].concat()).json();
    info["variants"][0]["title"].as_str().unwrap().to_owned()
}

fn title_in(bytes: impl AsRef<[u8]>) -> String {
    title_of(&Sandbox::new().file("toy.zrf", bytes), &["toy.zrf"])
}

#[test]
fn unicode_is_read_with_or_without_a_byte_order_mark() {
    let title = "Échecs 将棋";
    for text in [titled(title), format!("\u{FEFF}{}", titled(title))] {
        assert_eq!(title_in(&text), title);
        assert_eq!(title_in(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), title);
        assert_eq!(title_in(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), title);
    }
}

#[test]
fn the_two_windows_code_pages_are_told_apart() {
    for (title, encoding) in [("Mühle à trois – €", WINDOWS_1252), ("Русские шашки", WINDOWS_1251)]
    {
        assert_eq!(title_in(encoding.encode(&titled(title)).0), title);
    }
}

#[test]
fn a_dos_end_mark_is_ignored() {
    assert_eq!(title_in(titled("Old") + "\r\n\x1A"), "Old");
}

#[test]
fn a_save_is_written_and_read_in_the_code_page_of_its_rules() {
    let rules = titled("Русские шашки").replace(" A", " Я").replace("(A", "(Я");
    let sandbox = Sandbox::new().file("toy.zrf", WINDOWS_1251.encode(&rules).0);
    sandbox.type_into(&["play", "toy.zrf", "--terminal"], "a1a2\nsave game\n").ok();
    assert!(std::fs::read(sandbox.path("game.zsg")).unwrap().ends_with(b"1. \xDF a1 - a2\r\n"));
    assert_eq!(sandbox.run(&["replay", "game.zsg"]).ok(), "1. Я a1 - a2\ndraw\n");
}

#[test]
fn paths_ignore_case_and_take_any_separator() {
    for path in [r"PARTS\Title.INC", r"parts\\title.inc", "Parts/TITLE.inc", r"..\Game\parts\title.inc"] {
        let main = Toy::new("").with(&format!("(include \"{path}\")")).text();
        let files = [("Game/main.zrf", &*main), ("Game/parts/title.inc", r#"(title "Found")"#)];
        let sandbox =
            Sandbox::new().zip("game.zip", &files).file(files[0].0, files[0].1).file(files[1].0, files[1].1);
        for rules in ["game/MAIN.zrf", "Game", "game.zip", "game.zip/game/main.zrf"] {
            assert_eq!(title_of(&sandbox, &[rules]), "Found");
        }
    }
}

#[test]
fn a_zip_with_backslashes_in_its_names_opens() {
    let main = Toy::new("").with(r#"(include "title.inc")"#).text();
    let files = [(r"Game\main.zrf", &*main), (r"Game\title.inc", r#"(title "Found")"#)];
    assert_eq!(title_of(&Sandbox::new().zip("game.zip", &files), &["game.zip"]), "Found");
}

#[test]
fn file_chooses_among_several_rule_files() {
    let sandbox =
        Sandbox::new().zip("games.zip", &[("One.zrf", &titled("One")), ("Two.zrf", &titled("Two"))]);
    sandbox.run(&["info", "games.zip"]).fails(2, "Two.zrf");
    assert_eq!(title_of(&sandbox, &["games.zip", "--file", "two.zrf"]), "Two");
    sandbox.run(&["info", "games.zip", "--file", "Too.zrf"]).fails(2, "did you mean `Two.zrf`?");
}

#[test]
fn the_rule_file_nearest_the_top_of_a_package_is_its_main_one() {
    let sandbox =
        Sandbox::new().zip("games.zip", &[("Extra/a.zrf", &titled("Extra")), ("main.zrf", &titled("Main"))]);
    assert_eq!(title_of(&sandbox, &["games.zip"]), "Main");
}

#[test]
fn an_include_in_a_zip_cannot_leave_it() {
    let main = Toy::new("").with(r#"(include "..\secret.inc")"#).text();
    let sandbox =
        Sandbox::new().file("secret.inc", r#"(title "Secret")"#).zip("game.zip", &[("main.zrf", &main)]);
    sandbox.run(&["info", "game.zip"]).fails(1, "cannot find the included file");
}
