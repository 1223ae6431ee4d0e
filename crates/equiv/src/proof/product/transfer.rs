//! Transfer functions: what a pair of moves puts on a place, given what the invariant allows where it comes from.
//!
//! The images of a transfer over-approximate what it can really put there.

use super::{PairId, ProductSystem};
use crate::{
    SIDES,
    matching::ProductSquare,
    proof::{
        moves::{self, always},
        symbolic::{Bit, Content, ContentId, SymbolicPiece, SymbolicState, predicates_by_place},
    },
};

/// One case of what a pair of moves puts on one place.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub pair: PairId,
    /// It includes the guard of the pair.
    pub condition: Bit,
    pub place: ProductSquare,
    /// Empty on a side that does not have the place.
    pub pieces: [SymbolicPiece; 2],
}

/// One result of a transfer.
pub struct Image {
    pub content: Content,
    /// For each side, where the piece comes from and what that place held. `None` for the mover or a constant.
    pub origins: [Option<(ProductSquare, ContentId)>; 2],
}

impl Transfer {
    /// The transfers of a pair, in the order of their places.
    pub fn all_of(state: &mut SymbolicState, system: &ProductSystem, id: PairId) -> Vec<Self> {
        let pair = &system.pairs[id];
        let (moves, mut transfers) = (system.moves_of(pair), Vec::new());
        for place in moves::written_places(moves) {
            // Where blocks are paired as programs, the invariant already allows everything on a shared place.
            if system.paired_blocks.is_some() && state.is_shared(place) {
                continue;
            }
            let values = SIDES.map(|side| match state.matching.squares.member(place, side) {
                Some(_) => moves[side].value_after(place),
                None => always(SymbolicPiece::EMPTY),
            });
            for [a, b] in moves::case_pairs(&values) {
                let both_cases = state.circuit.and(a.condition, b.condition);
                let condition = state.circuit.and(pair.guard, both_cases);
                if condition != Bit::FALSE {
                    transfers.push(Self { pair: id, condition, place, pieces: [a.piece, b.piece] });
                }
            }
        }
        transfers
    }

    pub fn is_identity(&self) -> bool {
        self.pieces == [SymbolicPiece::on(self.place); 2]
    }

    /// The places, other than the mover's, that its pieces come from. If there are none, its image is fixed.
    pub fn other_origins(&self, system: &ProductSystem) -> [Option<ProductSquare>; 2] {
        let mover = &system.movers[system.pairs[self.pair].mover];
        self.pieces.map(|piece| piece.origin().filter(|&origin| Some(origin) != mover.place))
    }

    /// All that it may put on its place under the current invariant, which need not allow them yet.
    pub fn images(&self, state: &SymbolicState, system: &ProductSystem) -> Vec<Image> {
        let mover = &system.movers[system.pairs[self.pair].mover];
        let [origin_a, origin_b] = self.other_origins(system);
        let required = match (origin_a, origin_b) {
            (None, None) => Default::default(),
            _ => predicates_by_place(&state.circuit.implied_cube(self.condition)),
        };
        let choices = |origin: Option<ProductSquare>| -> Vec<Option<(ProductSquare, ContentId)>> {
            let Some(origin) = origin else { return vec![None] };
            let required = required.get(&origin).map_or(&[][..], Vec::as_slice);
            state.contents_satisfying(origin, required).map(|id| Some((origin, id))).collect()
        };
        let mut images = Vec::new();
        for a in choices(origin_a) {
            for b in if origin_a == origin_b { vec![a] } else { choices(origin_b) } {
                let origins = [a, b];
                let content = SIDES.map(|side| {
                    let before =
                        origins[side].map_or(mover.content, |(at, id)| state.invariant.content(at, id));
                    self.pieces[side].evaluate(before[side], state.rules[side])
                });
                // The guard of the pair rules out pieces that do not correspond on a shared place.
                if !state.is_shared(self.place) || state.matching.same_visible_piece(content) {
                    images.push(Image { content, origins });
                }
            }
        }
        images
    }
}
