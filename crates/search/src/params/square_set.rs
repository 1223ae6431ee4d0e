//! A small bitboard for the pawn-structure terms of the evaluation.

use zrf_rules::{Id, Square};

/// A set of the first 256 squares. On a larger board those terms are left out.
#[derive(Clone, Copy, Default)]
pub(crate) struct SquareSet([u64; 4]);

impl SquareSet {
    pub(super) const CAPACITY: usize = 256;

    #[inline]
    pub fn with(mut self, square: Square) -> Self {
        if let Some(word) = self.0.get_mut(square.index() / 64) {
            *word |= 1 << (square.index() % 64);
        }
        self
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (0..4).fold(0, |all, word| all | self.0[word] & other.0[word]) != 0
    }

    pub fn len(self) -> u32 {
        self.0.into_iter().map(u64::count_ones).sum()
    }
}
