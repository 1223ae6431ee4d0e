//! Time limits on the command line.

use std::time::Duration;

use zrf::{
    Budget, Game,
    search::{Computer, SearchLimits, SearchResult},
    session::step_time,
};

/// About four months. It keeps all arithmetic on durations far from overflow.
const MAX_SECONDS: f64 = 1e7;

/// Parses an argument that is a number of seconds.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("it must be a number of seconds above 0, and at most 10,000,000"),
    }
}

/// Searches for the next step within its share of the time for a whole move.
pub(super) fn think(
    computer: &mut Computer,
    game: &Game,
    move_time: Duration,
    strength: u8,
) -> Option<SearchResult> {
    let budget = Budget::new(step_time(game, move_time));
    computer.search(game, &SearchLimits { strength, budget }, &mut |_| {})
}
