//! The application behind the page, which both of its hosts run: the server of `zrf play`, and a web worker.
//!
//! It is no part of the library's API, and may change in any version.
//!
//! The page knows no rules. It sends [commands](protocol::Command) to the [`AppState`], and draws the [`Snapshot`] that
//! follows each change. Nothing here starts a thread or waits: a host asks what is [`Due`], and runs searches and
//! [`Job`]s where they do not hold up the page. Files go through a [`Storage`](user_data::Storage).

mod autosave;
mod editor;
pub mod equiv_wording;
mod jobs;
mod layout;
mod library;
mod media;
mod open_game;
mod package;
mod picture;
pub mod protocol;
pub mod refusal;
mod saves;
mod schedule;
mod seats;
mod snapshot;
mod stage;
mod state;
mod upload;
pub mod user_data;
mod view;

use std::{sync::LazyLock, time::Duration};

use web_time::Instant;

pub use self::{
    jobs::Job,
    library::Library,
    media::MediaFile,
    schedule::{Due, RunningSearch},
    seats::{Client, SeatAssignment},
    snapshot::Snapshot,
    state::{AppOptions, AppState},
    view::{error_messages, explanations},
};

/// The clock for a [`Budget`](crate::Budget), which also works in a browser.
pub fn monotonic_clock() -> Duration {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed()
}
