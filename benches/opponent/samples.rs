//! Games against random movers in each native sample, with the computer in each seat in turn.

use std::{fs, path::Path, time::Duration};

use zrf::{
    Budget, Game,
    search::{Computer, Method, SearchLimits},
};

use super::Result;

const FOLDER: &str = "zrf-samples/native";
const GAMES: usize = 8;
const MOVE_TIME: Duration = Duration::from_millis(20);
/// A longer game counts as a draw.
const MOST_STEPS: usize = 1_000;

#[derive(Default)]
struct Tally {
    wins: usize,
    losses: usize,
    draws: usize,
}

/// The target is more wins than losses and draws together, in every sample for two or more.
pub fn run(_corpus: &Path) -> Result<bool> {
    let mut files = fs::read_dir(FOLDER)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    let mut is_met = true;
    println!("| game | search | wins | losses | draws |\n|---|---|---:|---:|---:|");
    for file in files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "toml")) {
        let start = Game::open(file)?;
        if start.rules().sides().count() < 2 {
            continue;
        }
        let computer = Computer::new(start.rules().ir().clone(), Method::Auto, 1);
        let mut tally = Tally::default();
        for number in 0..GAMES {
            match play(&start, &computer, number)? {
                1 => tally.wins += 1,
                0 => tally.draws += 1,
                _ => tally.losses += 1,
            }
        }
        let Tally { wins, losses, draws } = tally;
        println!(
            "| {} | {} | {wins} | {losses} | {draws} |",
            start.rules().title(),
            computer.method().name()
        );
        is_met &= wins > losses + draws;
    }
    Ok(is_met)
}

/// 1 if the computer wins, -1 if it loses, and 0 for a draw. It plays for its allies too.
fn play(start: &Game, computer: &Computer, number: usize) -> Result<i32> {
    let (rules, mut game) = (start.rules(), start.clone());
    let seat = rules.sides().cycle().nth(number).ok_or("the game has no side")?;
    let mut own = computer.fork(Method::Auto, number as u64);
    let mut random = computer.fork(Method::Random, number as u64);
    for _ in 0..MOST_STEPS {
        let player = if rules.are_allies(seat, game.to_move()) { &mut own } else { &mut random };
        let limits = SearchLimits::new(Budget::new(MOVE_TIME));
        let Some(result) = player.search(&game, &limits, &mut |_| {}) else { break };
        game.play(result.line[0].clone())?;
    }
    Ok(game.outcome().map_or(0, |outcome| outcome.sign_for(rules, seat)))
}
