//! Plays `Rules` fast: ground rules, the engine built on them, a game with its history, and move notation.

pub mod fast;
pub mod game;
pub mod ground;
pub mod notation;
