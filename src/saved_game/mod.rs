//! Saved games, in Zillions' `.zsg` format. [`Game::save`](crate::Game::save) and [`Game::load`](crate::Game::load)
//! serve most needs; the types here replay a save that may have errors, or find its rules in other places.

mod adjudication;
mod file;
mod find_rules;
mod migrate;
mod mojibake;
mod replay;
mod save;
mod start;

pub use file::SavedGame;
pub use replay::{Replay, ReplayOptions};
