//! The text of a Ludii game: expressions, names, defines and their layout. Nothing here knows what a game means.

pub mod declarations;
pub mod expression;
mod layout;
pub mod names;
pub mod tree;
