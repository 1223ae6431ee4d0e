//! Hints for errors with a common outside cause: a file that is not ZRF, or a word processor's quotation marks.

use zrf_base::diagnostic::{Error, Origin, Span};

use crate::{read::TOP_LEVEL_KEYWORDS, tokens::list_heads};

/// For a file that failed to load as ZRF, a better explanation if it plainly never was one.
pub(crate) fn foreign_format(file: &Origin) -> Option<Error> {
    let (text, error) = (file.text(), || Error::invalid(format!("{} is not a ZRF file", file.name())));
    if text.starts_with("Zillions Save Game File") {
        return Some(error().hint("it is a saved game: use `zrf replay`"));
    }
    let code = text.lines().map(str::trim_start).find(|line| !line.is_empty() && !line.starts_with(';'));
    let has_keyword = list_heads(text).any(|(head, _)| TOP_LEVEL_KEYWORDS.contains(&head));
    match code {
        None => Some(error().hint("it is empty, apart from any comments")),
        Some(line) if line.starts_with('(') || has_keyword => None,
        Some(_) => Some(error().hint("a rule file holds a `(game …)`, and this is other text")),
    }
}

/// Adds a hint to each of these errors that is on a line with typographic quotes.
pub fn with_smart_quote_hints(errors: Error) -> Error {
    let has_smart_quotes = |span: &Span| {
        let line = span.source().text.lines().nth(span.line() - 1).unwrap_or_default();
        line.contains(['“', '”', '„']) || line.contains(" ‘")
    };
    errors.map_each(|error| {
        if error.span().is_some_and(has_smart_quotes) {
            error.hint("this line has smart quotes, as word processors write them; use straight quotes (\")")
        } else {
            error
        }
    })
}
