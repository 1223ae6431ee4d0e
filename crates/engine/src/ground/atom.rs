use zrf_rules::{Attribute, MoveType, PieceType, Player, Rules, Square, interpreter::Piece, program::Test};

/// A question about the position. Friend, enemy and attack are meant as the mover sees them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Atom {
    Holds(Square, Class),
    LastFrom(Square),
    LastTo(Square),
    /// Attack tests stay opaque: they depend on the moves of every other piece.
    Attacked(Square, Option<MoveType>),
    Defended(Square, Option<MoveType>),
}

/// A set of things that a square may hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Class {
    Empty,
    Friend,
    Enemy,
    Neutral,
    Type(PieceType),
    Attribute(Attribute),
}

impl Class {
    #[inline]
    pub fn has(self, content: Option<Piece>, mover: Player, rules: &Rules) -> bool {
        let Some(piece) = content else { return self == Self::Empty };
        match self {
            Self::Empty => false,
            Self::Friend => piece.owner == mover,
            Self::Enemy => piece.owner != mover,
            Self::Neutral => !rules.roles[piece.owner].has_turn,
            Self::Type(kind) => piece.kind == kind,
            Self::Attribute(attribute) => piece.has(attribute),
        }
    }

    /// The answer for the piece that moves, if its owner and type settle it.
    pub fn of_mover(self, mover: Piece, rules: &Rules) -> Option<bool> {
        (!matches!(self, Self::Attribute(_))).then(|| self.has(Some(mover), mover.owner, rules))
    }

    /// The colours that a square may have if it is in the class, and if it is not.
    pub fn colours(self) -> (Colours, Colours) {
        match self {
            Self::Empty => (Colours::EMPTY, Colours::EMPTY.others()),
            Self::Friend => (Colours::FRIEND, Colours::FRIEND.others()),
            Self::Enemy => (Colours::ENEMY, Colours::ENEMY.others()),
            Self::Neutral | Self::Type(_) | Self::Attribute(_) => (Colours::EMPTY.others(), Colours::ANY),
        }
    }

    /// Whether the colour of a square is all that this asks about.
    pub fn is_colour(self) -> bool {
        matches!(self, Self::Empty | Self::Friend | Self::Enemy)
    }
}

/// Which of empty, friend and enemy a square may be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Colours(u8);

impl Colours {
    pub const NONE: Self = Self(0);
    pub const EMPTY: Self = Self(1);
    pub const FRIEND: Self = Self(2);
    pub const ENEMY: Self = Self(4);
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
    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn others(self) -> Self {
        Self(Self::ANY.0 & !self.0)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn includes(self, other: Self) -> bool {
        self.and(other) == other
    }
}
