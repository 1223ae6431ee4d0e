//! The numbers other than material that decide a game: its score, and counters that win when they reach a target.

use std::cmp::Ordering;

use zrf_engine::fast::FastEngine;
use zrf_rules::{EndCondition, Goal, Player, Rules, Sum, Term, Verdict};

use super::UNIT;

/// The value of going all the way from the start to a counter's target.
const TARGET_VALUE: f64 = 9.0 * UNIT as f64;

/// A sum whose change since the start counts in one side's evaluation.
pub(crate) struct Tally {
    pub side: Player,
    pub sum: Sum,
    /// The value that counts as nothing.
    pub baseline: i64,
    /// What one more is worth.
    pub weight: f64,
}

/// `engine` is at the start of the game.
pub(super) fn tallies(rules: &Rules, engine: &mut dyn FastEngine) -> Vec<Tally> {
    let mut tallies = Vec::new();
    if let Some(score) = rules.score.as_ref().filter(|_| is_decided_by_score(rules)) {
        let weight = f64::from(UNIT) / f64::from(score.scale.max(1));
        tallies.extend(rules.sides().map(|side| Tally { side, sum: score.sum.clone(), baseline: 0, weight }));
    }
    for condition in &rules.end_conditions {
        for &side in condition.players.iter().filter(|&&player| rules.is_side(player)) {
            tallies.extend(target_of(rules, condition, side, engine));
        }
    }
    tallies
}

/// Whether the score is what the game is played for, and not only a tie-break in a game of mate.
pub(super) fn is_decided_by_score(rules: &Rules) -> bool {
    rules.score.is_some()
        && rules.end_conditions.iter().any(|condition| condition.verdict == Verdict::Count)
        && rules.roles.values().all(|role| role.royal.is_empty())
}

/// The progress towards a goal that compares counters and nothing else, such as three checks.
fn target_of(
    rules: &Rules,
    condition: &EndCondition,
    side: Player,
    engine: &mut dyn FastEngine,
) -> Option<Tally> {
    let sign = match condition.verdict {
        Verdict::Win => 1.0,
        Verdict::Loss => -1.0,
        Verdict::Draw | Verdict::Count => return None,
    };
    let Goal::Compare(sum, ordering) = &condition.goal else { return None };
    if rules.is_move_limit(&condition.goal)
        || !sum.terms.iter().all(|(_, term)| matches!(term, Term::Counter(..)))
    {
        return None;
    }
    let baseline = engine.value(sum, side).ok()?;
    let distance = (*ordering as i64).saturating_sub(baseline);
    let is_ahead = distance != 0 && (*ordering == Ordering::Equal || distance.cmp(&0) == *ordering);
    is_ahead.then(|| Tally {
        side,
        sum: sum.clone(),
        baseline,
        weight: sign * TARGET_VALUE / distance as f64,
    })
}
