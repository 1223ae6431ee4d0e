//! The JSON that the page draws. `web/page/types.js` describes each part.

mod choices;
mod goal;
mod guises;
mod position;
mod refusal;
mod scene;
mod status;
mod step;

use miette::Diagnostic;
use serde_json::{Value, json};
use zrf::{
    Error,
    ir::{Id, Square, interpreter::Piece},
};

pub(super) use self::{
    choices::choices,
    position::position,
    refusal::refusal,
    scene::scene,
    status::{recent_game, status},
};

pub(super) fn fault(error: &Error) -> Value {
    let part = |error: &Error| {
        json!({
            "message": error.to_string(),
            "place": error.span().map(ToString::to_string),
            "advice": error.help().map(|help| help.to_string()),
        })
    };
    error.iter().map(part).collect()
}

fn placed(square: Square, piece: Piece) -> Value {
    json!({ "square": square.index(), "owner": piece.owner.index(), "kind": piece.kind.index() })
}
