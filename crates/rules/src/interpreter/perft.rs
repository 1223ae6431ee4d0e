//! Perft: the count of the move tree's leaves, by which move generators are compared.

use zrf_base::{
    diagnostic::{Error, Result, grouped},
    limits,
};

use super::{Interpreter, Move, Position};
use crate::Rules;

struct Node {
    position: Position,
    untried: Vec<Move>,
    /// The whole moves still to make, the one in progress included.
    depth: u32,
}

/// Counts the sequences of `depth` whole moves. `depth` is at least 1.
///
/// It uses a stack, not recursion, since a chain may be thousands of steps long.
pub fn perft(rules: &Rules, position: &Position, depth: u32) -> Result<u64> {
    let untried = Interpreter::new(rules).status(position, None)?.moves;
    let mut path = vec![Node { position: position.clone(), untried, depth }];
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
        let interpreter = Interpreter::new(rules);
        let position = interpreter.play(&node.position, &step)?;
        match node.depth - u32::from(position.chain.is_none()) {
            0 => sequences += 1,
            _ if path.len() * position.size() > limits::HELD_SQUARES => {
                let steps = grouped(path.len());
                return Err(Error::limit(format!(
                    "a search on this board cannot go deeper than {steps} steps"
                )));
            }
            depth => path.push(Node { untried: interpreter.status(&position, None)?.moves, position, depth }),
        }
    }
    Ok(sequences)
}
