//! A move as a person sees it, without the dummy pieces and hidden squares that authors keep state in.

use rustc_hash::FxHashMap;
use zrf_rules::{
    PieceType, Player, Rules, Square,
    interpreter::{Action, Effect, Leg, Move, Position},
    with_spaces,
};

use super::write::{Naming, PASS, actions_text, piece_label};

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

/// The number that a step rolls, if it is a random player's and shows the face of a die.
///
/// ZRF has no dice, so there a face is a type with a number in its name, which chance puts down in every round.
pub fn roll_of(rules: &Rules, position: &Position, step: &Move) -> Option<u32> {
    let kind = step.kind_on_arrival(step.primary_leg()?);
    if rules.presentation.look.is_some() {
        return rules.presentation.piece_look(kind).roll;
    }
    let is_chance = rules.is_random(rules.turns[position.turn].player) && position.turn >= rules.repeat_from;
    let is_marker = !step.active_legs().any(|leg| leg.from.is_some_and(|from| from != leg.to));
    number_in(&rules.names.pieces[kind]).filter(|_| is_chance && is_marker)
}

/// The one number in a name, in digits or as an English word: `d4`, `12-beans`, `DieSix`.
pub fn number_in(name: &str) -> Option<u32> {
    const WORDS: [&str; 10] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let runs: Vec<_> = name.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    if let [only] = runs[..] {
        return only.parse().ok();
    }
    let start = name.rfind(|c: char| c.is_ascii_uppercase() || c == '-' || c == '_').unwrap_or(0);
    let is_named = |word: &str| {
        [name, &name[start..]]
            .iter()
            .any(|part| part.trim_start_matches(['-', '_']).eq_ignore_ascii_case(word))
    };
    (0..).zip(WORDS).find(|&(_, word)| runs.is_empty() && is_named(word)).map(|(number, _)| number)
}

/// The name of the power that a step uses, in a game that names its marks: the token that it lays beside the board,
/// or else the mark that its piece gives up.
pub fn power_used(rules: &Rules, position: &Position, step: &Move) -> Option<String> {
    let presentation = &rules.presentation;
    let leg = step.primary_leg().filter(|_| !presentation.marks.is_empty())?;
    let token = step.effects.iter().find_map(|&(square, effect)| match effect {
        Effect::Create(_, kind) if !rules.is_on_board(square) && !presentation.is_hidden(square) => {
            let is_piece = presentation.is_generated(kind) || !rules.pieces[kind].moves.is_empty();
            (!is_piece && !presentation.is_scaffolding(kind)).then(|| rules.names.pieces[kind].to_owned())
        }
        _ => None,
    });
    let is_spent = |attribute| step.effects.contains(&(leg.to, Effect::SetAttribute(attribute, false)));
    let spent =
        || presentation.marks.iter().find(|mark| is_spent(mark.attribute) && mark.is_on(leg.piece, position));
    token.or_else(|| Some(spent()?.name.clone())).map(|name| with_spaces(presentation.translated(&name)))
}

/// The text of a step whose actions are only the means to a simple end.
fn summary(rules: &Rules, position: &Position, step: &Move) -> Option<String> {
    let (presentation, names) = (&rules.presentation, &rules.names);
    let leg = step.primary_leg()?;
    if let Some(roll) = roll_of(rules, position, step) {
        Some(format!("Roll {roll}"))
    } else if leg.from.is_none() && presentation.pieces[leg.piece.kind].seen_as.is_some() {
        // Its notation may be that of its disguise, and only its owner reads this.
        Some(format!("{} @ {}", with_spaces(&names.pieces[leg.piece.kind]), &names.squares[leg.to]))
    } else if presentation.look.is_none() {
        empties_pit(rules, position, step, leg).then(|| format!("Sow {}", &names.squares[leg.to]))
    } else if is_sowing(rules, step) {
        Some(format!("Sow {}", &names.squares[leg.to]))
    } else if presentation.is_generated(step.legs[0].piece.kind) && rules.is_random(step.legs[0].piece.owner)
    {
        Some("Shuffle".into())
    } else if let Some(text) = stack_move(rules, position, step) {
        Some(text)
    } else {
        let placed = placement(rules, step)?;
        Some(format!("{} {}", piece_label(rules, placed.kind), &names.squares[placed.square]))
    }
}

