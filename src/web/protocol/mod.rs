//! The JSON that the page and the server exchange. `web/page/types.d.ts` is generated from these types.
//!
//! Players, piece types, squares, steps and variants are given by their index.

mod look;
mod request;
mod response;
#[cfg(test)]
mod typescript;

use std::{
    sync::{
        LazyLock,
        atomic::{AtomicU64, Ordering},
    },
    time::{SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};
use zrf::{Error, Result, session};

pub(super) use self::{look::*, request::*, response::*};

/// A version stamp. A later one is greater, even after the server is restarted.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Stamp(u64);

impl Stamp {
    pub fn next() -> Self {
        static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| {
            AtomicU64::new(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64)
        });
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Who chooses a player's moves.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum Seat {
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
