//! Rules of the program that a game was written for, which our engines do not apply.
//!
//! They are kept so that no comparison or conversion passes over them.

use zrf_base::diagnostic::Span;

use crate::{PieceType, Player, Table};

/// Rules of the source that the engines do not apply.
#[derive(Clone, Default)]
pub struct UnplayedRules {
    /// A rule like the fifty-move rule of chess.
    pub move_limit: Option<MoveLimit>,
    /// Where repetition is made to win or lose, if the source's program has another idea of equal positions.
    pub repetition: Option<Span>,
}

/// A draw after so many moves by each side without a capture, a drop, a promotion or a pawn's move.
#[derive(Clone)]
pub struct MoveLimit {
    /// The number of moves by each side.
    pub moves: u32,
    /// The halfmove clock at the start.
    pub clock: u32,
    /// For each side, the types that reset the clock by a move which they cannot take back.
    pub pawns: Table<Player, Vec<PieceType>>,
    /// For each type that the limit knows, `None` if it can take no move back. Otherwise it is an encoding of its
    /// moves: two types with the same bytes can take the same moves back.
    pub reversible_moves: Table<PieceType, Option<Vec<u8>>>,
    /// Where it was written.
    pub span: Span,
}

impl MoveLimit {
    /// Whether two games that are the same in all else have no limit, or reach it at the same moment.
    /// `players` and `pieces` pair those of the first with those of the second.
    pub fn is_same(limits: [Option<&Self>; 2], players: &[[Player; 2]], pieces: &[[PieceType; 2]]) -> bool {
        let [Some(a), Some(b)] = limits else { return limits.iter().all(Option::is_none) };
        let is_known = |pair: &&[PieceType; 2]| {
            a.reversible_moves.get(pair[0]).is_some() && b.reversible_moves.get(pair[1]).is_some()
        };
        let pieces: Vec<_> = pieces.iter().filter(is_known).collect();
        let resets_alike = |&[own, other]: &[PieceType; 2]| {
            let mut pawns = players.iter().filter_map(|pair| a.pawns.get(pair[0]).zip(b.pawns.get(pair[1])));
            pawns.all(|(pawns_a, pawns_b)| match (pawns_a.contains(&own), pawns_b.contains(&other)) {
                (true, true) => a.reversible_moves[own] == b.reversible_moves[other],
                (one, other) => one == other,
            })
        };
        // If one type is paired with two, a change between those two is a promotion in only one of the games.
        let is_paired_twice =
            |pair: &[PieceType; 2]| pieces.iter().any(|other| (other[0] == pair[0]) != (other[1] == pair[1]));
        (a.moves, a.clock) == (b.moves, b.clock)
            && pieces.iter().all(|pair| resets_alike(pair) && !is_paired_twice(pair))
    }
}
