//! The scores and counters that players are shown.

use std::{cell::Cell, cmp::Ordering};

use zrf_rules::{
    Counter, CounterPurpose, Goal, Player, Rules, Term, Verdict,
    interpreter::{Interpreter, Position},
};

use crate::sum_text::{counter_text, scaled};

/// The move clock is shown once it has run for this percentage of its limit.
const MOVE_CLOCK_SHOWN_FROM: i64 = 60;

/// A number beside the board: a score or a counter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Whose it is, unless it belongs to the game as a whole.
    pub player: Option<Player>,
    /// What it counts, such as `score` or `checks given`.
    pub label: String,
    /// Such as `7.5`, or `2 of 3` if the game ends at 3.
    pub value: String,
}

pub(crate) fn tallies(rules: &Rules, position: &Position) -> Vec<Tally> {
    let mut tallies = scores(rules, position);
    for (counter, declared) in rules.counters.iter() {
        let owners: Vec<_> = if declared.is_shared { vec![None] } else { rules.sides().map(Some).collect() };
        let limit = limit_of(rules, counter);
        for player in owners {
            let slot = rules.counter_slot(counter, player.unwrap_or(rules.turns[0].player));
            let value = i64::from(position.counters[slot]);
            let is_shown = match declared.purpose {
                CounterPurpose::Declared | CounterPurpose::Checks => true,
                CounterPurpose::MoveClock => {
                    limit.is_some_and(|limit| 100 * value >= MOVE_CLOCK_SHOWN_FROM * limit)
                }
                CounterPurpose::Internal => false,
            };
            if is_shown {
                let value = limit.map_or(value.to_string(), |limit| format!("{value} of {limit}"));
                tallies.push(Tally { player, label: counter_text(rules, counter), value });
            }
        }
    }
    tallies
}

/// A ZRF game has none if its count would include pieces that players do not see.
fn scores(rules: &Rules, position: &Position) -> Vec<Tally> {
    let ends_by_count = rules.end_conditions.iter().any(|condition| condition.verdict == Verdict::Count);
    let presentation = &rules.presentation;
    let counts_scaffolding = presentation.look.is_none()
        && position.pieces().any(|(square, piece)| {
            rules.is_side(piece.owner)
                && (presentation.is_scaffolding(piece.kind) || presentation.is_hidden(square))
        });
    if counts_scaffolding || !(ends_by_count || rules.score.is_some()) {
        return Vec::new();
    }
    let (interpreter, scale) = (Interpreter::new(rules), rules.score.as_ref().map_or(1, |score| score.scale));
    let tally = |side| {
        let value = scaled(interpreter.score(side, position).ok()?, scale);
        Some(Tally { player: Some(side), label: "score".into(), value })
    };
    rules.sides().filter_map(tally).collect()
}

/// The value of a counter from which on an end condition holds, if one asks just that of it.
fn limit_of(rules: &Rules, counter: Counter) -> Option<i64> {
    let limit = Cell::new(None);
    let is_limit = |goal: &Goal| {
        if let Goal::Compare(sum, Ordering::Greater) = goal
            && matches!(sum.terms[..], [(1, Term::Counter(_, own))] if own == counter)
        {
            limit.set(Some(1 - i64::from(sum.constant)));
        }
        limit.get().is_some()
    };
    rules.end_conditions.iter().find(|condition| condition.goal.has_part(&is_limit)).and(limit.get())
}
