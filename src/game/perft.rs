use super::Game;
use crate::{
    diagnostic::Result,
    engine::{Move, Position},
};

/// A part of a count that one thread can make alone.
pub(crate) struct Branch {
    /// The number of the first step that it comes from.
    pub first: usize,
    position: Position,
    depth: u32,
}

impl Game {
    /// Counts the sequences of `depth` whole moves from here, on one thread and with no hash table.
    ///
    /// A chain of partial steps is one move, a pass is a move, a finished game has none, and
    /// repetition is ignored.
    ///
    /// ```
    /// assert_eq!(zrf::Game::open("zrf-samples/chess.zrf")?.perft(4)?, 197_281);
    /// # Ok::<(), zrf::Error>(())
    /// ```
    pub fn perft(&self, depth: u32) -> Result<u64> {
        self.umpire.perft(self.position(), depth)
    }

    /// The first steps of those sequences, and their count cut into about `wanted` branches. `depth` is at least 1.
    pub(crate) fn perft_branches(&self, depth: u32, wanted: usize) -> Result<(Vec<Move>, Vec<Branch>)> {
        let root = Branch { first: 0, position: self.position().clone(), depth };
        let (firsts, mut branches): (Vec<_>, Vec<_>) = self.fork(&root)?.into_iter().unzip();
        branches.iter_mut().enumerate().for_each(|(first, branch)| branch.first = first);
        // The rounds are bounded because a game may have one move after another for ever.
        for _ in 0..u8::BITS {
            if branches.len() >= wanted || branches.iter().any(|branch| branch.depth <= 2) {
                break;
            }
            let forks = branches.iter().map(|branch| self.fork(branch)).collect::<Result<Vec<_>>>()?;
            branches = forks.into_iter().flatten().map(|(_, branch)| branch).collect();
        }
        Ok((firsts, branches))
    }

    pub(crate) fn perft_of(&self, branch: &Branch) -> Result<u64> {
        self.umpire.perft(&branch.position, branch.depth)
    }

    fn fork(&self, branch: &Branch) -> Result<Vec<(Move, Branch)>> {
        let after = |step: Move| {
            let position = self.umpire.play(&branch.position, &step)?;
            let depth = branch.depth - u32::from(position.chain.is_none());
            Ok((step, Branch { first: branch.first, position, depth }))
        };
        self.umpire.judge(&branch.position, false)?.moves.into_iter().map(after).collect()
    }
}
