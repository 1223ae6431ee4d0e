//! The limit on the work for one position, which keeps faulty rules from running without end.

use std::cell::Cell;

use zrf_base::{
    diagnostic::{Error, Result, Span, grouped},
    limits,
};

/// Counts work down from the limit, and remembers which rule is running.
pub(super) struct WorkMeter<'r> {
    left: Cell<usize>,
    /// The block or goal that ran last. An error points at it.
    current_rule: Cell<Option<&'r Span>>,
}

impl<'r> WorkMeter<'r> {
    pub fn new() -> Self {
        Self { left: Cell::new(limits::WORK), current_rule: Cell::new(None) }
    }

    /// Notes that the block or goal written at `span` begins to run.
    pub fn enter(&self, span: &'r Span) {
        self.current_rule.set(Some(span));
    }

    pub fn charge(&self, work: usize) -> Result<()> {
        let left = self.left.get().checked_sub(work);
        self.left.set(left.unwrap_or(0));
        if left.is_some() { Ok(()) } else { Err(self.exhausted()) }
    }

    #[cold]
    fn exhausted(&self) -> Error {
        let message = format!("one position takes more than {} units of work", grouped(limits::WORK));
        let error = Error::limit(message).hint(
            "look for a loop that adds moves without end, or a chain of partial moves that keeps branching",
        );
        match self.current_rule.get() {
            Some(span) => error.at(span, "the work limit was reached in this rule"),
            None => error,
        }
    }
}
