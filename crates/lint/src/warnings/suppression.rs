//! The comments `; zrf: allow CODE` and `; zrf: allow-file CODE`, which start with `#` in a definition.

use std::ops::Range;

use rustc_hash::FxHashMap;
use zrf_base::diagnostic::Span;
use zrf_syntax::{DIRECTIVE, Token, TokenKind, tokens};

use super::{Code, Finding};

struct AllowComment {
    code: Code,
    /// The bytes that it covers, or `None` for the whole file.
    line: Option<Range<usize>>,
}

/// The allow comments of each source file, parsed on first use.
#[derive(Default)]
pub(super) struct Suppressions(FxHashMap<usize, Vec<AllowComment>>);

impl Suppressions {
    /// Whether a comment at `span` or at one of its calls allows it, or one for all of the `main` file.
    pub fn allow(&mut self, code: Code, span: Option<&Span>, main: &Span) -> bool {
        let is_here =
            |comment: &AllowComment, at: usize| comment.line.as_ref().is_none_or(|line| line.contains(&at));
        self.of(main).iter().any(|comment| comment.code == code && comment.line.is_none())
            || span.into_iter().flat_map(Span::with_calls).any(|span| {
                self.of(span)
                    .iter()
                    .any(|comment| comment.code == code && is_here(comment, span.range().start))
            })
    }

    fn of(&mut self, span: &Span) -> &[AllowComment] {
        self.0.entry(span.key().0).or_insert_with(|| allow_comments(&span.source().text))
    }
}

/// Whether a comment allows a warning about a definition: on its line, alone on the line before, or for the whole file.
pub(super) fn is_allowed_in_definition(finding: &Finding) -> bool {
    let (Some(code), Some(span)) = (finding.code, finding.error.span()) else { return false };
    let own_line = span.line();
    (1..).zip(span.source().text.lines()).any(|(number, line)| {
        let Some((before, comment)) = line.split_once('#') else { return false };
        let (verb, mut codes) = directive(comment);
        let is_here = number == own_line || number + 1 == own_line && before.trim().is_empty();
        (verb == Some("allow-file") || verb == Some("allow") && is_here)
            && codes.any(|allowed| allowed == code)
    })
}

/// The word after the directive in a comment, if it has one, and the codes that follow.
fn directive(comment: &str) -> (Option<&str>, impl Iterator<Item = Code>) {
    let request = comment.split_once(DIRECTIVE).map_or("", |(_, request)| request);
    let mut words = request.split([' ', '\t', ',', ':']).filter(|word| !word.is_empty());
    (words.next(), words.filter_map(|word| Code::ALL.iter().copied().find(|code| code.name() == word)))
}

/// A comment after code covers its own line. One on a line by itself covers the next line of code, and the lists that
/// open there to their ends.
fn allow_comments(text: &str) -> Vec<AllowComment> {
    let line_around = |at: usize| {
        text[..at].rfind('\n').map_or(0, |end| end + 1)
            ..text[at..].find('\n').map_or(text.len(), |end| at + end)
    };
    let (mut found, mut waiting) = (Vec::new(), Vec::new());
    let mut rest = tokens(text);
    while let Some(token) = rest.next() {
        if token.kind != TokenKind::Comment {
            if !waiting.is_empty() {
                let line = line_around(token.start);
                let covered = line.start..end_of_lists([token].into_iter().chain(rest.clone()), line.end);
                found
                    .extend(waiting.drain(..).map(|code| AllowComment { code, line: Some(covered.clone()) }));
            }
            continue;
        }
        let (verb, codes) = directive(token.text);
        let follows_code = token.line_breaks_before() == 0 && token.gap.len() < token.start;
        match verb {
            Some("allow-file") => found.extend(codes.map(|code| AllowComment { code, line: None })),
            Some("allow") if follows_code => {
                found.extend(codes.map(|code| AllowComment { code, line: Some(line_around(token.start)) }));
            }
            Some("allow") => waiting.extend(codes),
            _ => {}
        }
    }
    found
}

/// Where the last of the lists closes that open before `line_end`.
fn end_of_lists<'t>(mut tokens: impl Iterator<Item = Token<'t>>, line_end: usize) -> usize {
    let mut depth = 0_usize;
    let beyond = tokens.find(|token| {
        let is_beyond = depth == 0 && token.start >= line_end;
        depth = (depth + usize::from(token.kind == TokenKind::Open))
            .saturating_sub(usize::from(token.kind == TokenKind::Close));
        is_beyond
    });
    beyond.map_or(usize::MAX, |token| token.start)
}
