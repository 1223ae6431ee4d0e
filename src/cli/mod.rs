//! The command line. It is not part of the library's API.

mod analyse;
mod bench;
mod check;
mod clock;
mod convert;
mod data_folder;
mod debug;
mod endgame;
mod equiv;
mod expand;
mod fmt;
mod info;
mod interrupt;
mod lsp;
mod manuals;
mod moves;
mod output;
mod overwrite;
mod perft;
mod play;
mod playtest;
mod progress;
mod replay;
mod selection;
mod solve;
mod table_folder;
mod terminal;
mod values;
mod why;
mod xboard;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use zrf::{Error, ErrorKind, Result};

/// Room for code nested to the limit in an unoptimised build. Windows gives a main thread 1 MB.
const STACK_BYTES: usize = 32 << 20;

/// Runs board games written in ZRF, the rule language of Zillions of Games.
#[derive(Parser)]
#[command(name = "zrf", version)]
#[command(
    after_help = "Exit status: 0 yes, 1 no (a faulty file, an illegal move), 2 wrong usage or unreadable input, 3 undecided."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Check(check::Check),
    Info(info::Info),
    Moves(moves::Moves),
    Why(why::Why),
    Perft(perft::Perft),
    Bench(bench::Bench),
    Replay(replay::Replay),
    #[command(alias = "analyze")]
    Analyse(analyse::Analyse),
    Solve(solve::Solve),
    Endgame(endgame::Endgame),
    Playtest(playtest::Playtest),
    Xboard(xboard::Xboard),
    Equiv(equiv::Equiv),
    Convert(convert::Convert),
    Expand(expand::Expand),
    Fmt(fmt::Fmt),
    Lsp(lsp::Lsp),
    Completions(manuals::Completions),
    Man(manuals::ManPages),
    /// Look at the ground rules or a proof, or compare the engines
    #[command(subcommand)]
    Debug(debug::Debug),
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Yes = 0,
    No = 1,
    Unusable = 2,
    Undecided = 3,
}

impl Status {
    fn of(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Io | ErrorKind::Usage => Self::Unusable,
            _ => Self::No,
        }
    }
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| run(command));
    let result = match worker {
        Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(cause) => Err(Error::io(format!("cannot start a thread: {cause}"))),
    };
    let status = result.unwrap_or_else(|error| {
        output::report(&error);
        Status::of(&error)
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Play(play) => play.run(),
        Command::Check(check) => check.run(),
        Command::Info(info) => info.run(),
        Command::Moves(moves) => moves.run(),
        Command::Why(why) => why.run(),
        Command::Perft(perft) => perft.run(),
        Command::Bench(bench) => bench.run(),
        Command::Replay(replay) => replay.run(),
        Command::Analyse(analyse) => analyse.run(),
        Command::Solve(solve) => solve.run(),
        Command::Endgame(endgame) => endgame.run(),
        Command::Playtest(playtest) => playtest.run(),
        Command::Xboard(xboard) => xboard.run(),
        Command::Equiv(equiv) => equiv.run(),
        Command::Convert(convert) => convert.run(),
        Command::Expand(expand) => expand.run(),
        Command::Fmt(fmt) => fmt.run(),
        Command::Lsp(lsp) => lsp.run(),
        Command::Completions(completions) => completions.run(),
        Command::Man(man) => man.run(),
        Command::Debug(debug) => debug.run(),
    }
}
