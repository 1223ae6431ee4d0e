use zrf_base::diagnostic::Span;
use zrf_rules::{PieceType, Player};

use super::Side;

/// A part of a rule set in which two may differ. All the calls of one macro by one piece are one rule.
#[derive(Clone)]
pub struct Rule {
    pub topic: Topic,
    pub span: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Setup,
    TurnOrder,
    Option(&'static str),
    Store(Side, Player, PieceType),
    Moves(Side, PieceType),
    /// Which pieces may not be left attacked.
    Royalty(Side, PieceType),
    Goal(Side),
    Chances,
    /// The moment at which a repetition falls.
    Repetition,
    MoveLimit(Side),
}

impl Topic {
    /// The side whose names tell it best.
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
    pub(super) fn at(topic: Topic, span: &Span) -> Self {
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
                (Some(own), Some(others)) => own.starts_with(others),
                (own, others) => own.is_none() && others.is_none(),
            }
    }
}
