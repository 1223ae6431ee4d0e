use super::{race, save};
use crate::support::{Sandbox, Toy};

const SCHOLARS: &str = "1. Pawn e2 - e4\n1. Pawn e7 - e5\n2. Bishop f1 - c4\n2. Knight b8 - c6\n3. Queen d1 - h5\n3. Knight g8 - f6";

fn chess(lines: &str) -> Sandbox {
    let text = format!("Zillions Save Game File Version 0.02 HH\nRulesFile=chess.zrf\n{lines}\n");
    Sandbox::new().sample("chess.zrf").file("game.zsg", text)
}

fn solitaire(setup: &str) -> Toy {
    Toy::new(setup).with("(turn-order White) (win-condition (White) (absolute-config A (d4)))")
}

#[test]
fn a_puzzle_is_solved_and_its_solution_replays() {
    let sandbox = Sandbox::new().sample("peg-triangle.zrf");
    let shown = sandbox.run(&["solve", "peg-triangle.zrf", "-o", "out.zsg"]).ok();
    assert!(shown.ends_with("Solver wins in 13 steps, and no win is shorter.\n"), "{shown}");
    assert_eq!(sandbox.run(&["replay", "out.zsg", "--json"]).json()["result"], "Solver wins");
}

#[test]
fn a_puzzle_with_no_solution_is_proved_so_and_writes_nothing() {
    let sandbox =
        Sandbox::new().file("toy.zrf", solitaire("White A a1").moves("A", "(n add) (s add)").text());
    let output = sandbox.run(&["solve", "toy.zrf", "-o", "out.zsg"]);
    assert_eq!((output.status, &*output.stdout), (1, "There is no solution.\n"));
    assert!(!sandbox.path("out.zsg").exists());
}

#[test]
fn a_mate_is_found_after_a_saved_game_and_saved_with_it() {
    let sandbox = chess(SCHOLARS);
    let shown = sandbox.run(&["solve", "game.zsg", "-o", "mate.zsg"]).ok();
    assert_eq!(shown, "4. Queen h5 x f7\nWhite wins in 1 step, and no win is shorter.\n");
    let replay = sandbox.run(&["replay", "mate.zsg", "--json"]).json();
    assert_eq!((replay["steps"].as_array().unwrap().len(), &replay["result"]), (7, &"White wins".into()));
    sandbox.run(&["solve", "mate.zsg"]).fails(2, "the game is over: White wins");
    assert_eq!(sandbox.run(&["solve", "mate.zsg", "--back", "1"]).ok(), shown);
    sandbox.run(&["solve", "mate.zsg", "--back", "8"]).fails(2, "only 7 steps to take back");
}

#[test]
fn a_search_that_runs_out_of_time_is_undecided() {
    let output = chess("").run(&["solve", "game.zsg", "--time", "1"]);
    assert!(
        output.status == 3 && output.stdout.starts_with("Undecided: no forced win for White"),
        "{}",
        output.stdout
    );
}

#[test]
fn a_file_that_cannot_be_the_output_is_refused_before_the_search() {
    let sandbox = Sandbox::new().file("toy.zrf", race().text()).file("game.zsg", save("toy.zrf", ""));
    sandbox.run(&["solve", "game.zsg", "-o", "toy.zrf"]).fails(2, "no name for a saved game");
    sandbox.run(&["solve", "game.zsg", "-o", "nowhere/out.zsg"]).fails(2, "there is no folder nowhere");
}

#[test]
fn a_win_that_a_move_limit_forestalls_is_not_claimed() {
    let status = |clock: u32| {
        let section = format!("[own:chess]\nstartFen = 7k/8/5K2/8/8/8/8/R7 w - - {clock} 1\n");
        Sandbox::new().file("v.ini", section).run(&["solve", "v.ini"]).status
    };
    assert_eq!([97, 98].map(status), [0, 1]);
}
