//! Moves as text: Zillions' notation, which saved games hold, and the shorter forms that people read and type.

mod display;
mod find;
mod numbering;
mod parse;
mod query;
mod short_forms;
mod symbols;
mod write;

pub use self::{
    display::{PlacedByStep, brief_text, display_text, is_sowing, placement, visible_actions},
    find::nearest_moves,
    numbering::begins_round,
    query::MoveQuery,
    short_forms::matching_moves,
    symbols::Symbols,
    write::move_text,
};
