//! The ways in which a conversion is not known to be the same game as its source.

use std::{borrow::Cow, fmt, sync::Arc};

use zrf_base::diagnostic::{Span, counted, grouped};
use zrf_definition::formats::Loss;
use zrf_equiv::{Counterexample, FailedObligation, Side, Topic};
use zrf_rules::{RuleKind, Rules};

use crate::{Feature, TESTED_GAMES, Unsupported};

/// What messages call the two sides of the comparison. The source is side A, and the conversion is side B.
pub const SIDE_NAMES: [&str; 2] = ["the source", "the conversion"];

/// One way in which a conversion is not known to be the same game as its source.
///
/// It displays as an item in the list of differences that heads a lossy text.
#[non_exhaustive]
pub enum Discrepancy {
    /// A rule that zrf cannot yet convert to any format.
    Unsupported(Unsupported),
    /// A rule that this format cannot hold.
    Loss(Loss),
    /// A game in which the source and the nearest definition that zrf found play differently.
    Difference(Box<Counterexample>),
    /// A rule that was neither proved the same nor shown to differ.
    Unproved(Box<UnprovedRule>),
    /// No proof was tried, since a move of the source cannot be unrolled.
    TooLargeToProve,
    /// The source keeps captured pieces on squares beside the board, and may have too few of those. A hand has no limit.
    FullPrison,
    /// The budget was spent before a definition was found, while this move was being worked on.
    Slow(SlowMove),
    /// The budget was spent before anything was decided.
    OutOfTime,
    /// There was no proof, and time for only this many of the [random games](crate::TESTED_GAMES).
    TooFewGames(usize),
}

/// The move of the source at which time ran out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SlowMove {
    /// The name of the piece that makes it.
    pub piece: String,
    /// Its place in the source.
    pub span: Span,
}

/// A proof obligation that failed, with the rule sets that it is about.
#[non_exhaustive]
pub struct UnprovedRule {
    /// Which rule, and why it was not proved.
    pub obligation: FailedObligation,
    /// The source and the conversion.
    pub rules: [Arc<Rules>; 2],
}

impl Discrepancy {
    /// Whether the two games are known to differ. Otherwise it is only the proof that is lacking.
    pub fn is_certain(&self) -> bool {
        matches!(self, Self::Unsupported(_) | Self::Loss(_) | Self::Difference(_))
    }

    /// Whether it is a move for which lifting has found no rule.
    pub(crate) fn is_move_without_rule(&self) -> bool {
        matches!(self, Self::Slow(_) | Self::Unsupported(Unsupported { feature: Feature::Move { .. }, .. }))
    }

    /// The place in the source that it is about.
    pub fn span(&self) -> Option<&Span> {
        match self {
            Self::Unsupported(unsupported) => unsupported.span.as_ref(),
            Self::Loss(loss) => loss.span.as_ref(),
            Self::Difference(difference) => difference
                .citations
                .iter()
                .find(|citation| citation.side == Side::A)
                .map(|citation| &citation.span),
            Self::Unproved(unproved) => {
                let rule = &unproved.obligation.rule;
                rule.span.as_ref().filter(|_| rule.topic.side() == Side::A)
            }
            Self::Slow(slow) => Some(&slow.span),
            Self::TooLargeToProve | Self::FullPrison | Self::OutOfTime | Self::TooFewGames(_) => None,
        }
    }

    /// The kind of rule that it is about, if [`Options::ignored`](crate::Options::ignored) can leave that out.
    pub fn rule_kind(&self) -> Option<RuleKind> {
        match self {
            Self::Loss(loss) => loss.kind,
            Self::Difference(difference) if difference.rule.topic == Topic::Repetition => {
                Some(RuleKind::Repetition)
            }
            Self::Unproved(unproved) => unproved.obligation.ignorable_as(),
            Self::Unsupported(_)
            | Self::Difference(_)
            | Self::TooLargeToProve
            | Self::FullPrison
            | Self::Slow(_)
            | Self::OutOfTime
            | Self::TooFewGames(_) => None,
        }
    }

    /// What sets it apart from others with the same [summary](Self::summary), such as a piece. `None` if all of it does.
    pub fn subject(&self) -> Option<String> {
        match self {
            Self::Unsupported(Unsupported { feature: Feature::Move { piece, .. }, .. }) => {
                Some(format!("a move of {piece}"))
            }
            Self::Loss(loss) => Some(loss.rule.to_string()),
            Self::Unproved(unproved) => Some(
                unproved
                    .obligation
                    .rule
                    .describe(unproved.rules.each_ref().map(|rules| &**rules), SIDE_NAMES),
            ),
            _ => None,
        }
    }

    /// A phrase without the names and numbers of one game, by which refusals can be counted over many.
    pub fn summary(&self) -> Cow<'static, str> {
        match self {
            Self::Unsupported(unsupported) => unsupported.summary().into(),
            Self::Loss(loss) => loss.summary().into(),
            _ if self.rule_kind() == Some(RuleKind::Repetition) => {
                "a repetition that wins or loses may fall at another moment".into()
            }
            Self::Difference(_) => "the nearest definition plays differently".into(),
            Self::Unproved(_) => "a rule is not proved the same".into(),
            Self::TooLargeToProve => "a move is too large to prove".into(),
            Self::FullPrison => "the squares for captured pieces may run out".into(),
            Self::Slow(_) => "time ran out before a definition was found".into(),
            Self::OutOfTime | Self::TooFewGames(_) => "time ran out".into(),
        }
    }
}

impl fmt::Display for Discrepancy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unsupported(unsupported) => {
                write!(f, "zrf cannot yet convert {unsupported}")?;
                unsupported.fallback().map_or(Ok(()), |fallback| write!(f, "; {fallback}"))
            }
            Self::Loss(loss) => write!(f, "{}: {}; {}", loss.rule, loss.reason, loss.fallback),
            Self::Difference(difference) => {
                let rules = difference.games.each_ref().map(|game| &**game.rules());
                write!(f, "{} differs: ", difference.rule.describe(rules, SIDE_NAMES))?;
                match difference.steps(Side::A).len() {
                    0 => f.write_str("at the start")?,
                    steps => write!(f, "after a game of {}", counted(steps, "step"))?,
                }
                write!(f, ", {}", difference.summary(SIDE_NAMES))
            }
            Self::Unproved(unproved) => {
                let (obligation, rules) =
                    (&unproved.obligation, unproved.rules.each_ref().map(|rules| &**rules));
                let rule = obligation.rule.describe(rules, SIDE_NAMES);
                write!(f, "{rule} is not proved the same: {}", obligation.describe_cause(rules))
            }
            Self::Slow(slow) => {
                write!(f, "time ran out while a rule was sought for this {} move", slow.piece)
            }
            Self::TooLargeToProve => f.write_str("a move of the source is too large for a proof"),
            Self::FullPrison => f.write_str(
                "the source can neither capture nor give check once a side's squares for captured pieces are all taken, and a hand has no such limit",
            ),
            Self::OutOfTime => f.write_str("the proof did not finish in time"),
            Self::TooFewGames(games) => write!(
                f,
                "there was time for only {} of the {} random games",
                grouped(*games),
                grouped(TESTED_GAMES)
            ),
        }
    }
}

impl fmt::Debug for Discrepancy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Discrepancy").field(&self.to_string()).finish()
    }
}
