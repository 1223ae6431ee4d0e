//! A move as a person sees it, without the dummy pieces and hidden squares that authors keep state in.

use rustc_hash::FxHashMap;
use zrf_rules::{
    PieceType, Player, Rules, Square,
    interpreter::{Action, Effect, Move, Position},
};

use super::write::{Naming, PASS, actions_text, move_text};

/// A move of more actions than this is cut short in a list.
const MOST_BRIEF_ACTIONS: usize = 3;

/// A new piece that a step puts on the board.
#[derive(Clone, Copy)]
pub struct PlacedByStep {
    /// Where it is put.
    pub square: Square,
    /// Whose it is.
    pub owner: Player,
    /// Its type.
    pub kind: PieceType,
}

/// What a step places on the board, if that is all it does while its own piece stays where it is, as an amazon shoots
/// an arrow. A neutral piece may also be taken from where it stood before, as the duck is.
pub fn placement(rules: &Rules, step: &Move) -> Option<PlacedByStep> {
    let stays_on = step.primary_leg().filter(|leg| leg.from == Some(leg.to) && step.promotion.is_none())?.to;
    let mut changes = step.effects.clone();
    changes.retain(|&(square, effect)| square != stays_on || !matches!(effect, Effect::SetAttribute(..)));
    changes.sort_by_key(|&(_, effect)| effect);
    let (&(square, Effect::Create(owner, kind)), rest) = changes.split_first()? else { return None };
    let is_relocation = !rules.is_side(owner) && matches!(*rest, [(old, Effect::Capture)] if old != stays_on);
    let is_placement = square != stays_on && rules.is_on_board(square) && (rest.is_empty() || is_relocation);
    is_placement.then_some(PlacedByStep { square, owner, kind })
}

/// Whether a step lifts a stack and spreads it, which is all that a player chooses of it.
pub fn is_sowing(rules: &Rules, step: &Move) -> bool {
    let is_stack = |kind: PieceType| rules.presentation.pieces[kind].stack.is_some();
    step.primary_leg().is_some_and(|leg| {
        leg.from == Some(leg.to)
            && is_stack(leg.piece.kind)
            && step
                .effects
                .iter()
                .any(|&(square, effect)| square == leg.to && !matches!(effect, Effect::SetAttribute(..)))
    })
}

/// The text of a step of a definition whose actions are only the means to a simple end.
fn summary(rules: &Rules, position: &Position, step: &Move) -> Option<String> {
    let (presentation, names) = (&rules.presentation, &rules.names);
    let leg = presentation.look.as_ref().and(step.primary_leg())?;
    if let Some(roll) = presentation.piece_look(step.kind_on_arrival(leg)).roll {
        Some(format!("Roll {roll}"))
    } else if is_sowing(rules, step) {
        Some(format!("Sow {}", &names.squares[leg.to]))
    } else if presentation.is_generated(step.legs[0].piece.kind) && rules.is_random(step.legs[0].piece.owner)
    {
        Some("Shuffle".into())
    } else if let Some(text) = stack_move(rules, position, step) {
        Some(text)
    } else {
        let placed = placement(rules, step)?;
        Some(format!("{} {}", presentation.piece_label(names, placed.kind), &names.squares[placed.square]))
    }
}

/// A move from a stack as that of one piece, without the changes of height at its two ends.
fn stack_move(rules: &Rules, position: &Position, step: &Move) -> Option<String> {
    let [leg] = step.legs[..] else { return None };
    let (single, _) = rules.presentation.pieces[leg.piece.kind].stack?;
    let from = leg.from.filter(|&from| from != leg.to)?;
    let changes_only_ends = step.effects.iter().all(|(square, _)| [from, leg.to].contains(square));
    let captures = position.squares[leg.to].is_some_and(|piece| piece.owner != leg.piece.owner);
    let (names, sign) = (&rules.names, if captures { 'x' } else { '-' });
    changes_only_ends.then(|| {
        format!("{} {} {sign} {}", &names.pieces[single], &names.squares[from], &names.squares[leg.to])
    })
}

/// A drop in a definition, without its owner and without what it flips or captures.
fn brief_drop(rules: &Rules, step: &Move) -> Option<String> {
    let leg = rules.presentation.look.as_ref().and(step.primary_leg()).filter(|leg| leg.from.is_none())?;
    Some(format!("{} @ {}", &rules.names.pieces[step.kind_on_arrival(leg)], &rules.names.squares[leg.to]))
}

