use std::{collections::VecDeque, sync::Arc};

use zrf_base::{
    diagnostic::{Error, Result, grouped},
    limits,
};
use zrf_rules::interpreter::{Move, Position};

use super::Game;

/// A part of a count that one thread can make alone.
pub struct Branch {
    /// The number of the first step that it comes from.
    pub first: usize,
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

    /// The first steps of those sequences, and their count cut into about `wanted` branches. `depth` is at least 1.
    pub fn perft_branches(&self, depth: u32, wanted: usize) -> Result<(Vec<Move>, Vec<Branch>)> {
        check_depth(depth)?;
        let firsts = self.engines.judge(self.position(), false)?.moves;
        let before = Arc::new(self.position().clone());
        let from_root = |(first, step)| Branch { first, before: before.clone(), step, depth };
        let mut branches: VecDeque<_> = firsts.iter().cloned().enumerate().map(from_root).collect();
        // The rounds are bounded because a game may have one move after another for ever.
        for _ in 0..wanted {
            let has_few = branches.len() < wanted;
            let Some(branch) = branches.pop_front_if(|branch| has_few && branch.depth > 2) else { break };
            let (position, depth) = self.after(&branch)?;
            let (steps, before) = (self.engines.judge(&position, false)?.moves, Arc::new(position));
            branches.extend(steps.into_iter().map(|step| Branch {
                first: branch.first,
                before: before.clone(),
                step,
                depth,
            }));
        }
        Ok((firsts, branches.into()))
    }

    pub fn perft_of(&self, branch: &Branch) -> Result<u64> {
        if branch.depth == 1 && branch.step.continuation.is_none() {
            return Ok(1);
        }
        let (position, depth) = self.after(branch)?;
        self.engines.perft(&position, depth)
    }

    fn after(&self, branch: &Branch) -> Result<(Position, u32)> {
        let position = self.engines.play(&branch.before, &branch.step)?;
        let depth = branch.depth - u32::from(position.chain.is_none());
        Ok((position, depth))
    }
}

fn check_depth(depth: u32) -> Result<()> {
    if depth > limits::PERFT_DEPTH {
        return Err(Error::limit(format!(
            "the depth cannot be more than {}",
            grouped(limits::PERFT_DEPTH as usize)
        )));
    }
    Ok(())
}
