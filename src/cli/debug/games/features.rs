//! The special rules that a move shows, by which rare moves are sought and counted.

use zrf::{
    formats::UciMove,
    ir::interpreter::{Effect, Position},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature {
    Pass,
    Drop,
    Capture,
    /// A capture elsewhere than on the landing square, by a move to an empty one.
    EnPassant,
    /// A capture removes further pieces.
    Blast,
    Castling,
    Promotion,
    /// A piece changes its owner.
    Flip,
    /// A piece of the mover's appears.
    Gating,
    /// A piece of another owner appears on a square that was empty or has been left.
    Wall,
    /// It appears in place of a piece.
    Petrifying,
}

impl Feature {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Drop => "drop",
            Self::Capture => "capture",
            Self::EnPassant => "en passant",
            Self::Blast => "blast",
            Self::Castling => "castling",
            Self::Promotion => "promotion",
            Self::Flip => "flip",
            Self::Gating => "gating",
            Self::Wall => "wall",
            Self::Petrifying => "petrifying",
        }
    }
}

/// The features of a move that is legal in the position, in order.
pub(super) fn features(uci: &UciMove, before: &Position) -> Vec<Feature> {
    let first = &uci.steps[0];
    let Some(leg) = first.primary_leg() else { return vec![Feature::Pass] };
    let is_castling = first.legs.len() > 1;
    let captures = leg.meets_piece && leg.from != Some(leg.to) && !is_castling;
    let of_legs = [
        (leg.from.is_none(), Feature::Drop),
        (captures, Feature::Capture),
        (is_castling, Feature::Castling),
        (first.promotion.is_some(), Feature::Promotion),
    ];
    let mut features: Vec<_> =
        of_legs.into_iter().filter_map(|(has, feature)| has.then_some(feature)).collect();
    for &(square, effect) in uci.steps.iter().flat_map(|step| &step.effects) {
        let is_of_a_player =
            before.squares[square].is_some_and(|piece| Some(piece.kind) != created_type(uci));
        features.extend(match effect {
            Effect::Capture if is_of_a_player && square != leg.to => {
                Some(if captures { Feature::Blast } else { Feature::EnPassant })
            }
            Effect::ChangeType(_) => Some(Feature::Promotion),
            Effect::ChangeOwner(_) | Effect::Flip => Some(Feature::Flip),
            Effect::Create(owner, _) if owner == leg.piece.owner => Some(Feature::Gating),
            Effect::Create(..) if captures && square == leg.to => Some(Feature::Petrifying),
            Effect::Create(..) => Some(Feature::Wall),
            Effect::Capture | Effect::SetAttribute(..) => None,
        });
    }
    features.sort_unstable();
    features.dedup();
    features
}

/// The type of piece that a move creates. To remove another of that type is to move a duck, and no capture.
fn created_type(uci: &UciMove) -> Option<zrf::ir::PieceType> {
    uci.steps.iter().flat_map(|step| &step.effects).find_map(|&(_, effect)| match effect {
        Effect::Create(_, kind) => Some(kind),
        _ => None,
    })
}
