use std::time::Duration;

/// When a part of the work must end. The caller owns the clock.
#[derive(Clone, Copy)]
pub(crate) struct Deadline<'c> {
    elapsed: &'c dyn Fn() -> Duration,
    end: Duration,
}

impl<'c> Deadline<'c> {
    pub fn new(elapsed: &'c dyn Fn() -> Duration, end: Duration) -> Self {
        Self { elapsed, end }
    }

    pub fn is_past(self) -> bool {
        (self.elapsed)() >= self.end
    }

    pub fn left(self) -> Duration {
        self.end.saturating_sub((self.elapsed)())
    }

    /// After a share of the time that is left.
    pub fn share(self, share: f64) -> Self {
        let now = (self.elapsed)();
        Self { end: now + self.end.saturating_sub(now).mul_f64(share), ..self }
    }

    /// The share of the time from now on that has passed, as a search asks for it.
    pub fn spent(self) -> impl Fn() -> f64 {
        let begun = (self.elapsed)();
        let allowed = self.end.saturating_sub(begun).as_secs_f64().max(f64::MIN_POSITIVE);
        move || (self.elapsed)().saturating_sub(begun).as_secs_f64() / allowed
    }

    pub fn within(self, seconds: f64) -> Self {
        Self { end: self.end.min((self.elapsed)() + Duration::from_secs_f64(seconds)), ..self }
    }
}
