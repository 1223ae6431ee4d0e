//! Perft beside Fairy-Stockfish and Sjaak II: `cargo bench --bench perft -- CORPUS`.
//!
//! It prints the table in `docs/performance.md`, and fails if a target is missed.

use std::{
    env,
    error::Error,
    fs,
    process::{Command, ExitCode},
    time::Instant,
};

use zrf_peers::Peer;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The programs take turns, so that a busy spell falls on all of them. The best round of each counts.
const ROUNDS: usize = 3;
/// The pairs of runs, on one thread and on two, and the target for their median ratio.
const THREAD_PAIRS: usize = 21;
const TWO_THREAD_GAIN: f64 = 1.8;
/// The unit of the times in `/proc`.
const TICK_SECONDS: f64 = 0.01;

struct Case {
    /// In the corpus, or else among the samples.
    file: &'static str,
    title: &'static str,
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
    Case { file, title, depth, peer_names, target }
}

const CASES: [Case; 7] = [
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
];

fn main() -> Result<ExitCode> {
    let corpus =
        env::args().skip(1).find(|argument| argument != "--bench").ok_or("name the corpus's folder")?;
    println!(
        "| game | depth | leaves | zrf | Fairy-Stockfish | Sjaak II | ratio | target |\n|---|---:|---:|---:|---:|---:|---:|---:|"
    );
    let (mut missed, mut chess_speed) = (Vec::new(), 0.0);
    for case in &CASES {
        let (leaves, [ours, stockfish, sjaak]) = speeds(&corpus, case)?;
        if chess_speed == 0.0 {
            chess_speed = stockfish;
        }
        let ratio = ours / if case.peer_names[0].is_some() { stockfish } else { chess_speed };
        let [ours, stockfish, sjaak] = [ours, stockfish, sjaak]
            .map(|speed| if speed > 0.0 { format!("{:.1}", speed / 1e6) } else { String::new() });
        println!(
            "| {} | {} | {leaves} | {ours} | {stockfish} | {sjaak} | {ratio:.1} | {} |",
            case.title, case.depth, case.target
        );
        if ratio < case.target {
            missed.push(format!("{} has a ratio of {ratio:.2}, below {}", case.title, case.target));
        }
    }

    let gain = two_thread_gain(&corpus)?;
    println!("\nIn chess, two threads are {gain:.2} times as fast as one.");
    if gain < TWO_THREAD_GAIN {
        missed.push(format!("two threads gain {gain:.2}, below {TWO_THREAD_GAIN}"));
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
            let (count, seconds) = timed(|| Ok(peer.perft(name, case.depth)?))?;
            if count != leaves {
                return Err(format!("in {}, {peer:?} counts {count} and zrf {leaves}", case.title).into());
            }
            speeds[index + 1] = speeds[index + 1].max(count as f64 / seconds);
        }
    }
    Ok((leaves, speeds))
}

fn our_perft(corpus: &str, case: &Case, threads: usize) -> Result<u64> {
    let folder = if case.file.contains('/') { corpus } else { "zrf-samples" };
    let output = Command::new(env!("CARGO_BIN_EXE_zrf"))
        .args(["perft", &format!("{folder}/{}", case.file), &case.depth.to_string()])
        .args(["--variant", case.title, "--threads", &threads.to_string()])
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
