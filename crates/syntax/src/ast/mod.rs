//! The typed tree of a rule file, after includes and macros.
//!
//! It says what was written, and no more: names are not yet looked up, and a variant holds only
//! its own sections. Where only a look-up can tell two readings apart, as in `(create a b)`, the
//! tree keeps the words as they came. Every name and string has a [`Span`](zrf_base::diagnostic::Span), which
//! also knows the macro calls that it came through.

mod atom;
mod board;
mod code;
mod game;
mod goal;
mod piece;

pub use atom::Name;
pub use board::{Board, BoardPart, Dimension, Grid, GridDirection, Zone};
pub use code::{AddKind, Block, Condition, Instruction, Place, Statement, Test};
pub use game::{Game, Placement, Setting, Translation, Turn, TurnOrder};
pub use goal::{EndCondition, Goal, Occupant, RelativeItem};
pub use piece::{Attribute, Piece, PieceImages};
pub use zrf_rules::{GoTarget as Landmark, Owner, Rectangle, Sound, Text, Verdict};
