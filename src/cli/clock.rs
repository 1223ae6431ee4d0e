//! Time limits on the command line.

use std::time::Duration;

use zrf::{
    Budget, Game,
    app::user_data::GameClock,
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

/// Parses a time control such as `5+3`: minutes for the game, and seconds for each move.
pub(super) fn game_clock(text: &str) -> Result<GameClock, &'static str> {
    let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
    let milliseconds = |number: &str, unit: f64| {
        let value = unit * number.parse::<f64>().ok()?;
        (0.0..=f64::from(u32::MAX)).contains(&value).then_some(value as u32)
    };
    match (milliseconds(minutes, 60_000.0), milliseconds(seconds, 1_000.0)) {
        (Some(base_ms @ 1..), Some(increment_ms)) => Ok(GameClock { base_ms, increment_ms }),
        _ => Err("it is the minutes for the game and the seconds that each move adds, as in 5+3"),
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
