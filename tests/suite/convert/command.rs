//! What `convert` writes, and where.

use super::small;
use crate::support::{Sandbox, Toy, sample};

const CAMEL_RIDER: &str = "[pieces.Rider]\nstart = \"a1\"\nmoves = [\"W\", \"yafsF\"]\n";

#[test]
fn a_refusal_names_the_rule_its_place_and_other_formats() {
    let sandbox = Sandbox::new().file("game.toml", small(CAMEL_RIDER));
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
fn a_lossy_file_and_the_terminal_list_the_differences() {
    let output = Sandbox::new().file("game.toml", small(CAMEL_RIDER)).convert(
        "game.toml",
        "fairy-stockfish",
        &["--lossy"],
    );
    assert!(output.stderr.contains("- a move of Rider"), "{}", output.stderr);
    assert!(output.ok().contains("# - a move of Rider"));
}

#[test]
fn a_proof_that_does_not_finish_writes_nothing() {
    let output =
        Sandbox::new().run(&["convert", &sample("kungfu.zrf"), "--to", "native", "--time", "0.000001"]);
    output.fails(3, "the proof did not finish");
    assert_eq!(output.stdout, "");
}

#[test]
fn the_source_is_never_overwritten() {
    let sandbox = Sandbox::new().file("game.toml", small(""));
    sandbox.convert("game.toml", "native", &["-o", "./game.toml", "--force"]).fails(2, "is being converted");
    assert_eq!(sandbox.read("game.toml"), small(""));
}

#[test]
fn nor_is_a_file_that_it_includes() {
    let sandbox = Sandbox::new().sample("draughts.zrf").file("main.zrf", "(include \"draughts.zrf\")");
    sandbox.convert("main.zrf", "zrf", &["-o", "draughts.zrf", "--force"]).fails(2, "is being converted");
}

#[test]
fn a_board_that_is_too_large_is_refused() {
    let labels = |prefix: &str| (0..60).map(|line| format!("{prefix}{line}")).collect::<Vec<_>>().join("/");
    let slides = ["n", "e", "s", "w"].map(|way| format!("({way} (while empty? add {way}))")).concat();
    let toy = Toy::new("White A x0y0, Black A x5y5").moves("A", &slides).text();
    let sandbox =
        Sandbox::new().file("toy.zrf", toy.replace("a/b/c/d", &labels("x")).replace("4/3/2/1", &labels("y")));
    sandbox.convert("toy.zrf", "native", &[]).fails(1, "at most 26 by 26");
}

#[test]
fn what_another_program_would_play_otherwise_is_refused() {
    let rook = "[pieces.Rook]\nstart = \"a1\"\nmoves = \"R\"\n";
    let flag = format!("{rook}[[goals]]\nresult = \"win\"\nreach = \"a1\"\nof = \"Rook\"\n");
    let faults = [
        (small(rook).replace("ranks = 5", "ranks = 7"), "sjaak", "two more ranks than files"),
        (small(rook).replace("[board]", "checkmate = \"win\"\n[board]"), "sjaak", "the win by checkmate"),
        (small(&flag), "sjaak", "met already"),
        (small(&flag), "fairy-stockfish", "met already"),
    ];
    for (text, format, message) in faults {
        Sandbox::new().file("game.toml", text).convert("game.toml", format, &[]).fails(1, message);
    }
}

#[test]
fn a_collection_gets_a_table_and_a_file_for_each_game() {
    let draughts = std::fs::read_to_string(sample("draughts.zrf")).unwrap();
    let sandbox = (Sandbox::new().zip("games/old.zip", &[("Rules/draughts.zrf", &draughts)]))
        .file("games/pegs.zrf", std::fs::read(sample("peg-triangle.zrf")).unwrap())
        .file("games/broken.zrf", "(game");
    let output = sandbox.convert("games", "native", &["-o", "out"]);
    assert!(
        output.stdout.contains("3 games: 2 refused, 1 exact") && output.stdout.contains("1  the players"),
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

#[test]
fn hostile_text_stays_text_in_every_format() {
    let title = r#"title = "--><script>x\" ) [evil:chess]\nVariant: evil""#;
    let sandbox = Sandbox::new().file("game.toml", small("").replace("title = \"Small\"", title));
    for format in ["native", "fairy-stockfish", "sjaak", "diagram", "zrf"] {
        let text = sandbox.convert("game.toml", format, &["--ignore", "move-limit"]).ok();
        assert!(!text.contains("\n[evil") && !text.contains("\nVariant: evil"), "{text}");
        assert!(
            format != "diagram"
                || !text.contains("<script>x") && text.matches("-->").count() == text.matches("<!--").count(),
            "{text}"
        );
    }
}
