//! What is asked of the rules that depend on the course of a game: repetition, and move limits.

use super::{Cause, Doubt, Matching, Rule, SIDES, Side, Topic};
use crate::{
    rules::{Id, Ignored, RuleKind, Rules},
    variant::{MoveLimit, SEATS},
};

/// How much of the rule of repetition is compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repetition {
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
pub(super) fn unmodelled(rules: [&Rules; 2], matching: &Matching, ignored: Ignored) -> Vec<Doubt> {
    let timing = unmodelled_timing(rules).filter(|_| !ignored.has(RuleKind::Repetition));
    let is_settled = ignored.has(RuleKind::MoveLimit) || have_same_limit(rules, matching);
    let limit = |side: Side| {
        let limit = rules[side].source.as_definition()?.unmodelled.move_limit.as_ref()?;
        Some(Rule::at(Topic::MoveLimit(side), &limit.span))
    };
    let limits = SIDES.into_iter().filter(|_| !is_settled).filter_map(limit);
    timing.into_iter().chain(limits).map(|rule| Doubt::new(rule, Cause::NotModelled)).collect()
}

fn unmodelled_timing(rules: [&Rules; 2]) -> Option<Rule> {
    let span = rules.iter().find_map(|rules| rules.source.as_definition()?.unmodelled.repetition.as_ref())?;
    Some(Rule::at(Topic::Repetition, span))
}

/// The players and pieces of a definition keep their numbers in its ZRF.
fn have_same_limit(rules: [&Rules; 2], matching: &Matching) -> bool {
    let [Some(a), Some(b)] = rules.map(|rules| rules.source.as_definition()) else { return false };
    let seats =
        matching.players.pairs().filter_map(|[a, b]| Some([*SEATS.get(a.index())?, *SEATS.get(b.index())?]));
    let pieces = matching.pieces.pairs().map(|kinds| kinds.map(Id::index));
    let pieces = pieces.filter(|kinds| kinds[0] < a.pieces.len() && kinds[1] < b.pieces.len());
    MoveLimit::is_same([a, b], &Vec::from_iter(seats), &Vec::from_iter(pieces))
}
