//! Goals and sums as formulas about a product state. They need the invariant to be complete.
//!
//! `and`, `or`, `not`, tests of squares and the arithmetic of sums are encoded exactly. The rest, such as check, a
//! connection or the value of a counter, is left *uninterpreted*: it is put in a normal form, in terms that both sides
//! share, and each normal form becomes a free variable. So the two sides share a variable only if they certainly ask
//! the same thing. That can hide an equality, but cannot invent one.
//!
//! [`Atom`](atoms::Atom) and [`Number`](linear::Number) list those variables, each with the obligation that makes it
//! equal on both sides.

mod atoms;
pub mod counters;
mod goals;
mod linear;
mod pieces;
pub mod predicates;
mod sums;

use zrf_base::Budget;
use zrf_rules::{Player, Rules, interpreter::GoalContext};

use self::counters::CounterValues;
pub use self::{atoms::Atoms, linear::Linear};
use super::{
    product::{reserves::Reserves, turns::TurnBoundary},
    symbolic::{
        Bit, SymbolicState,
        sat::{self, Effort},
    },
};
use crate::Side;

/// A number, by cases. Exactly one of the conditions is true, and no two cases have the same value.
pub type Value = Vec<(Bit, Linear)>;

/// What is known of the moment at which a goal is asked.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// Its move and its cycle are not used, since they are unknown.
    pub context: GoalContext,
    /// `None` within a block, which runs whoever is to move.
    pub to_move: Option<Player>,
    /// Whether there is a move for [`Goal::Moved`](zrf_rules::Goal::Moved) to be about.
    pub has_move: bool,
}

impl Moment {
    /// That of updates, restrictions and the extra turn.
    pub fn after_move(mover: Player, boundary: TurnBoundary) -> Self {
        Self {
            context: GoalContext::after_move(mover, None),
            to_move: Some(boundary.to_move),
            has_move: true,
        }
    }
}

/// Encodes the goals and sums of one side at one moment.
pub struct GoalEncoder<'e, 'a> {
    pub state: &'e mut SymbolicState<'a>,
    reserves: &'e Reserves,
    counters: &'e CounterValues,
    pub side: Side,
    pub rules: &'a Rules,
    pub moment: Moment,
}

impl<'e, 'a> GoalEncoder<'e, 'a> {
    /// `counters` are those of this side.
    pub fn new(
        state: &'e mut SymbolicState<'a>,
        reserves: &'e Reserves,
        counters: &'e CounterValues,
        side: Side,
        moment: Moment,
    ) -> Self {
        Self { rules: state.rules[side], state, reserves, counters, side, moment }
    }
}

/// Whether a formula holds in no state within the invariant. It errs towards no.
pub fn is_impossible(state: &mut SymbolicState, formula: Bit, budget: Budget) -> bool {
    if formula == Bit::FALSE {
        return true;
    }
    let axioms = state.atoms.order_axioms(&mut state.circuit);
    let formula = state.circuit.and(formula, axioms);
    sat::solve(state, formula, Effort::FULL, budget).is_unsat()
}

/// Whether two formulas agree in every state within the invariant. It errs towards no.
pub fn are_equivalent(state: &mut SymbolicState, [one, other]: [Bit; 2], budget: Budget) -> bool {
    let agree = state.circuit.iff(one, other);
    is_impossible(state, !agree, budget)
}
