use serde_json::json;

use super::race;
use crate::support::{Output, Sandbox, Toy};

fn playtest(toy: Toy, flags: &str) -> (Sandbox, Output) {
    let sandbox = Sandbox::new().file("toy.zrf", toy.text());
    let output =
        sandbox.run(&["playtest", "toy.zrf"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>());
    (sandbox, output)
}

#[test]
fn wins_follow_the_players_as_they_change_seats() {
    let figures = playtest(race(), "--games 5 --players random,mcts --json").1.json();
    assert_eq!(
        [&figures["games"], &figures["wins"], &figures["draws"]],
        [&json!(5), &json!([3, 2]), &json!(0)]
    );
    assert_eq!([&figures["seats"][0]["wins"], &figures["seats"][1]["wins"]], [5, 0]);
    assert_eq!(figures["length"]["median"], 3.0);
}

#[test]
fn the_figures_come_as_tables() {
    let sandbox = Sandbox::new().sample("draughts.zrf");
    insta::assert_snapshot!(
        sandbox.run(&["playtest", "draughts.zrf", "--games", "60", "--players", "random"]).ok()
    );
}

#[test]
fn random_games_depend_on_the_seed_and_not_on_the_threads() {
    let sandbox = Sandbox::new().sample("four-in-a-row.zrf");
    let run = |seed, threads| {
        sandbox
            .run(&[
                "playtest",
                "four-in-a-row.zrf",
                "--players",
                "random,random",
                "--seed",
                seed,
                "--threads",
                threads,
            ])
            .ok()
    };
    assert_eq!(run("1", "1"), run("1", "3"));
    assert_ne!(run("1", "1"), run("2", "1"));
}

#[test]
fn a_game_that_reaches_the_limit_is_a_draw() {
    let figures = playtest(race(), "--games 2 --max-moves 2 --json").1.json();
    assert_eq!([&figures["draws"], &figures["cut_off"], &figures["length"]["longest"]], [2, 2, 2]);
}

#[test]
fn three_sides_take_each_seat_in_turn() {
    let toy = race().with("(players White Black Red) (turn-order White Black Red)");
    let toy = toy.with("(board-setup (White (A a1)) (Black (A c1)) (Red (A d1)))");
    assert_eq!(
        playtest(toy, "--games 6 --players alphabeta,mcts,random --json").1.json()["wins"],
        json!([2, 2, 2])
    );
    playtest(race(), "--players auto,auto,auto").1.fails(2, "has 2 seats, and --players names 3 players");
}

#[test]
fn saved_games_replay() {
    let (sandbox, output) = playtest(race(), "--games 10 --save games");
    output.ok();
    assert_eq!(sandbox.run(&["replay", "games/07.zsg", "--json"]).json()["result"], "White wins");
}

#[test]
fn the_report_stands_alone_and_keeps_a_title_as_text() {
    let (sandbox, output) =
        playtest(race().with("(title \"<script>a & b</script>\")"), "--games 4 --report out.html");
    output.ok();
    let page = sandbox.read("out.html");
    assert!(page.contains("<h1>&lt;script&gt;a &amp; b&lt;/script&gt;</h1>"), "{page}");
    assert_eq!(["<svg", "<script", "http", "NaN"].map(|part| page.matches(part).count()), [4, 0, 0, 0]);
    playtest(race(), "--report toy.zrf").1.fails(2, "no name for a report");
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_games_that_are_finished() {
    let sandbox = Sandbox::new().sample("chess.zrf");
    let flags = [
        "playtest",
        "chess.zrf",
        "--games",
        "50000",
        "--players",
        "random",
        "--threads",
        "1",
        "--save",
        ".",
        "--json",
    ];
    let mut child = sandbox.command(&flags).spawn().unwrap();
    while !sandbox.path("00002.zsg").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let figures: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.code() == Some(3) && figures["games"].as_u64() >= Some(2), "{figures}");
}
