//! Effects that are computed by built-in code, because a block could express them only with great size or slowness.
//!
//! An [`Add`](crate::program::Add) with an intrinsic is never unrolled. Both engines call the same code.

mod sowing;
mod surround;

pub use self::{
    sowing::{Sowing, SowingCapture, SowingVictims},
    surround::Surround,
};
use crate::{
    Rules, Square,
    interpreter::{Effect, Leg, Piece},
};

/// Adds effects to a move as it is emitted, or rejects the move.
#[derive(Clone, PartialEq)]
pub enum Intrinsic {
    /// Spreads the stack that the move starts on. The move itself stays on that square.
    Sow(Sowing),
    /// Captures the groups that the move leaves without a liberty.
    Surround(Surround),
}

/// What an intrinsic can see. It reads the position as it is before the move.
pub struct IntrinsicInput<'i> {
    /// What stands on each square.
    pub piece_at: &'i dyn Fn(Square) -> Option<Piece>,
    /// The piece that runs the block.
    pub mover: Piece,
    /// The last leg of the move.
    pub leg: Leg,
    /// Where the last move ended, if it captured exactly one piece.
    pub last_single_capture: Option<Square>,
}

impl Intrinsic {
    /// The effects that follow those already queued, or `None` if the move is not allowed.
    pub fn effects(&self, rules: &Rules, input: &IntrinsicInput) -> Option<Vec<(Square, Effect)>> {
        match self {
            Self::Sow(sowing) => sowing.effects(rules, input),
            Self::Surround(surround) => surround.effects(rules, input),
        }
    }
}
