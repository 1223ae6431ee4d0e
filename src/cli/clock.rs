//! Gives a search its time.

use std::time::Duration;

use zrf::{
    Game,
    internals::search::{Computer, Effort, SearchResult},
};

const LONGEST_SECONDS: f64 = 1e7;

/// Reads an argument.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= LONGEST_SECONDS);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("it must be a number of seconds above 0, and at most 10,000,000")
}

/// The time for the next step. The steps of a chain share one move's time, each taking half of what is left.
pub(super) fn step_time(game: &Game, move_time: Duration) -> Duration {
    let steps = game.position().chain.map_or(0, |chain| chain.steps.min(6));
    let may_go_on = steps > 0 || game.legal_moves().iter().any(|step| step.continuation.is_some());
    move_time / (1 << (steps + u32::from(may_go_on)))
}

pub(super) fn think(
    computer: &mut Computer,
    game: &Game,
    move_time: Duration,
    strength: u8,
) -> Option<SearchResult> {
    computer.think(
        game,
        &Effort { strength, budget: zrf::Budget::new(step_time(game, move_time)) },
        &mut |_| {},
    )
}
