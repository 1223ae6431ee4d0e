//! Results to standard output, and diagnostics to standard error.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use miette::{GraphicalReportHandler, GraphicalTheme};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;
use zrf::{Error, Result, Span};

const PROSE_WIDTH: usize = 80;
const SHORT_LIST: usize = 10;
const DEEPEST_INDENT: usize = 24;

/// Writes a line of results. A closed pipe is no error: the reader has had all that it wants.
pub(super) fn line(text: impl Display) -> Result<()> {
    bytes(format!("{text}\n").as_bytes())
}

pub(super) fn bytes(bytes: &[u8]) -> Result<()> {
    match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Writes a remark that is not a result. There is nowhere to report a failure to do so.
pub(super) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub(super) fn report(error: &Error) {
    let theme =
        if has_colour(&io::stderr()) { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    // Unwrapped, so that a path or a move can be copied whole.
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_links(false);
    for error in error.clone().split() {
        let mut text = String::new();
        match handler.render_report(&mut text, &error) {
            Ok(()) => note(format_args!("{}\n", text.trim_start_matches('\n').trim_end())),
            Err(_) => note(format_args!("{error:?}")),
        }
    }
}

/// Colour is for a terminal that can show it, unless `NO_COLOR` is set.
pub(super) fn has_colour(stream: &impl IsTerminal) -> bool {
    let understands_escapes =
        anstyle_query::windows::enable_ansi_colors().unwrap_or_else(anstyle_query::term_supports_color);
    stream.is_terminal() && understands_escapes && !anstyle_query::no_color()
}

/// Entries down as many columns as fit, if there are enough to push the board off the screen.
pub(super) fn in_columns(entries: &[String]) -> String {
    let width = entries.iter().map(|entry| entry.width()).max().unwrap_or(0) + 1;
    let lines = entries.len().div_ceil((PROSE_WIDTH / width).max(1)).max(entries.len().min(SHORT_LIST));
    let line = |first: usize| {
        let cells = entries.iter().skip(first).step_by(lines);
        let padded: String =
            cells.flat_map(|entry| [entry.clone(), " ".repeat(width - entry.width())]).collect();
        padded.trim_end().to_owned()
    };
    (0..lines).map(line).collect::<Vec<_>>().join("\n")
}

/// Prose after a heading, with its further lines indented.
pub(super) fn wrapped(heading: &str, text: &str) -> String {
    if text.trim().is_empty() {
        return heading.trim_end().into();
    }
    let indent = " ".repeat(heading.chars().count().min(DEEPEST_INDENT));
    let options = textwrap::Options::new(PROSE_WIDTH)
        .initial_indent(heading)
        .subsequent_indent(&indent)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::wrap(text, options).iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// A stretch of a file as JSON, with what is said of it.
pub(super) fn place(span: &Span, text: &str) -> Value {
    let (end_line, end_column) = span.source().line_and_column(span.range().end);
    json!({
        "file": span.file_name(), "line": span.line(), "column": span.column(),
        "end_line": end_line + 1, "end_column": end_column + 1, "text": text,
    })
}
