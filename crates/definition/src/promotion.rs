//! The rules by which a piece changes its type when it moves.

use crate::{PieceId, Trigger, Zone};

#[derive(Clone, PartialEq)]
pub struct Promotion {
    pub zone: Zone,
    pub crossing: Crossing,
    pub on: Trigger,
    /// Promotion is optional if the piece's own type is among them.
    pub choices: Vec<PieceId>,
    /// A type listed here may be chosen only while the side has fewer than so many of it on the board.
    pub limits: Vec<(PieceId, u32)>,
}

/// How a move must lie with respect to a promotion zone. A drop starts nowhere, and so has only `Ends`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Crossing {
    #[default]
    Ends,
    /// As in shogi.
    StartsOrEnds,
    /// It starts outside and ends inside.
    Enters,
    /// It starts inside and ends outside.
    Leaves,
}

impl Promotion {
    /// A promotion of any move or drop that ends in the zone.
    pub fn new(zone: Zone, choices: Vec<PieceId>) -> Self {
        Self { zone, crossing: Crossing::Ends, on: Trigger::Any, choices, limits: Vec::new() }
    }

    /// Whether a move on the board promotes exactly if it ends in the zone.
    pub fn is_plain(&self) -> bool {
        self.crossing == Crossing::Ends
            && matches!(self.on, Trigger::Any | Trigger::Move)
            && self.limits.is_empty()
    }

    pub fn limit_of(&self, piece: PieceId) -> Option<u32> {
        self.limits.iter().find(|&&(limited, _)| limited == piece).map(|&(_, limit)| limit)
    }
}
