//! End conditions.

use zrf_base::diagnostic::Span;

use super::{Name, Owner, Place, Verdict};

/// `(win-condition (players) goal)` or the like.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EndCondition {
    /// The whole list.
    pub span: Span,
    /// What the goal brings about.
    pub verdict: Verdict,
    /// The players for whom it is tested, if they are listed.
    pub players: Option<Vec<Name>>,
    /// What must hold.
    pub goal: Goal,
}

/// Something that can hold for a player after a move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Goal {
    /// `stalemated`
    Stalemated,
    /// `repetition`
    Repetition,
    /// `(checkmated piece…)`
    Checkmated(Vec<Name>),
    /// `(captured piece…)`
    Captured(Vec<Name>),
    /// `(pieces-remaining count [piece])`
    PiecesRemaining(u32, Option<Name>),
    /// `(total-piece-count count [piece])`
    TotalPieceCount(u32, Option<Name>),
    /// `(absolute-config occupant… (place…))`, where each place is a position or a zone.
    AbsoluteConfig(Vec<Occupant>, Vec<Name>),
    /// `(relative-config item…)`
    RelativeConfig(Vec<RelativeItem>),
    /// `(and goal…)`
    And(Vec<Goal>),
    /// `(or goal…)`
    Or(Vec<Goal>),
    /// `(not goal)`
    Not(Box<Goal>),
}

/// What a square must hold: `T`, `(opponent T)`, `(any-owner T)`, or `(not …)` of one of these.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Occupant {
    /// Whether the square must hold anything but this, or nothing.
    pub is_negated: bool,
    /// Whose piece it is.
    pub owner: Owner,
    /// The piece type.
    pub piece: Name,
}

/// An item of a `relative-config`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum RelativeItem {
    /// An occupant in parentheses.
    Occupant(Occupant),
    /// `(opposite direction)`, or a bare name, which is a direction or a piece type.
    Word(Place),
}