/// ZRF has a type for each number of seeds, and a pit is sown by a drop that leaves the one for none.
fn empties_pit(rules: &Rules, position: &Position, step: &Move, leg: &Leg) -> bool {
    let seeds = |kind: PieceType| number_in(&rules.names.pieces[kind]);
    leg.from.is_none()
        && seeds(step.kind_on_arrival(leg)) == Some(0)
        && position.squares[leg.to].is_some_and(|old| seeds(old.kind) > Some(0))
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

/// A drop of the mover's own piece, without its owner and without what it flips or captures.
fn brief_drop(rules: &Rules, position: &Position, step: &Move) -> Option<String> {
    let presentation = &rules.presentation;
    let leg = step.primary_leg().filter(|leg| leg.from.is_none())?;
    let is_own = leg.piece.owner == rules.turns[position.turn].player;
    let stays = !presentation.is_scaffolding(leg.piece.kind)
        && !presentation.is_hidden(leg.to)
        && !step.effects.contains(&(leg.to, Effect::Capture));
    let (piece, square) = (piece_label(rules, step.kind_on_arrival(leg)), &rules.names.squares[leg.to]);
    (presentation.look.is_some() || is_own && stays)
        .then(|| format!("{piece} @ {}", presentation.translated(square)))
}

/// The actions that show, played from `position`, each with its index in `actions`.
///
/// An action does not show if it is on a hidden square, or if no piece but a dummy takes part in it. Nor does
/// a promotion that a definition's piece declines, nor the exchange of a piece for its twin.
pub fn visible_actions(rules: &Rules, position: &Position, actions: &[Action]) -> Vec<(usize, Action)> {
    let presentation = &rules.presentation;
    let shows = |square: Square, piece: Option<PieceType>| {
        !presentation.is_hidden(square) && piece.is_some_and(|piece| !presentation.is_scaffolding(piece))
    };
    let is_declared = |piece: PieceType| presentation.look.is_some() && !presentation.is_generated(piece);
    let are_twins = |one: PieceType, other: PieceType| {
        one != other && presentation.plain_type(one) == presentation.plain_type(other)
    };
    let before = |square: Square| position.squares[square].map(|piece| piece.kind);
    // What stands on the squares that the move has touched so far.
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
            Action::On(_, Effect::ChangeType(piece)) if old.is_some_and(|old| are_twins(old, piece)) => {
                return false;
            }
            Action::On(_, Effect::Create(owner, piece))
                if old.is_some_and(|old| are_twins(old, piece))
                    && position.squares[square].is_some_and(|old| old.owner == owner) =>
            {
                return false;
            }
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
    }
    let text = summary(rules, position, step).or_else(|| {
        let actions = notable_actions(rules, position, step);
        (!actions.is_empty()).then(|| some_actions_text(rules, step, actions))
    });
    with_power(rules, position, step, text).unwrap_or_else(|| {
        // A person must still be able to tell such moves apart.
        actions_text(rules, &step.actions(), step.active_legs().count(), Naming::OnScreen)
    })
}

/// [`display_text`] for a narrow list: without attributes, and of many actions only the first.
pub fn brief_text(rules: &Rules, position: &Position, step: &Move) -> String {
    let text = summary(rules, position, step).or_else(|| brief_drop(rules, position, step)).or_else(|| {
        let mut actions = notable_actions(rules, position, step);
        actions.retain(|(_, action)| !matches!(action, Action::On(_, Effect::SetAttribute(..))));
        match actions.len() {
            0 => None,
            1..=MOST_BRIEF_ACTIONS => Some(some_actions_text(rules, step, actions)),
            _ => Some(format!("{} …", some_actions_text(rules, step, vec![actions[0]]))),
        }
    });
    text.and_then(|text| with_power(rules, position, step, Some(text)))
        .unwrap_or_else(|| display_text(rules, position, step))
}

fn with_power(rules: &Rules, position: &Position, step: &Move, text: Option<String>) -> Option<String> {
    match (power_used(rules, position, step), text) {
        (Some(power), Some(text)) => Some(format!("{power}: {text}")),
        (power, text) => power.or(text),
    }
}

/// The visible actions without the bookkeeping: repeats, most attributes, and what follows beside the board.
fn notable_actions(rules: &Rules, position: &Position, step: &Move) -> Vec<(usize, Action)> {
    let mover = step.primary_leg().map(|leg| leg.piece.owner);
    let mut actions = visible_actions(rules, position, &step.actions());
    actions.dedup_by_key(|&mut (_, action)| action);
    actions.retain(|&(_, action)| match action {
        // One that changes on an enemy which is left standing is the point of the move.
        Action::On(square, Effect::SetAttribute(attribute, value)) => {
            position.squares[square].is_some_and(|piece| {
                Some(piece.owner) != mover && piece.has(attribute) != value && !step.attacks(square)
            })
        }
        Action::On(square, Effect::ChangeType(kind)) => step.primary_leg().is_none_or(|leg| {
            leg.to != square
                || leg.from == Some(square)
                || piece_label(rules, leg.piece.kind) != piece_label(rules, kind)
        }),
        _ => true,
    });
    // Whatever the size of the board's picture, it has nothing above its top or left of its left edge.
    let is_in_picture = |square: Square| {
        let rectangle = rules.presentation.squares[square].rectangle;
        rectangle.left.midpoint(rectangle.right) >= 0 && rectangle.top.midpoint(rectangle.bottom) >= 0
    };
    let is_on_board = |&(index, action): &(usize, Action)| match action {
        Action::Travel { from, to, .. } if index == 0 => rules.is_on_board(from) || rules.is_on_board(to),
        Action::Travel { from, to, .. } => {
            let carries_off_victim = step.active_legs().any(|leg| leg.to == from);
            rules.is_on_board(to) || rules.is_on_board(from) && !carries_off_victim
        }
        Action::On(square, Effect::Create(..)) => rules.is_on_board(square) && is_in_picture(square),
        Action::On(square, _) => rules.is_on_board(square),
    };
    if actions.iter().any(is_on_board) || power_used(rules, position, step).is_some() {
        actions.retain(is_on_board);
    }
    actions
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
    let is_named = |leg: &&Leg| !presentation.is_scaffolding(leg.piece.kind) && rules.is_on_board(leg.to);
    match stationary.filter(is_named) {
        Some(leg) => format!(
            "{} {}: {text}",
            piece_label(rules, leg.piece.kind),
            presentation.translated(&rules.names.squares[leg.to])
        ),
        None => text,
    }
}
