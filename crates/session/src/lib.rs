//! A game being played: who sits where, the history with undo and redo, chance moves, the computer's turn, clocks
//! and hints. Every front end drives a [`Session`], and shows what [`Session::view`] gives it.
//!
//! # Invariants
//!
//! - There is no I/O, no thread and no system clock here. Time arrives as a [`Budget`](zrf_base::Budget) or a
//!   duration, and randomness as a seed, so a session is repeatable and runs wherever Rust does.
//! - It knows no rule file, save format or front end.
//! - All that a player is shown comes from a [`View`]. In a game with secrets, a view and the computer read only
//!   what their player has seen.

#![warn(missing_docs)]

mod clock;
mod end_reason;
mod goal_text;
mod history;
mod move_list;
mod offers;
mod search;
mod seat;
mod secrets;
mod session;
mod step_view;
mod sum_text;
mod tally;
mod view;

pub use self::{
    clock::{Clock, TimeControl, step_time},
    goal_text::{goal_text, sum_text},
    move_list::MoveListEntry,
    search::Search,
    seat::{NextActor, Seat, Viewer},
    session::Session,
    step_view::StepView,
    sum_text::counter_text,
    tally::Tally,
    view::{MoveAttempt, View},
};
