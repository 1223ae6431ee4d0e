use super::{Error, ErrorKind, Result};
use crate::limits;

/// Faults after which the search for more is given up, repeats included.
const PATIENCE: usize = 5_000;

/// Gathers errors, so that one run reports several.
#[derive(Default)]
pub struct Errors {
    distinct: Vec<Error>,
    seen: usize,
}

impl Errors {
    pub fn push(&mut self, error: Error) {
        for error in error.split() {
            if self.is_full() {
                return;
            }
            // Work that has run into a limit would only run into it again.
            self.seen = if error.kind() == ErrorKind::Limit { PATIENCE } else { self.seen + 1 };
            if !self.distinct.iter().any(|known| known.repeats(&error)) {
                self.distinct.push(error);
            }
        }
    }

    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// Whether looking for more errors would be wasted.
    pub fn is_full(&self) -> bool {
        self.seen >= PATIENCE || self.distinct.len() >= limits::REPORTED_ERRORS
    }

    /// All that was gathered, as one error, if there was any.
    pub fn finish(&mut self) -> Result<()> {
        let mut errors = std::mem::take(self).distinct.into_iter();
        errors.next().map_or(Ok(()), |first| Err(first.followed_by(errors)))
    }
}
