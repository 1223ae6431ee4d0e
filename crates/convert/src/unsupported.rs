//! The rules that zrf cannot yet lift to a definition, and so cannot convert to any format.

use std::{fmt, mem::discriminant};

use zrf_base::diagnostic::{Error, Span, counted};
use zrf_definition::{Board, MAX_PIECES};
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
    /// A random player, such as dice.
    RandomPlayer,
    /// This many players, which is not two.
    PlayerCount(usize),
    /// Turns in which, after an opening, the two sides do not simply alternate.
    TurnOrder,
    /// Captured or promoted pieces that go back to a store.
    RecycledPieces,
    /// A board that is not a rectangle, or is too large a one.
    BoardShape,
    /// Too many squares that play depends on, and that are hidden or lie beside the board.
    ExtraSquares,
    /// This many different pieces, which is none or too many.
    PieceCount(usize),
    /// A result that is decided by counting pieces.
    CountCondition,
    /// Any other goal that a definition lacks.
    Goal,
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
    /// It has too many cases to list, since it may capture on each of this many squares.
    CapturesOnManySquares(usize),
    /// It has too many cases to list, since it tests this many squares.
    DependsOnManySquares(usize),
    /// With it, the game has too many moves to list.
    TooManyMoves,
    /// No small set of slides, leaps and zones gives the same moves.
    Irregular,
    /// It tests whether a square is attacked by moves of one type.
    AttackByMoveType,
    /// It moves a piece between the board and a square that the definition does not have.
    HiddenSquare,
    /// It moves more than one other piece, or it drops or copies a piece and also moves another.
    TooManyPiecesMoved,
    /// It turns the moving piece into one that never stands on the board.
    UnknownPiece,
    /// It changes a piece's owner to another player than the one who moves.
    GivesPieceAway,
    /// It creates a piece that belongs to neither side.
    CreatesNeutralPiece,
    /// It changes the attributes of whichever piece stands on a square.
    ChangesAnyPiece,
}

impl Unsupported {
    /// What the nearest game does in place of the rule. `None` if there is no nearest game.
    pub fn fallback(&self) -> Option<&'static str> {
        match self.feature {
            Feature::TurnOrder => Some("the two sides take turns"),
            Feature::RecycledPieces => Some("they are gone for good"),
            Feature::CountCondition | Feature::Goal | Feature::Move { .. } => Some("it is left out"),
            Feature::RandomPlayer
            | Feature::PlayerCount(_)
            | Feature::BoardShape
            | Feature::ExtraSquares
            | Feature::PieceCount(_)
            | Feature::InvalidDefinition(_) => None,
        }
    }

    /// A phrase without the names and numbers of one game, by which refusals can be counted over many.
    pub fn summary(&self) -> &'static str {
        match self.feature {
            Feature::RandomPlayer => "a random player",
            Feature::PlayerCount(_) => "not two players",
            Feature::TurnOrder => "a turn order that does not alternate",
            Feature::RecycledPieces => "captured or promoted pieces return to a store",
            Feature::BoardShape => "a board that is not a rectangle, or is too large",
            Feature::ExtraSquares => "too many squares beside the board",
            Feature::PieceCount(_) => "no pieces, or too many different ones",
            Feature::CountCondition => "a result by counting pieces",
            Feature::Goal => "a goal that a definition lacks",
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
        let lines = Board::LETTERS;
        match &self.feature {
            Feature::RandomPlayer => f.write_str("a game of chance: it has a random player"),
            Feature::PlayerCount(count) => {
                write!(f, "a game for {}: there must be exactly two", counted(*count, "player"))
            }
            Feature::TurnOrder => f.write_str(
                "this turn order: after the opening turns, the two sides must alternate and move their own pieces",
            ),
            Feature::RecycledPieces => f.write_str("recycled pieces: captured or promoted pieces return to a store"),
            Feature::BoardShape => {
                write!(f, "this board: its squares do not lie on a rectangle of at most {lines} by {lines}")
            }
            Feature::ExtraSquares => {
                write!(f, "this board: more than {lines} of its squares are hidden or lie beside it")
            }
            Feature::PieceCount(count) => {
                write!(f, "a game of {count} different pieces: there must be from 1 to {MAX_PIECES}")
            }
            Feature::CountCondition => f.write_str("this goal: it decides the game by counting pieces"),
            Feature::Goal => f.write_str(
                "this goal: it is not a single checkmate, stalemate, repetition, count, capture, zone or line",
            ),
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
            Self::CapturesOnManySquares(_) => "a move captures on too many squares",
            Self::DependsOnManySquares(_) => "a move depends on too many squares",
            Self::TooManyMoves => "too many moves to list",
            Self::Irregular => "a move follows no regular pattern",
            Self::AttackByMoveType => "a move tests for attacks of one move type",
            Self::HiddenSquare => "a move goes to or from a hidden square",
            Self::TooManyPiecesMoved => "a move takes along too many pieces",
            Self::UnknownPiece => "a move makes a piece that is never on the board",
            Self::GivesPieceAway => "a move gives a piece to another player",
            Self::CreatesNeutralPiece => "a move creates a neutral piece",
            Self::ChangesAnyPiece => "a move changes the attributes of any piece",
        }
    }
}

impl fmt::Display for MoveProblem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::CapturesOnManySquares(count) => return write!(f, "it captures on up to {count} squares"),
            Self::DependsOnManySquares(count) => return write!(f, "it depends on {count} squares at once"),
            Self::ProgramTooLarge => {
                "it is too large to analyse, as moves that fill a region, count or sow are"
            }
            Self::SpecialMoveInComplexGame => "the game is too large to analyse with its special moves",
            Self::TooManyMoves => "with it, the game has too many different moves to list",
            Self::Irregular => "it follows no regular pattern of slides, leaps and zones",
            Self::AttackByMoveType => "it tests for attacks by only one move type",
            Self::HiddenSquare => "it moves a piece to or from a hidden square",
            Self::TooManyPiecesMoved => "it moves more pieces than its own and one other",
            Self::UnknownPiece => "it makes a piece that never stands on the board",
            Self::GivesPieceAway => "it gives a piece to another player",
            Self::CreatesNeutralPiece => "it creates a piece that belongs to neither side",
            Self::ChangesAnyPiece => "it changes the attributes of whichever piece stands on a square",
        })
    }
}
