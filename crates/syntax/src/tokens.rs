//! The tokens of any text, comments included. Tools for authors need them while a file is still faulty.

use std::ops::Range;

/// What marks a comment that speaks to us.
pub const DIRECTIVE: &str = "zrf:";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Open,
    Close,
    Name,
    /// With its quotes. One that is never closed runs to the end.
    Text,
    /// Without the end of its line.
    Comment,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub kind: Kind,
    pub start: usize,
    pub text: &'t str,
    /// The white space before it.
    pub gap: &'t str,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn line_breaks_before(&self) -> usize {
        self.gap.matches(['\n', '\r']).count() - self.gap.matches("\r\n").count()
    }
}

/// The text may be as it is on disk, so this takes all that decoding makes into white space.
pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{A0}' | '\u{FEFF}')
}

/// The name that `text` starts with, which may be empty.
pub fn name_at(text: &str) -> &str {
    &text[..text.find(|c| is_space(c) || matches!(c, '(' | ')' | '"' | ';')).unwrap_or(text.len())]
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start_matches(is_space);
        let start = text.len() - rest.len();
        let (kind, length) = match rest.chars().next()? {
            '(' => (Kind::Open, 1),
            ')' => (Kind::Close, 1),
            '"' => (Kind::Text, rest[1..].find('"').map_or(rest.len(), |inside| inside + 2)),
            ';' => (Kind::Comment, rest.find(['\n', '\r']).unwrap_or(rest.len())),
            _ => (Kind::Name, name_at(rest).len()),
        };
        let gap = &text[at..start];
        at = start + length;
        Some(Token { kind, start, text: &rest[..length], gap })
    })
}

/// The first two items of each list, as far as they are single tokens.
pub(super) fn heads(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let code = tokens(text).filter(|token| token.kind != Kind::Comment);
    let triples =
        code.clone().zip(code.clone().skip(1)).zip(code.skip(2).map(|third| third.text).chain([""]));
    triples.filter(|((open, _), _)| open.kind == Kind::Open).map(|((_, head), next)| (head.text, next))
}
