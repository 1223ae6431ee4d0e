//! The one way to bound a computation in time, or to cancel it.

use std::{
    fmt,
    sync::LazyLock,
    time::{Duration, Instant},
};

/// The time that a search, proof or conversion may take, and a way to cancel it sooner.
///
/// The work asks [`is_spent`](Self::is_spent) often, and then returns what it has found so far. The caller chooses the
/// clock, so the same code runs in a browser, and a test can count readings in place of seconds.
#[derive(Clone, Copy)]
pub struct Budget<'c> {
    clock: &'c dyn Fn() -> Duration,
    is_cancelled: &'c dyn Fn() -> bool,
    start: Duration,
    end: Duration,
}

impl Budget<'static> {
    /// Never runs out, and reads no clock.
    pub const UNLIMITED: Self = Self {
        clock: &|| Duration::ZERO,
        is_cancelled: &|| false,
        start: Duration::ZERO,
        end: Duration::MAX,
    };

    /// So much time from now, by the system's clock. `wasm32-unknown-unknown` has none: use
    /// [`with_clock`](Self::with_clock) there.
    pub fn new(time: Duration) -> Self {
        static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        Self::with_clock(&|| EPOCH.elapsed(), time)
    }

    /// [`new`](Self::new), in whole seconds.
    pub fn seconds(seconds: u64) -> Self {
        Self::new(Duration::from_secs(seconds))
    }
}

impl<'c> Budget<'c> {
    /// So much time from now, by a clock that may start anywhere and never runs backwards.
    pub fn with_clock(clock: &'c dyn Fn() -> Duration, time: Duration) -> Self {
        let start = clock();
        Self { clock, is_cancelled: &|| false, start, end: start.saturating_add(time) }
    }

    /// The same budget, which is also spent as soon as `is_cancelled` says so. It replaces any earlier such test.
    pub fn cancelled_by(self, is_cancelled: &'c dyn Fn() -> bool) -> Self {
        Self { is_cancelled, ..self }
    }

    /// Whether the work must stop.
    pub fn is_spent(self) -> bool {
        (self.clock)() >= self.end || (self.is_cancelled)()
    }

    /// The time since this budget began.
    pub fn elapsed(self) -> Duration {
        (self.clock)().saturating_sub(self.start)
    }

    /// The time that remains. There is none after a cancellation.
    pub fn left(self) -> Duration {
        if (self.is_cancelled)() { Duration::ZERO } else { self.end.saturating_sub((self.clock)()) }
    }

    /// How much of it is used, from 0 to 1.
    pub fn fraction_used(self) -> f64 {
        let now = (self.clock)();
        if now >= self.end || (self.is_cancelled)() {
            return 1.0;
        }
        now.saturating_sub(self.start).div_duration_f64(self.end - self.start)
    }

    /// A budget for one part of the work, which begins now and has this fraction of the time that is left.
    pub fn share(self, fraction: f64) -> Self {
        let left = self.left();
        self.at_most(Duration::try_from_secs_f64(left.as_secs_f64() * fraction).unwrap_or(left))
    }

    /// A budget for one part of the work, which begins now and ends after `time`, or with this one if that is sooner.
    pub fn at_most(self, time: Duration) -> Self {
        let start = (self.clock)();
        Self { start, end: self.end.min(start.saturating_add(time)), ..self }
    }

    /// [`at_most`](Self::at_most), in seconds.
    pub fn within(self, seconds: f64) -> Self {
        self.at_most(Duration::from_secs_f64(seconds))
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Budget").field("left", &self.left()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_share_begins_now_and_ends_before_the_whole() {
        let now = Cell::new(100);
        let clock = || Duration::from_secs(now.get());
        let whole = Budget::with_clock(&clock, Duration::from_secs(10));
        now.set(102);
        let half = whole.share(0.5);
        now.set(104);
        assert_eq!((half.fraction_used(), whole.fraction_used()), (0.5, 0.4));
        now.set(106);
        assert!(half.is_spent() && !whole.is_spent());
        assert_eq!(whole.within(60.0).left(), Duration::from_secs(4));
    }

    #[test]
    fn cancelling_spends_every_part() {
        let is_cancelled = Cell::new(false);
        let test = || is_cancelled.get();
        let part = Budget::UNLIMITED.cancelled_by(&test).share(1.0);
        assert!(!part.is_spent());
        is_cancelled.set(true);
        assert!(part.is_spent());
        assert_eq!((part.left(), part.fraction_used()), (Duration::ZERO, 1.0));
    }
}
