//! Perft beside Fairy-Stockfish and Sjaak II: `cargo bench --bench perft -- CORPUS [TITLE]...`.
//!
//! It prints the table in `docs/performance.md`, and fails if a target is missed. Titles select games.

use std::{
    env,
    error::Error,
    fs,
    path::Path,
    process::{Command, ExitCode},
    time::Instant,
};

use zrf_peers::Peer;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SAMPLES: &str = "zrf-samples";
/// The programs take turns, so that a busy spell falls on all of them. The best round of each counts.
const ROUNDS: usize = 3;
/// The pairs of runs, on one thread and on two, and the target for their median ratio.
const THREAD_PAIRS: usize = 21;
const TWO_THREAD_GAIN: f64 = 1.8;
/// The unit of the times in `/proc`.
const TICK_SECONDS: f64 = 0.01;

struct Case {
    /// Among the samples, or else in the corpus.
    file: &'static str,
    title: &'static str,
    /// The position, if it is not the start.
    fen: Option<&'static str>,
    depth: u32,
    /// What Fairy-Stockfish and Sjaak II call the game. Without the first, it is compared with chess.
    peer_names: [Option<&'static str>; 2],
    /// The least ratio to Fairy-Stockfish.
    target: f64,
}

const fn case(
    file: &'static str,
    title: &'static str,
    depth: u32,
    peer_names: [Option<&'static str>; 2],
    target: f64,
) -> Case {
    Case { file, title, fen: None, depth, peer_names, target }
}

/// A native sample, which must be as fast as Fairy-Stockfish.
const fn native(
    file: &'static str,
    title: &'static str,
    name: &'static str,
    fen: Option<&'static str>,
    depth: u32,
) -> Case {
    Case { file, title, fen, depth, peer_names: [Some(name), None], target: 1.0 }
}

/// Middle games. In two of them, most moves are drops.
const SHOGI_MIDDLE: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL[RGgsnppppp] b - - 0 1";
const XIANGQI_MIDDLE: &str = "r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w - - 0 1";
const CRAZYHOUSE_MIDDLE: &str = "r1b1k2r/ppp2ppp/2n5/3np3/3P4/2PBP3/PP3PPP/R1B1K2R[QNqbn] w KQkq - 0 10";

const CASES: [Case; 13] = [
    case("classic/examples/Chess.zrf", "Chess", 6, [Some("chess"), Some("normal")], 3.0),
    case(
        "winther/CapablancaChess/CapablancaChess.zrf",
        "Capablanca's Chess",
        5,
        [Some("capablanca"), Some("capablanca")],
        3.0,
    ),
    case(
        "classic/zillions-zrf/Breakthrough/Breakthrough.zrf",
        "Breakthrough 8x8",
        6,
        [Some("breakthrough"), None],
        1.0,
    ),
    case("kungfu.zrf", "Kung Fu Chess", 4, [None; 2], 1.0),
    case("winther/GladiatrixChess/GladiatrixChess.zrf", "Gladiatrix Chess", 6, [None; 2], 1.0),
    case(
        "chelnokov/CheckersCollection/CheckersCollection.zrf",
        "Checkers (English draughts)",
        10,
        [None; 2],
        1.0,
    ),
    case("draughts.zrf", "English Draughts", 10, [None; 2], 1.0),
    native("native/shogi.toml", "Shogi", "shogi", None, 5),
    native("native/shogi.toml", "Shogi", "shogi", Some(SHOGI_MIDDLE), 3),
    native("native/xiangqi.toml", "Xiangqi", "xiangqi", None, 5),
    native("native/xiangqi.toml", "Xiangqi", "xiangqi", Some(XIANGQI_MIDDLE), 5),
    native("native/crazyhouse.toml", "Crazyhouse", "crazyhouse", None, 6),
    native("native/crazyhouse.toml", "Crazyhouse", "crazyhouse", Some(CRAZYHOUSE_MIDDLE), 4),
];

fn main() -> Result<ExitCode> {
    let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    let (corpus, titles) =
        (arguments.next().ok_or("name the corpus's folder")?, arguments.collect::<Vec<_>>());
    if let Some(unknown) = titles.iter().find(|&title| CASES.iter().all(|case| case.title != title)) {
        return Err(format!("there is no game `{unknown}`").into());
    }
    // Chess comes first and always runs, since games that Fairy-Stockfish lacks are compared with it.
    let is_wanted = |case: &&Case| {
        titles.is_empty() || case.title == CASES[0].title || titles.iter().any(|title| title == case.title)
    };
    println!(
        "| game | depth | leaves | zrf | Fairy-Stockfish | Sjaak II | ratio | target |\n|---|---:|---:|---:|---:|---:|---:|---:|"
    );
    let (mut missed, mut chess_speed) = (Vec::new(), 0.0);
    for case in CASES.iter().filter(is_wanted) {
        let (leaves, [ours, stockfish, sjaak]) = speeds(&corpus, case)?;
        if chess_speed == 0.0 {
            chess_speed = stockfish;
        }
        let ratio = ours / if case.peer_names[0].is_some() { stockfish } else { chess_speed };
        let [ours, stockfish, sjaak] = [ours, stockfish, sjaak]
            .map(|speed| if speed > 0.0 { format!("{:.1}", speed / 1e6) } else { String::new() });
        let title = format!("{}{}", case.title, if case.fen.is_some() { ", middle game" } else { "" });
        println!(
            "| {title} | {} | {leaves} | {ours} | {stockfish} | {sjaak} | {ratio:.1} | {} |",
            case.depth, case.target
        );
        if ratio < case.target {
            missed.push(format!("{title} has a ratio of {ratio:.2}, below {}", case.target));
        }
    }

    if titles.is_empty() {
        let gain = two_thread_gain(&corpus)?;
        println!("\nIn chess, two threads are {gain:.2} times as fast as one.");
        if gain < TWO_THREAD_GAIN {
            missed.push(format!("two threads gain {gain:.2}, below {TWO_THREAD_GAIN}"));
        }
    }
    missed.iter().for_each(|target| eprintln!("target missed: {target}"));
    Ok(if missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The median ratio of elapsed times, in pairs of runs.
fn two_thread_gain(corpus: &str) -> Result<f64> {
    let seconds = |threads| {
        let begun = Instant::now();
        our_perft(corpus, &CASES[0], threads).map(|_| begun.elapsed().as_secs_f64())
    };
    let mut gains = (0..THREAD_PAIRS).map(|_| Ok(seconds(1)? / seconds(2)?)).collect::<Result<Vec<_>>>()?;
    gains.sort_by(f64::total_cmp);
    Ok(gains[THREAD_PAIRS / 2])
}

/// The count, and each program's leaves in a second of processor time.
fn speeds(corpus: &str, case: &Case) -> Result<(u64, [f64; 3])> {
    let (mut speeds, mut leaves) = ([0.0_f64; 3], 0);
    for _ in 0..ROUNDS {
        let seconds;
        (leaves, seconds) = timed(|| our_perft(corpus, case, 1))?;
        speeds[0] = speeds[0].max(leaves as f64 / seconds);
        for (index, peer) in [Peer::FairyStockfish, Peer::Sjaak].into_iter().enumerate() {
            let Some(name) = case.peer_names[index] else { continue };
            let (count, seconds) = timed(|| Ok(peer.perft_from(name, case.fen, case.depth)?))?;
            if count != leaves {
                return Err(format!("in {}, {peer:?} counts {count} and zrf {leaves}", case.title).into());
            }
            speeds[index + 1] = speeds[index + 1].max(count as f64 / seconds);
        }
    }
    Ok((leaves, speeds))
}

fn our_perft(corpus: &str, case: &Case, threads: usize) -> Result<u64> {
    let folder = if Path::new(SAMPLES).join(case.file).exists() { SAMPLES } else { corpus };
    let output = Command::new(env!("CARGO_BIN_EXE_zrf"))
        .args(["perft", &format!("{folder}/{}", case.file), &case.depth.to_string()])
        .args(["--variant", case.title, "--threads", &threads.to_string()])
        .args(case.fen.into_iter().flat_map(|fen| ["--fen", fen]))
        .output()?;
    Ok(String::from_utf8(output.stdout)?
        .trim()
        .parse()
        .map_err(|_| String::from_utf8_lossy(&output.stderr))?)
}

fn timed(run: impl FnOnce() -> Result<u64>) -> Result<(u64, f64)> {
    let before = children_seconds()?;
    Ok((run()?, (children_seconds()? - before).max(TICK_SECONDS)))
}

/// The user and system time of all finished children. It needs Linux.
fn children_seconds() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/stat")?;
    let after_name = status.rsplit(')').next().unwrap_or_default();
    // These are the fields `cutime` and `cstime`.
    let ticks = after_name.split_whitespace().skip(13).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<std::result::Result<f64, _>>()? * TICK_SECONDS)
}
