//! The rules that zrf cannot yet lift to a definition, and so cannot convert to any format.

use std::{fmt, mem::discriminant};

use zrf_base::diagnostic::{Error, Span, counted, grouped};
use zrf_definition::{Board, MAX_PIECES, MAX_PLAYERS};
use zrf_rules::{BlockId, Rules};

/// A rule that zrf cannot yet convert to any format. It displays as "this Queen move: it captures on up to 8 squares".
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unsupported {
    /// What the rule is.
    pub feature: Feature,
    /// Where the source has it, if that is one place.
    pub span: Option<Span>,
}

/// Something that a game has and a native definition cannot express. Every format is written from such a definition.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Feature {
    /// This many players with a turn or with pieces that move, which is none or too many.
    PlayerCount(usize),
    /// Pieces on the board of several players who never move.
    SeveralNeutralPlayers,
    /// Promotions that need a piece from a store.
    RecycledPromotions,
    /// This many squares on which play depends, which is none or too many.
    SquareCount(usize),
    /// A board with so many squares that it was not analysed.
    LargeBoard,
    /// This many different pieces, which is none or too many.
    PieceCount(usize),
    /// A goal that a player who never moves can meet.
    GoalOfNeutralPlayer,
    /// A goal about very many squares that is no line or pattern.
    LargeGoal,
    /// A piece that opponents may not see, which a ZRF declares in a comment.
    SecretPiece,
    /// A move or a drop.
    Move {
        /// The name of the piece that makes it.
        piece: String,
        /// Why it cannot be converted.
        problem: MoveProblem,
    },
    /// Rules whose nearest definition cannot be written or read back, with the error that this gave.
    InvalidDefinition(Error),
}

/// Why a move cannot be converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveProblem {
    /// Its program is too large to unroll, as one that fills a region, counts or sows is.
    ProgramTooLarge,
    /// A lossy conversion left it out with all other special moves, because several were too large.
    SpecialMoveInComplexGame,
    /// It has too many cases to list, since it may capture or change the piece on each of this many squares.
    ChangesManySquares(usize),
    /// It has too many cases to list, since it tests this many squares.
    DependsOnManySquares(usize),
    /// With it, the game has too many moves to list.
    TooManyMoves,
    /// No small set of slides, leaps and zones gives the same moves.
    Irregular,
    /// It tests for attacks by a move type that is never played, or the game does so for too many types.
    AttackByMoveType,
    /// It moves a piece between the board and a square that the definition does not have.
    HiddenSquare,
    /// It moves several other pieces further than a step, or it drops or copies a piece and also moves another.
    TooManyPiecesMoved,
    /// It turns the moving piece into one that never stands on the board.
    UnknownPiece,
    /// It gives a piece an owner that depends on the present one, or that the definition lacks.
    GivesPieceAway,
    /// It creates a piece for a player that the definition lacks.
    CreatesForeignPiece,
    /// It changes the attributes of whichever piece stands on a square.
    ChangesAnyPiece,
}

impl Unsupported {
    /// What the nearest game does in place of the rule. `None` if there is no nearest game.
    pub fn fallback(&self) -> Option<&'static str> {
        match self.feature {
            Feature::RecycledPromotions => Some("a promotion needs no piece"),
            Feature::GoalOfNeutralPlayer | Feature::LargeGoal | Feature::Move { .. } => {
                Some("it is left out")
            }
            Feature::SecretPiece => Some("both players see it"),
            Feature::SeveralNeutralPlayers => Some("their pieces belong to one"),
            Feature::PlayerCount(_)
            | Feature::SquareCount(_)
            | Feature::LargeBoard
            | Feature::PieceCount(_)
            | Feature::InvalidDefinition(_) => None,
        }
    }

    /// A phrase without the names and numbers of one game, by which refusals can be counted over many.
    pub fn summary(&self) -> &'static str {
        match self.feature {
            Feature::PlayerCount(_) => "no players, or too many",
            Feature::SeveralNeutralPlayers => "several neutral players",
            Feature::RecycledPromotions => "promotions draw on a store",
            Feature::SquareCount(_) => "no squares in play, or too many",
            Feature::LargeBoard => "the board is too large to analyse",
            Feature::PieceCount(_) => "no pieces, or too many different ones",
            Feature::GoalOfNeutralPlayer => "a goal of a neutral player",
            Feature::LargeGoal => "a goal is too large",
            Feature::SecretPiece => "a secret piece",
            Feature::Move { problem, .. } => problem.summary(),
            Feature::InvalidDefinition(_) => "the nearest definition is not valid",
        }
    }

    /// Keeps the first report of each rule. All the calls of one macro by one piece are one rule.
    pub(crate) fn deduplicated(reports: Vec<Self>) -> Vec<Self> {
        let mut distinct: Vec<Self> = Vec::new();
        for report in reports {
            if !distinct.iter().any(|earlier| earlier.is_same_rule(&report)) {
                distinct.push(report);
            }
        }
        distinct
    }

    fn is_same_rule(&self, other: &Self) -> bool {
        let is_same_subject = match (&self.feature, &other.feature) {
            (Feature::Move { piece, .. }, Feature::Move { piece: other, .. }) => piece == other,
            (feature, other) => discriminant(feature) == discriminant(other),
        };
        is_same_subject && self.span.iter().zip(&other.span).all(|(span, other)| span.starts_with(other))
    }
}

