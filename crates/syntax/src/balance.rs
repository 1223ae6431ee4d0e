//! A scan that runs before pest. It caps the nesting and size that pest would recurse into, and
//! it explains unbalanced parentheses and quotes better than a parser's "expected" can.

use std::{ops::Range, sync::Arc};

use zrf_base::{
    diagnostic::{Error, Origin, Result, Span, grouped},
    limits,
};

use crate::tokens::{TokenKind, name_at, tokens};

/// The columns that a tab counts for when indentation is compared.
const TAB_WIDTH: usize = 4;

/// Checks that parentheses and quotes are balanced, and subtracts the file's items from `items_left`.
pub(crate) fn check(origin: &Arc<Origin>, items_left: &mut usize) -> Result<()> {
    let mut scanner = Scanner { origin, open: Vec::new(), anomalies: Anomalies::default() };
    let mut indent = 0;
    for token in tokens(origin.text()) {
        let starts_line = token.gap.contains('\n') || token.gap.len() == token.start;
        if starts_line {
            let margin = token.gap.chars().rev().take_while(|&c| c != '\n');
            indent = margin.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum();
        }
        match token.kind {
            TokenKind::Open => scanner.open(token.start, indent, starts_line)?,
            TokenKind::Close => scanner.close(token.start, indent, starts_line)?,
            TokenKind::Text => scanner.string(token.start)?,
            TokenKind::Name | TokenKind::Comment => {}
        }
        if !matches!(token.kind, TokenKind::Close | TokenKind::Comment) {
            *items_left = items_left.checked_sub(1).ok_or_else(|| scanner.too_long(token.range()))?;
        }
    }
    if scanner.open.is_empty() { Ok(()) } else { Err(scanner.unclosed()) }
}

/// Whether a list that starts with `head` can stand directly in one that starts with `parent`.
fn belongs_in(head: &str, parent: Option<&str>) -> bool {
    match head {
        "game" | "variant" => parent.is_none(),
        "define" => matches!(parent, None | Some("game" | "variant")),
        "piece" | "board" | "board-setup" | "turn-order" | "win-condition" | "loss-condition" => {
            matches!(parent, Some("game" | "variant" | "define"))
        }
        "moves" | "drops" => matches!(parent, Some("piece" | "define")),
        "grid" | "zone" | "links" | "symmetry" => matches!(parent, Some("board" | "define")),
        _ => true,
    }
}

struct OpenList<'a> {
    /// The parenthesis and the name after it.
    opening: Range<usize>,
    head: &'a str,
    /// The indentation of the line on which it opens.
    indent: usize,
}

/// A list that may be missing its `)`, and the later text that suggests it.
struct MissingClose {
    list: Range<usize>,
    evidence: Range<usize>,
}

/// Signs of where a delimiter went missing. They are reported only if the file turns out to be unbalanced.
#[derive(Default)]
struct Anomalies {
    /// In the current top-level list: the first keyword that does not belong where it stands.
    misplaced: Option<MissingClose>,
    /// In the current top-level list: lines indented as if the list around them had ended.
    outdented: Vec<MissingClose>,
    /// The `)` of the latest top-level list.
    last_closed: Option<usize>,
    /// A `)` that ended a top-level list, and a section of a game that follows it.
    closed_early: Option<(usize, Range<usize>)>,
    /// A string that runs over a line's end and stops where another seems to start.
    suspicious_string: Option<usize>,
}

struct Scanner<'a> {
    origin: &'a Arc<Origin>,
    open: Vec<OpenList<'a>>,
    anomalies: Anomalies,
}

