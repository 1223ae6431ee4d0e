//! The search for a counterexample: a real game, from the start, after which the two sides do not match.
//!
//! `lockstep` plays both rule sets side by side, and `step_pairing` compares one pair of positions. Four strategies
//! choose which pairs to visit:
//!
//! | strategy | finds |
//! |---|---|
//! | `exhaustive` | The shortest counterexample. If it visits every pair and finds none, that is a proof. |
//! | `random_play` | Most differences, and those in the timing of a repetition or in a counter |
//! | `directed` | Rare positions, which a failed proof obligation describes. It follows a plan from `planner`. |
//! | `adversarial` | Goals that take skill to reach |
//!
//! They all report to one [`Search`], and a [`Mismatch`] then goes through these steps:
//!
//! 1. `type_merging` checks whether the matching is only too strict about piece types, and relaxes it if so.
//! 2. `attribution` names the rule behind the mismatch. The search keeps one [`Finding`] for each rule.
//! 3. `spurious` rejects it if the other side can play the same whole moves by other steps.
//! 4. `shrink` removes the steps that the game does not need.
//! 5. `replay` plays it on the reference interpreter, and only then is it a [`Counterexample`].

mod adversarial;
mod attribution;
mod directed;
mod encoding;
mod exhaustive;
mod lockstep;
mod planner;
mod playout;
mod provenance;
mod random_play;
mod repetition_evidence;
mod replay;
mod search;
mod shrink;
mod spurious;
mod step_pairing;
mod type_merging;

pub(crate) use self::{
    adversarial::AdversarialPlay,
    directed::DirectedSearch,
    exhaustive::ExhaustiveSearch,
    lockstep::Lockstep,
    random_play::RandomPlay,
    replay::confirm,
    search::{Finding, Search},
    shrink::{replay_findings, shrink_all},
};
pub use self::{
    attribution::{Citation, Role},
    replay::{Counterexample, SquareContent},
    step_pairing::Mismatch,
};
