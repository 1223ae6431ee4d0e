//! A lexer that keeps comments and white space, for tools that must work on a file with errors.

use std::ops::Range;

/// Marks a comment that is a directive to this program, as in `; zrf: allow dead-block`.
pub const DIRECTIVE: &str = "zrf:";

/// The lexical class of a [`Token`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// `(`
    Open,
    /// `)`
    Close,
    /// A keyword, name or number.
    Name,
    /// A string, with its quotes. One that is never closed runs to the end of the text.
    Text,
    /// From `;` to the end of the line, without the line break.
    Comment,
}

/// One token of ZRF text.
#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    /// Its lexical class.
    pub kind: TokenKind,
    /// Its byte offset in the text.
    pub start: usize,
    /// The token as written.
    pub text: &'t str,
    /// The white space before it.
    pub gap: &'t str,
}

impl Token<'_> {
    /// Its bytes in the text.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The number of line breaks between the previous token and this one.
    pub fn line_breaks_before(&self) -> usize {
        self.gap.matches(['\n', '\r']).count() - self.gap.matches("\r\n").count()
    }
}

/// Whether a character separates tokens. This includes those that decoding turns into spaces, so that text can be
/// tokenised as it is on disk.
pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{A0}' | '\u{FEFF}')
}

/// The name that `text` starts with, which may be empty.
pub(crate) fn name_at(text: &str) -> &str {
    &text[..text.find(|c| is_space(c) || matches!(c, '(' | ')' | '"' | ';')).unwrap_or(text.len())]
}

/// Splits any text into tokens. It never fails.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let rest = text[offset..].trim_start_matches(is_space);
        let start = text.len() - rest.len();
        let (kind, length) = match rest.chars().next()? {
            '(' => (TokenKind::Open, 1),
            ')' => (TokenKind::Close, 1),
            '"' => (TokenKind::Text, rest[1..].find('"').map_or(rest.len(), |inside| inside + 2)),
            ';' => (TokenKind::Comment, rest.find(['\n', '\r']).unwrap_or(rest.len())),
            _ => (TokenKind::Name, name_at(rest).len()),
        };
        let gap = &text[offset..start];
        offset = start + length;
        Some(Token { kind, start, text: &rest[..length], gap })
    })
}

/// The first two tokens inside each list, comments apart.
pub(crate) fn list_heads(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let code = tokens(text).filter(|token| token.kind != TokenKind::Comment);
    let triples =
        code.clone().zip(code.clone().skip(1)).zip(code.skip(2).map(|third| third.text).chain([""]));
    triples.filter(|((open, _), _)| open.kind == TokenKind::Open).map(|((_, head), next)| (head.text, next))
}
