//! Random games beside Regular Boardgames: `cargo bench --bench rbg -- CORPUS`.
//!
//! It prints the table in `docs/performance.md`, which says what `RBG_PROGRAMS` must hold, and fails if a target is missed.

use std::{
    env,
    error::Error,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PROGRAMS: &str = "RBG_PROGRAMS";
const SECONDS: f64 = 2.0;
/// The programs take turns, so that a busy spell falls on both. The best round of each counts.
const ROUNDS: usize = 3;
/// RBG is told a number of games, so a first run of so many finds its speed.
const TRIAL_GAMES: f64 = 500.0;
const TARGET_MEAN: f64 = 1.5;
const TARGET_LEAST: f64 = 0.7;

/// The title, the rule file from the corpus folder or else from the project's, its variant, and RBG's name for the game.
const GAMES: [[&str; 4]; 6] = [
    ["Four in a row", "zrf-samples/four-in-a-row.zrf", "#1", "connect4"],
    ["Tic-tac-toe", "classic/zillions-zrf/TicTacToes/TicTacToe.zrf", "#1", "ticTacToe"],
    ["Reversi", "../cases/wanted/reversi.zrf", "#1", "reversi"],
    [
        "Breakthrough",
        "classic/zillions-zrf/Breakthrough/Breakthrough.zrf",
        "Breakthrough 8x8",
        "breakthrough",
    ],
    ["English draughts", "zrf-samples/draughts.zrf", "#1", "englishDraughts"],
    ["Chess", "classic/examples/Chess.zrf", "#1", "chess"],
];

#[derive(Clone, Copy)]
struct Run {
    games: f64,
    moves: f64,
    seconds: f64,
}

impl Run {
    fn speed(self) -> f64 {
        self.moves / self.seconds
    }

    fn cells(self) -> String {
        format!("{:.2} | {:.0}", self.speed() / 1e6, self.moves / self.games)
    }
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn ours(file: &Path, variant: &str) -> Result<Run> {
    let mut zrf = Command::new(env!("CARGO_BIN_EXE_zrf"));
    zrf.arg("bench").arg(file).args(["--variant", variant, "--json", "--seconds", &SECONDS.to_string()]);
    let report: Value = serde_json::from_str(&output_of(&mut zrf)?)?;
    let number = |key: &str| report[key].as_f64().ok_or("`bench` has left out a number");
    Ok(Run { games: number("playouts")?, moves: number("moves")?, seconds: number("seconds")? })
}

fn theirs(program: &Path, games: f64) -> Result<Run> {
    let report = output_of(Command::new(program).arg(format!("{games:.0}")))?;
    let number = |label: &str| {
        let rest = report.lines().find_map(|line| line.strip_prefix(label));
        rest.and_then(|rest| rest.split(' ').next()?.parse::<f64>().ok())
            .ok_or(format!("RBG has printed no `{label}`"))
    };
    // It counts whole milliseconds.
    Ok(Run { games, moves: number("number of states: ")?, seconds: number("time: ")?.max(1.0) / 1e3 })
}

fn main() -> Result<ExitCode> {
    let corpus = PathBuf::from(
        env::args().skip(1).find(|argument| argument != "--bench").ok_or("give the corpus folder")?,
    );
    let programs =
        PathBuf::from(env::var_os(PROGRAMS).ok_or(format!("set {PROGRAMS}; see docs/performance.md"))?);
    println!("| game | zrf | moves a game | RBG | moves a game | ratio |\n|---|---:|---:|---:|---:|---:|");
    let mut ratios = Vec::new();
    for [title, file, variant, name] in GAMES {
        let file = Some(corpus.join(file)).filter(|path| path.exists()).unwrap_or(file.into());
        let (program, mut rounds) = (programs.join(name), Vec::new());
        let mut last = theirs(&program, TRIAL_GAMES)?;
        for _ in 0..ROUNDS {
            last = theirs(&program, (last.games * SECONDS / last.seconds).ceil())?;
            rounds.push([ours(&file, variant)?, last]);
        }
        let best = |index: usize| {
            rounds.iter().map(|round| round[index]).max_by(|a, b| a.speed().total_cmp(&b.speed()))
        };
        let (zrf, rbg) = best(0).zip(best(1)).ok_or("there was no round")?;
        let ratio = zrf.speed() / rbg.speed();
        println!("| {title} | {} | {} | {ratio:.2} |", zrf.cells(), rbg.cells());
        ratios.push(ratio);
    }
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    let least = ratios.into_iter().fold(f64::INFINITY, f64::min);
    println!(
        "\nThe geometric mean is {mean:.2}, and must be {TARGET_MEAN}. The least is {least:.2}, and must be {TARGET_LEAST}."
    );
    Ok(if mean >= TARGET_MEAN && least >= TARGET_LEAST { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
