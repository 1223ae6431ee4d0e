//! The unit in which differences and failed proof obligations are reported.

use zrf_base::diagnostic::Span;
use zrf_rules::{PieceType, Player};

use crate::Side;

/// A part of a rule set in which the two sides may differ. All the calls of one macro by one piece are one rule.
#[derive(Clone)]
pub struct Rule {
    /// What it is about.
    pub topic: Topic,
    /// Where it is written, if that is one place.
    pub span: Option<Span>,
}

/// What a [`Rule`] is about. Players and piece types are those of the side that is given with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The start position.
    Setup,
    /// Who moves when.
    TurnOrder,
    /// An option, by its name in ZRF.
    Option(&'static str),
    /// A player's supply of off-board pieces of one type.
    Store(Side, Player, PieceType),
    /// The moves or drops of a piece type.
    Moves(Side, PieceType),
    /// That a piece type may not be left attacked.
    Royalty(Side, PieceType),
    /// An end condition.
    Goal(Side),
    /// The probabilities of a random player's moves.
    Chances,
    /// The moment at which a position counts as repeated.
    Repetition,
    /// A draw after so many moves without progress.
    MoveLimit(Side),
}

impl Topic {
    /// The side in whose names it is described.
    pub fn side(self) -> Side {
        match self {
            Self::Store(side, ..)
            | Self::Moves(side, _)
            | Self::Royalty(side, _)
            | Self::Goal(side)
            | Self::MoveLimit(side) => side,
            Self::Setup | Self::TurnOrder | Self::Option(_) | Self::Chances | Self::Repetition => Side::A,
        }
    }
}

impl Rule {
    pub(crate) fn at(topic: Topic, span: &Span) -> Self {
        Self { topic, span: Some(span.clone()) }
    }
}

impl From<Topic> for Rule {
    fn from(topic: Topic) -> Self {
        Self { topic, span: None }
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.topic == other.topic
            && match (&self.span, &other.span) {
                (Some(own), Some(other)) => own.starts_with(other),
                (None, None) => true,
                _ => false,
            }
    }
}
