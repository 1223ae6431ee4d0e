//! The numbers that conditions compare: weighted sums of pieces, counters and the like.

use std::ops::{Add, Mul, Sub};

use crate::{CounterId, PieceId, PieceSet, Zone};

#[derive(Clone, PartialEq, Hash)]
pub struct Comparison {
    pub left: Sum,
    pub relation: Relation,
    pub right: Sum,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    pub const SIGNS: [(&str, Self); 6] = [
        ("<", Self::Less),
        ("<=", Self::AtMost),
        ("=", Self::Equal),
        ("!=", Self::Unequal),
        (">=", Self::AtLeast),
        (">", Self::Greater),
    ];

    pub fn sign(self) -> &'static str {
        Self::SIGNS[self as usize].0
    }
}

/// A constant, plus each quantity times its weight. Sums can be added, subtracted and multiplied by a number.
#[derive(Clone, Default, PartialEq, Hash)]
pub struct Sum {
    pub terms: Vec<(i32, Quantity)>,
    pub constant: i32,
}

/// A number that can be read off a position.
#[derive(Clone, PartialEq, Hash)]
pub enum Quantity {
    Pieces(PieceCount),
    /// The empty squares of a zone, or else of the board.
    Empty(Option<Zone>),
    /// The empty squares from which only the pieces of these players can be reached.
    Territory(Whose),
    Counter(CounterId, Whose),
    /// The checks that these players have given.
    Checks(Whose),
    /// The passes since the last move that was not one.
    Passes,
    /// The halfmove clock of the move limit.
    Clock,
    /// A number that stands for the square on which the last move began, or 0 if there is none.
    Origin,
    /// The same for the square on which it ended.
    Landing,
    /// The same for the square of one piece on the board. Of several pieces, the numbers are added up.
    Square(PieceCount),
}

/// Some players, as the side sees them. Their numbers are added up.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Whose {
    #[default]
    Own,
    /// The side and its allies.
    Friend,
    /// The opponents, without the neutral pieces.
    Enemy,
    Neutral,
    All,
}

impl Whose {
    pub const WORDS: [(&str, Self); 5] = [
        ("own", Self::Own),
        ("friend", Self::Friend),
        ("enemy", Self::Enemy),
        ("neutral", Self::Neutral),
        ("all", Self::All),
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}

/// How many pieces there are in some place.
#[derive(Clone, PartialEq, Hash)]
pub struct PieceCount {
    pub whose: Whose,
    /// Only on the board does it matter whether they have moved.
    pub pieces: PieceSet,
    pub place: CountedPlace,
    pub attack: Option<Attack>,
}

#[derive(Clone, PartialEq, Hash)]
pub enum CountedPlace {
    Board,
    Zone(Zone),
    Hand,
    /// Those that the last move has captured.
    Captured,
}

/// Counts only the pieces on the board that take part in an attack.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Attack {
    /// By an enemy of theirs of one of these types.
    AttackedBy(PieceSet),
    /// They attack an enemy of theirs of one of these types.
    Attacking(PieceSet),
}

impl PieceCount {
    /// On the board.
    pub fn of(whose: Whose, pieces: PieceSet) -> Self {
        Self { whose, pieces, place: CountedPlace::Board, attack: None }
    }

    /// The side's own pieces of these types on the board.
    pub fn own(pieces: impl IntoIterator<Item = PieceId>) -> Self {
        Self::of(Whose::Own, PieceSet::any_of(pieces))
    }

    /// The opponents' pieces of these types on the board.
    pub fn enemy(pieces: impl IntoIterator<Item = PieceId>) -> Self {
        Self::of(Whose::Enemy, PieceSet::any_of(pieces))
    }

    pub fn at(self, place: CountedPlace) -> Self {
        Self { place, ..self }
    }

    pub fn with(self, attack: Attack) -> Self {
        Self { attack: Some(attack), ..self }
    }

    /// Only those that any enemy attacks.
    pub fn attacked(self) -> Self {
        self.with(Attack::AttackedBy(PieceSet::ALL))
    }
}

impl Comparison {
    pub fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.left.quantities().chain(self.right.quantities())
    }
}

impl Sum {
    pub fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.terms.iter().map(|(_, quantity)| quantity)
    }

    /// The quantity, if the sum is nothing else.
    pub fn only_quantity(&self) -> Option<&Quantity> {
        match &self.terms[..] {
            [(1, quantity)] if self.constant == 0 => Some(quantity),
            _ => None,
        }
    }

    /// The constant, if the sum is nothing else.
    pub fn only_constant(&self) -> Option<i32> {
        self.terms.is_empty().then_some(self.constant)
    }
}

impl From<i32> for Sum {
    fn from(constant: i32) -> Self {
        Self { terms: Vec::new(), constant }
    }
}

impl From<Quantity> for Sum {
    fn from(quantity: Quantity) -> Self {
        Self { terms: vec![(1, quantity)], constant: 0 }
    }
}

impl From<PieceCount> for Sum {
    fn from(count: PieceCount) -> Self {
        Quantity::Pieces(count).into()
    }
}

impl<T: Into<Self>> Add<T> for Sum {
    type Output = Self;

    fn add(mut self, other: T) -> Self {
        let other = other.into();
        self.terms.extend(other.terms);
        self.constant = self.constant.saturating_add(other.constant);
        self
    }
}

impl<T: Into<Self>> Sub<T> for Sum {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self + other.into() * -1
    }
}

impl Mul<i32> for Sum {
    type Output = Self;

    fn mul(mut self, factor: i32) -> Self {
        self.terms.iter_mut().for_each(|(weight, _)| *weight = weight.saturating_mul(factor));
        self.constant = self.constant.saturating_mul(factor);
        self
    }
}
