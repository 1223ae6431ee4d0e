use super::{race, save};
use crate::support::{Sandbox, Toy};

const SCHOLARS: &str = "1. Pawn e2 - e4\n1. Pawn e7 - e5\n2. Bishop f1 - c4\n2. Knight b8 - c6\n3. Queen d1 - h5\n3. Knight g8 - f6";

fn chess(lines: &str) -> Sandbox {
    let text = format!("Zillions Save Game File Version 0.02 HH\nRulesFile=chess.zrf\n{lines}\n");
    Sandbox::new().sample("chess.zrf").file("game.zsg", text)
}

/// A board with only these pieces, written `White King e1, Black King e8`.
fn position(pieces: &str) -> Sandbox {
    let cleared = "abcdefgh".chars().flat_map(|file| [1, 2, 7, 8].map(|rank| format!("(x {file}{rank})\n")));
    chess(&cleared.chain(pieces.split(", ").map(|piece| format!("({piece})\n"))).collect::<String>())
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
fn a_puzzle_gets_its_shortest_solution() {
    let toy = solitaire("White A a1").moves("A", "(n add) (e add) (s add) (ne add)");
    let shown = Sandbox::new().file("toy.zrf", toy.text()).run(&["solve", "toy.zrf"]).ok();
    assert!(shown.starts_with("1. A a1 - b2\n2. A b2 - c3\n3. A c3 - d4\n"), "{shown}");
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
fn positions_that_differ_only_in_the_last_move_are_kept_apart() {
    // Only a piece that has come to b2 from b1 may go on, and the way by a2 is found first.
    let blocks = "(n (verify (not-position? a3)) (verify (not-position? b3)) add) (e (verify (not-position? c1)) \
                  (verify (not-position? c2)) add) ((verify (position? b2)) (verify (last-from? s)) d4 add)";
    let shown = Sandbox::new()
        .file("toy.zrf", solitaire("White A a1").moves("A", blocks).text())
        .run(&["solve", "toy.zrf"])
        .ok();
    assert!(shown.starts_with("1. A a1 - b1\n2. A b1 - b2\n3. A b2 - d4\n"), "{shown}");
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
fn a_quiet_sacrifice_mates_against_the_longest_defence() {
    let problem = position(
        "White King c8, White Rook a1, White Pawn b6, Black King a8, Black Bishop b8, Black Pawn a7, Black Pawn b7",
    );
    let shown = problem.run(&["solve", "game.zsg"]).ok();
    assert!(
        shown.starts_with("1. Rook a1 - a6") && shown.ends_with("3 steps, and no win is shorter.\n"),
        "{shown}"
    );
}

#[test]
fn a_lost_position_is_no_win() {
    let problem = position("White King h1, White Pawn b2, Black King f2, Black Rook a5");
    let output = problem.run(&["solve", "game.zsg"]);
    assert!(
        output.status == 1 && output.stdout.ends_with("White: Black wins in 2 steps.\n"),
        "{}",
        output.stdout
    );
}

#[test]
fn a_drawn_game_has_no_forced_win() {
    let output =
        Sandbox::new().sample("four-in-a-row.zrf").run(&["solve", "four-in-a-row.zrf", "--variant", "#2"]);
    assert!(
        output.status == 1 && output.stdout.starts_with("There is no forced win for "),
        "{}",
        output.stdout
    );
}

#[test]
fn a_win_must_hold_against_every_roll() {
    let dice = |blocks| {
        let toy =
            race().with("(players White Black ?Die) (turn-order White (?Die Black))").moves("B", blocks);
        Sandbox::new()
            .file("toy.zrf", toy.with("(board-setup (White (A a1)) (Black (B d1)))").text())
            .run(&["solve", "toy.zrf"])
            .status
    };
    assert_eq!([dice("(n add) (w add)"), dice("(n add) (a2 add)")], [0, 1]);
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
fn a_win_that_a_move_limit_may_forestall_is_not_claimed() {
    let status = |clock: u32| {
        let section = format!("[own:chess]\nstartFen = 7k/8/5K2/8/8/8/8/R7 w - - {clock} 1\n");
        Sandbox::new().file("v.ini", section).run(&["solve", "v.ini"]).status
    };
    assert_eq!([97, 98].map(status), [0, 3]);
}