impl From<Feature> for Unsupported {
    fn from(feature: Feature) -> Self {
        Self { feature, span: None }
    }
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.feature {
            Feature::PlayerCount(count) => {
                write!(f, "a game for {}: there must be from 1 to {MAX_PLAYERS}", counted(*count, "player"))
            }
            Feature::SeveralNeutralPlayers => {
                f.write_str("these players: several have pieces that never move")
            }
            Feature::RecycledPromotions => {
                f.write_str("recycled promotions: they take their piece from a store")
            }
            Feature::SquareCount(count) => {
                let (squares, most) = (counted(*count, "square"), grouped(Board::MAX_POINTS));
                write!(f, "a game that is played on {squares}: there must be from 1 to {most}")
            }
            Feature::LargeBoard => f.write_str("this board: it has too many squares to analyse"),
            Feature::PieceCount(count) => {
                write!(f, "a game of {count} different pieces: there must be from 1 to {MAX_PIECES}")
            }
            Feature::GoalOfNeutralPlayer => f.write_str("this goal: it is for a player who never moves"),
            Feature::SecretPiece => f.write_str("a secret piece from ZRF: the result would show it"),
            Feature::LargeGoal => {
                f.write_str("this goal: it is about too many squares, and is no line or pattern")
            }
            Feature::Move { piece, problem } => write!(f, "this {piece} move: {problem}"),
            Feature::InvalidDefinition(error) => write!(f, "these rules: {error}"),
        }
    }
}

impl Feature {
    pub(crate) fn at(self, span: &Span) -> Unsupported {
        Unsupported { feature: self, span: Some(span.clone()) }
    }
}

impl MoveProblem {
    pub(crate) fn in_move_of(self, piece: &str, span: &Span) -> Unsupported {
        Feature::Move { piece: piece.into(), problem: self }.at(span)
    }

    pub(crate) fn in_block(self, rules: &Rules, block: BlockId) -> Unsupported {
        self.in_move_of(&rules.names.pieces[block.piece], &rules.block(block).span)
    }

    fn summary(self) -> &'static str {
        match self {
            Self::ProgramTooLarge | Self::SpecialMoveInComplexGame => "a move is too large to analyse",
            Self::ChangesManySquares(_) => "a move changes too many squares",
            Self::DependsOnManySquares(_) => "a move depends on too many squares",
            Self::TooManyMoves => "too many moves to list",
            Self::Irregular => "a move follows no regular pattern",
            Self::AttackByMoveType => "a move tests for attacks of one move type",
            Self::HiddenSquare => "a move goes to or from a hidden square",
            Self::TooManyPiecesMoved => "a move takes along too many pieces",
            Self::UnknownPiece => "a move makes a piece that is never on the board",
            Self::GivesPieceAway => "a move gives a piece to another player",
            Self::CreatesForeignPiece => "a move creates a piece for a third player",
            Self::ChangesAnyPiece => "a move changes the attributes of any piece",
        }
    }
}

impl fmt::Display for MoveProblem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::ChangesManySquares(count) => {
                return write!(f, "it captures or changes pieces on up to {count} squares");
            }
            Self::DependsOnManySquares(count) => return write!(f, "it depends on {count} squares at once"),
            Self::ProgramTooLarge => {
                "it is too large to analyse, as moves that fill a region, count or sow are"
            }
            Self::SpecialMoveInComplexGame => "the game is too large to analyse with its special moves",
            Self::TooManyMoves => "with it, the game has too many different moves to list",
            Self::Irregular => "it follows no regular pattern of slides, leaps and zones",
            Self::AttackByMoveType => {
                "it tests for attacks by a move type that is never played, or by too many"
            }
            Self::HiddenSquare => "it moves a piece to or from a hidden square",
            Self::TooManyPiecesMoved => "it moves several other pieces, and does not just push them",
            Self::UnknownPiece => "it makes a piece that never stands on the board",
            Self::GivesPieceAway => "it passes whichever piece stands on a square to the next player",
            Self::CreatesForeignPiece => "it creates a piece for a second player who never moves",
            Self::ChangesAnyPiece => "it changes the attributes of whichever piece stands on a square",
        })
    }
}
