//! The commands that can be typed at the prompt.

use std::path::PathBuf;

use zrf::session::Seat;

pub(super) const HELP: &str = "\
Type a move as e2e4, e7e8q, Nf3, exd5, O-O, e4, P@e4 or pass, or in full. If
it fits several moves they are listed, and a number picks one. So does #3,
where squares have numbers for names.

  moves           list the legal moves
  undo            take back your last move
  resign          give up
  draw            offer a draw, or accept one
  hint            ask what the computer would play
  go              let the computer play one move; `random` picks any
  computer PLAYER hand a seat, or all, to the computer
  random PLAYER   hand it to the random mover
  human PLAYER    take a seat, or all, back
  strength N      how well the computer plays, from 1 to 10
  time MS         how long it thinks
  save FILE       save the game; save! replaces a file
  load FILE       load a saved game
  recent          list the latest games, which have saved themselves
  resume [N]      go on with your unfinished game, or open one of those
  board           draw the board again; `board all` shows what is hidden
  history         list the moves so far
  rules           describe the game and its pieces
  new             start again
  quit            leave";

/// The first word of each command, for suggesting one after a typing error.
pub(super) const NAMES: [&str; 21] = [
    "moves", "undo", "hint", "go", "computer", "strength", "time", "random", "human", "save", "load",
    "recent", "resume", "board", "history", "rules", "new", "help", "quit", "resign", "draw",
];

/// A line typed at the prompt.
pub(super) enum Command<'a> {
    Move(&'a str),
    Moves,
    Undo,
    Resign,
    Draw,
    RandomMove,
    ComputerMove,
    Hint,
    Strength(&'a str),
    Time(&'a str),
    Seat {
        player: &'a str,
        seat: Seat,
    },
    Save {
        file: PathBuf,
        may_replace: bool,
    },
    Load(PathBuf),
    Recent,
    Resume(Option<&'a str>),
    /// A command without its argument, which is described here.
    MissingArgument(&'static str),
    Board,
    WholeBoard,
    History,
    Rules,
    New,
    Help,
    Quit,
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Self {
        let line = line.trim();
        let (word, argument) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        match (word, argument) {
            ("moves" | "list", "") => Self::Moves,
            ("undo", "") => Self::Undo,
            ("resign", "") => Self::Resign,
            ("draw", "") => Self::Draw,
            ("random", "") => Self::RandomMove,
            ("go", "") => Self::ComputerMove,
            ("hint", "") => Self::Hint,
            ("strength" | "time", "") => Self::MissingArgument("a number"),
            ("strength", level) => Self::Strength(level),
            ("time", milliseconds) => Self::Time(milliseconds),
            ("human" | "computer", "") => Self::MissingArgument("a player"),
            ("save" | "save!" | "load", "") => Self::MissingArgument("a file name"),
            ("human", player) => Self::Seat { player, seat: Seat::Human },
            ("computer", player) => Self::Seat { player, seat: Seat::Computer },
            ("random", player) => Self::Seat { player, seat: Seat::Random },
            ("save" | "save!", file) => Self::Save { file: save_path(file), may_replace: word == "save!" },
            ("load", file) if expand_path(file).is_file() => Self::Load(expand_path(file)),
            ("load", file) => Self::Load(save_path(file)),
            ("recent", "") => Self::Recent,
            ("resume", number) => Self::Resume(Some(number).filter(|number| !number.is_empty())),
            ("board" | "", "") => Self::Board,
            ("board", "all") => Self::WholeBoard,
            ("history", "") => Self::History,
            ("rules", "") => Self::Rules,
            ("new", "") => Self::New,
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit", "") => Self::Quit,
            _ => Self::Move(line),
        }
    }
}

/// No shell has processed the name, so quotes and `~` are handled here.
fn expand_path(typed: &str) -> PathBuf {
    let typed = typed.trim_matches(['"', '\'']);
    match typed.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => typed.into(),
    }
}

/// Always a `.zsg`, so that a typing error cannot overwrite a rule file.
fn save_path(typed: &str) -> PathBuf {
    let mut path = expand_path(typed);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zsg")) {
        path.as_mut_os_string().push(".zsg");
    }
    path
}
