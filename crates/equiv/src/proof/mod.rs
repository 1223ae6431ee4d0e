//! Proves two rule sets, A and B, equivalent under a given [`Matching`], by induction over play.
//!
//! # The theorem
//!
//! A *product state* is a position of A together with a position of B. A *place* is a pair of matched squares, or
//! a square that only one side has, and its *content* is the pair of what stands there. The *invariant* gives each
//! place a finite set of contents. Call a product state *related* if every place holds one of its contents, and the
//! turn, the chain in progress, the last move, the counters and the *reserves* (the stores of pieces off the board)
//! that rules read all correspond. A place is *shared* if both sides have it, and it then holds matched pieces or none.
//! Last moves also correspond if no rule of either side can tell either of them from there being none.
//!
//! If an attempt ends with no failed obligation, then the start is related, and in each related state that play can
//! reach, both sides have the same result, and every legal move of either has a legal partner on the other side that
//! leads to a related state again. So the relation is a bisimulation: neither side can do what the other cannot.
//!
//! # The obligations
//!
//! 1. *Initiation.* The setups match, and the invariant holds of them. ([`product::fixpoint`])
//! 2. The turn orders match, and so do the teams and the options that can take effect. ([`product::turns`],
//!    [`obligations::options`])
//! 3. *Simulation.* Each generated move has a partner of the same priority, with the same visible effect, and
//!    the same facts as far as rules ask for them.
//!    A partial move with a whole partner cannot go on.
//!    ([`product::pairing`], [`same_programs`], [`obligations::dead_ends`])
//! 4. *Consecution.* What a pair of moves puts on a place is within the invariant. ([`product::fixpoint`])
//! 5. A player is in check on one side just when on the other. ([`obligations::attacks`])
//! 6. `attacked?` and `defended?`, which 3 and 5 leave uninterpreted, have equal answers.
//!    ([`obligations::attacks`])
//! 7. Where the engine drops one of two moves that are written alike, both sides drop the same.
//!    ([`obligations::notation_collisions`])
//! 8. The goals give the same result. ([`obligations::goals`])
//! 9. If a repetition can win or lose, a position repeats on one side just when on the other.
//!    ([`obligations::repetition`])
//! 10. A random player reaches each position with the same probability. ([`obligations::chance`])
//! 11. The updates keep corresponding counters equal. ([`conditions::counters`])
//! 12. The same moves break a restriction, and the same earn an extra turn. ([`obligations::completion`])
//!
//! # Why they suffice
//!
//! The interpreter finds the legal moves in stages, and each stage keeps the two sides in correspondence. It
//! generates moves for the current turn (2, 3, 6), keeps those of the highest priority (3), drops duplicates (7), and
//! drops those that leave check or break a restriction (5 and 12, which apply to the state after the move because of
//! 4 and 11). Passes, the end of a
//! chain and `maximal captures` depend only on those moves and on the options (2). So the legal moves correspond, and
//! so do their odds (10). The result depends on the position, on whether there is a legal move, and on repetition
//! (8, 9). By 1, 4, 11 and 12 the same argument applies at the start and after every move.
//!
//! # How they are checked
//!
//! The invariant is not guessed: it grows from the setup until 4 holds. Most other obligations are *miters*: a formula
//! over an unknown product state ([`symbolic`]) that is true where the two sides disagree. The obligation holds if a
//! SAT solver finds it unsatisfiable within the invariant, helped by some [`lemmas`] about reachable states.
//!
//! Every approximation errs towards failure. The invariant may admit unreachable states, and a formula may leave a
//! term uninterpreted. So a failed obligation does not show that the games differ. It only tells the search for a
//! counterexample where to look ([`planning`]). `docs/proof.md` lists what is trusted, and what stays undecided.

mod conditions;
mod lemmas;
mod limits;
mod moves;
mod obligations;
mod outcome;
mod planning;
mod product;
mod same_programs;
mod symbolic;

use std::{collections::BTreeSet, sync::Arc};

use zrf_base::Budget;
use zrf_engine::ground::GroundRules;
use zrf_rules::Rules;

pub use self::outcome::{Cause, Example, FailedObligation, ProofAttempt, StopReason};
use self::{
    conditions::counters::CounterClasses,
    lemmas::transient,
    limits::Limits,
    obligations::{
        Obligations, attacks, completion, dead_ends, goals, notation_collisions, options,
        repetition::{self, Timing},
    },
    product::{ProductSystem, fixpoint::Fixpoint, turns::TurnOrder},
    same_programs::PairedBlocks,
    symbolic::SymbolicState,
};
pub(crate) use self::{
    moves::MoveKey,
    planning::{Constraint, PartialState, PlanningDomain},
    same_programs::BlockComparer,
    symbolic::ContentId,
};
use crate::{RepetitionMode, matching::Matching};

/// The share of the time that the fixpoint gets when all failures are wanted. If it does not converge, the rest goes
/// to the obligations found so far, whose counterexamples still guide the search.
const FIXPOINT_SHARE: f64 = 0.7;

/// How the invariant is chosen. Each method is sound by itself, and they succeed on different games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Any piece may stand on any shared square. Blocks that are the same program are paired without being
    /// unrolled, so they may be of any size.
    SamePrograms,
    /// Only what can be reached from the setup may stand on a square.
    Reachability,
    /// As `Reachability`, but the invariant holds only owners and types, and matched attributes must be equal. It is
    /// for games whose attributes combine in too many ways.
    ReachabilityByType,
    /// As `Reachability`, with a lemma about an attribute that is set only while a chain of partial moves lasts, as
    /// on the jumped pieces in draughts.
    TransientAttribute,
}

