//! A match in Debian's `xboard`, which needs `xvfb-run` even without its window.

use std::{fs, io, path::Path, process::Command};

use crate::installed;

const SECONDS_PER_GAME: usize = 60;

pub struct Game {
    /// For the first engine.
    pub points: f64,
    /// How XBoard says that it ended.
    pub reason: String,
}

impl Game {
    /// Whether it was ended by the clock or by a fault of an engine, and not on the board.
    pub fn is_forfeit(&self) -> bool {
        ["time", "forfeit", "false", "exit", "illegal"]
            .iter()
            .any(|word| self.reason.to_lowercase().contains(word))
    }
}

/// The engines change colours with each game. The games are left in `games.pgn` in `folder`.
pub fn play_match(folder: &Path, engines: &[String; 2], games: usize, flags: &str) -> io::Result<Vec<Game>> {
    let usual = "-noGUI -xexit -xponder -saveSettingsOnExit false -matchPause 10 -sgf games.pgn -adjudicateDrawMoves 200";
    // XBoard waits for ever on an engine that has died.
    let mut command = Command::new("timeout");
    command.current_dir(folder).env("HOME", folder).arg((SECONDS_PER_GAME * games).to_string());
    // Debian's Fairy-Max often crashes when it is told that its opponent is a computer.
    command.args(["xvfb-run", "-a", &installed("xboard"), "-soundMove", "", "-secondComputerString", ""]);
    command.args(["-fcp", &engines[0], "-scp", &engines[1], "-mg", &games.to_string()]);
    let output = command.args(usual.split(' ')).args(flags.split(' ')).output()?;

    let record = fs::read_to_string(folder.join("games.pgn")).unwrap_or_default();
    let endings = record.lines().filter_map(|line| {
        let (reason, result) = line.rsplit_once('{')?.1.split_once("} ")?;
        Some((reason, ["0-1", "1/2-1/2", "1-0"].iter().position(|&known| known == result)? as f64 / 2.0))
    });
    let game = |(index, (reason, white)): (usize, (&str, f64))| Game {
        points: if index % 2 == 0 { white } else { 1.0 - white },
        reason: reason.into(),
    };
    let played: Vec<_> = endings.enumerate().map(game).collect();
    if played.len() != games {
        let remarks = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(format!(
            "XBoard finished {} of {games} games:\n{remarks}\n{record}",
            played.len()
        )));
    }
    Ok(played)
}
