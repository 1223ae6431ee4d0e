//! A test for each point of `docs/language.md`, in its order.

mod attacks;
mod blocks;
mod board;
mod conditions;
mod goals;
mod legality;
mod macros;
mod notation;
mod playing;
mod text;
mod turns;
mod variants;

const NO_MOVES: [&str; 0] = [];