impl Method {
    /// Whether the rules have what this method is for.
    pub fn applies_to(self, rules: [&Rules; 2]) -> bool {
        self != Self::TransientAttribute || transient::candidates(rules).is_some()
    }
}

/// Whether an attempt stops once an obligation has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailFast {
    /// It stops, since only a proof is of use.
    Yes,
    /// It goes on, to list every failure and to guide the search for a counterexample.
    No,
}

/// The statement to prove: that two rule sets are equivalent under a matching.
#[derive(Clone, Copy)]
pub struct ProofTask<'a> {
    /// A and B.
    pub rules: [&'a Arc<Rules>; 2],
    /// It is not trusted: under a wrong matching, an obligation fails.
    pub matching: &'a Matching,
    /// How much of the rule of repetition must agree.
    pub repetition: RepetitionMode,
    /// The ranks of `move-priorities` that seem to have moves on each side, if known. They only line up the two
    /// lists, and are not trusted either.
    pub live_priorities: [Option<&'a BTreeSet<usize>>; 2],
}

impl ProofTask<'_> {
    /// Tries to prove it by one method.
    pub fn attempt(&self, method: Method, fail_fast: FailFast, budget: Budget) -> ProofAttempt {
        let rules = self.rules.map(Arc::as_ref);
        let mut state = SymbolicState::new(rules, self.matching, method);
        let mut system = ProductSystem::new(rules, self.matching, self.live_priorities);
        let mut obligations = Obligations::default();
        let limits = Limits { budget, fail_fast };
        let result = self.prove(method, &mut state, &mut system, &mut obligations, limits);

        let failed = obligations.into_failed();
        let has_counterexamples = failed.iter().any(|failure| !failure.counterexamples.is_empty());
        let is_planning_useful = fail_fast == FailFast::No && has_counterexamples;
        ProofAttempt {
            method,
            matching: Box::new(self.matching.clone()),
            stopped: result.err(),
            failed,
            paired_moves: system.pairs.len(),
            paired_blocks: system.paired_blocks.as_ref().map_or(0, PairedBlocks::count),
            repetition_timing_may_differ: result.unwrap_or(true),
            planning_domain: is_planning_useful.then(|| Box::new(PlanningDomain::new(state, &system))),
        }
    }

    /// Raises and discharges every obligation. Returns whether either side has state that the other lacks.
    fn prove(
        &self,
        method: Method,
        state: &mut SymbolicState,
        system: &mut ProductSystem,
        obligations: &mut Obligations,
        limits: Limits,
    ) -> Result<bool, StopReason> {
        let mut ground = self.rules.map(|rules| GroundRules::new(Arc::clone(rules)));
        let turn_order = TurnOrder::compare(state, &mut system.contexts, obligations);
        if method == Method::SamePrograms {
            PairedBlocks::add_to(system, state, self.rules, &turn_order, obligations, limits)?;
        }
        attacks::add_tests_of_goals(state, system);
        build_invariant(state, system, &mut ground, &turn_order, obligations, limits)?;
        let counters = CounterClasses::infer(state, &system.reserves, &turn_order, limits.budget)?;
        // This is measured first, since the attack tests add contents that play never produces.
        let timing = repetition::compare_timing(state, system, &turn_order, &counters, limits.budget)?;

        options::check(state, system, obligations);
        same_programs::check_chain_types(self.matching, system, obligations);
        transient::require_inductive(state, system, obligations, limits)?;
        dead_ends::require_no_continuation(state, system, obligations, limits)?;
        let endings =
            goals::Endings { system, ground: &ground, counters: &counters, repetition: self.repetition };
        endings.require_equal_results(state, &turn_order, obligations, limits)?;
        completion::require_equal_completions(state, system, &turn_order, &counters, obligations, limits)?;
        notation_collisions::require_same_order(state, system, obligations, limits)?;
        attacks::require_equal_checks(state, system, obligations, limits)?;
        obligations.discharge(state, system, limits)?;

        // These come last, since they widen the invariant, which would make the others fail needlessly.
        attacks::require_equal_attack_tests(state, system, obligations, limits)?;
        obligations.discharge(state, system, limits)?;

        repetition::check(state, timing, self.repetition, obligations);
        Ok(timing != Timing::Same)
    }
}

/// Computes the invariant, and pairs the moves on the way.
fn build_invariant(
    state: &mut SymbolicState,
    system: &mut ProductSystem,
    ground: &mut [GroundRules; 2],
    turn_order: &TurnOrder,
    obligations: &mut Obligations,
    limits: Limits,
) -> Result<(), StopReason> {
    let wants_all_failures = limits.fail_fast == FailFast::No;
    let budget = if wants_all_failures { limits.budget.share(FIXPOINT_SHARE) } else { limits.budget };
    let result = Fixpoint::new(state, system, ground, obligations, Limits { budget, ..limits })
        .run(&turn_order.opening);
    if wants_all_failures && result == Err(StopReason::OutOfTime) {
        obligations.discharge(state, system, limits)?;
    }
    result
}
