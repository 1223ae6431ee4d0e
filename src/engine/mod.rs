//! The reference interpreter: positions, moves, legality and outcomes.
//!
//! It is written to be plainly right, not fast. It copies positions instead of unmaking moves,
//! and finds attacks by generating the opponent's moves.

mod attack;
mod ending;
mod goals;
mod legal;
mod machine;
mod moves;
mod outcome;
mod perft;
mod position;
mod probe;
mod referee;
mod trail;

pub(crate) use ending::{Ending, Situation};
pub(crate) use goals::{Standing, fits};
pub(crate) use machine::Run;
pub use moves::Move;
pub(crate) use moves::{Action, Effect, Leg};
pub use outcome::Outcome;
pub(crate) use perft::perft;
pub(crate) use position::{Chain, Piece, Position, Squares};
pub(crate) use probe::Probe;
pub(crate) use referee::Referee;
pub(crate) use trail::{Fact, Stop, Trail};

use crate::diagnostic::Result;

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
