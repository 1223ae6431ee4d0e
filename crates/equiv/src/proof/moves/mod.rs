//! The moves of one side as guarded updates of the symbolic state.
//!
//! [`generator`] unrolls the blocks of a piece into ground rules. [`path_conditions`] gives each ground move its
//! guard, [`guard`] normalizes that, and [`execute`] works out what the move does. All of this is exact, except that
//! attack tests are left uninterpreted. A block that is too large is a failed obligation, and is never approximated.

mod execute;
mod facts;
pub mod generator;
mod guard;
pub mod notation;
mod path_conditions;
pub mod precondition;

use std::collections::BTreeSet;

use smallvec::{SmallVec, smallvec};
use zrf_rules::{BlockId, MoveType, Rules, program::Continuation};

pub use self::facts::SymbolicFacts;
use self::notation::{NotationFootprint, NotationId};
use super::symbolic::{Bit, SymbolicPiece};
use crate::{Rule, Side, Topic, matching::ProductSquare};

/// Where a move is picked up and put down: the ends of its key leg. Only moves with equal keys are paired.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveKey {
    /// `None` for a drop.
    pub from: Option<ProductSquare>,
    pub to: ProductSquare,
}

impl MoveKey {
    fn is_stationary(self) -> bool {
        self.from == Some(self.to)
    }
}

/// One possible value of a place after a move.
#[derive(Clone, Copy)]
pub struct Case {
    pub condition: Bit,
    pub piece: SymbolicPiece,
}

/// What a place holds after a move. Exactly one of the conditions is true.
pub type Cases = SmallVec<[Case; 1]>;

/// The single case of a place whose new value is always `piece`.
pub fn always(piece: SymbolicPiece) -> Cases {
    smallvec![Case { condition: Bit::TRUE, piece }]
}

/// A pseudo-legal move of one side: what a block generates, before priorities and check are applied.
///
/// Its formulas assume that the moving piece is on its place, and all but the guard assume that the guard holds.
pub struct SymbolicMove {
    pub block: BlockId,
    pub move_type: Option<MoveType>,
    /// When it is generated.
    pub guard: Bit,
    pub key: MoveKey,
    /// How its chain goes on, if it is a partial move.
    pub continuation: Option<Continuation>,
    /// The places that it may write, in order.
    pub updates: Vec<(ProductSquare, Cases)>,
    pub events: Vec<Event>,
    /// The places that it attacks, by landing or capturing there, each with a condition.
    pub attacks: SmallVec<[(ProductSquare, Bit); 1]>,
    /// Set only if the rules of both sides ask for some of them.
    pub facts: Option<Box<SymbolicFacts>>,
    /// How many pieces it takes from the reserve.
    pub drops: usize,
    /// Set only where the notation matters: in a game with a random player, or if there is a footprint.
    pub notation: Option<NotationId>,
    /// Set if its notation could be that of a move which does something else.
    pub footprint: Option<Box<NotationFootprint>>,
}

/// A piece leaves the board or the reserve. The reserves and the goal `captured` depend on these.
#[derive(Clone, Copy)]
pub struct Event {
    pub kind: EventKind,
    pub condition: Bit,
    pub piece: SymbolicPiece,
}

/// In the order in which they happen within a move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum EventKind {
    CapturedByLanding,
    CapturedByCreate,
    /// Under `recycle promotions`, the piece with its new type is taken from the reserve.
    PromotedFromReserve,
    /// Where created pieces come from the reserve, one is taken from it if it has any.
    CreatedFromReserve,
    CapturedByEffect,
}

impl EventKind {
    pub fn is_capture(self) -> bool {
        !matches!(self, Self::PromotedFromReserve | Self::CreatedFromReserve)
    }
}

impl SymbolicMove {
    /// Whether it is generated when moves are limited to the type `wanted`, if they are.
    pub fn is_of(&self, wanted: Option<MoveType>) -> bool {
        wanted.is_none() || self.move_type == wanted
    }

    pub fn has_event(&self, kind: EventKind) -> bool {
        self.events.iter().any(|event| event.kind == kind)
    }

    pub fn value_after(&self, place: ProductSquare) -> Cases {
        match self.updates.binary_search_by_key(&place, |&(place, _)| place) {
            Ok(index) => self.updates[index].1.clone(),
            Err(_) => always(SymbolicPiece::on(place)),
        }
    }
}

/// The rule to report when an obligation about the moves of a block fails.
pub fn rule_of(rules: [&Rules; 2], side: Side, block: BlockId) -> Rule {
    Rule::at(Topic::Moves(side, block.piece), &rules[side].block(block).span)
}

/// The places that either move may write.
pub fn written_places(moves: [&SymbolicMove; 2]) -> BTreeSet<ProductSquare> {
    moves.iter().flat_map(|each| &each.updates).map(|&(place, _)| place).collect()
}

/// Each case of A with each case of B.
pub fn case_pairs([a, b]: &[Cases; 2]) -> impl Iterator<Item = [Case; 2]> {
    a.iter().flat_map(move |&a| b.iter().map(move |&b| [a, b]))
}
