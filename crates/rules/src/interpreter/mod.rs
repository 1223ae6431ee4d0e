//! The reference interpreter: positions, moves, legality and outcomes.
//!
//! It defines what [`Rules`] mean, and is the oracle that the fast engine is tested against. It is
//! written to be plainly right, not fast: it copies positions instead of unmaking moves, and finds attacks by
//! generating the opponent's moves.
//!
//! A *step* is one [`Move`]. A *whole move* is all that a player does in one turn: one step, or a *chain* of partial
//! steps by one piece.

mod attack;
mod completion;
mod ending;
mod goals;
mod legal;
mod machine;
mod move_probe;
mod moves;
mod outcome;
mod perft;
mod position;
mod trace;
mod view;
mod work;

use std::cell::Cell;

use zrf_base::diagnostic::Result;

use self::work::WorkMeter;
pub use self::{
    attack::Attack,
    ending::{Ending, GoalContext},
    goals::PositionStatus,
    machine::BlockRun,
    move_probe::MoveProbe,
    moves::{Action, Effect, Leg, Move},
    outcome::Outcome,
    perft::perft,
    position::{Chain, Piece, Position, Squares},
    trace::{Operand, Trace, TraceEntry},
};
use crate::Rules;

/// Applies the rules to positions.
///
/// All calls on one interpreter share one limit on work, which is meant for a single position. So make a new one,
/// which costs nothing, for each position.
pub struct Interpreter<'r> {
    /// The rules that it applies.
    pub rules: &'r Rules,
    work: WorkMeter<'r>,
    /// Whether a goal is asking for the legal moves.
    is_looking_ahead: Cell<bool>,
}

impl<'r> Interpreter<'r> {
    /// An interpreter with its whole work limit ahead of it.
    pub fn new(rules: &'r Rules) -> Self {
        Self { rules, work: WorkMeter::new(), is_looking_ahead: Cell::new(false) }
    }
}

/// [`Iterator::any`] for a test that can fail.
fn any<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> Result<bool>) -> Result<bool> {
    for item in items {
        if test(item)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// [`Iterator::find_map`] for a search that can fail.
fn first<T, U>(
    items: impl IntoIterator<Item = T>,
    search: impl FnMut(T) -> Result<Option<U>>,
) -> Result<Option<U>> {
    items.into_iter().map(search).find_map(Result::transpose).transpose()
}
