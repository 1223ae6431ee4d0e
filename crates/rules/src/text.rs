//! Prose and file names, with the place where they were written.

use std::{fmt, sync::Arc};

use zrf_base::diagnostic::Span;

/// A string, with the place where it was written.
#[derive(Clone)]
pub struct Text {
    text: Arc<str>,
    span: Span,
}

impl Text {
    /// A string that is already in the markup that [`displayed`](Self::displayed) reads.
    pub fn new(text: Arc<str>, span: Span) -> Self {
        Self { text, span }
    }

    /// Plain prose, escaped so that [`displayed`](Self::displayed) shows it. The markup has no backslash, so that
    /// becomes a slash.
    pub fn plain(prose: &str, span: Span) -> Self {
        Self::new(prose.replace('"', "`").replace('\\', "/").replace('\n', " \\ ").into(), span)
    }

    /// What stands between the quotes, with any macro arguments put in.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where it was written.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// The text as Zillions shows prose: a line break is a space, a blank line or `\` is a line
    /// break, and a backquote is `"`.
    pub fn displayed(&self) -> String {
        let mut paragraphs = vec![String::new()];
        for line in self.text.lines().map(str::trim) {
            match paragraphs.last_mut() {
                Some(paragraph) if !line.is_empty() => paragraph.extend([" ", line]),
                _ => paragraphs.push(String::new()),
            }
        }
        let lines: Vec<_> =
            paragraphs.iter().flat_map(|paragraph| paragraph.split('\\')).map(str::trim).collect();
        lines.join("\n").trim().replace('`', "\"")
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} at {:?}", self.text, self.span)
    }
}
