//! Ludii's players, pieces and hands, and the position at the start.

mod contents;
mod hands;
mod pieces;
mod seats;
mod start;

pub use self::{
    contents::Contents,
    hands::{Hands, Store},
    pieces::{PieceId, Pieces},
    seats::{Seats, View},
};
