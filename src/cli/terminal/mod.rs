//! `zrf play --terminal`, and the text diagrams that other commands print too.

mod command;
mod diagram;
mod display;
mod grid_labels;
mod layout;
mod repl;
mod storage;

pub(super) use diagram::Diagram;
pub(super) use repl::Repl;
pub(super) use storage::Storage;
