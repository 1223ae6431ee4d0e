//! Proof obligations: raising them, discharging them with the solver, and recording those that fail.
//!
//! Each module here is one kind of obligation. A function named `check` decides its obligation at once. One named
//! `require_...` only raises formulas, since no answer counts until the invariant is complete.

pub mod attacks;
pub mod chance;
pub mod completion;
pub mod dead_ends;
pub mod goals;
pub mod notation_collisions;
pub mod options;
mod outcomes;
pub mod repetition;

use super::{
    Cause, FailFast, FailedObligation, StopReason,
    lemmas::last_move::{LastMove, LemmaSolver},
    limits::Limits,
    planning::PartialState,
    product::ProductSystem,
    symbolic::{
        Bit, Circuit, SymbolicState,
        sat::{self, Effort, SatResult},
    },
};
use crate::{Rule, Topic};

/// Counterexamples kept for each rule. The search needs several, since some are unreachable.
const MAX_COUNTEREXAMPLES: usize = 24;

/// Obligations are refuted one after the other, and the solver propagates through all of a query each time.
const MAX_BATCH: usize = 48;

/// A formula that must be unsatisfiable.
#[derive(Clone)]
pub struct Obligation {
    /// It is true in the states in which the two sides disagree.
    pub violation: Bit,
    /// What is reported if it fails.
    pub rule: Rule,
}

impl Obligation {
    /// Limits obligations to the states in which an assumption holds.
    pub fn assume(obligations: &mut [Self], circuit: &mut Circuit, assumption: Bit) {
        for obligation in obligations {
            obligation.violation = circuit.and(obligation.violation, assumption);
        }
    }
}

/// Obligations that share their assumptions.
#[derive(Clone)]
struct Batch {
    premise: Bit,
    last_move: LastMove,
    obligations: Vec<Obligation>,
}

/// The obligations of one attempt that are pending or have failed.
#[derive(Default)]
pub struct Obligations {
    pending: Vec<Batch>,
    failed: Vec<FailedObligation>,
    solver: LemmaSolver,
}

impl Obligations {
    /// Adds obligations that must hold wherever `premise` does, after such a last move.
    pub fn raise(&mut self, premise: Bit, last_move: LastMove, mut obligations: Vec<Obligation>) {
        obligations.retain(|obligation| obligation.violation != Bit::FALSE);
        let batches = obligations.chunks(MAX_BATCH);
        self.pending.extend(batches.map(|chunk| Batch { premise, last_move, obligations: chunk.to_vec() }));
    }

    /// Records a failure. A rule that has already failed keeps its first cause.
    pub fn fail(&mut self, rule: Rule, cause: Cause) -> &mut FailedObligation {
        let index = self.failed.iter().position(|failure| failure.rule == rule).unwrap_or_else(|| {
            self.failed.push(FailedObligation::new(rule, cause));
            self.failed.len() - 1
        });
        &mut self.failed[index]
    }

    pub fn fail_as_different(&mut self, topic: Topic) {
        self.fail(topic.into(), Cause::Differs);
    }

    pub fn has_failed(&self) -> bool {
        !self.failed.is_empty()
    }

    pub fn has_failed_with(&self, rule: &Rule, cause: Cause) -> bool {
        self.failed.iter().any(|failure| failure.cause == cause && failure.rule == *rule)
    }

    pub fn into_failed(self) -> Vec<FailedObligation> {
        self.failed
    }

    /// Puts every pending obligation to the solver.
    pub fn discharge(
        &mut self,
        state: &mut SymbolicState,
        system: &ProductSystem,
        limits: Limits,
    ) -> Result<(), StopReason> {
        let mut batches = std::mem::take(&mut self.pending);
        if limits.fail_fast == FailFast::Yes {
            // The few about goals are raised after the many about moves, which have been probed already.
            batches.reverse();
        }
        for batch in batches {
            self.discharge_batch(state, system, batch, limits)?;
        }
        Ok(())
    }

    /// Looks for an early failure in the latest batch. What fails under a part of the invariant also fails under the
    /// whole. The converse is not true, so the batch stays pending.
    pub fn probe_latest(
        &mut self,
        state: &mut SymbolicState,
        system: &ProductSystem,
        limits: Limits,
    ) -> Result<(), StopReason> {
        if let Some(batch) = self.pending.last().cloned() {
            self.discharge_batch(state, system, batch, limits)?;
        }
        limits.check(state, self)
    }

    fn discharge_batch(
        &mut self,
        state: &mut SymbolicState,
        system: &ProductSystem,
        Batch { premise, last_move, mut obligations }: Batch,
        limits: Limits,
    ) -> Result<(), StopReason> {
        limits.check(state, self)?;
        obligations.retain(|obligation| {
            !self.has_enough_counterexamples(&obligation.rule)
                && sat::may_be_satisfiable(state, obligation.violation)
        });
        // Nearly all obligations hold, so one query for the whole batch usually settles it.
        let any_violation =
            obligations.iter().fold(Bit::FALSE, |any, each| state.circuit.or(any, each.violation));
        let formula = state.circuit.and(premise, any_violation);
        if self.solver.solve(state, system, formula, last_move, Effort::BRIEF, limits.budget).is_unsat() {
            return Ok(());
        }
        for Obligation { violation, rule } in obligations {
            limits.check(state, self)?;
            if self.has_enough_counterexamples(&rule) {
                continue;
            }
            let formula = state.circuit.and(premise, violation);
            match self.solver.solve(state, system, formula, last_move, Effort::FULL, limits.budget) {
                SatResult::Unsat => {}
                SatResult::Unknown => _ = self.fail(rule, Cause::TooHard),
                SatResult::Sat(model) => {
                    let counterexample = PartialState::from_model(state, system, model);
                    let side = rule.topic.side();
                    let failure = self.fail(rule, Cause::Differs);
                    failure.example.get_or_insert_with(|| counterexample.as_example(state, side));
                    failure.counterexamples.push(counterexample);
                }
            }
        }
        Ok(())
    }

    /// If so, the rule has failed, and its other obligations need not be checked.
    fn has_enough_counterexamples(&self, rule: &Rule) -> bool {
        self.failed
            .iter()
            .any(|failure| failure.rule == *rule && failure.counterexamples.len() >= MAX_COUNTEREXAMPLES)
    }
}
