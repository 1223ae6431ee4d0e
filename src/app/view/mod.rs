//! Builds the [responses](super::protocol) that the page draws, from the session's [view](crate::session::View).

mod aliases;
mod choices;
mod explanation;
mod goal;
mod look;
mod position;
mod scene;
mod status;
mod step;

use crate::{
    Error,
    ir::{
        Id, Rules, Square,
        interpreter::{Piece, Position},
    },
};
use miette::Diagnostic;

pub use self::explanation::explanations;
pub(super) use self::{
    choices::choices,
    position::position,
    scene::scene,
    status::{recent_game, search_report, status},
};
use super::protocol::{ErrorMessage, PlacedPiece};

/// One message for each of the errors that `error` holds.
pub fn error_messages(error: &Error) -> Vec<ErrorMessage> {
    let message = |error: &Error| ErrorMessage {
        message: error.to_string(),
        place: error.span().map(ToString::to_string),
        advice: error.help().map(|help| help.to_string()),
    };
    error.iter().map(message).collect()
}

/// The value of an `(option ...)` as a switch, or `None` if the rules leave it at its default.
pub(super) fn option_is_on(rules: &Rules, name: &str) -> Option<bool> {
    rules.presentation.option_level(name).map(|level| level > 0)
}

fn placed_piece(rules: &Rules, position: &Position, square: Square, piece: Piece) -> PlacedPiece {
    let marks = rules.presentation.marks.iter().enumerate().filter(|(_, mark)| mark.is_on(piece, position));
    PlacedPiece {
        square: square.index(),
        owner: piece.owner.index(),
        kind: piece.kind.index(),
        marks: marks.map(|(index, _)| index).collect(),
        height: None,
    }
}

fn indices<I: Id>(ids: impl IntoIterator<Item = I>) -> Vec<usize> {
    ids.into_iter().map(Id::index).collect()
}
