//! End conditions and their goals.

use zrf_base::diagnostic::Span;

use crate::{PieceType, Player, Square, Step, Zone, interpreter::Piece};

/// A way in which the game ends: when `goal` holds for one of `players`, `verdict` falls on that player.
#[derive(Clone)]
pub struct EndCondition {
    /// Where it was written.
    pub span: Span,
    /// What the goal brings.
    pub verdict: Verdict,
    /// The players for whom the goal is tested, each by itself.
    pub players: Vec<Player>,
    /// What must hold.
    pub goal: Goal,
}

/// A statement about a position, which is tested for one player at a time.
#[derive(Clone)]
pub enum Goal {
    /// The player is to move and has no legal move.
    Stalemated,
    /// The player has just brought about a position for the third time.
    Repetition,
    /// The player is stalemated, with a piece of one of these types attacked.
    Checkmated(Vec<PieceType>),
    /// The last move captured one of the player's pieces of these types.
    Captured(Vec<PieceType>),
    /// The player has exactly this many pieces, of one type or of all.
    PiecesRemaining(u32, Option<PieceType>),
    /// The board holds exactly this many pieces, of one type or of all.
    TotalPieceCount(u32, Option<PieceType>),
    /// Each region has a square that matches one of the occupants.
    AbsoluteConfig(Vec<Occupant>, Vec<Region>),
    /// The pattern matches, starting from some square.
    RelativeConfig(Vec<Pattern>),
    /// All of these hold.
    And(Vec<Goal>),
    /// At least one of these holds.
    Or(Vec<Goal>),
    /// This does not hold.
    Not(Box<Goal>),
}

impl Goal {
    /// Whether any part of it is `stalemated` or `checkmated`.
    pub fn depends_on_legal_moves(&self) -> bool {
        let mut depends = false;
        self.for_each_leaf(&mut |leaf| depends |= matches!(leaf, Self::Stalemated | Self::Checkmated(_)));
        depends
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

/// What a goal asks of the content of one square.
#[derive(Clone, Copy)]
pub struct Occupant {
    /// Whether the square must hold anything but such a piece. An empty square then matches.
    pub is_negated: bool,
    /// Whose piece it is.
    pub owner: Owner,
    /// Its type.
    pub piece: PieceType,
}

impl Occupant {
    /// Whether a square with this content matches, when the goal is tested for `player`.
    #[inline]
    pub fn matches(self, content: Option<Piece>, player: Player) -> bool {
        let is_such_piece = content.is_some_and(|piece| {
            piece.kind == self.piece
                && match self.owner {
                    Owner::Own => piece.owner == player,
                    Owner::Opponent => piece.owner != player,
                    Owner::Any => true,
                }
        });
        is_such_piece != self.is_negated
    }
}

/// A set of squares.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Region {
    /// One square.
    Square(Square),
    /// A zone, as the player in question sees it.
    Zone(Zone),
}

/// An item of a `relative-config`.
#[derive(Clone, Copy)]
pub enum Pattern {
    /// The current square must match.
    Occupant(Occupant),
    /// Goes on to a neighbour, which must exist.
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
