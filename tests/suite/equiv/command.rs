//! What the command prints, writes and refuses.

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::{edited, walkers};
use crate::support::{Sandbox, Toy};

const EQUIV: [&str; 3] = ["equiv", "a.zrf", "b.zrf"];

fn both(a: &str, b: &str) -> Sandbox {
    Sandbox::new().file("a.zrf", a).file("b.zrf", b)
}

/// The exit status and the JSON report.
fn report(sandbox: &Sandbox, arguments: &[&str]) -> (i32, Value) {
    let output = sandbox.run(&[&EQUIV[..], &["--json"], arguments].concat());
    (output.status, serde_json::from_str(&output.stdout).expect(&output.stderr))
}

/// White's A runs north in A, and also east in B.
fn runners() -> Sandbox {
    let toy = Toy::new("White A a1, Black B d1").moves("A", "(n add)").moves("B", "(n add)");
    both(&toy.text(), &toy.moves("A", "((verify (position? a2)) e add)").text())
}

#[test]
fn a_proof_comes_with_its_matching() {
    let toy = walkers("White A a2").moves("A", "(e (verify not-friend?) add)").text();
    let renamed =
        toy.replace("White", "Sun").replace("(name A)", "(name Cart)").replace("(A a2)", "(Cart a2)");
    assert_snapshot!(both(&toy, &renamed).run(&EQUIV).ok());
}

#[test]
fn a_difference_comes_with_its_game_its_board_and_its_source() {
    let toy = |reach: &str| {
        let text = Toy::new("White A a1, Black B b4")
            .moves("A", "\n  (n add)\n  (take)")
            .moves("B", "(w add)")
            .text();
        format!("(define take\n  ({reach} (verify enemy?)\n   add))\n{text}")
    };
    let sandbox = both(&toy("n n"), &toy("n e"));
    let output = sandbox.run(&[&EQUIV[..], &["-o", "new/folder"]].concat());
    assert_eq!(output.status, 1);
    assert_snapshot!(output.stdout.replace('\\', "/"));
    assert!(sandbox.read("new/folder/b.zsg").contains("b.zrf"));
}

#[test]
fn undecided_says_what_is_left_and_how_far_it_looked() {
    // No game has nine white pieces, but the prover does not count them.
    let toy = walkers("White A a2");
    let sandbox = both(&toy.text(), &toy.with("(win-condition (White) (pieces-remaining 9))").text());
    let output = sandbox.run(&[&EQUIV[..], &["--time", "0.2"]].concat());
    assert_eq!(output.status, 3);
    assert!(output.stdout.starts_with("undecided\n"));
    assert!(
        output.stdout.contains("\nProved: ") && output.stdout.contains("\nSearched: "),
        "{}",
        output.stdout
    );
}

#[test]
fn a_proof_in_json_has_its_matching_and_its_caveat() {
    let toy = |effect: &str| {
        let toy = walkers("White A a2").piece("A", "(attribute moved false)");
        toy.moves("A", &format!("(e (verify empty?) {effect} add) (w (verify empty?) add)")).text()
    };
    let (status, report) = report(&both(&toy(""), &toy("(set-attribute moved true)")), &[]);
    assert_eq!((status, &report["verdict"], &report["proof"]), (0, &json!("equivalent"), &json!("rules")));
    assert_eq!(report["matching"]["players"][0], json!({ "a": ["White"], "b": ["White"] }));
    assert!(report["caveats"][0].as_str().unwrap().contains("a draw on both sides"));
}

#[test]
fn a_difference_in_json_names_saved_games_that_replay() {
    let sandbox = runners();
    let (status, report) = report(&sandbox, &["-o", "out"]);
    assert_eq!((status, &report["verdict"], &report["complete"]), (1, &json!("different"), &json!(true)));
    let difference = &report["differences"][0];
    assert_eq!([&difference["kind"], &difference["rule"]], ["move", "a move of A in B"]);
    assert_eq!([&difference["summary"], &difference["b"]["move"]], ["only B has `A a2 - b2`", "A a2 - b2"]);
    assert_eq!(
        [&difference["sources"][0]["side"], &difference["sources"][0]["role"]],
        ["b", "makes the move"]
    );
    for own in [&difference["a"], &difference["b"]] {
        assert_eq!(own["steps"], json!(["A a1 - a2", "B d1 - d2"]));
        let replay = sandbox.run(&["replay", own["save"].as_str().unwrap(), "--json"]).json();
        let steps: Value =
            replay["steps"].as_array().unwrap().iter().map(|step| step["move"].clone()).collect();
        assert_eq!((&steps, &replay["result"]), (&own["steps"], &own["result"]));
    }
}

