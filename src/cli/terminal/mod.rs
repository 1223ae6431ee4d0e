//! Play in a terminal.

mod command;
mod diagram;
mod layout;
mod seats;
mod session;
mod storage;

pub(super) use diagram::Diagram;
pub(super) use seats::{Seats, Sitter};
pub(super) use session::Session;
pub(super) use storage::Storage;
