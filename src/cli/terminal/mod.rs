//! Play in a terminal.

mod command;
mod diagram;
mod layout;
mod screen;
mod session;
mod short_move;
mod symbols;

pub(super) use diagram::Diagram;
pub(super) use session::Session;
