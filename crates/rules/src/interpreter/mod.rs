//! The reference interpreter: positions, moves, legality and outcomes.
//!
//! It is written to be plainly right, not fast. It copies positions instead of unmaking moves,
//! and finds attacks by generating the opponent's moves.

mod attack;
mod context;
mod ending;
mod goals;
mod legal;
mod machine;
mod moves;
mod outcome;
mod perft;
mod position;
mod probe;
mod trail;

pub use context::Interpreter;
pub use ending::{Ending, Situation};
pub use goals::{PositionStatus, fits};
pub use machine::Run;
pub use moves::Move;
pub use moves::{Action, Effect, Leg};
pub use outcome::Outcome;
pub use perft::perft;
pub use position::{Chain, Piece, Position, Squares};
pub use probe::Probe;
pub use trail::{Fact, Stop, Trail};

use zrf_base::diagnostic::Result;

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
