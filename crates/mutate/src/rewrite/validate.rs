//! Checks that a rewrite has preserved its game, so that a bug in a rewrite is not blamed on the equivalence check.

use fastrand::Rng;
use zrf::{Budget, Game};

use super::Rewritten;
use crate::{Node, Oracle, OracleVerdict, start};

const MAX_PERFT_DEPTH: u32 = 4;
/// Perft goes no deeper if the next count is likely to pass this.
const MAX_LEAVES: u64 = 20_000;

/// Compares perft counts, and then plays up to `steps` random steps.
///
/// `original` is the game as its file has it, and `flat` the tree that was rewritten.
pub fn validate_rewrite(
    original: &Game,
    flat: &Node,
    rewritten: &Rewritten,
    steps: usize,
    budget: Budget,
    rng: &mut Rng,
) -> Result<(), String> {
    let game = start(&rewritten.game).map_err(|error| format!("it does not load: {error}"))?;
    // Counting whole chains can take very long.
    if !flat.mentions(&["add-partial", "add-copy-partial"]) {
        compare_perft(original, &game)?;
    }
    let oracle = Oracle::new(flat, original.clone(), game, rewritten.old_names.clone());
    match oracle.play_at_random(steps, budget, rng) {
        different @ OracleVerdict::Different { .. } => Err(different.to_string()),
        _ => Ok(()),
    }
}

fn compare_perft(original: &Game, rewritten: &Game) -> Result<(), String> {
    let mut previous = 1;
    for depth in 1..=MAX_PERFT_DEPTH {
        let Ok(count) = original.perft(depth) else { break };
        let other = rewritten.perft(depth).ok();
        if other != Some(count) {
            return Err(format!("perft {depth} was {count} and is {other:?}"));
        }
        if count == 0 || count * count / previous > MAX_LEAVES {
            break;
        }
        previous = count;
    }
    Ok(())
}
