//! Conditions: statements about a position, which goals, illegal moves, counters and moves are built from.
//!
//! A condition is always tested for one player, "the side". Its zones and directions are as that player sees them.

use crate::{
    Comparison, Contents, Heading, Objective, PieceCount, PieceId, PieceSet, Relation, Seat, Sum, Zone,
};

/// A statement about a position and the move that led to it.
#[derive(Clone, PartialEq, Hash)]
pub enum Condition {
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Not(Box<Condition>),
    /// It holds of some opponent of the side.
    Opponent(Box<Condition>),
    /// The side meets an objective with pieces of these types, or of any type if none is listed.
    Meets(Objective, Vec<PieceId>),
    Compare(Comparison),
    /// One of the patterns matches somewhere on the board.
    Patterns(Vec<Pattern>),
    Connected(Connection),
    /// A royal piece of the side is attacked, or [`Definition::check`](crate::Definition::check) holds.
    InCheck,
    /// The side is to move and has no legal move, whether it is in check or not.
    NoMove,
    /// The side has just brought a position about as often as the rule of repetition asks.
    Repeated,
    ToMove,
    /// The side is this player.
    Is(Seat),
    /// The side has made the last move, and that move passes the test.
    Moved(MoveTest),
    /// The side is to move, and has a legal move of which this holds. The move is not made for that, so only
    /// [`Moved`](Self::Moved) is about it.
    CanMove(Box<Condition>),
}

/// What the squares at some offsets from one square must hold. A friend is a piece of the side's own.
pub type Pattern = Vec<(Heading, Contents)>;

/// A group of the side's pieces, each next to another, that has a piece in each of the zones.
#[derive(Clone, PartialEq, Hash)]
pub struct Connection {
    /// With none, all the side's pieces must form one group.
    pub zones: Vec<Zone>,
    /// The steps from a piece to its neighbours. A path from the first zone to the others takes them only forwards.
    pub along: Vec<Heading>,
    /// The types that count. If it is empty, all do.
    pub of: Vec<PieceId>,
}

/// One fact about a move. A chain is known by its first step.
#[derive(Clone, PartialEq, Hash)]
pub enum MoveTest {
    Any,
    Pass,
    Drop,
    Capture,
    /// It captures, but not where it lands.
    EnPassant,
    /// The piece changes its type.
    Promotion,
    Castling,
    /// The piece was of one of these types when it set out.
    By(Vec<PieceId>),
    From(Zone),
    To(Zone),
    /// It ends one or more steps from its start, in one of these directions.
    Along(Vec<Heading>),
}

impl Condition {
    pub const ALWAYS: Self = Self::And(Vec::new());
    pub const NEVER: Self = Self::Or(Vec::new());

    /// The conjunction, without needless nesting.
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for condition in conditions {
            match condition {
                Self::And(inner) => parts.extend(inner),
                Self::Or(inner) if inner.is_empty() => return Self::NEVER,
                other => parts.push(other),
            }
        }
        if parts.len() == 1 { parts.remove(0) } else { Self::And(parts) }
    }

    /// The disjunction, without needless nesting.
    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for condition in conditions {
            match condition {
                Self::Or(inner) => parts.extend(inner),
                Self::And(inner) if inner.is_empty() => return Self::ALWAYS,
                other => parts.push(other),
            }
        }
        if parts.len() == 1 { parts.remove(0) } else { Self::Or(parts) }
    }

    pub fn and(self, other: Self) -> Self {
        Self::all([self, other])
    }

    pub fn or(self, other: Self) -> Self {
        Self::any([self, other])
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            Self::And(parts) if parts.is_empty() => Self::NEVER,
            Self::Or(parts) if parts.is_empty() => Self::ALWAYS,
            other => Self::Not(Box::new(other)),
        }
    }

    pub fn of_opponent(self) -> Self {
        if self == Self::NEVER { self } else { Self::Opponent(Box::new(self)) }
    }

    pub fn compare(left: impl Into<Sum>, relation: Relation, right: impl Into<Sum>) -> Self {
        Self::Compare(Comparison { left: left.into(), relation, right: right.into() })
    }

    /// There is at least one such piece.
    pub fn exists(pieces: PieceCount) -> Self {
        Self::compare(pieces, Relation::Greater, 0)
    }

    /// The condition for each of the seats in order, which is stated only once if they are all the same.
    pub fn by_seat(conditions: impl IntoIterator<Item = Self>) -> Self {
        let mut conditions: Vec<_> = conditions.into_iter().collect();
        if conditions.windows(2).all(|pair| pair[0] == pair[1]) {
            return conditions.pop().unwrap_or(Self::NEVER);
        }
        Self::any(
            Seat::ALL.into_iter().zip(conditions).map(|(seat, condition)| Self::Is(seat).and(condition)),
        )
    }

    /// The side has `length` pieces in a row that may differ in type. They are of the types `of`, or of any.
    pub fn mixed_line(length: usize, along: &[Heading], of: &[PieceId]) -> Self {
        let contents = Contents::friend(PieceSet::listed_or_all(of));
        let place = |heading: Heading, steps| if steps == 0 { Heading::ZERO } else { heading * steps as i32 };
        let row = |&heading| (0..length).map(|steps| (place(heading, steps), contents)).collect();
        Self::Patterns(along.iter().map(row).collect())
    }

    pub fn gives_check() -> Self {
        Self::InCheck.of_opponent()
    }

    pub fn checkmated() -> Self {
        Self::NoMove.and(Self::InCheck)
    }

    pub fn stalemated() -> Self {
        Self::NoMove.and(Self::InCheck.negated())
    }

    /// Calls `visit` on this condition and on every one within it.
    pub fn for_each<'c>(&'c self, visit: &mut dyn FnMut(&'c Self)) {
        visit(self);
        match self {
            Self::And(parts) | Self::Or(parts) => parts.iter().for_each(|part| part.for_each(visit)),
            Self::Not(inner) | Self::Opponent(inner) | Self::CanMove(inner) => inner.for_each(visit),
            _ => {}
        }
    }

    /// The directions that it steps along. Patterns are left out, since they are laid out square by square.
    pub fn headings(&self) -> Vec<Heading> {
        let mut headings = Vec::new();
        self.for_each(&mut |condition| match condition {
            Self::Meets(Objective::Line { along, .. }, _)
            | Self::Connected(Connection { along, .. })
            | Self::Moved(MoveTest::Along(along)) => headings.extend(along),
            _ => {}
        });
        headings
    }

    /// Whether it, or any condition within it, is `wanted`.
    pub fn contains(&self, wanted: &dyn Fn(&Self) -> bool) -> bool {
        let mut is_found = false;
        self.for_each(&mut |condition| is_found |= wanted(condition));
        is_found
    }
}
