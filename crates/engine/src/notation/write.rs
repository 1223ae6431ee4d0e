//! Writes a move in Zillions' notation.

use std::borrow::Cow;

use zrf_rules::{
    Id, PieceType, Rules, Square,
    interpreter::{Action, Effect, Move},
    with_spaces,
};

use crate::game::Game;

pub(super) const PASS: &str = "Pass";

impl Game {
    /// A move of this game in Zillions' notation, such as `Pawn e7 x d8 = Queen`.
    ///
    /// # Panics
    /// It may, if the move came from a game with other rules.
    pub fn notation(&self, step: &Move) -> String {
        move_text(self.rules(), step)
    }
}

/// A move in Zillions' notation, as a saved game holds it.
pub fn move_text(rules: &Rules, step: &Move) -> String {
    if step.is_pass() {
        return PASS.into();
    }
    let text = actions_text(rules, &step.actions(), step.active_legs().count(), Naming::Saved);
    match partial_number(step) {
        Some(number) => format!("partial {number} {text}"),
        None => text,
    }
}

/// The `k` of `partial k`.
fn partial_number(step: &Move) -> Option<usize> {
    step.continuation.map(|then| then.move_type.map_or(0, |move_type| move_type.index() + 1))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    /// As the rules have them.
    Saved,
    /// Translated, and a piece by its `notation` if it has one.
    OnScreen,
}

/// What a move on screen calls a piece. A twin goes by the name of its original.
pub(super) fn piece_label(rules: &Rules, kind: PieceType) -> String {
    let presentation = &rules.presentation;
    with_spaces(presentation.piece_label(&rules.names, presentation.plain_type(kind)))
}

/// Writes `actions`, of which the first `legs` are legs.
pub(super) fn actions_text(rules: &Rules, actions: &[Action], legs: usize, naming: Naming) -> String {
    let (names, presentation) = (&rules.names, &rules.presentation);
    let is_on_screen = naming == Naming::OnScreen;
    let player_name = |player| match naming {
        Naming::Saved => Cow::from(&names.players[player]),
        Naming::OnScreen => presentation.player_label(names, player).into(),
    };
    let piece_name = |piece: PieceType| match naming {
        Naming::Saved => Cow::from(&names.pieces[piece]),
        Naming::OnScreen => piece_label(rules, piece).into(),
    };
    let square_name = |square: Square| match naming {
        Naming::Saved => &names.squares[square],
        Naming::OnScreen => presentation.translated(&names.squares[square]),
    };
    let mut words: Vec<String> = Vec::new();
    // The effect whose list of squares the text now ends in.
    let mut open_list = None;
    for (index, &action) in actions.iter().enumerate() {
        let list = open_list.take();
        let names_piece = matches!(action, Action::Travel { .. } | Action::On(_, Effect::Create(..)));
        if let Some(last) = words.last_mut().filter(|_| is_on_screen && names_piece) {
            last.push(',');
        }
        let (square, effect) = match action {
            Action::On(square, effect) => (square, effect),
            Action::Travel { piece, from, to, meets_piece } => {
                let sign = if meets_piece { 'x' } else { '-' };
                words.push(format!("{} {} {sign} {}", piece_name(piece), square_name(from), square_name(to)));
                continue;
            }
        };
        let is_implied = index == legs && actions[..index].last().is_some_and(|leg| leg.target() == square);
        let name = square_name(square);
        let mut change = |new: Cow<str>| {
            open_list = (!is_implied).then_some(effect);
            match (is_implied, list == Some(effect)) {
                (true, _) => format!("= {new}"),
                (false, true) => name.into(),
                (false, false) => format!("= {new} on {name}"),
            }
        };
        words.push(match effect {
            Effect::ChangeType(piece) => change(piece_name(piece)),
            Effect::ChangeOwner(owner) => change(player_name(owner)),
            Effect::Flip => {
                open_list = Some(effect);
                if list == Some(effect) { name.into() } else { format!("flip {name}") }
            }
            Effect::Create(owner, piece) => {
                format!("{} {} {name}", player_name(owner), piece_name(piece))
            }
            Effect::Capture => format!("x {name}"),
            Effect::SetAttribute(attribute, value) if is_on_screen => {
                let mark = presentation.marks.iter().find(|mark| mark.attribute == attribute);
                let word = mark.map_or(names.attributes[attribute].trim_end_matches('?'), |mark| &mark.name);
                format!("({name}: {}{})", if value { "" } else { "not " }, with_spaces(word))
            }
            Effect::SetAttribute(attribute, value) => {
                format!("@ {name} {} {}", attribute.index(), u8::from(value))
            }
        });
    }
    words.join(" ")
}
