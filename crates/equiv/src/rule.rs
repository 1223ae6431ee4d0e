//! The unit in which differences and failed proof obligations are reported.

use zrf_base::diagnostic::Span;
use zrf_rules::{EndCondition, PieceType, Player, RuleKind, Rules};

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
    /// Who is allied with whom.
    Teams,
    /// An option, by its name in ZRF if it has one.
    Option(&'static str),
    /// A player's supply of off-board pieces of one type.
    Store(Side, Player, PieceType),
    /// The moves or drops of a piece type.
    Moves(Side, PieceType),
    /// That a piece type may not be left attacked.
    Royalty(Side, PieceType),
    /// An end condition.
    Goal(Side),
    /// A rule that forbids moves by what they lead to.
    Restriction(Side),
    /// The rule that lets a player move again.
    ExtraTurn(Side),
    /// The probabilities of a random player's moves.
    Chances,
    /// The moment at which a position counts as repeated.
    Repetition,
    /// An end after so many moves without progress.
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
            | Self::Restriction(side)
            | Self::ExtraTurn(side)
            | Self::MoveLimit(side) => side,
            Self::Setup
            | Self::TurnOrder
            | Self::Teams
            | Self::Option(_)
            | Self::Chances
            | Self::Repetition => Side::A,
        }
    }

    /// The kind of rule that a comparison can be told to ignore, if this is one.
    pub fn ignorable_as(self) -> Option<RuleKind> {
        match self {
            Self::Repetition => Some(RuleKind::Repetition),
            Self::MoveLimit(_) => Some(RuleKind::MoveLimit),
            _ => None,
        }
    }
}

impl Rule {
    pub(crate) fn of_end_condition(rules: &Rules, side: Side, condition: &EndCondition) -> Self {
        let topic =
            if rules.is_move_limit(&condition.goal) { Topic::MoveLimit(side) } else { Topic::Goal(side) };
        Self::at(topic, &condition.span)
    }

    /// The moment of a repetition, at the place where A defines it.
    pub(crate) fn of_repetition(rules: [&Rules; 2]) -> Self {
        Self { topic: Topic::Repetition, span: rules[Side::A].repetition.span.clone() }
    }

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
