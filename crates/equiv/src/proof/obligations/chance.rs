//! Obligation: a random player reaches each position with the same probability on both sides.
//!
//! It picks uniformly among moves that are written differently. Pairing shows only that the same positions can be
//! reached, and one that two such moves reach is twice as likely. So among the moves of one mover with one key, either
//! both sides write the same moves, or no two that are generated together may have the same visible effect. Moves with
//! different keys can be written alike too, which is left to [`notation_collisions`](super::notation_collisions).

use std::collections::BTreeSet;

use crate::{
    SIDES, Side,
    proof::{
        moves::{self, SymbolicMove},
        product::{Mover, ProductSystem},
        symbolic::{Bit, SymbolicPiece, SymbolicState},
    },
};

/// The violations among the moves that a mover has with one key and priority, on each side.
pub fn unequal_weights(
    state: &mut SymbolicState,
    system: &ProductSystem,
    mover: &Mover,
    moves: &[Vec<&SymbolicMove>; 2],
) -> Vec<Bit> {
    let written =
        |side: Side| moves[side].iter().map(|each| (each.notation, each.guard)).collect::<BTreeSet<_>>();
    if written(Side::A) == written(Side::B) {
        return Vec::new();
    }
    // The moves of blocks that are paired as programs are not listed, and any of them might have the same effect.
    if let (Some(paired_blocks), Some(piece)) = (&system.paired_blocks, mover.runners[Side::A])
        && paired_blocks.has_blocks_of(piece.owner)
    {
        return written_on_one_side(state, moves);
    }
    SIDES.into_iter().flat_map(|side| duplicated_effects(state, side, &moves[side])).collect()
}

/// For each notation: that only one side generates a move with it.
fn written_on_one_side(state: &mut SymbolicState, moves: &[Vec<&SymbolicMove>; 2]) -> Vec<Bit> {
    let notations: BTreeSet<_> = moves.iter().flatten().map(|each| each.notation).collect();
    let mut violations = Vec::new();
    for notation in notations {
        let [a, b] = SIDES.map(|side| {
            let with_notation = moves[side].iter().filter(|each| each.notation == notation);
            state.circuit.any(with_notation.map(|each| each.guard))
        });
        violations.push(!state.circuit.iff(a, b));
    }
    violations
}

/// For each two moves that are written differently and may have the same visible effect: that both are generated, and have.
fn duplicated_effects(state: &mut SymbolicState, side: Side, moves: &[&SymbolicMove]) -> Vec<Bit> {
    let mut violations = Vec::new();
    for (index, &one) in moves.iter().enumerate() {
        for &other in &moves[..index] {
            if one.notation != other.notation && !visibly_differ(state, side, [one, other]) {
                let look_alike = may_look_alike(state, side, [one, other]);
                violations.push(state.circuit.all([one.guard, other.guard, look_alike]));
            }
        }
    }
    violations
}

/// When two moves of one side leave each player the same shared places, as they do if they have the same visible effect.
fn may_look_alike(state: &mut SymbolicState, side: Side, moves: [&SymbolicMove; 2]) -> Bit {
    let mut conjuncts = Vec::new();
    for place in moves::written_places(moves) {
        if let ([one], [other], true) =
            (&moves[0].value_after(place)[..], &moves[1].value_after(place)[..], state.is_shared(place))
        {
            let [one_is_empty, other_is_empty] = [one, other].map(|case| case.piece.is_empty(state));
            conjuncts.push(state.circuit.iff(one_is_empty, other_is_empty));
            for owner in state.matching.players.all() {
                let [one, other] = [one, other].map(|case| case.piece.has_owner(state, side, owner));
                conjuncts.push(state.circuit.iff(one, other));
            }
        }
    }
    state.circuit.all(conjuncts)
}

/// Whether two moves of one side certainly leave different pieces on some shared place.
pub(super) fn visibly_differ(state: &SymbolicState, side: Side, moves: [&SymbolicMove; 2]) -> bool {
    moves::written_places(moves).into_iter().filter(|&place| state.is_shared(place)).any(|place| {
        match [&moves[0].value_after(place)[..], &moves[1].value_after(place)[..]] {
            [[one], [other]] => SymbolicPiece::visibly_differ(state, side, [one.piece, other.piece]),
            _ => false,
        }
    })
}
