//! What an installed program offers without its source.

use crate::support::Sandbox;

#[test]
fn a_sample_is_found_from_any_folder_unless_a_file_has_its_name() {
    assert_eq!(Sandbox::new().run(&["perft", "zrf-samples/chess.zrf", "2"]).ok(), "400\n");
    assert!(Sandbox::new().run(&["replay", "zrf-samples/peg-triangle.zsg"]).ok().contains("wins"));
    Sandbox::new().run(&["moves", "ichess"]).fails(2, "the sample of that name is zrf-samples/IChess.zrf");
    let own = Sandbox::new().file("zrf-samples/chess.zrf", "(game");
    own.run(&["moves", "zrf-samples/chess.zrf"]).fails(1, "the file ends inside a list");
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Sandbox::new().run(&["completions", shell]).ok();
        assert!(script.contains("playtest") && script.contains("lossy"), "{shell}");
    }
}

#[test]
fn each_command_has_a_man_page() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["man"]).ok().contains("zrf\\-convert(1)"));
    sandbox.run(&["man", "-o", "man1"]).ok();
    assert!(sandbox.read("man1/zrf-convert.1").contains("\\-\\-lossy"));
}
