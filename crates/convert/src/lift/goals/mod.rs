//! Lifts the conditions that end the game.
//!
//! [`conditions`] translates the goal of one end condition for one player. The source often has one for each player,
//! square or direction, and those are then merged into the one goal that a person would write. Merging changes which
//! goal decides when two hold at once, so it can be switched off.

mod conditions;
mod merge;
mod patterns;

use zrf_base::diagnostic::Span;
use zrf_definition::{Condition, Definition, Goal, Seat, Verdict};
use zrf_rules::EndCondition;

pub(super) use self::conditions::GoalTranslator;
use crate::{Feature, Unsupported};

/// A goal for some of the players.
struct Ending {
    verdict: Verdict,
    seats: Vec<Seat>,
    condition: Condition,
    span: Span,
}

/// Sets the definition's goals, its royal pieces, and its results for checkmate, stalemate and repetition.
pub(super) fn lift_goals(
    translator: &GoalTranslator,
    may_reorder: bool,
    definition: &mut Definition,
    unsupported: &mut Vec<Unsupported>,
) {
    let rules = translator.rules;
    let royal_types: Vec<_> = rules.roles.values().flat_map(|role| &role.royal).copied().collect();
    for piece in translator.correspondence.pieces_of_types(&royal_types) {
        definition.pieces[piece].is_royal = true;
    }
    let mut endings = Vec::new();
    for source in &rules.end_conditions {
        match endings_of(translator, source) {
            Ok(each_seat) if may_reorder => {
                for ending in each_seat.into_iter().flat_map(split_alternatives) {
                    merge::with_same_seat(&mut endings, ending);
                }
            }
            Ok(each_seat) => endings.extend(merge::as_one(each_seat, definition)),
            Err(feature) => unsupported.push(feature.at(&source.span)),
        }
    }
    if may_reorder {
        endings = merge::across_seats(endings);
    }
    let sides: Vec<_> = definition.sides().collect();
    let mut goals: Vec<_> = endings.into_iter().flat_map(|ending| goals_of(ending, &sides)).collect();
    definition.stalemate = if sides.len() == 1 { Verdict::Loss } else { Verdict::Draw };
    move_to_keys(&mut goals, may_reorder, definition);
    definition.goals = goals;
}

/// One for each player for whom the goal can hold.
fn endings_of(translator: &GoalTranslator, source: &EndCondition) -> Result<Vec<Ending>, Feature> {
    let verdict = match source.verdict {
        zrf_rules::Verdict::Win => Verdict::Win,
        zrf_rules::Verdict::Loss => Verdict::Loss,
        zrf_rules::Verdict::Draw => Verdict::Draw,
        zrf_rules::Verdict::Count => Verdict::Score,
    };
    let mut endings = Vec::new();
    for &player in &source.players {
        let Some(seat) = translator.correspondence.seat(player) else {
            // These verdicts are the same whoever they fall on, and such a condition lists every player.
            if matches!(verdict, Verdict::Draw | Verdict::Score)
                || !translator.can_hold_without_turn(&source.goal, player)
            {
                continue;
            }
            return Err(Feature::GoalOfNeutralPlayer);
        };
        let condition = translator.condition(&source.goal, seat)?;
        if condition != Condition::NEVER {
            endings.push(Ending { verdict, seats: vec![seat], condition, span: source.span.clone() });
        }
    }
    Ok(endings)
}

fn split_alternatives(ending: Ending) -> Vec<Ending> {
    let Condition::Or(alternatives) = ending.condition else { return vec![ending] };
    let alone =
        |condition| Ending { condition, seats: ending.seats.clone(), span: ending.span.clone(), ..ending };
    alternatives.into_iter().map(alone).collect()
}

/// One goal for all the sides if they all have it, and one for each other player who has.
fn goals_of(Ending { verdict, mut seats, condition, span }: Ending, sides: &[Seat]) -> Vec<Goal> {
    let is_for_all = sides.iter().all(|side| seats.contains(side));
    seats.retain(|seat| !(is_for_all && sides.contains(seat)));
    let named = is_for_all.then_some(None).into_iter().chain(seats.into_iter().map(Some));
    named.map(|side| Goal { verdict, side, condition: condition.clone(), span: Some(span.clone()) }).collect()
}

/// Takes out the goals that `stalemate`, `repetition` and `checkmate` say. A definition tests those after its goals.
fn move_to_keys(goals: &mut Vec<Goal>, may_reorder: bool, definition: &mut Definition) {
    // Of each, the first decides. In the source too, stalemate is tested last wherever it is written.
    let mut take = |condition: Condition, is_movable: bool, needs_all_sides: bool, key: &mut Verdict| {
        let is_it = |goal: &Goal| goal.condition == condition && (goal.side.is_none() || !needs_all_sides);
        let Some(first) = goals.iter().position(is_it) else { return };
        if is_movable || first + 1 == goals.len() {
            let verdict = goals[first].verdict;
            *key = verdict;
            let shadowed = goals.split_off(first);
            goals.extend(shadowed.into_iter().filter(|goal| {
                goal.condition != condition
                    || goal.verdict != verdict && !needs_all_sides && goal.side.is_some()
            }));
        }
    };
    take(Condition::NoMove, true, true, &mut definition.stalemate);
    take(Condition::Repeated, may_reorder, true, &mut definition.repetition.verdict);
    // A side without a goal of checkmate has no royal piece either.
    take(Condition::checkmated(), may_reorder, false, &mut definition.checkmate);
}
