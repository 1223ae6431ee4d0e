//! Facts about reachable states that span several places, and so are beyond the invariant.
//!
//! An obligation may assume them. Each is a part of the induction: it holds of a state because the moves that led
//! there were among the pairs. So it is valid only if the proof succeeds as a whole, which is the only time it counts.

pub mod last_move;
pub mod piece_count;
pub mod transient;
