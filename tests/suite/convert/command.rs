//! What the command prints, and which files it writes.

use super::small;
use crate::support::{Sandbox, Toy, sample};

const BENT_RIDER: &str = "[pieces.Rider]\nstart = \"a1\"\nmoves = [\"W\", \"yafsF\"]\n";

#[test]
fn a_refusal_names_the_rule_its_place_and_other_formats() {
    let sandbox = Sandbox::new().file("game.toml", small(BENT_RIDER));
    let output = sandbox.convert("game.toml", "fairy-stockfish", &["-o", "out.ini"]);
    for part in [
        "cannot hold a move of Rider",
        "game.toml:12:",
        "can hold it: native, diagram, zrf",
        "only the source has `Rider a1",
    ] {
        output.fails(1, part);
    }
    assert!(!sandbox.path("out.ini").exists());
}

#[test]
fn a_rule_that_no_format_can_have_is_named_in_the_users_terms() {
    let toy = Toy::new("White A a1 b1 c1, Black A d4").moves(
        "A",
        "(n cascade s e from n n cascade s s e from n n add) (w (verify empty?) add) (e (verify empty?) add)",
    );
    let output = Sandbox::new().file("toy.zrf", toy.text()).convert("toy.zrf", "native", &[]);
    output.fails(1, "zrf cannot yet convert this A move: it moves several other pieces");
    output.fails(1, "`Toy` is not converted. --lossy writes the nearest game.");
}

#[test]
fn rules_that_are_lost_for_one_reason_are_reported_together() {
    let rider =
        |name: &str, start: &str| format!("[pieces.{name}]\nstart = \"{start}\"\nmoves = \"yafsF\"\n");
    let sandbox = Sandbox::new().file("game.toml", small(&(rider("Eagle", "a1") + &rider("Falcon", "b1"))));
    let output = sandbox.convert("game.toml", "fairy-stockfish", &[]);
    output.fails(1, "The same goes for a move of Falcon.");
    assert_eq!(output.stderr.matches("cannot hold").count(), 1, "{}", output.stderr);
}

#[test]
fn a_refusal_names_the_rules_to_ignore() {
    let sandbox = Sandbox::new().file("game.toml", small(""));
    sandbox.convert("game.toml", "sjaak", &[]).fails(1, "--ignore move-limit writes it");
    assert!(sandbox.convert("game.toml", "sjaak", &["--ignore", "move-limit"]).ok().contains("# Proved: "));
}

#[test]
fn a_game_has_uci_moves_though_its_repetitions_do_not_convert() {
    let steps =
        ["n", "e", "s", "w"].map(|way| format!("({way} (verify empty?) (set-attribute moved true) add)"));
    let toy = Toy::new("White A a1, Black A d4")
        .piece("A", "(attribute moved false)")
        .moves("A", &steps.concat())
        .with("(loss-condition (White Black) repetition)");
    assert!(
        Sandbox::new().file("toy.zrf", toy.text()).run(&["moves", "toy.zrf", "--uci"]).ok().contains("a1a2")
    );
}

#[test]
fn a_lossy_file_and_the_terminal_list_the_differences() {
    let output = Sandbox::new().file("game.toml", small(BENT_RIDER)).convert(
        "game.toml",
        "fairy-stockfish",
        &["--lossy"],
    );
    assert!(output.stderr.contains("- a move of Rider"), "{}", output.stderr);
    assert!(output.ok().contains("# - a move of Rider"));
}

#[test]
fn a_conversion_that_runs_out_of_time_names_a_move_and_writes_nothing() {
    let output =
        Sandbox::new().run(&["convert", &sample("kungfu.zrf"), "--to", "native", "--time", "0.000001"]);
    output.fails(3, "time ran out while a rule was sought for this");
    assert_eq!(output.stdout, "");
}

#[test]
fn the_source_is_never_overwritten() {
    let sandbox = Sandbox::new().file("game.toml", small(""));
    sandbox.convert("game.toml", "native", &["-o", "./game.toml", "--force"]).fails(2, "is being converted");
    assert_eq!(sandbox.read("game.toml"), small(""));
}

#[test]
fn an_included_file_is_never_overwritten() {
    let sandbox = Sandbox::new().sample("draughts.zrf").file("main.zrf", "(include \"draughts.zrf\")");
    sandbox.convert("main.zrf", "zrf", &["-o", "draughts.zrf", "--force"]).fails(2, "is being converted");
}

#[test]
fn a_collection_gets_a_table_and_a_file_for_each_game() {
    let draughts = std::fs::read_to_string(sample("draughts.zrf")).unwrap();
    let sandbox = (Sandbox::new().zip("games/old.zip", &[("Rules/draughts.zrf", &draughts)]))
        .file("games/pegs.zrf", std::fs::read(sample("peg-triangle.zrf")).unwrap())
        .file("games/broken.zrf", "(game");
    let output = sandbox.convert("games", "native", &["-o", "out"]);
    assert!(
        output.stdout.contains("3 games: 2 exact, 1 refused")
            && output.stdout.contains("1  it cannot be loaded"),
        "{}",
        output.stdout
    );
    assert_eq!(output.status, 1);
    assert!(sandbox.read("out/old/Rules/draughts.toml").contains("must-capture"));
}

#[test]
fn all_variants_go_in_one_file_under_names_of_their_own() {
    let sandbox = Sandbox::new().file("in.ini", "[small:gardner]\n[Small:gardner]\nstalemateValue = loss\n");
    sandbox.convert("in.ini", "fairy-stockfish", &["--all-variants", "-o", "out.ini"]).ok();
    let text = sandbox.read("out.ini");
    assert_eq!(
        text.lines().filter(|line| line.starts_with('[')).collect::<Vec<_>>(),
        ["[small-1-zrf]", "[small-2-zrf]"]
    );
    sandbox.convert("in.ini", "native", &["--all-variants"]).fails(2, "holds one game");
}
