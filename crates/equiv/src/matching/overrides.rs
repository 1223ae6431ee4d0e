//! The parts of a matching that the caller dictates.

use std::fmt;

use zrf_rules::{PieceType, Player, Square};

use crate::{Matching, Side};

/// Pairs that every matching must contain, and squares that it must leave out. The rules decide the rest, so one or two
/// pairs of squares are enough to turn a board.
///
/// Each pair holds an index into A's rules, and then one into B's.
#[derive(Clone, Debug, Default)]
pub struct MatchingOverrides {
    pub(crate) players: Vec<[Player; 2]>,
    pub(crate) squares: Vec<[Square; 2]>,
    pub(crate) pieces: Vec<[PieceType; 2]>,
    pub(crate) left_out: [Vec<Square>; 2],
}

/// An override that contradicts an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverrideConflict {
    /// A player or square would get two counterparts.
    SecondCounterpart,
    /// A square would be both matched and left out.
    MatchedAndLeftOut,
}

impl MatchingOverrides {
    /// Insists on all the pairs of players, squares and piece types of a matching.
    pub fn from_matching(matching: &Matching) -> Self {
        Self {
            players: matching.players.pairs().collect(),
            squares: matching.squares.pairs().collect(),
            pieces: matching.pieces.pairs().collect(),
            left_out: Default::default(),
        }
    }

    /// Matches two players.
    pub fn match_players(&mut self, pair: [Player; 2]) -> Result<(), OverrideConflict> {
        push_one_to_one(&mut self.players, pair)
    }

    /// Matches two squares.
    pub fn match_squares(&mut self, pair: [Square; 2]) -> Result<(), OverrideConflict> {
        if self.left_out.iter().zip(pair).any(|(left_out, square)| left_out.contains(&square)) {
            return Err(OverrideConflict::MatchedAndLeftOut);
        }
        push_one_to_one(&mut self.squares, pair)
    }

    /// Matches two piece types. A type may have several counterparts.
    pub fn match_pieces(&mut self, pair: [PieceType; 2]) {
        self.pieces.push(pair);
    }

    /// Leaves a square without a counterpart. What stands there then counts only through play.
    pub fn leave_out(&mut self, side: Side, square: Square) -> Result<(), OverrideConflict> {
        if self.squares.iter().any(|pair| pair[side] == square) {
            return Err(OverrideConflict::MatchedAndLeftOut);
        }
        self.left_out[side].push(square);
        Ok(())
    }
}

/// Whether a new pair would leave a one-to-one relation one to one.
pub(super) fn is_consistent<I: PartialEq>(pairs: &[[I; 2]], [a, b]: &[I; 2]) -> bool {
    pairs.iter().all(|[known_a, known_b]| (known_a == a) == (known_b == b))
}

fn push_one_to_one<I: PartialEq>(pairs: &mut Vec<[I; 2]>, pair: [I; 2]) -> Result<(), OverrideConflict> {
    if !is_consistent(pairs, &pair) {
        return Err(OverrideConflict::SecondCounterpart);
    }
    pairs.push(pair);
    Ok(())
}

impl fmt::Display for OverrideConflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::SecondCounterpart => "only a piece can have several counterparts",
            Self::MatchedAndLeftOut => "a square cannot be both matched and left out",
        })
    }
}

impl std::error::Error for OverrideConflict {}
