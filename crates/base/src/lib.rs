//! What every other crate of `zrf` needs: errors with their places, limits on input, time budgets, and reading files
//! from folders and zips. It knows nothing of games.

pub mod bdd;
mod budget;
pub mod diagnostic;
pub mod limits;
pub mod source;

pub use budget::Budget;
