//! What a search must know about the rules that depend on the course of a game.

use zrf_engine::fast::partial_truth;
use zrf_rules::{Counter, Goal, Rules, Sum, Term, Verdict};

/// Whether a perpetual chase can decide the game. A search does not know who has chased.
pub(crate) fn has_chasing(rules: &Rules) -> bool {
    rules
        .end_conditions
        .iter()
        .any(|condition| condition.goal.has_part(&|part| matches!(part, Goal::Chasing)))
}

/// Whether a goal can hold only in a repeated position.
pub(crate) fn needs_repetition(goal: &Goal) -> bool {
    let without_repetition = |leaf: &Goal| match leaf {
        Goal::Repetition | Goal::Chasing => Some(false),
        Goal::Opponent(goal) if needs_repetition(goal) => Some(false),
        _ => None,
    };
    partial_truth(goal, &without_repetition) == Some(false)
}

/// Whether a player could come nearer to a win by repeating a position, because a counter that repetition ignores has
/// changed in between.
pub(crate) fn can_gain_by_repeating(rules: &Rules) -> bool {
    let is_ignored = |counter: Counter| !rules.repetition.counters.contains(&counter);
    let mut live = Vec::new();
    // The counters that can matter are those that the rules of play read, and those that these are computed from.
    loop {
        let known = live.len();
        for counter in rules.counters.ids() {
            if !live.contains(&counter) && matters(rules, counter, &live) {
                live.push(counter);
            }
        }
        if live.len() == known {
            return rules.repetition.times.is_some() && live.into_iter().any(is_ignored);
        }
    }
}

/// Whether a counter is read by a rule that can lead to a win without a repetition, or by an update of a `live` one.
fn matters(rules: &Rules, counter: Counter, live: &[Counter]) -> bool {
    let is_counter = |term: &Term| matches!(term, Term::Counter(_, read) if *read == counter);
    let sum_reads = |sum: &Sum| sum.terms.iter().any(|(_, term)| is_counter(term));
    let mut decisive = rules.end_conditions.iter().filter(|condition| condition.verdict != Verdict::Draw);
    let mut of_moves = rules.restrictions.iter().chain(&rules.extra_turn).chain(rules.predicates.values());
    let mut updates = rules.updates.iter().filter(|update| live.contains(&update.counter));
    decisive.any(|condition| condition.goal.has_term(&is_counter) && !needs_repetition(&condition.goal))
        || of_moves.any(|rule| rule.goal.has_term(&is_counter))
        || rules.score.as_ref().is_some_and(|score| sum_reads(&score.sum))
        || updates.any(|update| update.when.has_term(&is_counter) || sum_reads(&update.value))
}
