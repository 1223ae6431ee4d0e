//! Obligation: a random player reaches each position with the same probability on both sides.
//!
//! It picks uniformly among moves that are written differently. Pairing shows only that the same positions can be
//! reached, and one that two such moves reach is twice as likely. So among the moves with one key, either both sides
//! write the same moves under the same guards, or no two that are generated together may have the same visible effect.

use std::collections::BTreeSet;

use crate::{
    SIDES, Side,
    proof::{
        moves::{self, SymbolicMove},
        symbolic::{Bit, SymbolicPiece, SymbolicState},
    },
};

/// The violations among the moves that one mover has with one key and priority, on each side.
pub fn unequal_weights(state: &mut SymbolicState, moves: &[Vec<&SymbolicMove>; 2]) -> Vec<Bit> {
    let written =
        |side: Side| moves[side].iter().map(|each| (each.notation, each.guard)).collect::<BTreeSet<_>>();
    if written(Side::A) == written(Side::B) {
        return Vec::new();
    }
    let mut violations = Vec::new();
    for side in SIDES {
        for (index, &one) in moves[side].iter().enumerate() {
            for &other in &moves[side][..index] {
                if one.notation != other.notation && !visibly_differ(state, side, [one, other]) {
                    violations.push(state.circuit.all([one.guard, other.guard]));
                }
            }
        }
    }
    violations
}

/// Whether two moves of one side certainly leave different pieces on some shared place.
fn visibly_differ(state: &SymbolicState, side: Side, moves: [&SymbolicMove; 2]) -> bool {
    moves::written_places(moves).into_iter().filter(|&place| state.is_shared(place)).any(|place| {
        match [&moves[0].value_after(place)[..], &moves[1].value_after(place)[..]] {
            [[one], [other]] => SymbolicPiece::visibly_differ(state, side, [one.piece, other.piece]),
            _ => false,
        }
    })
}
