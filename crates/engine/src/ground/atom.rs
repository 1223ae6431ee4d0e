//! The questions that a decision diagram asks about a position.

use zrf_rules::{Attribute, MoveType, PieceType, Player, Rules, Square, interpreter::Piece, program::Test};

/// A question about the position. Friend, enemy and attack are meant as the mover sees them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Atom {
    /// The content of the square is in this class.
    Holds(Square, Class),
    /// The last move started on the square.
    LastFrom(Square),
    /// The last move ended on the square.
    LastTo(Square),
    /// `attacked?`, by any move or by one of this type. It stays opaque, as it depends on every other piece's moves.
    Attacked(Square, Option<MoveType>),
    /// `defended?`, which stays opaque too.
    Defended(Square, Option<MoveType>),
}

/// A set of things that a square may hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Class {
    /// No piece.
    Empty,
    /// A piece of the mover's, or of an ally's.
    Friend,
    /// A piece of any other player's.
    Enemy,
    /// A piece of a player who has no turn.
    Neutral,
    /// A piece of this type.
    Type(PieceType),
    /// A piece with this attribute set.
    Attribute(Attribute),
}

impl Class {
    /// Whether a square with this content is in the class.
    #[inline]
    pub fn has(self, content: Option<Piece>, mover: Player, rules: &Rules) -> bool {
        let Some(piece) = content else { return self == Self::Empty };
        match self {
            Self::Empty => false,
            Self::Friend => rules.are_allies(mover, piece.owner),
            Self::Enemy => !rules.are_allies(mover, piece.owner),
            Self::Neutral => !rules.roles[piece.owner].has_turn,
            Self::Type(kind) => piece.kind == kind,
            Self::Attribute(attribute) => piece.has(attribute),
        }
    }

    /// The answer for the piece that moves, if its owner and type settle it. A shared piece may be anyone's.
    pub fn of_mover(self, mover: Piece, rules: &Rules) -> Option<bool> {
        let is_settled = match self {
            Self::Empty | Self::Type(_) => true,
            Self::Friend | Self::Enemy | Self::Neutral => !rules.pieces[mover.kind].is_shared,
            Self::Attribute(_) => false,
        };
        is_settled.then(|| self.has(Some(mover), mover.owner, rules))
    }

    /// The colours that a square may have if it is in the class, and if it is not.
    fn colours(self) -> (Colours, Colours) {
        match self {
            Self::Empty => (Colours::EMPTY, Colours::EMPTY.others()),
            Self::Friend => (Colours::FRIEND, Colours::FRIEND.others()),
            Self::Enemy => (Colours::ENEMY, Colours::ENEMY.others()),
            Self::Neutral | Self::Type(_) | Self::Attribute(_) => (Colours::EMPTY.others(), Colours::ANY),
        }
    }

    /// The colours that a square may have if the test for this class gives `answer`.
    pub fn colours_if(self, answer: bool) -> Colours {
        let (inside, outside) = self.colours();
        if answer { inside } else { outside }
    }

    /// Whether the colour of a square is all that this asks about.
    pub(crate) fn is_colour(self) -> bool {
        matches!(self, Self::Empty | Self::Friend | Self::Enemy)
    }
}

/// A set of colours. The *colour* of a square is empty, friend or enemy, as the mover sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Colours(u8);

impl Colours {
    /// No colour: a contradiction.
    pub const NONE: Self = Self(0);
    /// Only empty.
    pub const EMPTY: Self = Self(1);
    /// Only a friend.
    pub const FRIEND: Self = Self(2);
    /// Only an enemy.
    pub const ENEMY: Self = Self(4);
    /// All three.
    pub const ANY: Self = Self(7);

    /// The colours of a square on the board that pass a test, if it asks about nothing else.
    pub fn of(test: Test) -> Option<Self> {
        match test {
            Test::Empty => Some(Self::EMPTY),
            Test::Friend => Some(Self::FRIEND),
            Test::Enemy => Some(Self::ENEMY),
            Test::OnBoard => Some(Self::ANY),
            _ => None,
        }
    }

    /// One bit for each colour, in the lowest three.
    #[inline]
    pub fn bits(self) -> u8 {
        self.0
    }

    /// The complement.
    #[inline]
    pub fn others(self) -> Self {
        Self(Self::ANY.0 & !self.0)
    }

    /// The intersection.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The union.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether every colour of `other` is in this set.
    #[inline]
    pub fn includes(self, other: Self) -> bool {
        self.and(other) == other
    }
}
