//! Files as people really have them: any encoding, any case, loose or in a zip.

use std::{fs, path::Path};

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use zrf::source::Location;

use crate::support::{GRID, Sandbox, Toy};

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
fn unicode_is_known_by_its_byte_order_mark_and_utf_8_also_without() {
    let (title, utf_16) = ("Échecs 将棋", |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    });
    let marked = format!("\u{FEFF}{}", titled(title));
    for bytes in [
        titled(title).into_bytes(),
        marked.clone().into_bytes(),
        utf_16(&marked, u16::to_le_bytes),
        utf_16(&marked, u16::to_be_bytes),
    ] {
        assert_eq!(title_in(bytes), title);
    }
    let unmarked = Sandbox::new().file("toy.zrf", utf_16(&titled(title), u16::to_le_bytes));
    unmarked.run(&["info", "toy.zrf"]).fails(1, "UTF-16");
}

#[test]
fn code_pages_are_told_apart() {
    let titles = [
        ("Mühle à trois – €", WINDOWS_1252),
        ("Русские шашки", WINDOWS_1251),
        ("Gra w młynek, część druga", WINDOWS_1250),
        ("小さな将棋のソフト", SHIFT_JIS),
        ("两个人下的象棋游戏", GBK),
    ];
    for (title, encoding) in titles {
        assert_eq!(title_in(encoding.encode(&titled(title)).0), title);
    }
}

#[test]
fn a_name_in_a_zip_matches_in_either_normal_form() {
    let main = Toy::new("").with("(include \"Mühle.inc\")").text();
    let sandbox =
        Sandbox::new().zip("game.zip", &[("main.zrf", &main), ("Mu\u{308}hle.inc", r#"(title "Found")"#)]);
    assert_eq!(title_of(&sandbox, &["game.zip"]), "Found");
}

/// Shrunk data is 9-bit codes, the lowest bit first, and a code below 256 stands for that byte.
#[test]
fn a_zip_with_an_old_method_of_compression_opens() {
    let text = Toy::new("").with("(title \"Shrunk\")").text().replace(GRID, "(positions (a 0 0 1 1))");
    let bits: Vec<_> =
        text.bytes().flat_map(|byte| (0..9).map(move |bit| u16::from(byte) >> bit & 1)).collect();
    let shrunk: Vec<_> =
        bits.chunks(8).map(|bits| bits.iter().rfold(0, |all, &bit| all << 1 | bit as u8)).collect();

    let stored = Sandbox::new()
        .stored_zip("text.zip", "a.zrf", text.as_bytes())
        .stored_zip("game.zip", "a.zrf", &shrunk);
    let (plain, mut zip) =
        (fs::read(stored.path("text.zip")).unwrap(), fs::read(stored.path("game.zip")).unwrap());
    let central = zip.windows(4).position(|four| four == b"PK\x01\x02").unwrap();
    for method in [8, central + 10] {
        zip[method] = 1;
        // The checksum and the size are those of the text.
        zip[method + 6..method + 10].copy_from_slice(&plain[14..18]);
        zip[method + 14..method + 18].copy_from_slice(&plain[22..26]);
    }
    assert_eq!(title_of(&stored.file("game.zip", zip), &["game.zip"]), "Shrunk");
}

#[test]
fn what_an_editor_or_an_archiver_has_done_is_named() {
    let inner = Sandbox::new().zip("inner.zip", &[("a.zrf", &titled("Inner"))]);
    let sandbox = Sandbox::new()
        .file("quotes.zrf", titled("Toy").replace("(title \"Toy\")", "(title “My toy”)"))
        .file("game.toml.txt", "format = 1\n")
        .file("folder/Game.zrf.txt", titled("Toy"))
        .stored_zip("outer.zip", "inner.zip", &fs::read(inner.path("inner.zip")).unwrap());
    sandbox.run(&["moves", "quotes.zrf"]).fails(1, "smart quotes");
    sandbox.run(&["moves", "game.toml.txt"]).fails(1, "rename it to game.toml");
    sandbox.run(&["moves", "folder"]).fails(2, "Game.zrf.txt");
    sandbox.run(&["moves", "outer.zip"]).fails(2, "inner.zip");
    sandbox.run(&["check", "outer.zip"]).fails(2, "inner.zip");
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
    assert!(fs::read(sandbox.path("game.zsg")).unwrap().ends_with(b"1. \xDF a1 - a2\r\n"));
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

#[test]
fn every_file_of_the_samples_folder_is_built_in() {
    fn names(folder: Location) -> Vec<String> {
        let below = |child: Location| {
            names(child.clone()).into_iter().map(move |name| format!("{}/{name}", child.name()))
        };
        let children = folder.children().filter(|child| !child.name().starts_with('.'));
        children
            .flat_map(|child| if child.is_folder() { below(child).collect() } else { vec![child.name()] })
            .collect()
    }
    let on_disk = Location::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("zrf-samples")).unwrap();
    assert_eq!(names(zrf::samples::folder()), names(on_disk));
}
