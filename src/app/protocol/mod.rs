//! The JSON that the page and the application exchange. `web/page/types.d.ts` is generated from these types.
//!
//! Players, piece types, squares, steps and variants are given by their index.

mod job;
mod library;
mod look;
mod position;
mod request;
mod scene;
mod status;
#[cfg(test)]
mod typescript;

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Error, Result, session};
use serde::{Deserialize, Serialize};

pub use self::{job::*, library::*, look::*, position::*, request::*, scene::*, status::*};
use super::user_data::now;

/// A version stamp. A later one is greater, even after a restart. It is a time, since a count would tell a guest
/// how many changes were kept from them.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stamp(u64);

impl Stamp {
    pub fn next() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        LAST.fetch_max(now().as_micros() as u64, Ordering::Relaxed);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

/// Who chooses a player's moves.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Seat {
    Person,
    Computer,
    Random,
}

impl From<session::Seat> for Seat {
    fn from(seat: session::Seat) -> Self {
        match seat {
            session::Seat::Human => Self::Person,
            session::Seat::Computer => Self::Computer,
            session::Seat::Random => Self::Random,
        }
    }
}

impl From<Seat> for session::Seat {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::Person => Self::Human,
            Seat::Computer => Self::Computer,
            Seat::Random => Self::Random,
        }
    }
}

/// The item that a request names by its index.
pub(super) fn by_index<T>(mut items: impl Iterator<Item = T>, index: usize) -> Result<T> {
    items.nth(index).ok_or_else(not_on_offer)
}

/// The error for a request that names something which the page was not sent.
pub(super) fn not_on_offer() -> Error {
    Error::usage("that is not on offer").hint("reload the page")
}
