//! Ground rules: move blocks run symbolically, once for each piece and square.
//!
//! With the board's contents left unknown, a block unrolls into a decision diagram of tests on
//! squares and the moves that they allow. Some blocks, such as flood fills, are too large for that.
//! Whatever is built on ground rules must then interpret them, or say that it cannot.

mod atom;
mod code;
mod diagram;
mod grounder;
mod liveness;
mod occupancy;
mod paths;
mod strikes;
mod unroll;
mod usage;

pub use atom::{Atom, Class, Colours};
pub use code::{Address, Op, Place, Programs, flat_code};
pub use diagram::{Diagrams, GroundMove, Node, NodeId};
pub use grounder::Grounder;
pub use occupancy::{Occupancy, Scope};
pub use paths::Path;
pub use unroll::{Fuel, Subject};
pub use usage::Usage;
