//! One game of a rule file, before it is loaded.

use std::{fmt, sync::Arc};

use zrf_base::diagnostic::{Error, Origin, Result};
use zrf_definition::formats::Entry;
use zrf_syntax::{Fingerprint, ZrfFile, ZrfVariant, ast};

use crate::{RuleFile, Rules, rule_file::Content};

/// One `game` or `variant` of a [`RuleFile`], not yet expanded. Pass it to
/// [`Rules::load`](crate::Rules::load).
#[derive(Clone, Copy)]
pub struct Variant<'f> {
    file: &'f RuleFile,
    index: usize,
}

/// A variant as the front end for its format holds it.
enum Source<'f> {
    Zrf(ZrfVariant<'f>),
    Definition(&'f Arc<Entry>),
}

impl<'f> Variant<'f> {
    pub(crate) fn new(file: &'f RuleFile, index: usize) -> Self {
        Self { file, index }
    }

    fn source(self) -> Source<'f> {
        match &self.file.content {
            Content::Zrf(file) => Source::Zrf(file.variant_at(self.index)),
            Content::Definitions(entries) => Source::Definition(&entries[self.index]),
        }
    }

    /// The title, untranslated and on one line. Titles may repeat within a file.
    pub fn title(self) -> &'f str {
        match self.source() {
            Source::Zrf(variant) => variant.title(),
            Source::Definition(entry) => &entry.title,
        }
    }

    /// Its position among the file's variants, from 1.
    pub fn number(self) -> usize {
        self.index + 1
    }

    /// The typed tree of this `game` or `variant` alone, with its macros expanded.
    ///
    /// The cost is in proportion to the size after expansion. The error includes every other one found.
    ///
    /// A definition has no ZRF of its own. Its tree is that of [`Rules::to_zrf`](crate::Rules::to_zrf), with spans into
    /// that text, and there is none if ZRF cannot express the game.
    pub fn syntax(self) -> Result<Arc<ast::Game>> {
        match self.source() {
            Source::Zrf(variant) => variant.syntax(),
            Source::Definition(_) => {
                let printed = Origin::file(format!("{} as ZRF", self.file.name()), self.to_zrf()?);
                ZrfFile::parse(&printed, None)?.default_variant().syntax()
            }
        }
    }

    /// The typed tree of the `game` that this inherits from, or `None` if it is a `game` itself.
    pub fn inherited_syntax(self) -> Result<Option<Arc<ast::Game>>> {
        match self.source() {
            Source::Zrf(variant) => variant.inherited_syntax(),
            Source::Definition(_) => Ok(None),
        }
    }

    /// The file that it is in.
    pub fn file(self) -> &'f RuleFile {
        self.file
    }

    /// Identifies its rules by their content, as a saved game does.
    pub fn fingerprint(self) -> Fingerprint {
        match self.source() {
            Source::Zrf(variant) => variant.file().fingerprint().clone(),
            Source::Definition(entry) => Fingerprint::of_words(&entry.content),
        }
    }

    /// Whether it stands alone, and inherits from no `game`.
    pub fn is_game(self) -> bool {
        match self.source() {
            Source::Zrf(variant) => variant.is_game(),
            Source::Definition(_) => true,
        }
    }

    /// Its entry in a file of definitions, if it is not written in ZRF.
    pub(crate) fn entry(self) -> Option<&'f Arc<Entry>> {
        match self.source() {
            Source::Zrf(_) => None,
            Source::Definition(entry) => Some(entry),
        }
    }

    pub(crate) fn to_zrf(self) -> Result<String> {
        Rules::load(self)?.to_zrf()
    }

    /// Runs the front end for its format.
    pub(crate) fn build_rules(self) -> Result<zrf_rules::Rules> {
        match self.source() {
            Source::Zrf(variant) => variant.load(),
            Source::Definition(entry) => entry.definition.as_ref().map_err(Error::clone)?.to_rules(),
        }
    }
}

impl fmt::Debug for Variant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{} {:?}", self.number(), self.title())
    }
}
