//! What rules can ask about a symbolic move. It must mean just what `MoveFacts::of` does.

use zrf_rules::{PieceType, interpreter::Effect};

use super::{
    MoveKey,
    execute::{Leg, first_existing},
    path_conditions::GuardedEffect,
};
use crate::{
    Side,
    matching::ProductSquare,
    observed::ObservedFacts,
    proof::symbolic::{Bit, Predicate, SymbolicState},
};

/// The facts of a move, given that it is generated.
#[derive(PartialEq)]
pub struct SymbolicFacts {
    /// The ends of the leg that the move is known by, in each case. They also tell which piece moves.
    legs: Vec<(MoveKey, Bit)>,
    captures: Bit,
    captures_en_passant: Bit,
    is_promotion: Bit,
    is_castling: Bit,
}

/// One move, in parts.
pub(super) struct MoveParts<'m> {
    pub side: Side,
    pub legs: &'m [Leg],
    pub key: MoveKey,
    pub effects: &'m [GuardedEffect],
    pub promotion: Option<PieceType>,
}

impl SymbolicFacts {
    /// When a move of A and one of B have the same facts, as far as those are read.
    pub fn agree(state: &mut SymbolicState, [a, b]: [&Self; 2]) -> Bit {
        let ObservedFacts { leg, capture, en_passant, promotion, castling } = state.observed.facts;
        let (circuit, mut conjuncts) = (&mut state.circuit, Vec::new());
        if leg && a.legs != b.legs {
            let mut cases = Vec::new();
            for &(ends, in_a) in &a.legs {
                cases.extend(
                    b.legs.iter().filter(|other| other.0 == ends).map(|other| circuit.and(in_a, other.1)),
                );
            }
            conjuncts.push(circuit.any(cases));
        }
        for (is_read, in_a, in_b) in [
            (capture, a.captures, b.captures),
            (en_passant, a.captures_en_passant, b.captures_en_passant),
            (promotion, a.is_promotion, b.is_promotion),
            (castling, a.is_castling, b.is_castling),
        ] {
            if is_read {
                conjuncts.push(circuit.iff(in_a, in_b));
            }
        }
        circuit.all(conjuncts)
    }
}

impl MoveParts<'_> {
    pub fn facts(&self, state: &mut SymbolicState) -> SymbolicFacts {
        let is_castling = self.is_castling(state);
        let mut legs = vec![(self.key, !is_castling)];
        for (ends, is_first) in first_existing(&mut state.circuit, self.legs.iter()) {
            let applies = state.circuit.and(is_castling, is_first);
            match legs.iter_mut().find(|known| known.0 == ends) {
                Some((_, known)) => *known = state.circuit.or(*known, applies),
                None => legs.push((ends, applies)),
            }
        }
        legs.retain(|&(_, applies)| applies != Bit::FALSE);

        let landings = self.legs.iter().map(|leg| (leg.ends.to, leg.exists));
        let on_landing = self.hits_bystander(state, landings.collect());
        let removals = self.effects.iter().filter(|guarded| guarded.effect == Effect::Capture);
        let removals =
            removals.map(|guarded| (state.matching.squares.of(self.side, guarded.square), guarded.condition));
        let by_effect = self.hits_bystander(state, removals.collect());

        let mut promotions = Vec::new();
        for &(ends, applies) in &legs {
            let changes_type = self.changes_type(state, ends);
            promotions.push(state.circuit.and(applies, changes_type));
        }
        SymbolicFacts {
            legs,
            captures: state.circuit.or(on_landing, by_effect),
            captures_en_passant: state.circuit.and(by_effect, !on_landing),
            is_promotion: state.circuit.any(promotions),
            is_castling,
        }
    }

    /// When just two legs exist, and their pieces have one owner.
    fn is_castling(&self, state: &mut SymbolicState) -> Bit {
        let mut cases = Vec::new();
        for (second, other) in self.legs.iter().enumerate() {
            for (first, one) in self.legs[..second].iter().enumerate() {
                let exists_as_wanted = |(index, leg): (usize, &Leg)| {
                    if index == first || index == second { leg.exists } else { !leg.exists }
                };
                let are_the_only = state.circuit.all(self.legs.iter().enumerate().map(exists_as_wanted));
                for owner in state.matching.players.all() {
                    let [owns_one, owns_other] =
                        [one, other].map(|leg| leg.piece.has_owner(state, self.side, owner));
                    cases.push(state.circuit.all([are_the_only, owns_one, owns_other]));
                }
            }
        }
        state.circuit.any(cases)
    }

    /// When one of these places, under its condition, holds a piece that does not move.
    fn hits_bystander(&self, state: &mut SymbolicState, targets: Vec<(ProductSquare, Bit)>) -> Bit {
        let mut hits = Vec::new();
        for (place, condition) in targets {
            if self.legs.iter().all(|leg| leg.ends.from != Some(place)) {
                let is_empty = state.holds(place, Predicate::Empty);
                hits.push(state.circuit.and(condition, !is_empty));
            }
        }
        state.circuit.any(hits)
    }

    /// When the piece of the leg with these ends arrives as another type.
    fn changes_type(&self, state: &mut SymbolicState, ends: MoveKey) -> Bit {
        let Some(leg) = self.legs.iter().find(|leg| leg.ends == ends && ends.from.is_some()) else {
            return Bit::FALSE;
        };
        let mut new_types = Vec::new();
        for &GuardedEffect { square, effect, condition, .. } in self.effects {
            if let Effect::ChangeType(kind) | Effect::Create(_, kind) = effect
                && state.matching.squares.of(self.side, square) == ends.to
            {
                new_types.push((kind, condition));
            }
        }
        if let Some(kind) = self.promotion {
            let last_legs = first_existing(&mut state.circuit, self.legs.iter().rev()).into_iter();
            new_types
                .extend(last_legs.filter(|(last, _)| last.to == ends.to).map(|(_, is_last)| (kind, is_last)));
        }
        // The last change that applies decides.
        new_types.into_iter().fold(Bit::FALSE, |is_changed, (kind, applies)| {
            let is_same_type = leg.piece.has_type(state, self.side, kind);
            let circuit = &mut state.circuit;
            let (by_this, by_earlier) =
                (circuit.and(applies, !is_same_type), circuit.and(!applies, is_changed));
            circuit.or(by_this, by_earlier)
        })
    }
}
