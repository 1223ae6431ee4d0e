use crate::diagnostic::Span;

pub(super) const LEFT_OUT: &str = "it is left out";

/// A rule that a conversion cannot keep.
#[derive(Clone)]
pub(crate) struct Loss {
    /// Which rule, in words that do not depend on the format.
    pub rule: String,
    pub why: String,
    /// What the nearest game does about it, if there is such a game.
    pub remedy: Option<&'static str>,
    pub span: Option<Span>,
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
        Self { rule: rule.into(), why: why.into(), remedy: None, span }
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
