//! A scan that runs before pest. It caps the nesting and size that pest would recurse into, and
//! it explains unbalanced parentheses and quotes better than a parser's "expected" can.

use std::{ops::Range, sync::Arc};

use zrf_base::{
    diagnostic::{Error, Origin, Result, Span, grouped},
    limits,
};

use super::tokens::{Kind, name_at, tokens};

/// Counts the items of a file against `items_left`, and checks that all it opens is closed.
pub(super) fn check(origin: &Arc<Origin>, items_left: &mut usize) -> Result<()> {
    let mut scan = Scan { origin, open: Vec::new(), clues: Clues::default() };
    let mut indent = 0;
    for token in tokens(origin.text()) {
        let starts_line = token.gap.contains('\n') || token.gap.len() == token.start;
        if starts_line {
            let margin = token.gap.chars().rev().take_while(|&c| c != '\n');
            indent = margin.map(|c| if c == '\t' { 4 } else { 1 }).sum();
        }
        match token.kind {
            Kind::Open => scan.open(token.start, indent, starts_line)?,
            Kind::Close => scan.close(token.start, indent, starts_line)?,
            Kind::Text => scan.string(token.start)?,
            Kind::Name | Kind::Comment => {}
        }
        if !matches!(token.kind, Kind::Close | Kind::Comment) {
            *items_left = items_left.checked_sub(1).ok_or_else(|| scan.too_long(token.range()))?;
        }
    }
    if scan.open.is_empty() { Ok(()) } else { Err(scan.unclosed()) }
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

struct List<'a> {
    /// The parenthesis and the name after it.
    opening: Range<usize>,
    head: &'a str,
    /// The indentation of the line on which it opens.
    indent: usize,
}

/// A list that may have lost its `)`, and the later text that suggests so.
struct Suspect {
    list: Range<usize>,
    witness: Range<usize>,
}

/// Oddities, which matter only once the file has turned out to be unbalanced.
#[derive(Default)]
struct Clues {
    /// In the current top-level list: the first keyword that does not belong where it stands.
    misplaced: Option<Suspect>,
    /// In the current top-level list: lines indented as if the list around them had ended.
    outdented: Vec<Suspect>,
    /// The `)` of the latest top-level list.
    last_closed: Option<usize>,
    /// A `)` that ended a top-level list, and a section of a game that follows it.
    stranded: Option<(usize, Range<usize>)>,
    /// A string that runs over a line's end and stops where another seems to start.
    runaway_string: Option<usize>,
}

struct Scan<'a> {
    origin: &'a Arc<Origin>,
    open: Vec<List<'a>>,
    clues: Clues,
}

impl Scan<'_> {
    fn open(&mut self, at: usize, indent: usize, starts_line: bool) -> Result<()> {
        if self.open.len() == limits::NESTING {
            let message = format!("lists are nested more than {} deep", limits::NESTING);
            return Err(Error::limit(message).at(&self.character(at), "too deep"));
        }
        let head = name_at(&self.origin.text()[at + 1..]);
        let opening = at..at + 1 + head.len();
        let clues = &mut self.clues;
        if let Some(parent) = self.open.last() {
            let suspect = || Suspect { list: parent.opening.clone(), witness: opening.clone() };
            if starts_line && indent <= parent.indent && clues.misplaced.is_none() {
                clues.outdented.push(suspect());
            }
            if !belongs_in(head, Some(parent.head)) {
                clues.misplaced.get_or_insert_with(suspect);
            }
        } else {
            if let Some(closed) = clues.last_closed.filter(|_| !belongs_in(head, None)) {
                clues.stranded.get_or_insert((closed, opening.clone()));
            }
            clues.misplaced = None;
            clues.outdented.clear();
        }
        self.open.push(List { opening, head, indent });
        Ok(())
    }

    fn close(&mut self, at: usize, indent: usize, starts_line: bool) -> Result<()> {
        let list = self.open.pop().ok_or_else(|| self.unopened(at))?;
        if starts_line && indent < list.indent && self.clues.misplaced.is_none() {
            self.clues.outdented.push(Suspect { list: list.opening, witness: at..at + 1 });
        }
        if self.open.is_empty() {
            self.clues.last_closed = Some(at);
        }
        Ok(())
    }

    fn string(&mut self, at: usize) -> Result<()> {
        let Some((inside, after)) = self.origin.text()[at + 1..].split_once('"') else {
            return Err(self.unclosed_string(self.clues.runaway_string.unwrap_or(at)));
        };
        if inside.contains('\n') && !name_at(after).is_empty() {
            self.clues.runaway_string.get_or_insert(at);
        }
        Ok(())
    }

    fn unclosed(&self) -> Error {
        let Clues { misplaced, outdented, runaway_string, .. } = &self.clues;
        if let Some(quote) = runaway_string {
            return self.unclosed_string(*quote);
        }
        let missing = self.open.len();
        let suspect = match misplaced {
            Some(outer) => {
                outdented.iter().find(|inner| inner.list.start >= outer.list.start).or(Some(outer))
            }
            // Several lists open at the very end are the mark of a cut, however the rest is indented.
            None => outdented.first().filter(|_| missing == 1),
        };
        let lacks = format!("{missing} `)`");
        match suspect {
            Some(Suspect { list, witness }) => Error::invalid("a parenthesis is never closed")
                .at(&self.span(list.clone()), "this list has probably lost its `)`")
                .also_at(&self.span(witness.clone()), "it should have ended before this")
                .advice(format!("the file lacks {lacks}")),
            None => Error::invalid("the file ends inside a list")
                .at(&self.span(self.open[missing - 1].opening.clone()), "never closed")
                .advice(format!("it lacks {lacks}, and may have been cut off")),
        }
    }

    fn unopened(&self, at: usize) -> Error {
        if let Some(quote) = self.clues.runaway_string {
            return self.unclosed_string(quote);
        }
        let error =
            Error::invalid("there is one `)` too many").at(&self.character(at), "this closes nothing");
        match &self.clues.stranded {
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
            .at(&self.span(item), "the limit falls here")
    }

    fn character(&self, at: usize) -> Span {
        self.span(at..at + 1)
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.origin, range)
    }
}
