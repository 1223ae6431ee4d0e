use super::race;
use crate::support::{Sandbox, Toy};

fn perft(toy: &Toy, depth: &str) -> String {
    Sandbox::new().file("toy.zrf", toy.text()).run(&["perft", "toy.zrf", depth]).ok()
}

#[test]
fn divide_lists_each_first_step_and_ends_with_the_count() {
    let sandbox = Sandbox::new().sample("chess.zrf");
    let output =
        sandbox.run(&["perft", "chess.zrf", "3", "--divide", "--engine", "reference", "--threads", "2"]).ok();
    assert!(output.contains("Pawn e2 - e4: 600\n"), "{output}");
    assert_eq!((output.lines().count(), output.lines().last()), (21, Some("8902")));
}

#[test]
fn the_count_does_not_depend_on_the_engine_or_the_threads() {
    let sandbox = Sandbox::new().sample("draughts.zrf");
    let divided = |engine, threads| {
        sandbox
            .run(&["perft", "draughts.zrf", "7", "--divide", "--engine", engine, "--threads", threads])
            .ok()
    };
    assert_eq!(divided("fast", "1"), divided("reference", "2"));
    assert_eq!(divided("fast", "1"), divided("fast", "3"));
}

#[test]
fn a_search_too_deep_for_the_fast_engine_is_still_answered() {
    assert_eq!(perft(&Toy::new("").option("pass turn", "true"), "5000"), "1\n");
}

#[test]
fn an_absurd_depth_is_refused_at_once() {
    let output = Sandbox::new().sample("chess.zrf").run(&["perft", "chess.zrf", "4000000000"]);
    output.fails(1, "the depth cannot be more than 10,000");
}

#[test]
fn depth_zero_is_one_sequence() {
    assert_eq!(perft(&race(), "0"), "1\n");
}

#[test]
fn a_finished_game_has_no_continuation() {
    assert_eq!((perft(&race(), "3"), perft(&race(), "4")), ("1\n".into(), "0\n".into()));
}

#[test]
fn a_chain_is_one_move() {
    // There are twenty ways across the board by steps north and east.
    assert_eq!(perft(&Toy::new("White A a1").moves("A", "(n add-partial) (e add-partial)"), "1"), "20\n");
}

#[test]
fn a_pass_is_a_move_and_repetition_is_ignored() {
    assert_eq!(perft(&Toy::new("").option("pass turn", "true"), "9"), "1\n");
}
