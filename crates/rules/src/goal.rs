use zrf_base::diagnostic::Span;

use super::{PieceType, Player, Square, Step, Zone};

pub struct EndCondition {
    pub span: Span,
    pub verdict: Verdict,
    pub players: Vec<Player>,
    pub goal: Goal,
}

pub enum Goal {
    Stalemated,
    Repetition,
    Checkmated(Vec<PieceType>),
    Captured(Vec<PieceType>),
    PiecesRemaining(u32, Option<PieceType>),
    TotalPieceCount(u32, Option<PieceType>),
    AbsoluteConfig(Vec<Occupant>, Vec<Region>),
    RelativeConfig(Vec<Pattern>),
    And(Vec<Goal>),
    Or(Vec<Goal>),
    Not(Box<Goal>),
}

impl Goal {
    /// Whether any part of it is `stalemated` or `checkmated`.
    pub fn asks_for_moves(&self) -> bool {
        let mut asks = false;
        self.for_each_leaf(&mut |leaf| asks |= matches!(leaf, Self::Stalemated | Self::Checkmated(_)));
        asks
    }

    /// Calls `visit` on every goal in this one that is not `and`, `or` or `not`.
    pub fn for_each_leaf<'g>(&'g self, visit: &mut impl FnMut(&'g Self)) {
        match self {
            Self::And(goals) | Self::Or(goals) => goals.iter().for_each(|goal| goal.for_each_leaf(visit)),
            Self::Not(goal) => goal.for_each_leaf(visit),
            leaf => visit(leaf),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Occupant {
    pub is_negated: bool,
    pub owner: Owner,
    pub piece: PieceType,
}

/// One square, or a player's zone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Region {
    Square(Square),
    Zone(Zone),
}

/// An item of a `relative-config`.
#[derive(Clone, Copy)]
pub enum Pattern {
    Occupant(Occupant),
    Step(Step),
}

/// How an end condition ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// `win-condition`
    Win,
    /// `loss-condition`
    Loss,
    /// `draw-condition`
    Draw,
    /// `count-condition`: the side with the most pieces wins.
    Count,
}

/// Whose piece an [`Occupant`] is, seen from the player for whom the goal is tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// That player's.
    Own,
    /// `(opponent …)`
    Opponent,
    /// `(any-owner …)`
    Any,
}
