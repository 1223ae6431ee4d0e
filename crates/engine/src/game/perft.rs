//! Perft of a game, whole or split into tasks for several threads.

use std::{collections::VecDeque, sync::Arc};

use zrf_base::{
    diagnostic::{Error, Result, grouped},
    limits,
};
use zrf_rules::interpreter::{Move, Position};

use super::Game;

/// A subtree of this depth or less is counted too quickly to be worth splitting.
const UNSPLIT_DEPTH: u32 = 2;

/// A perft that is split into independent tasks. The counts of its tasks add up to the whole.
pub struct PerftPlan {
    /// The legal first steps.
    pub first_steps: Vec<Move>,
    /// The tasks, for [`Game::run_perft_task`].
    pub tasks: Vec<PerftTask>,
}

/// A subtree of a perft, which one thread can count alone.
pub struct PerftTask {
    /// The index in [`PerftPlan::first_steps`] of the step that it lies under.
    pub first_step: usize,
    before: Arc<Position>,
    step: Move,
    /// The whole moves still to make, that of the step included.
    depth: u32,
}

impl Game {
    /// Counts the sequences of `depth` whole moves from here, on one thread and with no hash table.
    ///
    /// A chain of partial steps is one move, a pass is a move, a finished game has none, and
    /// repetition is ignored.
    pub fn perft(&self, depth: u32) -> Result<u64> {
        check_depth(depth)?;
        self.engines.perft(self.position(), depth)
    }

    /// Splits [`perft`](Self::perft) into about `wanted` tasks, and at least one for each first step.
    ///
    /// It fails at depth 0, which has no first steps.
    pub fn plan_perft(&self, depth: u32, wanted: usize) -> Result<PerftPlan> {
        check_depth(depth)?;
        if depth == 0 {
            return Err(Error::usage("a perft of depth 0 cannot be split"));
        }
        let first_steps = self.engines.status(self.position(), None)?.moves;
        let before = Arc::new(self.position().clone());
        let from_root = |(first_step, step)| PerftTask { first_step, before: before.clone(), step, depth };
        let mut tasks: VecDeque<_> = first_steps.iter().cloned().enumerate().map(from_root).collect();
        // The number of splits is bounded, because a game may have a single move in position after position.
        for _ in 0..wanted {
            let needs_more = tasks.len() < wanted;
            let Some(task) = tasks.pop_front_if(|task| needs_more && task.depth > UNSPLIT_DEPTH) else {
                break;
            };
            let (position, depth) = self.after(&task)?;
            let steps = self.engines.status(&position, None)?.moves;
            let before = Arc::new(position);
            for step in steps {
                tasks.push_back(PerftTask {
                    first_step: task.first_step,
                    before: before.clone(),
                    step,
                    depth,
                });
            }
        }
        Ok(PerftPlan { first_steps, tasks: tasks.into() })
    }

    /// Counts one task of this game's [plan](Self::plan_perft). Several threads may call it at once.
    pub fn run_perft_task(&self, task: &PerftTask) -> Result<u64> {
        if task.depth == 1 && task.step.continuation.is_none() {
            return Ok(1);
        }
        let (position, depth) = self.after(task)?;
        self.engines.perft(&position, depth)
    }

    /// The position after a task's step, and the depth that is left there.
    fn after(&self, task: &PerftTask) -> Result<(Position, u32)> {
        let position = self.engines.play(&task.before, &task.step)?;
        let depth = task.depth - u32::from(position.chain.is_none());
        Ok((position, depth))
    }
}

fn check_depth(depth: u32) -> Result<()> {
    if depth > limits::PERFT_DEPTH {
        let most = grouped(limits::PERFT_DEPTH as usize);
        return Err(Error::limit(format!("the depth cannot be more than {most}")));
    }
    Ok(())
}
