//! Tells authors about their rules: [`warnings`] for a whole file, and an [`explain`]ation of one move.
//!
//! Invariants: nothing here decides how a game is played. A warning is given only where the analysis is sure, so one
//! that runs out of work stays silent. Whether a move is legal is always the game's own answer.

#![warn(missing_docs)]

pub mod explain;
pub mod warnings;
