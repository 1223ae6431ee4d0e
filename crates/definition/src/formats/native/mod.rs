//! The native format: a definition in TOML, which `docs/native.md` describes.
//!
//! ```text
//!         toml        decode          read
//! text ─────► tree ─────────► model ───────► Definition
//! text ◄───── tree ◄───────── model ◄─────── Definition
//!        print        serde           write
//! ```
//!
//! [`model`] is the only list of the keys and their types, and `docs/native.schema.json` is generated from it. To
//! add a key, add an optional field there, give it a meaning in [`read`] and [`write`], and regenerate the schema.
//! A new default for an old key needs a new version, and a step in [`migrate`].

mod decode;
mod migrate;
mod misplaced;
mod model;
mod print;
mod read;
#[cfg(test)]
mod schema;
mod value;
mod words;
mod write;

use std::sync::Arc;

use zrf_base::diagnostic::{Origin, Result};

use crate::{Contents, Definition, Effect, Leg, Motion, Test};

/// In place of a zone, the whole board.
const ANYWHERE: &str = "anywhere";
/// In place of a player, the owner of pieces that belong to no side.
const NEUTRAL: &str = "neutral";
/// In place of a player, every player who is not named.
const ALL: &str = "all";
/// In place of a direction, the square itself.
const HERE: &str = "here";
/// Before a direction: the first piece that way, and the square beyond it.
const FIRST: &str = "first-";
const BEHIND: &str = "behind-";

/// The effects that are a single word. The others name a piece or a mark.
const SIMPLE_EFFECTS: [(&str, Effect); 6] = [
    ("capture", Effect::Capture),
    ("lift", Effect::Lift),
    ("put", Effect::Put),
    ("push", Effect::Push),
    ("convert", Effect::Convert),
    ("disturb", Effect::Disturb),
];

pub(super) fn read(origin: &Arc<Origin>) -> Result<Definition> {
    let mut document = decode::document(origin)?;
    migrate::to_current(&mut document);
    read::definition(origin, &document)
}

pub(super) fn write(definition: &Definition) -> Result<String> {
    print::document(&write::document(definition))
}

/// What a leg is to the move that has it.
#[derive(Clone, Copy, PartialEq)]
enum LegRole {
    /// A piece that moves on the board lands at its end.
    Landing,
    InSideEffect,
    Other,
}

impl LegRole {
    /// Of a leg of a move, by its index.
    fn in_move(index: usize, landing: Option<usize>, is_drop: bool) -> Self {
        if Some(index) == landing && !is_drop { Self::Landing } else { Self::Other }
    }
}

/// What the end of a leg must hold if the leg has no `onto`.
fn default_target(leg: &Leg, role: LegRole) -> Test {
    let has = |wanted: fn(Effect) -> bool| leg.effects.iter().any(|&effect| wanted(effect));
    let is_side_effect = role == LegRole::InSideEffect;
    Test::of(if leg.motion == Motion::Stay {
        Contents::ANY
    } else if has(Effect::moves_piece) {
        Contents::PIECE
    } else if has(|effect| effect == Effect::Capture)
        || is_side_effect && has(|effect| effect == Effect::Convert)
    {
        Contents::ENEMY
    } else if role == LegRole::Landing {
        Contents::NOT_FRIEND
    } else if is_side_effect
        && has(|effect| {
            matches!(effect, Effect::Change(_) | Effect::Give(_) | Effect::Disturb | Effect::Mark(..))
        })
        && !has(|effect| matches!(effect, Effect::Create { .. } | Effect::Put))
    {
        Contents::PIECE
    } else {
        Contents::EMPTY
    })
}
