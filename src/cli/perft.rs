//! `zrf perft`: counts move sequences, on several threads.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

use clap::Args;
use indicatif::ProgressBar;
use zrf::{PerftPlan, PerftTask, Result};

use super::{
    Status, output, progress,
    selection::{PositionArgs, Threads},
};

/// Tasks for each further thread, so that none is left with a long one at the end.
const TASKS_PER_THREAD: usize = 100;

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
        let wanted_tasks = TASKS_PER_THREAD * (self.threads.count() - 1);
        let PerftPlan { first_steps, mut tasks } = game.plan_perft(self.depth, wanted_tasks)?;
        let mut totals = Totals::new(first_steps.len(), &tasks);
        if self.divide {
            // The lines are printed in order, so the first can then be printed soonest.
            tasks.sort_by_key(|task| task.first_step);
            totals.labels = first_steps.iter().map(|step| game.notation(step)).collect();
        }

        let (next_task, totals) = (AtomicUsize::new(0), Mutex::new(totals));
        let lock = || totals.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = progress::bar(tasks.len() as u64);
        self.threads.on_each(|| {
            while let Some(task) = tasks.get(next_task.fetch_add(1, Ordering::Relaxed)) {
                // An error stops the other threads too.
                let count = game
                    .run_perft_task(task)
                    .inspect_err(|_| next_task.store(tasks.len(), Ordering::Relaxed))?;
                let mut totals = lock();
                totals.counts[task.first_step] += count;
                totals.unfinished_tasks[task.first_step] -= 1;
                totals.print_finished(&bar)?;
                bar.inc(1);
            }
            Ok(())
        })?;
        bar.finish_and_clear();
        let mut totals = lock();
        totals.print_finished(&bar)?;
        output::line(totals.counts.iter().sum::<u64>())?;
        Ok(Status::Yes)
    }
}

/// The progress under each first step.
struct Totals {
    counts: Vec<u64>,
    unfinished_tasks: Vec<usize>,
    /// The text of each first step, if their counts are to be printed.
    labels: Vec<String>,
    printed: usize,
}

impl Totals {
    fn new(first_steps: usize, tasks: &[PerftTask]) -> Self {
        let mut unfinished_tasks = vec![0; first_steps];
        tasks.iter().for_each(|task| unfinished_tasks[task.first_step] += 1);
        Self { counts: vec![0; first_steps], unfinished_tasks, labels: Vec::new(), printed: 0 }
    }

    fn print_finished(&mut self, bar: &ProgressBar) -> Result<()> {
        while let Some(label) = self.labels.get(self.printed)
            && self.unfinished_tasks[self.printed] == 0
        {
            bar.suspend(|| output::line(format_args!("{label}: {}", self.counts[self.printed])))?;
            self.printed += 1;
        }
        Ok(())
    }
}
