use super::{Game, Move, Position, referee::Referee};
use crate::{
    diagnostic::{Error, Result},
    limits,
    rules::Rules,
};

impl Game {
    /// Counts the sequences of `depth` whole moves from here, with no hash table.
    ///
    /// A chain of partial steps is one move, a pass is a move, a finished game has none, and
    /// repetition is ignored.
    ///
    /// ```
    /// assert_eq!(zrf::Game::open("zrf-samples/chess.zrf")?.perft(2)?, 400);
    /// # Ok::<(), zrf::Error>(())
    /// ```
    pub fn perft(&self, depth: u32) -> Result<u64> {
        if depth == 0 {
            return Ok(1);
        }
        self.perft_roots()?.iter().map(|first| self.perft_after(first, depth)).sum()
    }

    /// The first steps of those sequences.
    pub(crate) fn perft_roots(&self) -> Result<Vec<Move>> {
        Ok(Referee::new(self.rules()).judge(self.position(), false)?.moves)
    }

    /// The number of those sequences that begin with `first`. `depth` is at least 1.
    pub(crate) fn perft_after(&self, first: &Move, depth: u32) -> Result<u64> {
        count(self.rules(), Node { position: self.position().clone(), untried: vec![first.clone()], depth })
    }
}

struct Node {
    position: Position,
    untried: Vec<Move>,
    /// The whole moves still to make, the one in progress included.
    depth: u32,
}

/// Uses a stack, not recursion: a chain may be thousands of steps long.
fn count(rules: &Rules, root: Node) -> Result<u64> {
    let mut path = vec![root];
    let mut sequences = 0;
    while let Some(node) = path.last_mut() {
        let Some(step) = node.untried.pop() else {
            path.pop();
            continue;
        };
        if node.depth == 1 && step.continuation.is_none() {
            sequences += 1;
            continue;
        }
        let referee = Referee::new(rules);
        let position = referee.play(&node.position, &step)?;
        match node.depth - u32::from(position.chain.is_none()) {
            0 => sequences += 1,
            _ if path.len() * position.size() > limits::HELD_SQUARES => {
                return Err(Error::limit("the search goes too deep for a board of this size"));
            }
            depth => path.push(Node { untried: referee.judge(&position, false)?.moves, position, depth }),
        }
    }
    Ok(sequences)
}
