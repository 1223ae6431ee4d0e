//! One game of a rule file, before it is loaded.

use std::{fmt, sync::Arc};

use zrf_base::diagnostic::{Error, Origin, Result};
use zrf_definition::formats::Entry;
use zrf_syntax::{Fingerprint, ZrfFile, ZrfVariant, ast};

use crate::{RuleFile, rule_file::Content};

/// One `game` or `variant` of a [`RuleFile`], not yet expanded. Pass it to
/// [`Rules::load`](crate::Rules::load).
#[derive(Clone, Copy)]
pub struct Variant<'f> {
    file: &'f RuleFile,
    index: usize,
}

/// A variant as its own front end holds it.
enum Written<'f> {
    Zrf(ZrfVariant<'f>),
    Definition(&'f Arc<Entry>),
}

impl<'f> Variant<'f> {
    pub(crate) fn new(file: &'f RuleFile, index: usize) -> Self {
        Self { file, index }
    }

    fn written(self) -> Written<'f> {
        match &self.file.content {
            Content::Zrf(file) => Written::Zrf(file.variant_at(self.index)),
            Content::Definitions(entries) => Written::Definition(&entries[self.index]),
        }
    }

    /// The title, untranslated and on one line. Titles may repeat within a file.
    pub fn title(self) -> &'f str {
        match self.written() {
            Written::Zrf(variant) => variant.title(),
            Written::Definition(entry) => &entry.title,
        }
    }

    /// Its place among the file's variants, from 1.
    pub fn number(self) -> usize {
        self.index + 1
    }

    /// The typed tree of this `game` or `variant` alone, with its macros expanded.
    ///
    /// The cost is in proportion to the size after expansion. The error holds every fault found.
    pub fn syntax(self) -> Result<Arc<ast::Game>> {
        match self.written() {
            Written::Zrf(variant) => variant.syntax(),
            Written::Definition(entry) => self.as_zrf(entry)?.default_variant().syntax(),
        }
    }

    /// The typed tree of the `game` that this inherits from, or `None` if it is a `game` itself.
    pub fn inherited_syntax(self) -> Result<Option<Arc<ast::Game>>> {
        match self.written() {
            Written::Zrf(variant) => variant.inherited_syntax(),
            Written::Definition(_) => Ok(None),
        }
    }

    /// The file that it is in.
    pub fn file(self) -> &'f RuleFile {
        self.file
    }

    /// Identifies its rules by their content, as a saved game does.
    pub fn fingerprint(self) -> Fingerprint {
        match self.written() {
            Written::Zrf(variant) => variant.file().fingerprint().clone(),
            Written::Definition(entry) => Fingerprint::of_definition(&entry.content),
        }
    }

    /// Whether it stands alone, and inherits from no `game`.
    pub fn is_game(self) -> bool {
        match self.written() {
            Written::Zrf(variant) => variant.is_game(),
            Written::Definition(_) => true,
        }
    }

    /// What it was read as, if it is not written in ZRF.
    pub fn definition(self) -> Option<&'f Arc<Entry>> {
        match self.written() {
            Written::Zrf(_) => None,
            Written::Definition(entry) => Some(entry),
        }
    }

    pub(crate) fn resolve(self) -> Result<zrf_rules::Rules> {
        match self.written() {
            Written::Zrf(variant) => variant.load(),
            Written::Definition(entry) => {
                let unplayed = entry.definition.as_ref().map_err(Error::clone)?.unplayed_rules();
                let rules = self.as_zrf(entry)?.default_variant().load()?;
                Ok(zrf_rules::Rules { title: entry.title.clone(), unplayed, ..rules })
            }
        }
    }

    fn as_zrf(self, entry: &Entry) -> Result<ZrfFile> {
        ZrfFile::parse(&Origin::file(format!("{} as ZRF", self.file.name()), entry.lowered()?), None)
    }
}

impl fmt::Debug for Variant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{} {:?}", self.number(), self.title())
    }
}
