use clap::{Args, ValueEnum};
use rayon::prelude::*;

use super::{
    Status, output,
    selection::{PositionArgs, Threads},
};
use crate::diagnostic::Result;

/// Count the sequences of DEPTH whole moves
///
/// A chain of partial steps is one move, a pass is a move, a finished game has none, and
/// repetition is ignored.
#[derive(Args)]
pub(super) struct Perft {
    #[command(flatten)]
    position: PositionArgs,

    /// The number of whole moves
    depth: u32,

    /// Give the count after each first step too
    #[arg(long)]
    divide: bool,

    /// The move generator
    #[arg(long, value_enum, default_value = "reference")]
    engine: Engine,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, ValueEnum)]
enum Engine {
    Reference,
}

impl Perft {
    pub fn run(self) -> Result<Status> {
        let Self { depth, engine: Engine::Reference, .. } = self;
        let game = self.position.game()?;
        if depth == 0 {
            return output::line(game.perft(0)?).map(|()| Status::Yes);
        }
        let roots = game.perft_roots()?;
        let counts: Vec<u64> =
            self.threads.run(|| roots.par_iter().map(|first| game.perft_after(first, depth)).collect())?;
        if self.divide {
            for (first, count) in roots.iter().zip(&counts) {
                output::line(format_args!("{}: {count}", game.notation(first)))?;
            }
        }
        output::line(counts.iter().sum::<u64>())?;
        Ok(Status::Yes)
    }
}
