//! When an attempt gives up. One that does is never a proof.

use zrf_base::Budget;

use super::{FailFast, StopReason, obligations::Obligations, symbolic::SymbolicState};

/// Keeps the circuit within a few hundred megabytes.
const MAX_GATES: usize = 8_000_000;

#[derive(Clone, Copy)]
pub(super) struct Limits<'c> {
    pub budget: Budget<'c>,
    pub fail_fast: FailFast,
}

impl Limits<'_> {
    /// Every long loop calls this.
    pub fn check(self, state: &SymbolicState, obligations: &Obligations) -> Result<(), StopReason> {
        if state.circuit.len() > MAX_GATES {
            Err(StopReason::OutOfMemory)
        } else if self.fail_fast == FailFast::Yes && obligations.has_failed() {
            Err(StopReason::FirstFailure)
        } else if self.budget.is_spent() {
            Err(StopReason::OutOfTime)
        } else {
            Ok(())
        }
    }
}
