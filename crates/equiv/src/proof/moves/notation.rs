//! How a symbolic move is written in a saved game. The engine counts moves that are written alike as one.

use std::mem::{Discriminant, discriminant};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use zrf_engine::ground::GroundMove;
use zrf_rules::{Id, MoveType, PieceType, interpreter::Effect};

use super::path_conditions::GuardedEffect;
use crate::{
    Side,
    matching::{Group, Matching, ProductSquare},
    proof::symbolic::Bit,
};

/// Two moves of one piece with equal ids are always written alike, whichever side each is on. With different ids they
/// may still be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NotationId {
    /// For all but the way in which the turn goes on.
    pub step: usize,
    continuation: Option<Option<Group<MoveType>>>,
}

/// The places that the notation of a move names. Two moves can be written alike only if these are compatible.
pub struct NotationFootprint {
    /// Sorted.
    pub always_named: Vec<ProductSquare>,
    /// Sorted.
    pub possibly_named: Vec<ProductSquare>,
    /// Where the piece that it copies stands, which the notation leaves out.
    pub copied_from: Option<ProductSquare>,
}

impl NotationFootprint {
    pub fn may_name(&self, place: ProductSquare) -> bool {
        self.possibly_named.binary_search(&place).is_ok()
    }

    /// Whether each move may name all that the other always does.
    pub fn is_compatible_with(&self, other: &Self) -> bool {
        self.always_named.iter().all(|&place| other.may_name(place))
            && other.always_named.iter().all(|&place| self.may_name(place))
    }
}

/// All that the notation of a step depends on, in terms that both sides share.
#[derive(PartialEq, Eq, Hash)]
struct Notation {
    legs: Vec<(ProductSquare, ProductSquare)>,
    effects: Vec<EffectNotation>,
    is_copy: bool,
    promotion: Option<Group<PieceType>>,
}

#[derive(PartialEq, Eq, Hash)]
struct EffectNotation {
    place: ProductSquare,
    kind: Discriminant<Effect>,
    operands: [usize; 2],
    condition: Bit,
}

/// Gives out [`NotationId`]s.
#[derive(Default)]
pub struct Notations(IndexSet<Notation, FxBuildHasher>);

impl Notations {
    pub fn intern(
        &mut self,
        matching: &Matching,
        side: Side,
        ground: &GroundMove,
        effects: &[GuardedEffect],
        promotion: Option<PieceType>,
    ) -> NotationId {
        let place = |square| matching.squares.of(side, square);
        let piece_type = |kind| matching.pieces_before_merging.of(side, kind);
        let move_type = |move_type| matching.move_types.of(side, move_type);
        let effect_notation = |&GuardedEffect { square, effect, condition, .. }: &GuardedEffect| {
            let operands = match effect {
                Effect::Create(owner, kind) => {
                    [matching.players.of(side, owner).index(), piece_type(kind).index()]
                }
                Effect::ChangeType(kind) => [piece_type(kind).index(), 0],
                Effect::SetAttribute(attribute, value) => {
                    [matching.attributes.of(side, attribute).index(), value.into()]
                }
                Effect::ChangeOwner(_) | Effect::Flip | Effect::Capture => [0, 0],
            };
            EffectNotation { place: place(square), kind: discriminant(&effect), operands, condition }
        };
        let notation = Notation {
            legs: ground.legs.iter().map(|&(from, to)| (place(from), place(to))).collect(),
            effects: effects.iter().map(effect_notation).collect(),
            is_copy: ground.add.is_copy,
            promotion: promotion.map(piece_type),
        };
        let continuation = ground.add.continuation.map(|continuation| continuation.move_type.map(move_type));
        NotationId { step: self.0.insert_full(notation).0, continuation }
    }
}
