//! Plays [`Rules`](zrf_rules::Rules) fast.
//!
//! - [`bytecode`] flattens a move block into code with jumps.
//! - [`ground`] executes that code symbolically, which gives a decision diagram for each piece and square.
//! - [`fast`] is the move generator that is built on both, with bitboards and make/unmake.
//! - [`game`] is a game with its history, on either that engine or the reference interpreter.
//! - [`notation`] reads and writes moves.
//! - [`differential`] tests the fast engine against the reference interpreter.
//!
//! # Invariants
//! - The fast engine gives the same set of legal moves and the same outcome as the reference interpreter, or else
//!   declines with [`LimitExceeded`](fast::LimitExceeded). It never reports an error in the rules itself.
//! - Its tables hold for every position, reachable or not, so a board may be edited freely.
//! - Nothing is compiled, unrolled or tabulated before it is needed, so starting a game is cheap.
//! - This crate knows no file format, and does no I/O.

pub mod bytecode;
pub mod differential;
pub mod fast;
pub mod game;
pub mod ground;
pub mod notation;
