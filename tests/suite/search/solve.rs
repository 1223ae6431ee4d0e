//! Puzzles and forced wins.

use std::{cell::Cell, time::Duration};

use zrf::{
    Budget, Game, RuleFile, Rules,
    search::{self, Solution, StopReason},
};

use super::chess;
use crate::support::{Toy, sample};

fn solve(game: &Game) -> Solution {
    search::solve(game, Budget::UNLIMITED, &mut |_| {})
}

#[track_caller]
fn shortest_win(game: &Game) -> Vec<String> {
    match solve(game) {
        Solution::Found { line, is_shortest: true } => line.iter().map(|step| game.notation(step)).collect(),
        other => panic!("{other:?}"),
    }
}

fn puzzle(blocks: &str) -> Game {
    Toy::new("White A a1")
        .with("(turn-order White) (win-condition (White) (absolute-config A (d4)))")
        .moves("A", blocks)
        .start()
}

#[test]
fn a_puzzle_gets_its_shortest_solution() {
    assert_eq!(
        shortest_win(&puzzle("(n add) (e add) (s add) (ne add)")),
        ["A a1 - b2", "A b2 - c3", "A c3 - d4"]
    );
}

#[test]
fn a_puzzle_with_no_solution_is_proved_so() {
    assert!(matches!(solve(&puzzle("(n add) (s add)")), Solution::Impossible));
}

#[test]
fn positions_that_differ_only_in_the_last_move_are_kept_apart() {
    // Only a piece that has come to b2 from b1 may go on, and the path by a2 is found first.
    let blocks = "(n (verify (not-position? a3)) (verify (not-position? b3)) add) (e (verify (not-position? c1)) \
                  (verify (not-position? c2)) add) ((verify (position? b2)) (verify (last-from? s)) d4 add)";
    assert_eq!(shortest_win(&puzzle(blocks)), ["A a1 - b1", "A b1 - b2", "A b2 - d4"]);
}

#[test]
fn a_quiet_sacrifice_mates_against_the_longest_defence() {
    let line = shortest_win(&chess("Kc8 Ra1 b6", "Ka8 Bb8 a7 b7"));
    assert!(line[0].starts_with("Rook a1 - a6") && line.len() == 3, "{line:?}");
}

#[test]
fn a_lost_position_is_no_win() {
    let game = chess("Kh1 b2", "Kf2 Ra5");
    let Solution::Lost { winner, steps } = solve(&game) else { panic!("White is not lost") };
    assert_eq!((&game.rules().names.players[winner], steps), ("Black", 2));
}

#[test]
fn a_drawn_game_has_no_forced_win() {
    let file = RuleFile::open(sample("four-in-a-row.zrf")).unwrap();
    let game = Game::new(Rules::load(file.variant("Noughts and Crosses").unwrap()).unwrap()).unwrap();
    assert!(matches!(solve(&game), Solution::Impossible));
}

#[test]
fn a_win_must_hold_against_every_roll() {
    let race = |die_blocks| {
        Toy::new("White A a1, Black B d1")
            .with("(players White Black ?Die) (turn-order White (?Die Black))")
            .with("(win-condition (White) (absolute-config A (a3)))")
            .moves("A", "(n add)")
            .moves("B", die_blocks)
            .start()
    };
    assert_eq!(shortest_win(&race("(n add) (w add)")).len(), 3);
    assert!(matches!(solve(&race("(n add) (a2 add)")), Solution::Impossible));
}

#[test]
fn a_search_that_runs_out_of_time_is_undecided_and_reports_how_far_it_came() {
    let readings = Cell::new(0);
    let clock = || Duration::from_millis(readings.replace(readings.get() + 1));
    let (game, mut excluded) = (Game::open(sample("chess.zrf")).unwrap(), 0);
    let budget = Budget::with_clock(&clock, Duration::from_secs(5));
    let solution = search::solve(&game, budget, &mut |progress| excluded = progress.excluded);
    assert!(
        matches!(solution, Solution::Undecided(StopReason::Time)) && excluded >= 2,
        "{solution:?} {excluded}"
    );
}
