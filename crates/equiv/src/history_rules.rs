//! How much is compared of the rules that depend on the course of a game: repetition and move limits.

use std::sync::Arc;

use zrf_rules::{Ignored, RuleKind, Rules};

use crate::observed::Observed;

/// The rules without their move limit, if that is ignored.
///
/// A repetition that is ignored stays in the rules, so that no counterexample plays on through one.
pub fn compared_rules(rules: &Arc<Rules>, ignored: Ignored) -> Arc<Rules> {
    if ignored.has(RuleKind::MoveLimit) && !rules.counters.is_empty() {
        Arc::new(rules.without(RuleKind::MoveLimit))
    } else {
        rules.clone()
    }
}

/// How much of the repetition rule is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepetitionMode {
    /// Nothing.
    Ignored,
    /// Only its result. It is a draw on both sides after as many occurrences, and which positions count as the same
    /// cannot change who can force a win.
    Result,
    /// Its result, and that a position repeats on one side exactly when it does on the other.
    ResultAndTiming,
}

impl RepetitionMode {
    /// The mode that these rule sets call for.
    pub fn between(rules: [&Rules; 2], ignored: Ignored) -> Self {
        let is_decisive = |rules: &Rules| rules.is_repetition_decisive() || Observed::of(rules).cycle;
        // A cycle that raises a counter or fills a hand is progress, which a draw on one side would cut short.
        let [progress_in_a, progress_in_b] =
            rules.map(|rules| (rules.repetition.counters.len(), rules.repetition_compares_hands()));
        if ignored.has(RuleKind::Repetition) {
            Self::Ignored
        } else if rules.into_iter().any(is_decisive)
            || !have_same_count(rules)
            || progress_in_a != progress_in_b
        {
            Self::ResultAndTiming
        } else {
            Self::Result
        }
    }
}

/// Whether both sides ask for as many occurrences of a position, if that matters to either.
pub(crate) fn have_same_count(rules: [&Rules; 2]) -> bool {
    rules[0].repetition.times == rules[1].repetition.times
        || !rules.into_iter().any(Rules::can_end_by_repetition)
}