/// The actions that show, played from `position`, each with its index in `actions`.
///
/// An action does not show if it is on a hidden square, or if no piece but a dummy takes part in it. Nor does
/// a promotion that a definition's piece declines.
pub fn visible_actions(rules: &Rules, position: &Position, actions: &[Action]) -> Vec<(usize, Action)> {
    let presentation = &rules.presentation;
    let shows = |square: Square, piece: Option<PieceType>| {
        !presentation.is_hidden(square) && piece.is_some_and(|piece| !presentation.pieces[piece].is_dummy)
    };
    let is_declared = |piece: PieceType| presentation.look.is_some() && !presentation.is_generated(piece);
    let before = |square: Square| position.squares[square].map(|piece| piece.kind);
    // What stationary on the squares that the move has touched so far.
    let mut changed = FxHashMap::default();
    for &action in actions {
        if let Action::Travel { from, .. } = action {
            changed.insert(from, None);
        }
    }
    let mut is_visible = |action: Action| {
        let square = action.target();
        let old = changed.get(&square).copied().unwrap_or(before(square));
        let (new, left_visibly) = match action {
            Action::Travel { piece, from, .. } => (Some(piece), shows(from, Some(piece))),
            Action::On(_, Effect::Create(_, piece)) => (Some(piece), false),
            Action::On(_, Effect::ChangeType(piece)) if old == Some(piece) && is_declared(piece) => {
                return false;
            }
            Action::On(_, Effect::ChangeType(piece)) => (old.and(Some(piece)), false),
            Action::On(..) => (old, false),
        };
        changed.insert(square, new);
        left_visibly || shows(square, old) || shows(square, new)
    };
    actions.iter().copied().enumerate().filter(|&(_, action)| is_visible(action)).collect()
}

/// A step as a move list on screen gives it: translated, and with only what shows.
pub fn display_text(rules: &Rules, position: &Position, step: &Move) -> String {
    if step.is_pass() {
        return PASS.into();
    } else if let Some(summary) = summary(rules, position, step) {
        return summary;
    }
    let mut visible = visible_actions(rules, position, &step.actions());
    // Attributes are bookkeeping, unless the move changes one on an enemy that it leaves standing.
    let mover = step.primary_leg().map(|leg| leg.piece.owner);
    visible.retain(|&(_, action)| match action {
        Action::On(square, Effect::SetAttribute(attribute, value)) => {
            position.squares[square].is_some_and(|piece| {
                Some(piece.owner) != mover && piece.has(attribute) != value && !step.attacks(square)
            })
        }
        _ => true,
    });
    if visible.is_empty() {
        // A person must still be able to tell such moves apart.
        return move_text(rules, step);
    }
    some_actions_text(rules, step, visible)
}

/// [`display_text`] for a narrow list: without attributes, and of many actions only the first.
pub fn brief_text(rules: &Rules, position: &Position, step: &Move) -> String {
    if let Some(summary) = summary(rules, position, step).or_else(|| brief_drop(rules, step)) {
        return summary;
    }
    let mut visible = visible_actions(rules, position, &step.actions());
    visible.retain(|(_, action)| !matches!(action, Action::On(_, Effect::SetAttribute(..))));
    match visible.len() {
        0 => display_text(rules, position, step),
        1..=MOST_BRIEF_ACTIONS => some_actions_text(rules, step, visible),
        _ => format!("{} …", some_actions_text(rules, step, vec![visible[0]])),
    }
}

/// Writes some of a step's actions, each given with its index.
fn some_actions_text(rules: &Rules, step: &Move, visible: Vec<(usize, Action)>) -> String {
    let all_legs = step.active_legs().count();
    let legs = visible.iter().filter(|(index, _)| *index < all_legs).count();
    let actions: Vec<_> = visible.into_iter().map(|(_, action)| action).collect();
    let text = actions_text(rules, &actions, legs, Naming::OnScreen);
    // Zillions' text does not name a piece that acts without moving.
    let presentation = &rules.presentation;
    let stationary = step
        .primary_leg()
        .filter(|leg| all_legs == 0 && !step.effects.is_empty() && !presentation.is_hidden(leg.to));
    match stationary.filter(|leg| !presentation.pieces[leg.piece.kind].is_dummy) {
        Some(leg) => format!(
            "{} {}: {text}",
            presentation.piece_label(&rules.names, leg.piece.kind),
            presentation.translated(&rules.names.squares[leg.to])
        ),
        None => text,
    }
}
