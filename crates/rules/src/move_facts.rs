//! What rules can ask about a move: the piece, its squares, and what sort of move it is.

use crate::{
    PieceType, Player, Rules, Square, Step, Zone,
    interpreter::{Effect, Move, Piece},
};

/// A summary of one step. A chain is known by its first step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveFacts {
    /// The type that moves or is dropped, as it is before the move. `None` in a pass.
    pub piece: Option<PieceType>,
    /// `None` in a drop or a pass.
    pub from: Option<Square>,
    /// `None` in a pass.
    pub to: Option<Square>,
    /// Whether the piece lands on one that does not move away.
    pub captures_on_landing: bool,
    /// Whether an effect removes a piece that does not move.
    pub captures_by_effect: bool,
    /// Whether a piece that was on the board arrives as another type.
    pub is_promotion: bool,
    /// Whether two pieces of one owner move.
    pub is_castling: bool,
}

impl MoveFacts {
    /// The facts of a step, given what stands on each square before it.
    pub fn of(step: &Move, piece_at: &dyn Fn(Square) -> Option<Piece>) -> Self {
        let is_castling =
            matches!(&step.legs[..], [first, second] if first.piece.owner == second.piece.owner);
        // A king may castle without leaving its square, and is then not the primary leg.
        let Some(leg) = (if is_castling { step.legs.first() } else { step.primary_leg() }) else {
            return Self::default();
        };
        let holds_bystander =
            |square| piece_at(square).is_some() && step.legs.iter().all(|leg| leg.from != Some(square));
        let removes_bystander =
            |&(square, effect): &(Square, Effect)| effect == Effect::Capture && holds_bystander(square);
        Self {
            piece: Some(leg.piece.kind),
            from: leg.from,
            to: Some(leg.to),
            captures_on_landing: step.legs.iter().any(|leg| holds_bystander(leg.to)),
            captures_by_effect: step.effects.iter().any(removes_bystander),
            is_promotion: leg.from.is_some() && step.kind_on_arrival(leg) != leg.piece.kind,
            is_castling,
        }
    }
}

/// A question about a move.
#[derive(Clone, PartialEq)]
pub enum MoveTest {
    /// It is a pass.
    Pass,
    /// It brings a piece from the store.
    Drop,
    /// It captures.
    Capture,
    /// It captures, but not where it lands.
    EnPassant,
    /// The piece changes its type.
    Promotion,
    /// It moves two pieces of one owner.
    Castling,
    /// The piece has one of these types before the move.
    Piece(Vec<PieceType>),
    /// It starts in this zone.
    From(Zone),
    /// It ends in this zone.
    To(Zone),
    /// It ends one or more of one of these steps away from its start.
    Along(Vec<Step>),
}

impl MoveTest {
    /// Whether a move passes the test, with zones and steps as `player` sees them.
    pub fn passes(&self, rules: &Rules, player: Player, facts: &MoveFacts) -> bool {
        let board = &rules.board;
        let is_in =
            |end: Option<Square>, zone| end.is_some_and(|square| board.is_in_zone(square, zone, player));
        match *self {
            Self::Pass => facts.piece.is_none(),
            Self::Drop => facts.piece.is_some() && facts.from.is_none(),
            Self::Capture => facts.captures_on_landing || facts.captures_by_effect,
            Self::EnPassant => facts.captures_by_effect && !facts.captures_on_landing,
            Self::Promotion => facts.is_promotion,
            Self::Castling => facts.is_castling,
            Self::Piece(ref kinds) => facts.piece.is_some_and(|kind| kinds.contains(&kind)),
            Self::From(zone) => is_in(facts.from, zone),
            Self::To(zone) => is_in(facts.to, zone),
            Self::Along(ref steps) => steps.iter().any(|&step| {
                let line = std::iter::successors(facts.from, |&square| board.step(square, step, player));
                // A line may run in a circle.
                line.skip(1).take(board.size()).any(|square| Some(square) == facts.to)
            }),
        }
    }
}
