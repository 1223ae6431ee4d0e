use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

use clap::Args;
use indicatif::ProgressBar;
use zrf::Result;

use super::{
    Status, output, progress,
    selection::{PositionArgs, Threads},
};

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
        let (firsts, mut branches) = game.perft_branches(self.depth, BRANCHES_PER_THREAD * (threads - 1))?;
        let mut tally = Tally { counts: vec![0; firsts.len()], open: vec![0; firsts.len()], shown: 0 };
        branches.iter().for_each(|branch| tally.open[branch.first] += 1);
        let mut names = Vec::new();
        if self.divide {
            branches.sort_by_key(|branch| branch.first);
            names.extend(firsts.iter().map(|first| game.notation(first)));
        }

        let (next, tally) = (AtomicUsize::new(0), Mutex::new(tally));
        let lock = || tally.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = progress::bar(branches.len() as u64);
        self.threads.on_each(|| {
            while let Some(branch) = branches.get(next.fetch_add(1, Ordering::Relaxed)) {
                // A fault stops the other threads too.
                let count =
                    game.perft_of(branch).inspect_err(|_| next.store(branches.len(), Ordering::Relaxed))?;
                let mut tally = lock();
                tally.counts[branch.first] += count;
                tally.open[branch.first] -= 1;
                tally.show_finished(&names, &bar)?;
                bar.inc(1);
            }
            Ok(())
        })?;
        bar.finish_and_clear();
        let mut tally = lock();
        tally.show_finished(&names, &bar)?;
        output::line(tally.counts.iter().sum::<u64>())?;
        Ok(Status::Yes)
    }
}

/// For each first step, its count so far and its branches that are not yet counted.
struct Tally {
    counts: Vec<u64>,
    open: Vec<usize>,
    shown: usize,
}

impl Tally {
    fn show_finished(&mut self, names: &[String], bar: &ProgressBar) -> Result<()> {
        while let Some(name) = names.get(self.shown).filter(|_| self.open[self.shown] == 0) {
            bar.suspend(|| output::line(format_args!("{name}: {}", self.counts[self.shown])))?;
            self.shown += 1;
        }
        Ok(())
    }
}
