//! Runaway input gets an error that names the limit, and input within the limits works.

use zrf::ErrorKind;

use crate::support::{Playing, Sandbox, Toy, start};

#[track_caller]
fn is_over_limit(text: &str, message: &str) {
    let error = start(text).unwrap_err();
    assert!(error.to_string().contains(message), "{error}");
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.span().is_some());
}

fn nested(open: &str, inner: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), ")".repeat(depth))
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(" ")
}

fn mover(blocks: &str) -> Toy {
    Toy::new("White A a1").moves("A", blocks)
}

#[test]
fn deep_nesting() {
    is_over_limit(&nested("(", "", 1_000_000), "500 deep");
    is_over_limit(&"(".repeat(1_000_000), "500 deep");
}

#[test]
fn nesting_to_the_limit_fits_a_threads_default_stack() {
    let (condition, goal) = (nested("(not ", "true", 494), nested("(not ", "(pieces-remaining 1)", 496));
    let toy = mover(&format!("((verify {condition}) n add) ({})", nested("(if true ", "e add", 495)));
    let game = toy.with(&format!("(win-condition (White) {goal})")).start();
    assert_eq!(game.list(), ["A a1 - a2", "A a1 - b1"]);
    assert_eq!(game.after(&["A a1 - a2"]).result(), "White wins");
}

#[test]
fn nesting_that_macros_build() {
    let wrap = format!("(define wrap {})", nested("(not ", "$1", 100));
    is_over_limit(
        &(mover(&format!("((verify {}))", nested("(wrap ", "true", 6))).text() + &wrap),
        "500 deep",
    );
}

#[test]
fn macros_that_double() {
    let macros = numbered(60, |n| format!("(define m{} (m{n}) (m{n}))", n + 1));
    is_over_limit(&format!("{} (define m0 n) {macros}", mover("((m60))").text()), "8,000,000 items");
}

#[test]
fn macros_that_double_a_name() {
    let macros = numbered(60, |n| format!("(define m{} (m{n} $1$1))", n + 1));
    is_over_limit(&format!("{} (define m0 $1) {macros}", mover("((m60 n))").text()), "8,000,000 items");
}

#[test]
fn includes_that_recurse_or_double() {
    let mut sandbox = Sandbox::new().file("self.zrf", r#"(include "SELF.zrf")"#).file("30.zrf", "");
    for level in 0..30 {
        sandbox = sandbox.file(&format!("{level}.zrf"), format!("(include \"{}.zrf\")", level + 1).repeat(2));
    }
    sandbox.run(&["check", "self.zrf"]).fails(1, "includes itself");
    sandbox.run(&["check", "0.zrf"]).fails(1, "more than 4,096 includes");
}

#[test]
fn a_grid_of_billions_of_squares() {
    let dimension = format!("(\"{}\" (1 1))", numbered(1_000, |n| n.to_string()).replace(' ', "/"));
    let toy = Toy::new("").board(&format!("(grid (dimensions {}))", dimension.repeat(4)));
    is_over_limit(&toy.text(), "250,000 positions");
}

#[test]
fn loops_that_do_not_end() {
    is_over_limit(&mover("((while true))").text(), "200,000 instructions");
    is_over_limit(&mover("((while true add))").text(), "200,000 instructions");
    is_over_limit(&mover("((while true cascade))").text(), "1,024 legs");
}

#[test]
fn a_chain_that_does_not_end() {
    is_over_limit(&mover("(add-partial)").option("maximal captures", "true").text(), "10,000 steps");
    let sandbox = Sandbox::new().file("toy.zrf", mover("(add-partial)").text());
    sandbox.run(&["perft", "toy.zrf", "1"]).fails(1, "10,000 steps");
}

#[test]
fn a_chain_that_keeps_branching() {
    let toy = mover("(n add-partial) (e add-partial)").option("maximal captures", "true");
    let labels = numbered(40, |n| format!("{n}.")).replace(' ', "/");
    let grid = format!(
        r#"(grid (dimensions ("a/{labels}" (1 0)) ("1/{labels}" (0 1))) (directions (n 0 1) (e 1 0)))"#
    );
    is_over_limit(&toy.with(&format!("(board {grid})")).text(), "units of work");
}

#[test]
fn checking_stops_at_the_first_of_many_runaway_variants_and_files() {
    let text = mover("((while true))").text() + &r#"(variant (title "V"))"#.repeat(50);
    let sandbox = Sandbox::new().zip("many.zip", &[("a.zrf", &text), ("b.zrf", &text)]);
    let output = sandbox.run(&["check", "many.zip"]);
    output.fails(1, "The other files of many.zip are not checked.");
    assert_eq!(output.stdout, "1 file, 1 variant: 1 error, 0 warnings\n");
}

#[test]
fn a_broken_zip() {
    let sandbox = Sandbox::new().zip("whole.zip", &[("toy.zrf", &mover("").text())]);
    let mut bytes = std::fs::read(sandbox.path("whole.zip")).unwrap();
    let sandbox = sandbox.file("cut.zip", &bytes[..bytes.len() / 2]);
    bytes[60] ^= 0xFF;
    let sandbox = sandbox.file("damaged.zip", bytes);
    sandbox.run(&["check", "cut.zip"]).fails(2, "cut.zip");
    sandbox.run(&["check", "damaged.zip"]).fails(2, "toy.zrf");
}

#[test]
fn a_zip_that_unpacks_to_too_much_whatever_size_it_declares() {
    let sandbox = Sandbox::new().zip("big.zip", &[("toy.zrf", &" ".repeat(17 << 20))]);
    let bytes = std::fs::read(sandbox.path("big.zip")).unwrap();
    let declaring = |size: u32| {
        let entry = bytes.windows(4).rposition(|magic| magic == b"PK\x01\x02").unwrap();
        [&bytes[..entry + 24], &size.to_le_bytes(), &bytes[entry + 28..]].concat()
    };
    let sandbox = sandbox.file("huge.zip", declaring(3 << 30)).file("liar.zip", declaring(10));
    sandbox.run(&["check", "big.zip"]).fails(2, "16 MB");
    sandbox.run(&["check", "huge.zip"]).fails(2, "unpack");
    sandbox.run(&["check", "liar.zip"]).fails(2, "toy.zrf");
}

#[test]
fn files_that_are_not_zrf() {
    let check = |content: &[u8]| Sandbox::new().file("file.zrf", content).run(&["check", "file.zrf"]);
    check(b"").fails(1, "it is empty");
    check(b"MZ\x90\0\x03\0\0\0\x04").fails(1, "is not a ZRF file");
    check(b"Dear reader, this is a letter.").fails(1, "is not a ZRF file");
    check(b"Zillions Save Game File Version 0.02 HC\n").fails(1, "saved game");
}

#[test]
fn zillions_own_limits_are_within_ours() {
    let flags = numbered(32, |n| format!("(set-flag f{n} true) (set-position-flag f{n} true)"));
    let toy = mover(&format!(
        "({flags} (verify (and (flag? f31) t31 (in-zone? z31))) {} way99 add)",
        "cascade ".repeat(1_023)
    ))
    .piece("A", &numbered(32, |n| format!("(attribute t{n} true)")))
    .board(&numbered(32, |n| format!("(zone (name z{n}) (players White) (positions a1))")))
    .board(&numbered(100, |n| format!("(links way{n} (a1 d4))")))
    .with(&format!("(players White Black {})", numbered(30, |n| format!("P{n}"))))
    .with(&format!("(description \"{}\")", "x".repeat(256 << 10)));
    assert_eq!(toy.list(), ["A a1 - d4"]);
}
