//! Rules of the program that a definition was written for, which our engines do not apply.
//!
//! They are kept so that no comparison or conversion passes over them.

use super::{Definition, PieceId, Seat};
use crate::diagnostic::Span;

#[derive(Clone, Default)]
pub(crate) struct Unmodelled {
    pub move_limit: Option<MoveLimit>,
    /// Where repetition is made to win or lose, if that program tells positions apart in another way than we do.
    pub repetition: Option<Span>,
}

/// A draw after so many moves by each side without a capture, a drop, a promotion or a pawn's move.
#[derive(Clone)]
pub(crate) struct MoveLimit {
    pub moves: u32,
    /// The halfmove clock at the start.
    pub clock: u32,
    /// For each side, the types that reset the clock by a move which they cannot take back.
    pub pawns: [Vec<PieceId>; 2],
    pub span: Span,
}

impl MoveLimit {
    /// Whether two games that are the same in all else have no limit, or reach it at the same moment.
    /// `seats` and `pieces` pair those of the first with those of the second.
    pub fn is_same(definitions: [&Definition; 2], seats: &[[Seat; 2]], pieces: &[[PieceId; 2]]) -> bool {
        let limits = definitions.map(|definition| definition.unmodelled.move_limit.as_ref());
        let [Some(a), Some(b)] = limits else { return limits.iter().all(Option::is_none) };
        let resets_alike = |&[own, other]: &[PieceId; 2]| {
            let is_alike_back = definitions[0].only_advances(own) && definitions[1].only_advances(other)
                || definitions[0].pieces[own].paths == definitions[1].pieces[other].paths;
            seats.iter().all(|seat| {
                match (a.pawns[seat[0]].contains(&own), b.pawns[seat[1]].contains(&other)) {
                    (true, true) => is_alike_back,
                    (one, other) => one == other,
                }
            })
        };
        // A change between twin types would be a promotion on only one side.
        let has_twin =
            |pair: &[PieceId; 2]| pieces.iter().any(|other| (other[0] == pair[0]) != (other[1] == pair[1]));
        (a.moves, a.clock) == (b.moves, b.clock)
            && pieces.iter().all(|pair| resets_alike(pair) && !has_twin(pair))
    }
}
