use std::time::Duration;

/// What a move takes to reach XBoard's clock, in seconds.
const LAG: f64 = 0.008;
/// The moves that a game is taken to have left, when all must be made in one period.
const HORIZON: usize = 32;
/// A search uses about this share of what it is given.
const USUAL_SHARE: f64 = 0.8;

/// All times are in seconds.
pub(super) struct TimeControl {
    /// The moves in one period, or 0 if it is the whole game.
    moves: usize,
    /// The moves that a side had made when the first period began.
    since: usize,
    base: f64,
    increment: f64,
    per_move: Option<f64>,
    remaining: f64,
}

impl Default for TimeControl {
    fn default() -> Self {
        Self { moves: 40, since: 0, base: 300.0, increment: 0.0, per_move: None, remaining: 300.0 }
    }
}

impl TimeControl {
    /// `MOVES MINUTES[:SECONDS] INCREMENT`, where anything may follow the time.
    pub fn set_level(&mut self, text: &str, made: usize) -> Option<()> {
        let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let base = base.split(|c: char| !c.is_ascii_digit() && !":.".contains(c)).next()?;
        let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
        let base = 60.0 * number(minutes)? + number(seconds)?;
        *self = Self {
            moves: moves.parse().ok()?,
            since: made,
            base,
            increment: number(increment)?,
            per_move: None,
            remaining: base,
        };
        Some(())
    }

    pub fn set_per_move(&mut self, seconds: &str) -> Option<()> {
        number(seconds).map(|seconds| self.per_move = Some(seconds))
    }

    pub fn set_remaining(&mut self, centiseconds: &str) -> Option<()> {
        number(centiseconds).map(|centiseconds| self.remaining = centiseconds / 100.0)
    }

    pub fn reset(&mut self) {
        (self.remaining, self.since) = (self.base, 0);
    }

    /// The time for a move of a side that has made `made`.
    pub fn allowance(&self, made: usize) -> Duration {
        let to_go =
            if self.moves == 0 { HORIZON } else { self.moves - made.saturating_sub(self.since) % self.moves };
        let fair = (self.remaining / (to_go + 1) as f64 + self.increment) / USUAL_SHARE;
        let seconds = self.per_move.map_or(fair.min(0.4 * self.remaining), |seconds| 0.95 * seconds);
        Duration::try_from_secs_f64((seconds - LAG).max(0.001)).unwrap_or(Duration::MAX)
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(level: &str, centiseconds: &str, made: usize) -> u128 {
        let mut control = TimeControl::default();
        control.set_level(level, 0).and(control.set_remaining(centiseconds)).unwrap();
        control.allowance(made).as_millis()
    }

    #[test]
    fn shares_the_clock_among_the_moves_of_a_period() {
        assert_eq!(allowed("40 0:41+5 0", "4100", 0), 1_242);
        assert_eq!(allowed("40 1 0", "100", 39), 392);
    }

    #[test]
    fn a_period_begins_when_it_is_set() {
        let mut control = TimeControl::default();
        control.set_level("40 0:41 0", 39).unwrap();
        assert_eq!(control.allowance(39).as_millis(), 1_242);
    }

    #[test]
    fn never_counts_on_an_increment_that_is_still_to_come() {
        assert_eq!(allowed("0 2 12", "100", 70), 392);
        assert_eq!(allowed("0 2 12", "-5", 70), 1);
    }
}