#[test]
fn the_verdict_says_what_was_ignored() {
    let toy = Toy::new("White A a1")
        .moves("A", "(a1 (verify empty?) add) (a2 (verify empty?) add)")
        .with("(turn-order White)");
    let sandbox = both(&toy.text(), &toy.with("(loss-condition (White) repetition)").text());
    assert_eq!(sandbox.run(&EQUIV).status, 1);
    let text = sandbox.run(&[&EQUIV[..], &["--ignore", "repetition"]].concat()).ok();
    assert!(text.starts_with("equivalent\napart from repetition"), "{text}");
    assert_eq!(report(&sandbox, &["--ignore", "repetition"]).1["ignored"], json!(["repetition"]));
}

#[test]
fn a_move_limit_that_differs_is_shown_by_a_game_and_names_the_flag() {
    let sandbox = Sandbox::new().file("v.ini", "[usual:gardner]\n[none:usual]\nnMoveRule = 0\n");
    let command = ["equiv", "v.ini", "v.ini", "--variant-b", "none", "--time", "600"];
    let output = sandbox.run(&command);
    assert_eq!(output.status, 1);
    assert!(output.stdout.contains("`--ignore move-limit` leaves this rule out"), "{}", output.stdout);
    assert_eq!(sandbox.run(&[&command[..], &["--ignore", "move-limit"]].concat()).status, 0);
}

#[test]
fn the_map_overrides_the_matching() {
    let runner = |setup, direction| Toy::new(setup).moves("A", &format!("({direction} add)")).text();
    let sandbox = both(&runner("White A a1", "e"), &runner("White A d1", "w"));
    assert_eq!(report(&sandbox, &[]).0, 0);
    let (status, report) = report(&sandbox, &["--map", "a1=a1", "--map", "White=White,piece:A=A,d4=,=d4"]);
    assert_eq!((status, &report["differences"][0]["kind"]), (1, &json!("setup")));
    let squares = report["matching"]["squares"].as_array().unwrap();
    assert!(
        squares.contains(&json!({ "a": ["a1"], "b": ["a1"] }))
            && squares.contains(&json!({ "a": [], "b": ["d4"] }))
    );
}

#[test]
fn a_map_that_makes_no_sense_is_refused() {
    let sandbox = runners();
    let run = |map| sandbox.run(&[&EQUIV[..], &["--map", map]].concat());
    run("a1").fails(2, "`a1` is not a valid entry of --map");
    run("Whyte=Black").fails(2, "did you mean `White`?");
    run("a1=White").fails(2, "are not the same kind of thing");
    run("a1=b1,a1=c1").fails(2, "only a piece can have several counterparts");
    run("a1=b1,a1=").fails(2, "cannot be both matched and left out");
    run("=b1,a1=b1").fails(2, "`a1=b1` contradicts an earlier entry");
}

#[test]
fn debug_prove_shows_each_method() {
    let sandbox = runners();
    assert!(
        sandbox
            .run(&["debug", "prove", "a.zrf", "a.zrf"])
            .ok()
            .starts_with("on any board, 16 squares: proved\n")
    );
    let output = sandbox.run(&["debug", "prove", "a.zrf", "b.zrf"]);
    assert!(
        output.status == 3 && output.stdout.contains("not proved\n  - a move of A in B"),
        "{}",
        output.stdout
    );
}

#[test]
fn two_variants_of_one_file_are_compared_by_their_titles() {
    let variants = "(variant (title \"Same\")) (variant (title \"Other\") (board-setup (White (A a2))))";
    let sandbox =
        Sandbox::new().file("a.zrf", Toy::new("White A a1").moves("A", "(n add)").text() + variants);
    let run = |title| sandbox.run(&["equiv", "a.zrf", "a.zrf", "--variant-b", title]);
    assert_eq!(run("Same").status, 0);
    assert_eq!(run("#3").status, 1);
    run("Halma").fails(2, "Halma");
}

#[test]
fn rules_that_cannot_be_used_are_not_called_different() {
    let toy = walkers("White A a2").text();
    both(&toy, &edited(&toy, "(A a2)", "(A z9)")).run(&EQUIV).fails(2, "z9");
    Sandbox::new().file("a.zrf", &toy).run(&EQUIV).fails(2, "b.zrf");
    both(&toy, &toy).run(&[&EQUIV[..], &["--time", "0"]].concat()).fails(2, "above 0");
    both(&toy, &toy).run(&[&EQUIV[..], &["-o", "a.zrf"]].concat()).fails(2, "a.zrf is not a folder");
}
