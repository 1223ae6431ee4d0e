//! What is asked of the rules that depend on the course of a game: repetition, and move limits.

use zrf_rules::{Ignored, MoveLimit, RuleKind, Rules};

use super::{Cause, FailedObligation, Matching, Rule, SIDES, Side, Topic};

/// How much of the rule of repetition is compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repetition {
    Ignored,
    /// Only what it brings. Where that is a draw on both sides, its moment cannot change who can force a win.
    Result,
    ResultAndTiming,
}

impl Repetition {
    pub fn between(rules: [&Rules; 2], ignored: Ignored) -> Self {
        if ignored.has(RuleKind::Repetition) {
            Self::Ignored
        } else if rules.iter().any(|rules| rules.is_repetition_decisive())
            && unmodelled_timing(rules).is_none()
        {
            Self::ResultAndTiming
        } else {
            Self::Result
        }
    }
}

/// The rules that neither play nor a proof can compare, since the engines do not apply them.
pub(super) fn unmodelled(rules: [&Rules; 2], matching: &Matching, ignored: Ignored) -> Vec<FailedObligation> {
    let timing = unmodelled_timing(rules).filter(|_| !ignored.has(RuleKind::Repetition));
    let is_settled = ignored.has(RuleKind::MoveLimit) || have_same_limit(rules, matching);
    let limit = |side: Side| {
        let limit = rules[side].unplayed.move_limit.as_ref()?;
        Some(Rule::at(Topic::MoveLimit(side), &limit.span))
    };
    let limits = SIDES.into_iter().filter(|_| !is_settled).filter_map(limit);
    timing.into_iter().chain(limits).map(|rule| FailedObligation::new(rule, Cause::NotModelled)).collect()
}

fn unmodelled_timing(rules: [&Rules; 2]) -> Option<Rule> {
    let span = rules.iter().find_map(|rules| rules.unplayed.repetition.as_ref())?;
    Some(Rule::at(Topic::Repetition, span))
}

fn have_same_limit(rules: [&Rules; 2], matching: &Matching) -> bool {
    let limits = rules.map(|rules| rules.unplayed.move_limit.as_ref());
    MoveLimit::is_same(
        limits,
        &Vec::from_iter(matching.players.pairs()),
        &Vec::from_iter(matching.pieces.pairs()),
    )
}
