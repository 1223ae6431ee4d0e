//! The rules that depend on the course of a game, and not only on where the pieces stand: counters and repetition.

mod chase;
mod counters;
mod repetition;

pub use self::{
    chase::ChaseRule,
    counters::{CounterPurpose, CounterRules, Update},
    repetition::{Cycle, RepetitionKey, RepetitionRule, RepetitionTracker},
};
