//! Pictures that a rule file names, and that cannot be found.

use indexmap::IndexMap;
use zrf_base::{
    diagnostic::{Error, Span, counted, shortened},
    limits,
    source::Location,
};
use zrf_syntax::{Sections, ast::Text};

use super::{Code, Finding, summary::label_of_first};

/// How many missing pictures the warning names.
const LISTED_PICTURES: usize = 4;

/// The first mention of each picture, by its name in lower case.
#[derive(Default)]
pub(super) struct Pictures(IndexMap<String, Text>);

impl Pictures {
    pub fn collect(&mut self, sections: &Sections) {
        let of_pieces =
            sections.pieces.iter().flat_map(|piece| &piece.images).flat_map(|images| &images.files);
        for name in
            sections.board.images.iter().chain(of_pieces).filter(|name| !name.as_str().trim().is_empty())
        {
            self.0.entry(name.as_str().to_lowercase()).or_insert_with(|| name.clone());
        }
    }

    /// One warning for all the missing pictures that no comment allows.
    pub fn check(
        self,
        file: &Location,
        mut is_allowed: impl FnMut(Code, Option<&Span>) -> bool,
    ) -> Option<Finding> {
        let missing: Vec<_> = (self.0.values().take(limits::MEDIA_FILES))
            .filter(|name| file.find_media(name.as_str()).next().is_none())
            .filter(|name| !is_allowed(Code::MissingPicture, Some(name.span())))
            .collect();
        let first = missing.first()?;
        let mut lines: Vec<_> =
            missing.iter().take(LISTED_PICTURES).map(|name| shortened(name.as_str())).collect();
        if missing.len() > LISTED_PICTURES {
            lines.push("…".into());
        }
        lines.push("--assets names a Zillions folder to look in".into());
        let warning = Error::invalid(format!("cannot find {}", counted(missing.len(), "picture")))
            .advice(lines.join("\n"))
            .at(first.span(), label_of_first(missing.len()));
        Some(Finding::warning(Code::MissingPicture, warning))
    }
}
