use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;

use super::{
    Status, output,
    selection::{PositionArgs, Threads},
};
use crate::diagnostic::Result;

/// Branches for each thread, so that none is left with a long one at the end.
const BRANCHES_PER_THREAD: usize = 100;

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

    #[command(flatten)]
    threads: Threads,
}

impl Perft {
    pub fn run(self) -> Result<Status> {
        let game = self.position.game()?;
        if self.depth == 0 {
            return output::line(game.perft(0)?).map(|()| Status::Yes);
        }
        let threads = self.threads.count();
        let (firsts, branches) = game.perft_branches(self.depth, BRANCHES_PER_THREAD * (threads - 1))?;
        let next = AtomicUsize::new(0);
        let shares = self.threads.on_each(|| {
            let mut counts = vec![0; firsts.len()];
            while let Some(branch) = branches.get(next.fetch_add(1, Ordering::Relaxed)) {
                // A fault stops the other threads too.
                counts[branch.first] +=
                    game.perft_of(branch).inspect_err(|_| next.store(branches.len(), Ordering::Relaxed))?;
            }
            Ok(counts)
        })?;
        let count = |first: usize| shares.iter().map(|counts| counts[first]).sum::<u64>();
        for (index, first) in firsts.iter().enumerate().filter(|_| self.divide) {
            output::line(format_args!("{}: {}", game.notation(first), count(index)))?;
        }
        output::line((0..firsts.len()).map(count).sum::<u64>())?;
        Ok(Status::Yes)
    }
}
