//! Moves as text: Zillions' notation, which saved games hold, and the shorter forms that people read and type.

mod display;
mod find;
mod numbering;
mod parse;
mod query;
mod san;
mod short_forms;
mod symbols;
mod write;

pub use self::{
    display::{
        PlacedByStep, brief_text, display_text, is_sowing, number_in, placement, power_used, roll_of,
        visible_actions,
    },
    find::nearest_moves,
    numbering::begins_round,
    query::MoveQuery,
    san::san,
    short_forms::{matching_among, matching_moves},
    symbols::Symbols,
    write::move_text,
};
