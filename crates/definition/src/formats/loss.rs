//! The record of a rule that a format cannot express.

use std::fmt;

use zrf_base::diagnostic::{Error, Span};
use zrf_rules::{Ignored, RuleKind};

use super::Format;
use crate::Verdict;

/// The two commonest values of [`Loss::fallback`].
pub(super) const LEFT_OUT: &str = "it is left out";
pub(super) const PROGRAM_DECIDES: &str = "the program's rule holds";
/// For a rule without which too little is left of the game to be worth writing.
pub(super) const NO_NEAREST_GAME: &str = "nothing is written";

/// A rule of a game that a format cannot express.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loss {
    /// Which rule it is, in words that are the same for every format.
    pub rule: LostRule,
    /// What the format lacks.
    pub reason: Reason,
    /// What the written game does instead, as in "it is left out".
    pub fallback: &'static str,
    /// Where the rule is in the source.
    pub span: Option<Span>,
    /// Its kind, if it is one that a conversion can be told to ignore.
    pub kind: Option<RuleKind>,
    /// Whether the format may have a way to say it that zrf does not know. Otherwise it is known to have none.
    pub is_limit_of_zrf: bool,
}

/// Names a rule. It displays as a noun phrase, such as "the promotion of Pawn".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LostRule {
    /// The part that is the same in every game.
    category: String,
    subject: Option<String>,
}

/// Why a format cannot express a rule. It displays as a clause, such as "Sjaak II has no such goal".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    text: String,
    /// The moves that are lost.
    xbetza: Option<String>,
}

impl LostRule {
    /// "`category` of `subject`".
    pub(super) fn of(category: &str, subject: impl fmt::Display) -> Self {
        Self { category: category.into(), subject: Some(subject.to_string()) }
    }
}

impl From<&str> for LostRule {
    fn from(category: &str) -> Self {
        Self { category: category.into(), subject: None }
    }
}

impl fmt::Display for LostRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.category)?;
        self.subject.iter().try_for_each(|subject| write!(f, " of {subject}"))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)?;
        self.xbetza.iter().try_for_each(|moves| write!(f, " ({moves})"))
    }
}

impl Loss {
    /// Whether the rule is of a kind that is to be ignored.
    pub fn is_ignored(&self, ignored: Ignored) -> bool {
        self.kind.is_some_and(|kind| ignored.has(kind))
    }

    /// Whether the format has no nearest game because of it, so that nothing is written.
    pub fn leaves_no_game(&self) -> bool {
        self.fallback == NO_NEAREST_GAME
    }

    /// Says that the rule cannot be written in `format`, at its place in the source.
    pub fn to_error(&self, format: Format) -> Error {
        let error = Error::invalid(match self.is_limit_of_zrf {
            true => format!("zrf cannot yet write {} in `{}`", self.rule, format.name()),
            false => format!("`{}` cannot hold {}: {}", format.name(), self.rule, self.reason),
        });
        match &self.span {
            Some(span) => error.at(span, ""),
            None => error,
        }
    }

    /// The rule and the reason without the pieces and moves of this game, so that losses can be counted over many.
    pub fn summary(&self) -> String {
        format!("{}: {}", self.rule.category, self.reason.text)
    }

    /// For a writer outside this crate, which writes nothing if a rule is lost. The rule is "`category` of `subject`".
    pub fn without_nearest_game(
        category: &str,
        subject: Option<&str>,
        reason: String,
        is_limit_of_zrf: bool,
    ) -> Self {
        let rule = LostRule { category: category.into(), subject: subject.map(Into::into) };
        Self { is_limit_of_zrf, ..Self::of_rule(rule, reason, NO_NEAREST_GAME) }
    }

    /// The same loss, of a rule that the nearest game does without.
    pub fn unless_left_out(self, kind: RuleKind) -> Self {
        Self { fallback: LEFT_OUT, ..self.with_kind(kind) }
    }

    pub(super) fn of_rule(rule: LostRule, reason: String, fallback: &'static str) -> Self {
        Self {
            rule,
            reason: Reason { text: reason, xbetza: None },
            fallback,
            span: None,
            kind: None,
            is_limit_of_zrf: false,
        }
    }

    pub(super) fn at(self, span: Option<Span>) -> Self {
        Self { span, ..self }
    }

    pub(super) fn with_kind(self, kind: RuleKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    pub(super) fn with_moves(mut self, xbetza: Option<String>) -> Self {
        self.reason.xbetza = xbetza;
        self
    }

    pub(super) fn of_opening(program: &str, span: Option<Span>) -> Self {
        Self::of_rule("the opening turns".into(), format!("{program} has no turns before the game"), LEFT_OUT)
            .at(span)
    }

    /// For the rules that these options stand for.
    pub(super) fn of_guess(options: &[&str]) -> Self {
        let rule = LostRule::of("the rules", options.join(", "));
        Self::of_rule(rule, "zrf has guessed these options, and not proved them".into(), PROGRAM_DECIDES)
    }

    pub(super) fn of_passing(program: &str) -> Self {
        Self::of_rule("passing".into(), format!("{program} does not pass by the same rule"), "nobody passes")
    }

    pub(super) fn of_move_limit(reason: &str, span: Option<Span>) -> Self {
        Self::of_rule("the draw by a move limit".into(), reason.into(), LEFT_OUT)
            .at(span)
            .with_kind(RuleKind::MoveLimit)
    }

    /// For a repetition that wins or loses, in a game where Fairy-Stockfish and ZRF count it differently.
    pub(super) fn of_repetition_timing(verdict: Verdict, span: Option<Span>) -> Self {
        let rule = LostRule::of("the moment", format_args!("the {} by repetition", verdict.word()));
        let reason = "Fairy-Stockfish and ZRF count repetitions differently where there is castling, capture en \
                      passant, a hand, or a promotion or pawn's move that can be undone";
        Self::of_rule(rule, reason.into(), "the format's own rule holds")
            .at(span)
            .with_kind(RuleKind::Repetition)
    }
}
