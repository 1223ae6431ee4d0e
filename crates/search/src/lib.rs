//! Chooses moves and solves positions in any game that the engine runs.
//!
//! - `params` derives an evaluation function from the rules, and `evaluate` applies it.
//! - `alphabeta` and `mcts` are the two searches. They prune and sample, so their answers are estimates.
//! - `solve` searches exhaustively, so its answers are proofs.
//! - [`endgame`] solves all positions with a few pieces.
//!
//! Invariants: nothing here reads the name of a game or a piece, starts a thread, or reads a clock other than the
//! caller's [`Budget`](zrf_base::Budget). The same seed and the same clock readings give the same moves.
//!
//! A *step* is one partial move: a chain of captures in draughts is several steps by one player.

#![warn(missing_docs)]

mod alphabeta;
mod computer;
mod context;
pub mod endgame;
mod evaluate;
mod history;
mod mcts;
mod options;
mod params;
mod result;
mod solve;

pub use self::{
    computer::Computer,
    options::{Method, STRONGEST, SearchLimits},
    params::PieceValue,
    result::{Score, SearchResult},
    solve::{Progress, Solution, StopReason, is_solitaire},
};
