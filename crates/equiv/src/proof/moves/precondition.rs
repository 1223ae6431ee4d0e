//! Rewrites formulas about the state after a pair of moves into formulas about the state before it. They are exact.

use rustc_hash::FxHashMap;

use super::SymbolicMove;
use crate::{
    Side,
    matching::ProductSquare,
    proof::symbolic::{Bit, Gate, Input, Predicate, SymbolicState},
};

pub struct WeakestPrecondition<'w, 'a> {
    state: &'w mut SymbolicState<'a>,
    played: [&'w SymbolicMove; 2],
    cache: FxHashMap<Bit, Bit>,
}

impl<'w, 'a> WeakestPrecondition<'w, 'a> {
    /// Its results mean something only where the guard of the pair holds.
    pub fn of_pair(state: &'w mut SymbolicState<'a>, played: [&'w SymbolicMove; 2]) -> Self {
        Self { state, played, cache: FxHashMap::default() }
    }

    /// `None` if the formula has an input whose value after the moves is not known.
    pub fn of(&mut self, formula: Bit) -> Option<Bit> {
        let (gate, key) = (formula.positive(), self.played[Side::A].key);
        let sets_last_move = self.state.rules.iter().all(|rules| !rules.options.stays_keep_last_move);
        let rewritten = match (self.cache.get(&gate), self.state.circuit.gate(gate)) {
            (Some(&cached), _) => cached,
            (None, Gate::False) => Bit::FALSE,
            (None, Gate::And(one, other)) => {
                let (one, other) = (self.of(one)?, self.of(other)?);
                self.state.circuit.and(one, other)
            }
            (None, Gate::Input(Input::LastFrom(place))) if sets_last_move => (place == key.from).into(),
            (None, Gate::Input(Input::LastTo(place))) if sets_last_move => (place == key.to).into(),
            (None, Gate::Input(Input::Holds(place, predicate))) => self.of_predicate(place, predicate)?,
            (None, Gate::Input(_)) => return None,
        };
        self.cache.insert(gate, rewritten);
        Some(if formula.is_negated() { !rewritten } else { rewritten })
    }

    fn of_predicate(&mut self, place: ProductSquare, predicate: Predicate) -> Option<Bit> {
        let (state, mut cases) = (&mut *self.state, Vec::new());
        let side = match predicate {
            Predicate::ExactType(side, _) | Predicate::Attribute(side, _) => side,
            // The sides agree on the rest wherever both have the place.
            _ if state.matching.squares.member(place, Side::A).is_some() => Side::A,
            _ => Side::B,
        };
        for case in self.played[side].value_after(place) {
            let holds = match predicate {
                Predicate::Empty => case.piece.is_empty(state),
                Predicate::Owner(owner) => case.piece.has_owner(state, side, owner),
                Predicate::TypeGroup(group) => case.piece.has_type_group(state, side, group),
                Predicate::ExactType(_, kind) => case.piece.has_type(state, side, kind),
                Predicate::Attribute(_, attribute) => case.piece.has_attribute(state, side, attribute),
                Predicate::Is(_) => return None,
            };
            cases.push(state.circuit.and(case.condition, holds));
        }
        Some(state.circuit.any(cases))
    }
}
