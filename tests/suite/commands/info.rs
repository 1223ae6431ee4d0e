use serde_json::json;

use super::race;
use crate::support::Sandbox;

#[test]
fn text() {
    insta::assert_snapshot!(Sandbox::new().sample("draughts.zrf").run(&["info", "draughts.zrf"]).ok());
}

#[test]
fn json_keeps_pictures_sounds_and_texts() {
    let toy = race()
        .board(r#"(image "board.bmp") (zone (name home) (players White) (positions a1))"#)
        .piece("A", r#"(image White "w1.bmp" "w2.bmp" Black "b.bmp") (help "Runs") (description "It runs.")"#)
        .with(r#"(description "A race.") (history "New.") (strategy "Run.") (music "tune.mid")"#)
        .with(r#"(move-sound "step.wav") (solution "won.zsg") (option "animate drops" false)"#);
    let info = Sandbox::new().file("toy.zrf", toy.text()).run(&["info", "toy.zrf", "--json"]).json();
    insta::assert_snapshot!(format!("{info:#}"));
}

#[test]
fn variants_are_listed_without_separators_even_if_the_default_is_broken() {
    let others = r#"(variant (title "-")) (variant (title "Broken") (default) (turn-order Nobody))"#;
    let info =
        Sandbox::new().file("toy.zrf", race().text() + others).run(&["info", "toy.zrf", "--json"]).json();
    assert_eq!(
        info["variants"],
        json!([{ "title": "Toy", "default": false }, { "title": "Broken", "default": true }])
    );
}

#[test]
fn control_characters_in_a_rule_file_do_not_reach_the_terminal() {
    let toy = race().with("(title \"Red\x1B[31m\u{9B}\") (description \"bell\x07 \u{202E}flipped\")");
    let sandbox = Sandbox::new().file("toy.zrf", toy.text()).file("bad.zrf", toy.with("(\x1B[2J)").text());
    for file in ["toy.zrf", "bad.zrf"] {
        let output = sandbox.run(&["info", file]);
        let shown = output.stdout + &output.stderr;
        assert!(shown.contains("[31m") || shown.contains("[2J"), "{shown}");
        assert!(!shown.contains(['\x1B', '\x07', '\u{9B}', '\u{202E}']), "{shown:?}");
    }
}

#[test]
fn piece_draws_jumps_drops_and_boards_that_are_no_grid() {
    let diagram = |(file, piece)| Sandbox::new().sample(file).run(&["info", file, "--piece", piece]).ok();
    let pieces = [("draughts.zrf", "man"), ("four-in-a-row.zrf", "Disc"), ("peg-triangle.zrf", "Peg")];
    insta::assert_snapshot!(pieces.map(diagram).join("\n--------\n\n"));
}

#[test]
fn piece_finds_a_capture_that_needs_a_screen() {
    let cannon = race().moves("B", "(n (while empty? n) n (while empty? n) (verify enemy?) add)");
    let output = Sandbox::new()
        .file("toy.zrf", cannon.text())
        .run(&["info", "toy.zrf", "--piece", "B", "--at", "b1"])
        .ok();
    assert!(
        output.contains(
            "Alone on b1 it has no move.\n\nWith an enemy on b2:\n\n 4  .  x~ .  .\n 3  .  x  .  ."
        ),
        "{output}"
    );
}

#[test]
fn piece_falls_back_on_the_start_if_its_code_needs_other_pieces() {
    let seeker = race().moves("A", "((while (empty? d1)) e add)");
    let output = Sandbox::new().file("toy.zrf", seeker.text()).run(&["info", "toy.zrf", "--piece", "A"]).ok();
    assert!(output.contains("was given up") && output.contains("  A a1 - b1\n"), "{output}");
}

#[test]
fn an_unknown_piece_or_square_is_wrong_usage() {
    let sandbox = Sandbox::new().sample("chess.zrf");
    sandbox.run(&["info", "chess.zrf", "--piece", "Knigt"]).fails(2, "Knight");
    sandbox.run(&["info", "chess.zrf", "--piece", "Rook", "--at", "z9"]).fails(2, "no position `z9`");
}
