use zrf_base::diagnostic::Span;
use zrf_rules::{Ignored, RuleKind};

use crate::{MoveLimit, Verdict};

pub(super) const LEFT_OUT: &str = "it is left out";

/// A rule that a conversion cannot keep.
#[derive(Clone)]
pub struct Loss {
    /// Which rule, in words that do not depend on the format.
    pub rule: String,
    pub why: String,
    /// What the nearest game does about it, if there is such a game.
    pub remedy: Option<&'static str>,
    pub span: Option<Span>,
    /// If `--ignore` can leave it out.
    pub kind: Option<RuleKind>,
}

impl Loss {
    pub fn new(
        rule: impl Into<String>,
        why: impl Into<String>,
        remedy: &'static str,
        span: Option<Span>,
    ) -> Self {
        Self { remedy: Some(remedy), ..Self::fatal(rule, why, span) }
    }

    pub fn fatal(rule: impl Into<String>, why: impl Into<String>, span: Option<Span>) -> Self {
        Self { rule: rule.into(), why: why.into(), remedy: None, span, kind: None }
    }

    pub fn of_move(piece: &str, why: &str, span: &Span) -> Self {
        Self::new(format!("a move of {piece}"), why, LEFT_OUT, Some(span.clone()))
    }

    pub(super) fn of_opening(program: &str, span: Option<Span>) -> Self {
        Self::new("the opening turns", format!("{program} has no turns before the game"), LEFT_OUT, span)
    }

    pub(super) fn of_passing(program: &str) -> Self {
        Self::new("passing", format!("{program} does not pass by the same rule"), "nobody passes", None)
    }

    pub(super) fn of_move_limit(limit: &MoveLimit) -> Self {
        let why = format!("it has no rule that counts {} moves in the same way", limit.moves);
        Self::new("the draw by a move limit", why, LEFT_OUT, Some(limit.span.clone()))
            .of_kind(RuleKind::MoveLimit)
    }

    /// For a repetition that wins or loses, in a game where Fairy-Stockfish and ZRF count it differently.
    pub(super) fn of_repetition_timing(verdict: Verdict, span: Option<Span>) -> Self {
        let why = "Fairy-Stockfish and ZRF count repetitions differently where there is castling, capture en passant, \
                   a hand, or a promotion or pawn's move that can be undone";
        let rule = format!("the moment of the {} by repetition", verdict.word());
        Self::new(rule, why, "the format's own rule holds", span).of_kind(RuleKind::Repetition)
    }

    pub(super) fn of_kind(self, kind: RuleKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    pub fn is_ignored(&self, ignored: Ignored) -> bool {
        self.kind.is_some_and(|kind| ignored.has(kind))
    }

    /// Without the names and numbers of the one game, so that losses can be counted over many.
    pub fn summary(&self) -> String {
        let rule = self.rule.split(" of ").next().unwrap_or_default();
        format!("{rule}: {}", self.why.split(" (").next().unwrap_or_default())
    }

    /// All the calls of one macro by one piece are one rule.
    pub fn distinct(losses: Vec<Self>) -> Vec<Self> {
        let mut distinct: Vec<Self> = Vec::new();
        for loss in losses {
            let is_same = |other: &Self| {
                other.rule == loss.rule
                    && other.span.iter().zip(&loss.span).all(|(one, other)| one.starts_with(other))
            };
            distinct.extend((!distinct.iter().any(is_same)).then_some(loss));
        }
        distinct
    }
}
