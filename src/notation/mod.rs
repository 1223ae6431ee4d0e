//! Move text and saved games.

mod find_move;
mod find_rules;
mod migrate;
mod read_move;
mod replay;
mod save;
mod saved_game;
mod start;
mod symbols;
mod typed_move;
mod visible;
mod wish;
mod write_move;

pub(crate) use find_move::nearest_moves;
pub(crate) use replay::{Manner, Replay};
pub(crate) use save::begins_round;
pub(crate) use saved_game::SavedGame;
pub(crate) use symbols::Symbols;
pub(crate) use typed_move::meanings;
pub(crate) use visible::{brief_text, shown_text, visible_actions};
pub(crate) use wish::Wish;
pub(crate) use write_move::move_text;
