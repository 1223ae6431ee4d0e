//! The commands `level`, `st` and `time`, by which XBoard sets the engine's clock.

use std::{num::NonZeroUsize, time::Duration};

use zrf::session::{Clock, TimeControl};

/// Under `st` a late move loses the game, so the engine plans to use only this fraction of the time.
const FIXED_TIME_USAGE: f64 = 0.95;
/// XBoard's own default: 40 moves in 5 minutes.
const DEFAULT_LEVEL: TimeControl = TimeControl::Periods {
    moves: NonZeroUsize::new(40),
    base: Duration::from_secs(300),
    increment: Duration::ZERO,
};

/// What XBoard has said about the engine's time. The setters return `None` if they cannot read their argument.
pub(super) struct TimeSettings {
    /// From `level`, with the remaining time from `time`.
    clock: Clock,
    /// How many moves the side had made when `level` was sent. The first period starts there.
    first_move: usize,
    /// From `st`. It overrides `clock` until the next `level`.
    fixed_time: Option<Duration>,
}

impl Default for TimeSettings {
    fn default() -> Self {
        Self { clock: Clock::new(DEFAULT_LEVEL), first_move: 0, fixed_time: None }
    }
}

impl TimeSettings {
    /// Reads `MOVES MINUTES[:SECONDS] INCREMENT`. The protocol allows any suffix on the base time.
    pub fn set_level(&mut self, text: &str, moves_made: usize) -> Option<()> {
        let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let base = base.split(|c: char| !c.is_ascii_digit() && !":.".contains(c)).next()?;
        let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
        let control = TimeControl::Periods {
            moves: NonZeroUsize::new(moves.parse().ok()?),
            base: duration(60.0 * number(minutes)? + number(seconds)?),
            increment: duration(number(increment)?),
        };
        *self = Self { clock: Clock::new(control), first_move: moves_made, fixed_time: None };
        Some(())
    }

    pub fn set_fixed_time(&mut self, seconds: &str) -> Option<()> {
        let usable = duration(FIXED_TIME_USAGE * number(seconds)?);
        self.fixed_time = Some(usable.saturating_sub(Clock::MOVE_OVERHEAD));
        Some(())
    }

    pub fn set_remaining(&mut self, centiseconds: &str) -> Option<()> {
        self.clock.remaining = duration(number(centiseconds)? / 100.0);
        Some(())
    }

    pub fn start_new_game(&mut self) {
        (self.clock, self.first_move) = (Clock::new(self.clock.control), 0);
    }

    /// The clock of a side that has made this many moves, as XBoard counts them.
    pub fn clock(&self, moves_made: usize) -> Clock {
        match self.fixed_time {
            Some(time) => Clock::new(TimeControl::PerMove(time)),
            None => Clock { moves_made: moves_made.saturating_sub(self.first_move), ..self.clock },
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// XBoard reports a negative time once a flag has fallen.
fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_time_may_have_seconds_and_a_suffix() {
        let mut settings = TimeSettings::default();
        settings.set_level("0 1:05+5 2", 0).unwrap();
        let (base, increment) = (Duration::from_secs(65), Duration::from_secs(2));
        assert_eq!(settings.clock(0), Clock::new(TimeControl::Periods { moves: None, base, increment }));
    }

    #[test]
    fn a_period_begins_when_it_is_set() {
        let mut settings = TimeSettings::default();
        settings.set_level("40 0:41 0", 39).unwrap();
        assert_eq!(settings.clock(41).moves_made, 2);
    }

    #[test]
    fn a_negative_time_is_no_time() {
        let mut settings = TimeSettings::default();
        settings.set_remaining("-5").unwrap();
        assert_eq!(settings.clock(0).remaining, Duration::ZERO);
    }
}
