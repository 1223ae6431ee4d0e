//! Matches against Debian's `fairymax`, with XBoard as the referee and the clock.

use std::{fs, path::Path, thread};

use super::{Result, ZRF};

const GAMES: usize = 100;
/// For each 40 moves.
const TIME: &str = "0:03";

/// Each game's rules, its name in XBoard, and first moves for White and for Black.
const MATCHES: [(&str, &str, &str, &str); 2] = [
    ("classic/examples/Chess.zrf", "normal", "e4 d4 c4 Nf3 g3 Nc3 b3 e3", "e5 d5 c5 Nf6 g6 Nc6 e6 c6"),
    (
        "winther/CapablancaChess/CapablancaChess.zrf",
        "capablanca",
        "f4 e4 d4 Nh3 Nc3 g3 e3 c4",
        "f5 e5 d5 Nh6 Nc6 g6 e6 c5",
    ),
];

/// The two matches run side by side. No engine ponders, so each needs one core.
pub fn run(corpus: &Path) -> Result<bool> {
    let scores = thread::scope(|scope| {
        let matches =
            MATCHES.map(|game| scope.spawn(move || play(corpus, game).map_err(|fault| fault.to_string())));
        matches.map(|thread| thread.join().unwrap_or(Err("a match broke off".into())))
    });
    Ok(scores.into_iter().collect::<std::result::Result<Vec<_>, _>>()?.into_iter().all(|score| score >= 0.5))
}

fn play(corpus: &Path, (rules, variant, white, black): (&str, &str, &str, &str)) -> Result<f64> {
    let mut openings: Vec<_> =
        white.split(' ').flat_map(|first| black.split(' ').map(move |reply| (first, reply))).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut openings);
    let game = |(first, reply): (&str, &str)| {
        format!("[Event \"?\"]\n[Variant \"{variant}\"]\n\n1. {first} {reply} *\n\n")
    };
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("openings.pgn"), openings.into_iter().map(game).collect::<String>())?;

    let engines =
        [format!("{ZRF} xboard {}", corpus.join(rules).display()), zrf_peers::installed("fairymax")];
    // Each opening is played twice, with the colours changed.
    let flags = format!(
        "-variant {variant} -tc {TIME} -mps 40 -autoCallFlag true -lgf openings.pgn -lgi -2 -timeDelay 0"
    );
    let games = zrf_peers::xboard::play_match(folder.path(), &engines, GAMES, &flags)?;
    let count = |points: f64| games.iter().filter(|game| game.points == points).count();
    let score = games.iter().map(|game| game.points).sum::<f64>() / GAMES as f64;
    println!(
        "{variant}: {} wins, {} draws, {} losses: {:.1}%",
        count(1.0),
        count(0.5),
        count(0.0),
        100.0 * score
    );
    for game in games.iter().filter(|game| game.is_forfeit()) {
        println!("  {} for zrf: {}", game.points, game.reason);
    }
    Ok(score)
}
