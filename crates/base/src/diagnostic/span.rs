//! Places in source text.

use std::{fmt, ops::Range, sync::Arc};

/// A decoded file, with the name that messages give it.
pub struct SourceText {
    pub name: String,
    pub text: String,
}

impl SourceText {
    /// The line and column of a byte offset, both from 0.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count();
        (line, before[line_start..].chars().count())
    }
}

/// Where a run of items came from. One expansion of a macro shares one origin.
pub struct Origin {
    source: Arc<SourceText>,
    call: Option<MacroCall>,
}

impl Origin {
    pub fn file(name: String, text: String) -> Arc<Self> {
        let source = Arc::new(SourceText { name, text });
        Arc::new(Self { source, call: None })
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }
}

/// One use of a macro.
#[derive(Clone, Debug)]
pub struct MacroCall {
    name: Arc<str>,
    span: Span,
}

impl MacroCall {
    pub fn new(name: Arc<str>, span: Span) -> Self {
        Self { name, span }
    }

    /// The macro's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The call as written, with its parentheses.
    pub fn span(&self) -> &Span {
        &self.span
    }
}

/// A stretch of a file, and the macro calls that brought it to where it is used.
///
/// A span keeps its file's text alive, and is cheap to clone.
#[derive(Clone)]
pub struct Span {
    origin: Arc<Origin>,
    start: u32,
    end: u32,
}

impl Span {
    /// Offsets fit in `u32` because of [`crate::limits::FILE_BYTES`].
    pub fn new(origin: &Arc<Origin>, range: Range<usize>) -> Self {
        Self { origin: origin.clone(), start: range.start as u32, end: range.end as u32 }
    }

    /// The name of the file, as messages give it.
    pub fn file_name(&self) -> &str {
        &self.origin.source.name
    }

    /// The line on which the span starts, from 1. It is found by counting.
    pub fn line(&self) -> usize {
        self.origin.source.line_and_column(self.start as usize).0 + 1
    }

    /// The character within that line, from 1.
    pub fn column(&self) -> usize {
        self.origin.source.line_and_column(self.start as usize).1 + 1
    }

    /// The text as written, before any macro argument was put into it.
    pub fn text(&self) -> &str {
        &self.origin.source.text[self.range()]
    }

    /// The lines that it touches, without the last line end.
    pub fn whole_lines(&self) -> &str {
        let (text, Range { start, end }) = (&self.origin.source.text, self.range());
        let first = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        &text[first..text[end..].find('\n').map_or(text.len(), |newline| end + newline)]
    }

    /// The macro calls that this text came through, innermost first.
    pub fn macro_calls(&self) -> impl Iterator<Item = &MacroCall> {
        std::iter::successors(self.origin.call.as_ref(), |call| call.span.origin.call.as_ref())
    }

    /// The file's bare name with the line and column, and those of the outermost macro call.
    pub fn brief(&self) -> String {
        let bare = |span: &Self| {
            let name = span.file_name().rsplit(['/', '\\']).next().unwrap_or_default();
            format!("{name}:{}:{}", span.line(), span.column())
        };
        match self.macro_calls().last().map(|call| call.span()) {
            None => bare(self),
            Some(call) if call.file_name() == self.file_name() => {
                format!("{} via {}:{}", bare(self), call.line(), call.column())
            }
            Some(call) => format!("{} via {}", bare(self), bare(call)),
        }
    }

    /// Its bytes in the decoded file.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The same for all spans that start at one place in one reading of a file, through whatever calls.
    pub fn key(&self) -> (usize, usize) {
        (Arc::as_ptr(self.source()).addr(), self.start as usize)
    }

    /// Itself, and then the calls that it came through.
    pub fn with_calls(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.macro_calls().map(MacroCall::span))
    }

    /// Some of its own bytes.
    pub fn part(&self, bytes: Range<usize>) -> Self {
        Self::new(&self.origin, self.start as usize + bytes.start..self.start as usize + bytes.end)
    }

    /// The whole decoded file.
    pub fn source(&self) -> &Arc<SourceText> {
        &self.origin.source
    }

    /// Whether both spans start at one place in one file, through whatever calls.
    pub fn starts_with(&self, other: &Self) -> bool {
        self.start == other.start && self.file_name() == other.file_name()
    }

    /// The origin of this span's file as seen through `call`.
    pub fn origin_through(&self, call: MacroCall) -> Arc<Origin> {
        Arc::new(Origin { source: self.source().clone(), call: Some(call) })
    }

    /// This stretch as seen through the call of `origin`, which may be of another file.
    pub fn seen_through(&self, origin: &Arc<Origin>) -> Self {
        let origin = if Arc::ptr_eq(&origin.source, self.source()) {
            origin.clone()
        } else {
            Arc::new(Origin { source: self.source().clone(), call: origin.call.clone() })
        };
        Self { origin, start: self.start, end: self.end }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file_name(), self.line(), self.column())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.line(), self.column())?;
        self.macro_calls().try_for_each(|call| {
            write!(f, " via {} at {}:{}", call.name, call.span.line(), call.span.column())
        })
    }
}
