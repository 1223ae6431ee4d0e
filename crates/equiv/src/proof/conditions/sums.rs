//! The value of a sum. It must mean just what `Evaluator::value` does.

use std::collections::BTreeMap;

use zrf_rules::{Id, Material, PieceType, Player, Sum, Term, interpreter::Piece};

use super::{
    GoalEncoder, Linear, Value,
    atoms::{Atom, MoveProperty, TypeKey},
    linear::Number,
};
use crate::{
    matching::ProductSquare,
    proof::{
        StopReason,
        symbolic::{Bit, Circuit},
    },
};

/// Counters that are assigned under conditions can combine in exponentially many ways.
const MAX_CASES: usize = 1_024;

/// Unites the cases that have the same value, and drops those that never apply.
pub(super) fn merged(circuit: &mut Circuit, cases: Value) -> Result<Value, StopReason> {
    let mut by_value = BTreeMap::<Linear, Vec<Bit>>::new();
    for (condition, value) in cases.into_iter().filter(|&(condition, _)| condition != Bit::FALSE) {
        by_value.entry(value).or_default().push(condition);
    }
    if by_value.len() > MAX_CASES {
        return Err(StopReason::OutOfMemory);
    }
    // The cases are exhaustive, which the circuit may not notice.
    let is_sole = by_value.len() == 1;
    let condition =
        |circuit: &mut Circuit, conditions| if is_sole { Bit::TRUE } else { circuit.any(conditions) };
    Ok(by_value.into_iter().map(|(value, conditions)| (condition(circuit, conditions), value)).collect())
}

impl GoalEncoder<'_, '_> {
    /// The value of a sum for a player.
    pub fn sum(&mut self, sum: &Sum, player: Player) -> Result<Value, StopReason> {
        let mut total = vec![(Bit::TRUE, Linear::constant(sum.constant))];
        for (factor, term) in &sum.terms {
            for summand in self.summands(term, player) {
                let mut cases = Vec::new();
                for (so_far_applies, so_far) in &total {
                    for (applies, value) in &summand {
                        let mut added = so_far.clone();
                        added.add(*factor, value);
                        cases.push((self.state.circuit.and(*so_far_applies, *applies), added));
                    }
                }
                total = merged(&mut self.state.circuit, cases)?;
            }
        }
        Ok(total)
    }

    /// The values that a term is the total of.
    fn summands(&mut self, term: &Term, player: Player) -> Vec<Value> {
        let rules = self.rules;
        let value = match term {
            Term::Counter(whose, counter) => {
                let slots = rules.counter_slots(*counter, *whose, player);
                return slots.map(|slot| self.counters.slots[slot].clone()).collect();
            }
            Term::OnBoard(filter) => self.filtered_weight(filter, player),
            Term::InStore(material) => {
                self.weight_in_store(&|piece| material.weight(rules, player, piece.owner, piece.kind))
            }
            Term::Captured(material) => self.weight_captured(material, player),
            Term::Territory(whose, steps) => {
                let players = &self.state.matching.players;
                let owners = whose.players(rules, player).map(|owner| players.of(self.side, owner)).collect();
                let graph = self.graph(steps, player);
                Linear::number(self.state, Number::Territory(graph, owners))
            }
            Term::CycleLength if self.moment.context.repeated.is_none() => Linear::default(),
            Term::CycleLength => Linear::number(self.state, Number::CycleLength),
            Term::Origin => self.square_number(MoveProperty::From),
            Term::Target => self.square_number(MoveProperty::To),
        };
        vec![vec![(Bit::TRUE, value)]]
    }

    /// The total weight of the pieces in store.
    pub(super) fn weight_in_store(&mut self, weight_of: &dyn Fn(Piece) -> i32) -> Linear {
        let (side, reserves, matching) = (self.side, self.reserves, self.state.matching);
        let mut total = Linear::default();
        for piece in reserves.possible_pieces(self.rules, side).filter(|&piece| weight_of(piece) != 0) {
            let mut count = Linear::constant(reserves.initial_count(side, piece));
            if reserves.may_change(self.rules, piece) {
                let (owner, group) = matching.visible_piece(side, piece);
                let key = match reserves.counterpart(self.state, side, piece) {
                    Some(_) => TypeKey::Shared(group),
                    None => TypeKey::OneSided(side, piece.kind),
                };
                count.add(1, &Linear::number(self.state, Number::ReserveChange(owner, key)));
            }
            total.add(weight_of(piece), &count);
        }
        total
    }

    fn weight_captured(&mut self, material: &Material, player: Player) -> Linear {
        let mut total = Linear::default();
        for owner in material.whose.players(self.rules, player) {
            let owner = self.state.matching.players.of(self.side, owner);
            for (key, weight) in self.type_keys(&|kind| material.weights[kind]) {
                total.add(weight, &Linear::number(self.state, Number::Captured(owner, key)));
            }
        }
        total
    }

    /// The types that have a weight: a group as one if its members have the same, and otherwise each by itself.
    pub(super) fn type_keys(&self, weight_of: &dyn Fn(PieceType) -> i32) -> Vec<(TypeKey, i32)> {
        let (types, mut keys) = (&self.state.matching.pieces, Vec::new());
        for group in types.all() {
            match types.members(group, self.side) {
                [first, others @ ..] if others.iter().all(|&other| weight_of(other) == weight_of(*first)) => {
                    keys.push((TypeKey::Shared(group), weight_of(*first)));
                }
                members => {
                    keys.extend(
                        members.iter().map(|&kind| (TypeKey::OneSided(self.side, kind), weight_of(kind))),
                    );
                }
            }
        }
        keys.retain(|&(_, weight)| weight != 0);
        keys
    }

    /// One more than the index of an end of the move, or 0 if there is none.
    fn square_number(&mut self, is_end: fn(ProductSquare) -> MoveProperty) -> Linear {
        let mut number = Linear::default();
        if self.moment.has_move {
            for square in self.rules.names.squares.ids() {
                number.add_if(self.atom(Atom::Move(is_end(self.place(square)))), square.index() as i128 + 1);
            }
        }
        number
    }
}