impl Scanner<'_> {
    fn open(&mut self, at: usize, indent: usize, starts_line: bool) -> Result<()> {
        if self.open.len() == limits::NESTING {
            let message = format!("lists are nested more than {} deep", limits::NESTING);
            return Err(Error::limit(message).at(&self.character(at), "too deep"));
        }
        let head = name_at(&self.origin.text()[at + 1..]);
        let opening = at..at + 1 + head.len();
        let anomalies = &mut self.anomalies;
        if let Some(parent) = self.open.last() {
            let missing_close = || MissingClose { list: parent.opening.clone(), evidence: opening.clone() };
            if starts_line && indent <= parent.indent && anomalies.misplaced.is_none() {
                anomalies.outdented.push(missing_close());
            }
            if !belongs_in(head, Some(parent.head)) {
                anomalies.misplaced.get_or_insert_with(missing_close);
            }
        } else {
            if let Some(closed) = anomalies.last_closed.filter(|_| !belongs_in(head, None)) {
                anomalies.closed_early.get_or_insert((closed, opening.clone()));
            }
            anomalies.misplaced = None;
            anomalies.outdented.clear();
        }
        self.open.push(OpenList { opening, head, indent });
        Ok(())
    }

    fn close(&mut self, at: usize, indent: usize, starts_line: bool) -> Result<()> {
        let list = self.open.pop().ok_or_else(|| self.unmatched_close(at))?;
        if starts_line && indent < list.indent && self.anomalies.misplaced.is_none() {
            self.anomalies.outdented.push(MissingClose { list: list.opening, evidence: at..at + 1 });
        }
        if self.open.is_empty() {
            self.anomalies.last_closed = Some(at);
        }
        Ok(())
    }

    fn string(&mut self, at: usize) -> Result<()> {
        let Some((inside, after)) = self.origin.text()[at + 1..].split_once('"') else {
            return Err(self.unclosed_string(self.anomalies.suspicious_string.unwrap_or(at)));
        };
        if inside.contains('\n') && !name_at(after).is_empty() {
            self.anomalies.suspicious_string.get_or_insert(at);
        }
        Ok(())
    }

    fn unclosed(&self) -> Error {
        let Anomalies { misplaced, outdented, suspicious_string, .. } = &self.anomalies;
        if let Some(quote) = suspicious_string {
            return self.unclosed_string(*quote);
        }
        let missing = self.open.len();
        let missing_close = match misplaced {
            Some(outer) => {
                outdented.iter().find(|inner| inner.list.start >= outer.list.start).or(Some(outer))
            }
            // Several lists still open at the end suggest a truncated file, whatever the indentation says.
            None => outdented.first().filter(|_| missing == 1),
        };
        let missing_text = format!("{missing} `)`");
        match missing_close {
            Some(MissingClose { list, evidence }) => Error::invalid("a parenthesis is never closed")
                .at(&self.span(list.clone()), "this list has probably lost its `)`")
                .also_at(&self.span(evidence.clone()), "it should have ended before this")
                .advice(format!("the file lacks {missing_text}")),
            None => Error::invalid("the file ends inside a list")
                .at(&self.span(self.open[missing - 1].opening.clone()), "never closed")
                .advice(format!("it lacks {missing_text}, and may have been cut off")),
        }
    }

    fn unmatched_close(&self, at: usize) -> Error {
        if let Some(quote) = self.anomalies.suspicious_string {
            return self.unclosed_string(quote);
        }
        let error =
            Error::invalid("there is one `)` too many").at(&self.character(at), "this closes nothing");
        match &self.anomalies.closed_early {
            Some((closed, section)) => error
                .also_at(&self.character(*closed), "the list ends early, by a spare `)` here or above")
                .also_at(&self.span(section.clone()), "which leaves this outside"),
            None => error,
        }
    }

    fn unclosed_string(&self, quote: usize) -> Error {
        Error::invalid("a string is never closed")
            .at(&self.character(quote), "this quote has no partner")
            .hint("close it, or check that the file was not cut off; a quote inside a string is written `")
    }

    fn too_long(&self, item: Range<usize>) -> Error {
        Error::limit(format!("the file has more than {} items", grouped(limits::WRITTEN_ITEMS)))
            .at(&self.span(item), "the limit was reached here")
    }

    fn character(&self, at: usize) -> Span {
        self.span(at..at + 1)
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.origin, range)
    }
}
