//! The source that miette shows around an error's labels.
//!
//! miette gives a diagnostic one source and prints whole lines. Our labels lie in several files,
//! and a line may be megabytes long, so the files are laid end to end and long lines are cut.

use std::{ops::Range, sync::Arc};

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{SourceText, Span};

/// Bytes underlined for one label.
const UNDERLINED: usize = 80;
/// Bytes shown on either side of a label.
const MARGIN: usize = 160;

#[derive(Clone, Default)]
pub(super) struct Excerpts {
    /// The first is the fault itself.
    pub labels: Vec<(Span, String)>,
}

impl Excerpts {
    pub fn push(&mut self, span: &Span, label: String) {
        if !self.labels.iter().any(|(known, _)| known.starts_with(span)) {
            self.labels.push((span.clone(), label));
        }
    }

    pub fn primary(&self) -> Option<&Span> {
        self.labels.first().map(|(span, _)| span)
    }

    pub fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.labels.iter().enumerate().filter_map(|(index, (span, label))| {
            let (base, _) = self.files().find(|(_, file)| Arc::ptr_eq(file, span.source()))?;
            let first_line = span.text().lines().next().unwrap_or_default().trim_end();
            let place = (base + span.range().start, first_line.floor_char_boundary(UNDERLINED));
            let label = Some(label.clone()).filter(|label| !label.is_empty());
            Some(match index {
                0 => LabeledSpan::new_primary_with_span(label, place),
                _ => LabeledSpan::new_with_span(label, place),
            })
        })
    }

    /// Each label's file with the offset at which it is laid. Of repeats, the first counts.
    fn files(&self) -> impl Iterator<Item = (usize, &Arc<SourceText>)> {
        self.labels.iter().scan(0, |next, (span, _)| {
            let base = *next;
            *next += span.source().text.len() + 2;
            Some((base, span.source()))
        })
    }
}

impl SourceCode for Excerpts {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (base, file) = self
            .files()
            .take_while(|(base, _)| *base <= span.offset())
            .last()
            .ok_or(MietteError::OutOfBounds)?;
        let wanted = span.offset() - base..span.offset() - base + span.len();
        // Refusing makes miette show two labels apart instead of all that lies between them.
        let between = file.text.get(wanted.clone()).ok_or(MietteError::OutOfBounds)?;
        if between.split('\n').any(|line| line.len() > 2 * MARGIN) {
            return Err(MietteError::OutOfBounds);
        }

        let shown = match (lines_before, lines_after) {
            (0, 0) => wanted,
            _ => with_context(&file.text, wanted, lines_before, lines_after),
        };
        let (line, column) = file.line_and_column(shown.start);
        let text = &file.text[shown.clone()];
        Ok(Box::new(MietteSpanContents::new_named(
            file.name.clone(),
            text.as_bytes(),
            (base + shown.start, shown.len()).into(),
            line,
            column,
            text.lines().count(),
        )))
    }
}

/// `range` widened to whole lines and by its neighbours, as far as they fit in the margin.
fn with_context(text: &str, range: Range<usize>, before: usize, after: usize) -> Range<usize> {
    let low = text.ceil_char_boundary(range.start.saturating_sub(MARGIN));
    let high = text.floor_char_boundary(range.end + MARGIN);
    let line_starts = text[low..range.start].rmatch_indices('\n').map(|(at, _)| low + at + 1);
    let line_ends = text[range.end..high].match_indices('\n').map(|(at, _)| range.end + at + 1);
    let start = line_starts.chain((low == 0).then_some(0)).take(before + 1).last();
    let end = line_ends.chain((high == text.len()).then_some(high)).take(after + 1).last();
    start.unwrap_or(low)..end.unwrap_or(high)
}
