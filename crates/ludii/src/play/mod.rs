//! The rules round the moves: whose turn it is, which moves are legal, what follows one, and how the game ends.

mod attacks;
mod chase;
mod completion;
mod endings;
mod goals;
mod needs;
mod opening_draw;
mod patterns;
mod repetition;
mod secrets;
mod selection;
mod sums;
mod turns;

pub use self::{
    goals::Moment,
    needs::{Needs, all_goals, has_term, tests_attacks, tests_attacks_in},
    opening_draw::OpeningDraw,
    selection::Declared,
};

/// The index of the turn, unless the sides simply take one each.
pub const TURN: &str = "turn";
/// One more than the index of the player who made the last whole move.
const LAST_MOVER: &str = "lastMover";
/// The [number](crate::Writer::continuation_number) of the chain in progress, and of the one that a step asks for.
pub const CHAIN: &str = "chain";
pub const GOES_ON: &str = "goesOn";
/// Ludii's own `(last To)` follows passes and the placements of the setup too.
pub const LAST_FROM: &str = "lastFrom";
pub const LAST_TO: &str = "lastTo";
/// The pieces that the last whole move has captured, and those that the current one has so far.
pub const CAPTURED: &str = "captured";
pub const CAPTURED_NOW: &str = "capturedNow";
