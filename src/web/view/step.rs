//! A step as the board shows it: what is picked up and where it is put.

use serde_json::{Value, json};
use zrf::{
    Move, Rules,
    internals::engine::notation::{brief_text, shown_text, visible_actions},
    ir::{
        Id, Square,
        interpreter::{Action, Effect, Leg, Position},
    },
};

/// A legal step. It has no `from` if no piece in sight makes it, and no `targets` if nothing in sight
/// changes. Without either, it can be played only from a list.
pub(super) fn offered(rules: &Rules, position: &Position, step: &Move) -> Value {
    let look = &rules.presentation;
    let leg = step.key_leg();
    let is_seen = |square: &Square| !look.is_hidden(*square);
    let from =
        leg.filter(|leg| !look.pieces[leg.piece.kind].is_dummy).and_then(|leg| leg.from).filter(is_seen);
    let to = leg.map(|leg| leg.to).filter(is_seen);
    let mut targets = match to {
        Some(to) if Some(to) != from => vec![to],
        // It goes nowhere that can be seen, so what it acts on stands for it, and so does the piece.
        _ => shown_actions(rules, position, step).map(Action::target).filter(is_seen).chain(from).collect(),
    };
    targets.sort();
    targets.dedup();
    let dropped = leg.filter(|leg| leg.from.is_none()).map(|leg| leg.piece);
    json!({
        "text": shown_text(rules, position, step),
        "brief": brief_text(rules, position, step),
        "from": from.map(Id::index),
        "to": to.map(Id::index),
        "targets": targets.into_iter().map(Id::index).collect::<Value>(),
        "drop": dropped.map(|piece| json!({ "owner": piece.owner.index(), "kind": piece.kind.index() })),
        "isPass": step.is_pass(),
        "spends": leg.map(|leg| spent_attributes(step, leg)).unwrap_or_default(),
        "doesMore": leg.is_some_and(|leg| does_more(rules, position, step, leg)),
    })
}

/// The attributes that the moving piece has, and loses by the step.
fn spent_attributes(step: &Move, leg: &Leg) -> Vec<usize> {
    let spent = step.effects.iter().filter_map(|&(square, effect)| match effect {
        Effect::SetAttribute(attribute, false) if square == leg.to && leg.piece.has(attribute) => {
            Some(attribute.index())
        }
        _ => None,
    });
    spent.collect()
}

/// Whether the step changes the board beyond the ends of `leg`. What becomes of the piece that it takes
/// does not count, since that could give away a piece in disguise.
fn does_more(rules: &Rules, position: &Position, step: &Move, leg: &Leg) -> bool {
    let is_elsewhere = |square| rules.is_on_board(square) && square != leg.to && Some(square) != leg.from;
    shown_actions(rules, position, step).any(|action| match action {
        Action::On(_, Effect::SetAttribute(..)) => false,
        Action::Travel { from: square, .. } | Action::On(square, _) => is_elsewhere(square),
    })
}

/// The squares to mark once a step has been played from `before`.
pub(super) fn traces(rules: &Rules, before: &Position, step: &Move) -> Vec<usize> {
    let Some(leg) = step.key_leg() else { return Vec::new() };
    // Authors drop a piece, or leave one standing, just to have a move to hang the real effects on.
    let is_pretext = leg.from.is_none_or(|from| from == leg.to)
        && (rules.presentation.pieces[leg.piece.kind].is_dummy
            || step.effects.contains(&(leg.to, Effect::Capture)));
    if !is_pretext {
        return leg.from.into_iter().chain([leg.to]).map(Id::index).collect();
    }
    let changes = shown_actions(rules, before, step)
        .filter(|action| !matches!(action, Action::On(_, Effect::SetAttribute(..))));
    changes.map(Action::target).filter(|&square| square != leg.to).map(Id::index).collect()
}

/// A step that was played from `before`.
pub(super) fn played(rules: &Rules, before: &Position, step: &Move) -> Value {
    let actions: Vec<_> = shown_actions(rules, before, step).collect();
    let has = |test: fn(&Action) -> bool| actions.iter().any(test);
    let is_silent = rules.is_random(rules.turns[before.turn].player)
        && rules.presentation.level("silent ? moves").is_some_and(|level| level > 0);
    let sound = match step.key_leg() {
        _ if is_silent || actions.is_empty() => None,
        _ if has(|it| {
            matches!(it, Action::Travel { meets_piece: true, .. } | Action::On(_, Effect::Capture))
        }) =>
        {
            Some("capture")
        }
        _ if has(|it| {
            matches!(it, Action::On(_, Effect::ChangeType(_) | Effect::ChangeOwner(_) | Effect::Flip))
        }) =>
        {
            Some("change")
        }
        Some(leg) if leg.from.is_none() => Some("drop"),
        _ => Some("move"),
    };
    json!({ "travels": travels(&actions), "sound": sound })
}

pub(super) fn travels(actions: &[Action]) -> Value {
    let travel = |action: &Action| match *action {
        Action::Travel { from, to, .. } if from != to => {
            Some(json!({ "from": from.index(), "to": to.index() }))
        }
        _ => None,
    };
    actions.iter().filter_map(travel).collect()
}

pub(super) fn shown_actions(rules: &Rules, position: &Position, step: &Move) -> impl Iterator<Item = Action> {
    visible_actions(rules, position, &step.actions()).into_iter().map(|(_, action)| action)
}
