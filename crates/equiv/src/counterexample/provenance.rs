//! Traces hidden state that differs back to the step that set it.
//!
//! The rule that reads such state, castling for example, is often the same on both sides. The fault is then in the
//! earlier move that wrote it.

use std::collections::BTreeSet;

use zrf_rules::{Square, interpreter::Move};

use super::{
    Citation, Role,
    attribution::span_of_step,
    lockstep::{Lockstep, PositionPair, touched_squares},
};
use crate::{Matching, SIDES, Side};

/// For each piece that `step` touches at the end of `line`, the blocks after which its hidden state began to differ.
pub(super) fn hidden_state_citations(
    lockstep: &Lockstep,
    line: &[[Move; 2]],
    side: Side,
    step: &Move,
) -> Option<Vec<Citation>> {
    let pairs = lockstep.positions_along(line)?;
    let divergences: BTreeSet<_> = touched_squares(step)
        .filter_map(|square| divergence(&lockstep.matching, &pairs, line, side, square))
        .collect();
    let mut citations = Vec::new();
    for index in divergences {
        for side in SIDES {
            let span = span_of_step(lockstep.rules()[side], &pairs[index][side], &line[index][side]);
            citations.extend(span.map(|span| Citation { side, span, role: Role::SetsHiddenState(index) }));
        }
    }
    Some(citations)
}

/// Follows the piece on a square back through the line, to the last step before which its hidden state agreed.
fn divergence(
    matching: &Matching,
    pairs: &[PositionPair],
    line: &[[Move; 2]],
    side: Side,
    mut square: Square,
) -> Option<usize> {
    if !hidden_state_differs(matching, pairs.last()?, side, square) {
        return None;
    }
    (0..line.len()).rev().find(|&index| {
        let arrival = line[index][side].active_legs().rfind(|leg| leg.to == square);
        square = arrival.and_then(|leg| leg.from).unwrap_or(square);
        !hidden_state_differs(matching, &pairs[index], side, square)
    })
}

fn hidden_state_differs(matching: &Matching, pair: &PositionPair, side: Side, square: Square) -> bool {
    let Some(squares) = matching.squares.both(matching.squares.of(side, square)) else { return false };
    let [a, b] = SIDES.map(|side| {
        let piece = pair[side].squares[squares[side]]?;
        Some((
            matching.pieces_before_merging.of(side, piece.kind),
            matching.shared_attributes(side, piece.attributes),
        ))
    });
    a != b
}
