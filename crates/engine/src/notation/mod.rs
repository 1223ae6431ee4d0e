//! Move text.

mod find_move;
mod move_query;
mod numbering;
mod read_move;
mod symbols;
mod typed_move;
mod visible;
mod write_move;

pub use find_move::nearest_moves;
pub use move_query::MoveQuery;
pub use numbering::begins_round;
pub use symbols::Symbols;
pub use typed_move::meanings;
pub use visible::{brief_text, shown_text, visible_actions};
pub use write_move::move_text;
