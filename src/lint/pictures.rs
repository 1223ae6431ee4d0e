//! Pictures that are named and not there.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{Code, docket::Docket};
use crate::{
    diagnostic::Error,
    limits,
    source::{Location, components},
    syntax::{Sections, ast::Text},
};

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
    pub fn check(self, file: &Location, assets: Option<&Location>, docket: &mut Docket) {
        // A search lists folders again and again, so it is spared where no part of the name is near.
        let near = file.surroundings().flat_map(|folder| folder.children().collect::<Vec<_>>());
        let near: FxHashSet<_> = near.map(|entry| entry.name().to_lowercase()).collect();
        for (lower, name) in self.0.iter().take(limits::MEDIA_FILES) {
            let may_be_near =
                components(lower).any(|part| near.contains(part) || part == ".." || part.contains('~'));
            let is_found = assets.is_some_and(|folder| !folder.find_files(name.as_str()).is_empty())
                || may_be_near && file.find_near(name.as_str()).next().is_some();
            if !is_found {
                docket.warn(Code::MissingPicture, Error::invalid(name.as_str()).at(name.span(), ""));
            }
        }
    }
}
