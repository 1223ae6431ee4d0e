//! End conditions and their goals.

use std::cmp::Ordering;

use zrf_base::diagnostic::Span;

use crate::{MoveTest, PieceFilter, PieceType, Player, Square, Step, Sum, Term, Zone, interpreter::Piece};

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

/// A goal that a rule other than an end condition tests.
#[derive(Clone)]
pub struct Predicate {
    /// Where it was written.
    pub span: Span,
    /// What must hold.
    pub goal: Goal,
}

/// What [`Verdict::Count`] compares, in place of the number of pieces.
#[derive(Clone)]
pub struct Score {
    /// Where it was written.
    pub span: Span,
    /// A side's score, multiplied by `scale`.
    pub sum: Sum,
    /// What to divide it by for display: 2 if there are half points.
    pub scale: u32,
}

/// A statement about a position, which is tested for one player at a time.
#[derive(Clone, PartialEq)]
pub enum Goal {
    /// The player is to move and has no legal move.
    Stalemated,
    /// The player has just brought about a [repetition](crate::RepetitionRule).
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
    /// The sum is less than, equal to or greater than 0.
    Compare(Sum, Ordering),
    /// Some pieces are connected.
    Connected(Box<Connection>),
    /// The move that has just been made passes a test. Only an update, a restriction and an extra turn know that
    /// move, and elsewhere this is false. Within `CanMove` it is about the move that could be made.
    Moved(MoveTest),
    /// The player is to move, and has a legal step of which the goal holds. The step is not made for that.
    /// Within a block, or within the search of another `CanMove`, a player who is to move is taken to have one.
    CanMove(Box<Goal>),
    /// The player chooses the next step.
    ToMove,
    /// The player is this one.
    Is(Player),
    /// The position is repeated, and the player has chased a piece with every move of the cycle.
    Chasing,
    /// This holds for some side that is not of the player's team.
    Opponent(Box<Goal>),
    /// All of these hold.
    And(Vec<Goal>),
    /// At least one of these holds.
    Or(Vec<Goal>),
    /// This does not hold.
    Not(Box<Goal>),
}

impl Goal {
    /// The goal that always holds.
    pub const ALWAYS: Self = Self::And(Vec::new());

    /// The goal that a sum is 0 or more.
    pub fn not_negative(sum: Sum) -> Self {
        Self::Compare(sum.plus(1), Ordering::Greater)
    }

    /// Whether any part of it is `stalemated` or `checkmated`.
    pub fn depends_on_legal_moves(&self) -> bool {
        self.has_part(&|part| matches!(part, Self::Stalemated | Self::Checkmated(_)))
    }

    /// Whether it depends on the position being repeated.
    pub fn asks_about_repetition(&self) -> bool {
        self.has_part(&|part| matches!(part, Self::Repetition | Self::Chasing))
            || self.has_term(&|term| matches!(term, Term::CycleLength))
    }

    /// Whether any part of it is one that ZRF lacks.
    pub fn is_extended(&self) -> bool {
        use Goal::*;
        self.has_part(&|part| {
            matches!(
                part,
                Compare(..) | Connected(_) | Moved(_) | CanMove(_) | ToMove | Is(_) | Chasing | Opponent(_)
            )
        })
    }

    /// Whether it, or any goal in it at any depth, is wanted.
    pub fn has_part(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        is_wanted(self)
            || match self {
                Self::And(goals) | Self::Or(goals) => goals.iter().any(|goal| goal.has_part(is_wanted)),
                Self::Not(goal) | Self::Opponent(goal) | Self::CanMove(goal) => goal.has_part(is_wanted),
                _ => false,
            }
    }

    /// Whether any sum in it has a wanted term.
    pub fn has_term(&self, is_wanted: &dyn Fn(&Term) -> bool) -> bool {
        self.has_part(&|part| matches!(part, Self::Compare(sum, _) if sum.terms.iter().any(|(_, term)| is_wanted(term))))
    }

    /// Calls `visit` on every goal in this one that is not `and`, `or` or `not`. It does not look into `Opponent` or
    /// `CanMove`, whose operands are about another player or move.
    pub fn for_each_leaf<'g>(&'g self, visit: &mut impl FnMut(&'g Self)) {
        match self {
            Self::And(goals) | Self::Or(goals) => goals.iter().for_each(|goal| goal.for_each_leaf(visit)),
            Self::Not(goal) => goal.for_each_leaf(visit),
            leaf => visit(leaf),
        }
    }
}

/// Pieces that are joined by steps from one to the next.
#[derive(Clone, PartialEq)]
pub struct Connection {
    /// The pieces that count.
    pub pieces: PieceFilter,
    /// The steps that lead from a piece to its neighbours.
    pub steps: Vec<Step>,
    /// A piece in the first zone must be joined to one in each other zone. With no zones, there must be a piece, and
    /// all must be joined.
    pub zones: Vec<Zone>,
}

/// What a goal asks of the content of one square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, PartialEq)]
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
    /// `count-condition`: the side with the most pieces, or the highest [`Score`], wins.
    Count,
}

/// Whose piece an [`Occupant`] is, seen from the player for whom the goal is tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// That player's.
    Own,
    /// `(opponent …)`
    Opponent,
    /// `(any-owner …)`
    Any,
}
