//! Tells an author about their rules: warnings for a whole file, and why a move is or is not legal.

pub mod explain;
pub mod warnings;
