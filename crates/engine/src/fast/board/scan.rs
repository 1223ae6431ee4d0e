//! Iteration over pieces, with or without bitboards.

use std::ops::Range;

use zrf_rules::{Id, Square, interpreter::Piece};

use super::{Mailbox, NO_TEAM};
use crate::fast::bitboard::Bitboard;

/// Goes through some pieces in the order of their squares: by bitboard, or else by scanning the mailbox.
///
/// It borrows nothing, so the board may change between two calls, as long as it changes back.
pub struct PieceScan<const N: usize> {
    pub squares: Bitboard<N>,
    owners: u64,
    /// Without bitboards, the squares still to be looked at.
    unvisited: Range<usize>,
}

impl<const N: usize> PieceScan<N> {
    /// The pieces on `squares`. Without bitboards, it is all those of the owners whose bits are set.
    #[inline(always)]
    pub fn new(mailbox: &Mailbox, squares: Bitboard<N>, owners: u64) -> Self {
        Self { squares, owners, unvisited: 0..mailbox.squares.len() }
    }

    /// Those of the pieces that are in `squares`. Without bitboards, it is still all of them.
    #[inline(always)]
    pub fn within(&self, squares: Bitboard<N>) -> Self {
        Self { squares: self.squares & squares, owners: self.owners, unvisited: self.unvisited.clone() }
    }

    #[inline]
    pub fn only(self, square: Square) -> Self {
        let unvisited = square.index()..square.index() + 1;
        Self { squares: self.squares & Bitboard::of(square), unvisited, ..self }
    }

    #[inline(always)]
    pub fn next(&mut self, mailbox: &Mailbox) -> Option<Square> {
        if N > 0 {
            return self.squares.next();
        }
        let is_wanted = |piece: Piece| self.owners >> piece.owner.index() & 1 == 1;
        loop {
            let skipped =
                mailbox.teams.get(self.unvisited.clone())?.iter().position(|&team| team != NO_TEAM)?;
            let square = Square::from_index(self.unvisited.nth(skipped)?);
            if mailbox.piece_at(square).is_some_and(is_wanted) {
                return Some(square);
            }
        }
    }
}
