//! The rules that depend on the history of a game and not only on its position: repetition and move limits.

use zrf_rules::{Ignored, MoveLimit, RuleKind, Rules};

use crate::{Cause, FailedObligation, Matching, Rule, SIDES, Topic};

/// How much of the repetition rule is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepetitionMode {
    /// Nothing.
    Ignored,
    /// Only its result. Where that is a draw on both sides, its timing cannot change who can force a win.
    Result,
    /// Its result, and that a position repeats on one side exactly when it does on the other.
    ResultAndTiming,
}

impl RepetitionMode {
    /// The mode that these rule sets call for.
    pub fn between(rules: [&Rules; 2], ignored: Ignored) -> Self {
        let is_decisive = rules.iter().any(|rules| rules.is_repetition_decisive());
        if ignored.has(RuleKind::Repetition) {
            Self::Ignored
        } else if is_decisive && unmodelled_repetition(rules).is_none() {
            Self::ResultAndTiming
        } else {
            Self::Result
        }
    }
}

/// The rules that neither play nor a proof can compare, since the engines do not apply them.
pub(crate) fn unmodelled_rules(
    rules: [&Rules; 2],
    matching: &Matching,
    ignored: Ignored,
) -> Vec<FailedObligation> {
    let mut unmodelled = Vec::new();
    if !ignored.has(RuleKind::Repetition) {
        unmodelled.extend(unmodelled_repetition(rules));
    }
    if !ignored.has(RuleKind::MoveLimit) && !have_same_move_limit(rules, matching) {
        for side in SIDES {
            if let Some(limit) = &rules[side].unplayed.move_limit {
                unmodelled.push(Rule::at(Topic::MoveLimit(side), &limit.span));
            }
        }
    }
    unmodelled.into_iter().map(|rule| FailedObligation::new(rule, Cause::NotModelled)).collect()
}

/// A repetition rule that counts in another way than the engines do.
fn unmodelled_repetition(rules: [&Rules; 2]) -> Option<Rule> {
    let span = rules.iter().find_map(|rules| rules.unplayed.repetition.as_ref())?;
    Some(Rule::at(Topic::Repetition, span))
}

fn have_same_move_limit(rules: [&Rules; 2], matching: &Matching) -> bool {
    let limits = rules.map(|rules| rules.unplayed.move_limit.as_ref());
    let players = Vec::from_iter(matching.players.pairs());
    let pieces = Vec::from_iter(matching.pieces.pairs());
    MoveLimit::is_same(limits, &players, &pieces)
}
