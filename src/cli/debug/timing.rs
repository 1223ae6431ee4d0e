//! Times the fast engine on the games of a comparison.
//!
//! The order in which it lists moves depends on which of its tables it has built, and so on all that it has been
//! asked. An index into a list is therefore good only for an engine with the very same past. So the games are first
//! played untimed to find the indices, and then timed on another new engine that is asked just the same.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use zrf::{
    Error, Move, Result, Rules,
    internals::engine::fast::{self, Fast, Grounding, Try},
    ir::interpreter::Position,
};

use super::playout::survey;

/// What the games take on a new fast engine, the building of its tables included.
pub(super) fn fast_time(rules: &Rules, grounding: Grounding, games: &[Vec<Move>]) -> Result<Duration> {
    let mut indices = vec![Vec::new(); games.len()];
    let rehearsed = play(rules, grounding, games, |engine, count, (game, step)| {
        let wanted = games[game][step].record();
        let index = (0..count).find(|&index| engine.listed(index).record() == wanted)?;
        indices[game].push(index);
        Some(index)
    });
    let begun = Instant::now();
    let timed = play(rules, grounding, games, |_, count, (game, step)| {
        indices[game].get(step).copied().filter(|&index| index < count)
    });
    let time = begun.elapsed();
    match rehearsed.is_some() && timed == rehearsed {
        true => Ok(time),
        false => Err(Error::invalid(format!(
            "a new fast engine does not play the same games of `{}`",
            rules.title()
        ))),
    }
}

/// The hash of each game's last board. `None` if `choose` finds no step, given their number and which is wanted.
fn play(
    rules: &Rules,
    grounding: Grounding,
    games: &[Vec<Move>],
    mut choose: impl FnMut(&dyn Fast, usize, (usize, usize)) -> Option<usize>,
) -> Option<Vec<Option<u64>>> {
    let start = Position::start(rules);
    let Ok(mut engine) = fast::engine(rules, grounding) else { return Some(Vec::new()) };
    let mut play_game = |game: usize| -> Try<Option<Option<u64>>> {
        let mut occurrences = FxHashMap::default();
        engine.load(&start)?;
        for step in 0..games[game].len() {
            let (count, _) = survey(rules, &mut *engine, &mut occurrences)?;
            let Some(index) = choose(&*engine, count, (game, step)) else { return Ok(None) };
            engine.play_listed(index)?;
        }
        survey(rules, &mut *engine, &mut occurrences).map(|_| Some(engine.key()))
    };
    // Where it is stuck, it was so in the comparison too, and the game ended there.
    (0..games.len()).map(|game| play_game(game).unwrap_or(Some(None))).collect()
}
