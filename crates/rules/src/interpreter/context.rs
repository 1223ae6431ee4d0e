use std::cell::Cell;

use zrf_base::{
    diagnostic::{Error, Result, Span, grouped},
    limits,
};

use crate::Rules;

/// Applies the rules to one position, within a budget of work.
///
/// Its methods are spread over `legal`, `attack` and `goals`.
pub struct Interpreter<'r> {
    pub rules: &'r Rules,
    work_left: Cell<usize>,
    /// The block or goal that ran last, to blame if the budget runs out.
    busy_with: Cell<Option<&'r Span>>,
}

impl<'r> Interpreter<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self { rules, work_left: Cell::new(limits::WORK), busy_with: Cell::new(None) }
    }

    pub fn turn_to(&self, span: &'r Span) {
        self.busy_with.set(Some(span));
    }

    pub fn charge(&self, work: usize) -> Result<()> {
        let left = self.work_left.get().checked_sub(work);
        self.work_left.set(left.unwrap_or(0));
        left.map(drop).ok_or_else(|| self.exhausted())
    }

    /// Points an error at the rule that ran last.
    pub fn blame(&self, error: Error, label: &str) -> Error {
        match self.busy_with.get() {
            Some(span) => error.at(span, label),
            None => error,
        }
    }

    #[cold]
    fn exhausted(&self) -> Error {
        let error = Error::limit(format!(
            "one position takes more than {} units of work",
            grouped(limits::WORK)
        ))
        .hint(
            "look for a loop that adds moves without end, or a chain of partial moves that keeps branching",
        );
        self.blame(error, "the limit fell while this ran")
    }
}
