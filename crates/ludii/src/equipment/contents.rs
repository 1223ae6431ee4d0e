//! Sets of things that a site may hold.

use std::ops::{BitAnd, BitOr, Not};

use fixedbitset::FixedBitSet;

use super::PieceId;

/// The first bit is for an empty site, and the others for the [pieces](super::Pieces).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Contents(FixedBitSet);

impl Contents {
    pub(super) fn new(piece_count: usize, is_empty: bool, pieces: impl IntoIterator<Item = PieceId>) -> Self {
        let mut bits = FixedBitSet::with_capacity(piece_count + 1);
        bits.set(0, is_empty);
        bits.extend(pieces.into_iter().map(|piece| piece.0 + 1));
        Self(bits)
    }

    /// The set of everything in the same game.
    pub fn anything(&self) -> Self {
        self | &!self
    }

    pub fn is_none(&self) -> bool {
        self.0.is_clear()
    }

    pub fn is_anything(&self) -> bool {
        self.0.is_full()
    }

    pub fn may_be_empty(&self) -> bool {
        self.0[0]
    }

    pub fn may_be_occupied(&self) -> bool {
        self.pieces().next().is_some()
    }

    pub fn pieces(&self) -> impl Iterator<Item = PieceId> {
        self.0.ones().filter_map(|bit| bit.checked_sub(1)).map(PieceId)
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.0.is_superset(&other.0)
    }

    pub fn meets(&self, other: &Self) -> bool {
        !self.0.is_disjoint(&other.0)
    }
}

impl BitAnd for &Contents {
    type Output = Contents;

    fn bitand(self, other: Self) -> Contents {
        Contents(&self.0 & &other.0)
    }
}

impl BitOr for &Contents {
    type Output = Contents;

    fn bitor(self, other: Self) -> Contents {
        Contents(&self.0 | &other.0)
    }
}

impl Not for &Contents {
    type Output = Contents;

    fn not(self) -> Contents {
        let mut bits = self.0.clone();
        bits.toggle_range(..);
        Contents(bits)
    }
}
