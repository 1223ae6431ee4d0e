//! Pictures that are named and not there.

use indexmap::IndexMap;
use zrf_base::{diagnostic::Error, limits, source::Location};
use zrf_syntax::{Sections, ast::Text};

use super::{Code, docket::Docket};

/// By their names in lower case.
#[derive(Default)]
pub(super) struct Pictures(IndexMap<String, Text>);

impl Pictures {
    pub fn note(&mut self, sections: &Sections) {
        let of_pieces =
            sections.pieces.iter().flat_map(|piece| &piece.images).flat_map(|images| &images.files);
        for name in
            sections.board.images.iter().chain(of_pieces).filter(|name| !name.as_str().trim().is_empty())
        {
            self.0.entry(name.as_str().to_lowercase()).or_insert_with(|| name.clone());
        }
    }

    /// Each warning has only the name for its message, as they are made into one.
    pub fn check(self, file: &Location, docket: &mut Docket) {
        for name in self.0.values().take(limits::MEDIA_FILES) {
            if file.find_media(name.as_str()).next().is_none() {
                docket.warn(Code::MissingPicture, Error::invalid(name.as_str()).at(name.span(), ""));
            }
        }
    }
}
