//! The rules that depend on the course of a game, and what no proof may rest on.

use serde_json::json;

use super::{both, compare, compare_with, is_proved, walkers};
use crate::support::{Sandbox, Toy, bitmap};

const LOSS: &str = "(loss-condition (White Black) repetition)";

/// White's A goes to and fro. With `remembers`, it is another piece for repetition once it has moved.
fn shuttle(toy: Toy, remembers: bool, goal: &str) -> String {
    let set = if remembers { "(set-attribute moved true)" } else { "" };
    let block = |way| format!("({way} (verify (and empty? (in-zone? track))) {set} add)");
    let toy = toy
        .board("(zone (name track) (players White) (positions a2 b2))")
        .piece("A", "(attribute moved false)");
    toy.moves("A", &(block("e") + &block("w"))).with(goal).text()
}

fn tiny() -> Toy {
    Toy::new("White A a2, Black B d4").moves("B", "(d4 (verify empty?) add) (d3 (verify empty?) add)")
}

#[test]
fn where_repetition_decides_its_moment_counts() {
    for toy in [tiny(), walkers("White A a2")] {
        let [a, b] = [false, true].map(|remembers| shuttle(toy.clone(), remembers, LOSS));
        let difference = &compare(&a, &b)["differences"][0];
        assert_eq!(difference["rule"], "the moment at which a repetition falls");
        assert_ne!(difference["a"]["result"], difference["b"]["result"]);
        assert!(!is_proved(&a, &b, &[]));

        let report = compare_with(&a, &b, &["--ignore", "repetition"]);
        assert_eq!((&report["verdict"], &report["ignored"]), (&json!("equivalent"), &json!(["repetition"])));
    }
}

#[test]
fn the_same_hidden_state_on_both_sides_is_proved() {
    let text = shuttle(walkers("White A a2"), true, LOSS);
    assert_eq!(compare(&text, &text.replace("moved", "used"))["verdict"], "equivalent");
}

#[test]
fn a_square_that_no_move_depends_on_counts_for_repetition() {
    let plain = shuttle(tiny(), false, LOSS);
    let noting = plain.replace("(e (verify", "(e (create White K d1) (verify");
    assert_eq!(compare_with(&plain, &noting, &["--map", "d1=,=d1"])["verdict"], "different");
}

#[test]
fn where_it_is_a_draw_on_both_sides_its_moment_may_differ() {
    let [a, b] = [false, true].map(|remembers| shuttle(tiny(), remembers, ""));
    let report = compare(&a, &b);
    assert_eq!(report["verdict"], "equivalent");
    assert!(report["caveats"][0].as_str().unwrap().contains("a draw on both sides"));
}

#[test]
fn the_verdict_says_what_was_ignored() {
    let sandbox = both(&shuttle(tiny(), false, LOSS), &shuttle(tiny(), false, ""));
    assert_eq!(sandbox.run(&["equiv", "a.zrf", "b.zrf"]).status, 1);
    let text = sandbox.run(&["equiv", "a.zrf", "b.zrf", "--ignore", "repetition"]).ok();
    assert!(text.starts_with("equivalent\napart from repetition"), "{text}");
}

#[test]
fn a_move_limit_must_be_the_same_on_both_sides() {
    let sections = "[usual:gardner]\n[said:usual]\nnMoveRule = 50\n[none:usual]\nnMoveRule = 0\n\
                    [longer:usual]\nnMoveRule = 70\n[pawnless:usual]\nnMoveRuleTypes = -\n\
                    [late:usual]\nstartFen = rnbqk/ppppp/5/PPPPP/RNBQK w - - 90 1\n";
    let sandbox = Sandbox::new().file("v.ini", sections);
    let run = |variant, more: &[&str]| {
        sandbox.run(&[&["equiv", "v.ini", "v.ini", "--time", "600", "--variant-b", variant], more].concat())
    };
    run("said", &[]).ok();
    for variant in ["none", "longer", "pawnless", "late"] {
        let output = run(variant, &[]);
        assert!(output.status == 3 && output.stdout.contains("the draw after 50 moves"), "{}", output.stdout);
        run(variant, &["--ignore", "move-limit"]).ok();
    }
}

#[test]
fn the_picture_of_the_board_has_no_say() {
    // The two leave another piece behind on d1, which lies beyond the picture, and which a goal looks at in vain.
    let toy = |left: &str| {
        let toy = Toy::new("White A a1").moves("A", &format!("(n (create {left} d1) add)"));
        toy.board("(image \"board.bmp\")")
            .with("(win-condition (White) (and (absolute-config B (d1)) (total-piece-count 9)))")
            .text()
    };
    let sandbox = both(&toy("White B"), &toy("Black B")).file("board.bmp", bitmap(10, 40));
    assert_eq!(sandbox.run(&["equiv", "a.zrf", "b.zrf", "--map", "White=White"]).status, 1);
}

#[test]
fn a_board_too_large_for_the_time_is_not_begun() {
    let labels = |prefix: &str| (0..300).map(|line| format!("{prefix}{line}")).collect::<Vec<_>>().join("/");
    let text =
        Toy::new("White A x0y0").text().replace("a/b/c/d", &labels("x")).replace("4/3/2/1", &labels("y"));
    let report = compare_with(&text, &text, &["--time", "1"]);
    assert_eq!(report["searched"]["matchings"], 0);
    assert!(report["note"].as_str().unwrap().contains("too many squares"));
}
