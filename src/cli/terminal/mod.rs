//! Play in a terminal.

mod command;
mod diagram;
mod layout;
mod seats;
mod session;

pub(super) use diagram::Diagram;
pub(super) use seats::{Seats, Sitter};
pub(super) use session::Session;
