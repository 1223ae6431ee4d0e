//! The status of each position of a game, as a playout on the fast engine alone finds it.

use std::ops::Range;

use rustc_hash::FxHashMap;
use zrf_rules::{
    Cycle, Rules,
    interpreter::{Interpreter, Outcome},
};

use crate::fast::{FastEngine, LimitExceeded, Try};

/// The numbers of the whole moves after which each position of a game has stood, by the fast engine's hash.
#[derive(Default)]
pub(super) struct Occurrences {
    by_key: FxHashMap<u64, Vec<u32>>,
    moves: u32,
}

impl Occurrences {
    /// Records the engine's position, and gives the cycle if it is repeated. One within a chain does not count.
    fn record(&mut self, rules: &Rules, engine: &mut dyn FastEngine) -> Try<Option<Cycle>> {
        let Some(key) = engine.repetition_key() else { return Ok(None) };
        let numbers = self.by_key.entry(key ^ engine.rights_key()?).or_default();
        numbers.push(self.moves);
        let first = rules.repetition.times.and_then(|times| numbers.len().checked_sub(times as usize));
        let cycle = first.map(|first| Cycle { moves: self.moves - numbers[first], chasers: 0 });
        self.moves += 1;
        Ok(cycle.filter(|cycle| cycle.moves <= engine.repetition_horizon()))
    }
}

/// The legal steps and the outcome, as a playout on the fast engine finds them.
pub(super) fn fast_status(
    rules: &Rules,
    engine: &mut dyn FastEngine,
    occurrences: &mut Occurrences,
) -> Try<(Range<usize>, Option<Outcome>)> {
    let cycle = occurrences.record(rules, engine)?;
    let steps = engine.generate()?;
    if !steps.is_empty() && cycle.is_none() && !engine.is_goal_met()? {
        return Ok((steps, None));
    }
    // The outcome depends only on whether there is a move.
    let first_move = steps.clone().take(1).map(|index| engine.move_at(index)).collect();
    let status = Interpreter::new(rules).status_given_moves(&engine.position(), Ok(first_move), cycle);
    Ok((steps, status.map_err(|_| LimitExceeded)?.outcome))
}
