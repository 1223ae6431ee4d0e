use super::race;
use crate::support::{Sandbox, Toy};

const BROKEN_VARIANT: &str = r#"(variant (title "Broken") (board-setup (White (A z9))))"#;

#[test]
fn it_loads_every_variant_of_files_folders_and_packages() {
    let text = race().text() + r#"(variant (title "Two"))"#;
    let sandbox = Sandbox::new().file("one.zrf", &text).file("games/deep/TWO.ZRF", &text);
    let sandbox = sandbox.zip("games/three.zip", &[("three.zrf", &text)]);
    assert_eq!(
        sandbox.run(&["check", "one.zrf", "games"]).ok(),
        "3 files, 6 variants: 0 errors, 0 warnings\n"
    );
}

#[test]
fn one_broken_variant_fails_it_and_is_named() {
    let output = Sandbox::new().file("toy.zrf", race().text() + BROKEN_VARIANT).run(&["check", "toy.zrf"]);
    output.fails(1, "In `Broken`:");
    assert_eq!(output.stdout, "1 file, 2 variants: 1 error, 0 warnings\n");
}

#[test]
fn a_fault_in_the_game_is_reported_once_for_all_its_variants() {
    let text = race().moves("B", "(nowhere add)").text() + &r#"(variant (title "V"))"#.repeat(3);
    let output = Sandbox::new().file("toy.zrf", text).run(&["check", "toy.zrf"]);
    assert_eq!((output.status, &*output.stdout), (1, "1 file, 4 variants: 1 error, 0 warnings\n"));
}

#[test]
fn a_file_that_another_includes_is_not_checked_alone() {
    let main = race().text() + r#"(include "Parts.zrf")"#;
    let sandbox = Sandbox::new().file("game/main.zrf", main).file("game/parts.zrf", "(define step n)");
    assert_eq!(sandbox.run(&["check", "game"]).ok(), "1 file, 1 variant: 0 errors, 0 warnings\n");
}

#[test]
fn files_that_include_each_other_do_not_hide_each_other() {
    let sandbox = Sandbox::new().file("a.zrf", r#"(include "b.zrf")"#).file("b.zrf", r#"(include "a.zrf")"#);
    sandbox.run(&["check", "."]).fails(1, "includes itself");
}

#[test]
fn an_axiom_game_is_a_warning() {
    let shell = Toy::new("").with(r#"(engine "Axiom.dll")"#);
    Sandbox::new().file("toy.zrf", shell.text()).run(&["check", "toy.zrf"]).fails(0, "live in an Axiom DLL");
}

#[test]
fn a_missing_path_is_exit_2_and_the_others_are_still_checked() {
    let output = Sandbox::new().file("toy.zrf", race().text()).run(&["check", "gone.zrf", "toy.zrf"]);
    output.fails(2, "gone.zrf");
    assert!(output.stdout.starts_with("1 file, 1 variant"));
}
