//! A step in terms of the board on screen: what to click, what to animate, and what to highlight.

use crate::{
    Move,
    ir::{
        Id, Rules, Square,
        interpreter::{Action, Effect, Leg},
    },
    notation::{is_sowing, placement},
    session::StepView,
};

use super::{indices, option_is_on};
use crate::app::protocol::{LastStep, Piece, Step, StepSound, Travel};

pub(super) fn legal_step(rules: &Rules, described: StepView) -> Step {
    let (presentation, step) = (&rules.presentation, described.step());
    let (leg, actions) = (step.primary_leg(), described.visible_actions());
    let is_visible = |square: &Square| !presentation.is_hidden(*square);
    let visible_leg = leg.filter(|leg| !presentation.is_scaffolding(leg.piece.kind));
    let from = visible_leg.and_then(|leg| leg.from).filter(is_visible);
    let placement = visible_leg.and(placement(rules, step));
    let to = placement.map(|placed| placed.square).or(leg.map(|leg| leg.to)).filter(is_visible);
    let mut targets = match to {
        Some(to) if Some(to) != from || is_sowing(rules, step) => vec![to],
        // It has no visible destination, so it is played by a click on what it affects, or on the piece itself.
        _ => actions.iter().map(|action| action.target()).filter(is_visible).chain(from).collect(),
    };
    targets.sort();
    targets.dedup();
    let dropped = leg.filter(|leg| leg.from.is_none()).map(|leg| leg.piece);
    Step {
        text: described.text(),
        brief: described.brief_text(),
        from: from.map(Id::index),
        to: to.map(Id::index),
        targets: indices(targets),
        drop: dropped.map(|piece| Piece { owner: piece.owner.index(), kind: piece.kind.index() }),
        is_pass: step.is_pass(),
        power: described.power(),
        lost_attributes: leg.map(|leg| lost_attributes(step, leg)).unwrap_or_default(),
        has_side_effects: leg.is_some_and(|leg| has_side_effects(rules, &actions, leg)),
        places: placement.map(|placed| Piece { owner: placed.owner.index(), kind: placed.kind.index() }),
    }
}

/// The attributes that the moving piece has, and that the step clears.
fn lost_attributes(step: &Move, leg: &Leg) -> Vec<usize> {
    let lost = step.effects.iter().filter_map(|&(square, effect)| match effect {
        Effect::SetAttribute(attribute, false) if square == leg.to && leg.piece.has(attribute) => {
            Some(attribute.index())
        }
        _ => None,
    });
    lost.collect()
}

/// Whether the actions change the board anywhere but at the ends of `leg`. What happens to a captured piece off the
/// board does not count, since that could give away a disguised piece.
fn has_side_effects(rules: &Rules, actions: &[Action], leg: &Leg) -> bool {
    let is_elsewhere = |square| rules.is_on_board(square) && square != leg.to && Some(square) != leg.from;
    actions.iter().any(|&action| match action {
        Action::On(_, Effect::SetAttribute(..)) => false,
        Action::Travel { from: square, .. } | Action::On(square, _) => is_elsewhere(square),
    })
}

/// The squares to highlight once a step has been played.
pub(super) fn highlights(rules: &Rules, described: StepView) -> Vec<Square> {
    let step = described.step();
    let Some(leg) = step.primary_leg() else { return Vec::new() };
    if let Some(placed) = placement(rules, step) {
        return vec![leg.to, placed.square];
    } else if is_sowing(rules, step) {
        return vec![leg.to];
    }
    // Every ZRF move needs a piece, so authors drop one or leave one standing just to carry the real effects.
    let is_in_place = leg.from.is_none_or(|from| from == leg.to);
    let is_placeholder = rules.presentation.is_scaffolding(leg.piece.kind)
        || step.effects.contains(&(leg.to, Effect::Capture));
    let ends = leg.from.into_iter().chain([leg.to]).filter(|_| !(is_in_place && is_placeholder));
    if leg.from != Some(leg.to) && !(is_in_place && is_placeholder) {
        return ends.collect();
    }
    let changes = described.visible_actions().into_iter().filter(|action| !sets_attribute(action));
    ends.chain(changes.map(Action::target).filter(|&square| square != leg.to && rules.is_on_board(square)))
        .collect()
}

pub(super) fn last_step(rules: &Rules, described: StepView) -> LastStep {
    let actions = described.visible_actions();
    let is_silent = rules.is_random(described.player())
        && option_is_on(rules, "silent ? moves").unwrap_or(rules.presentation.look.is_some());
    let has_sound = !is_silent && !actions.is_empty();
    LastStep { travels: travels(&actions), sound: has_sound.then(|| sound(described.step(), &actions)) }
}

fn sound(step: &Move, actions: &[Action]) -> StepSound {
    let captures = |action: &Action| {
        matches!(action, Action::Travel { meets_piece: true, .. } | Action::On(_, Effect::Capture))
    };
    let changes = |action: &Action| {
        matches!(action, Action::On(_, Effect::ChangeType(_) | Effect::ChangeOwner(_) | Effect::Flip))
    };
    if actions.iter().any(captures) {
        StepSound::Capture
    } else if actions.iter().any(changes) {
        StepSound::Change
    } else if step.primary_leg().is_some_and(|leg| leg.from.is_none()) {
        StepSound::Drop
    } else {
        StepSound::Move
    }
}

pub(super) fn travels(actions: &[Action]) -> Vec<Travel> {
    let travel = |action: &Action| match *action {
        Action::Travel { from, to, .. } if from != to => Some(Travel { from: from.index(), to: to.index() }),
        _ => None,
    };
    actions.iter().filter_map(travel).collect()
}

pub(super) fn sets_attribute(action: &Action) -> bool {
    matches!(action, Action::On(_, Effect::SetAttribute(..)))
}
