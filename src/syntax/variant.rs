use std::{fmt, sync::Arc};

use super::{
    Fingerprint, RuleFile, ast,
    expand::{Expander, Pending},
};
use crate::{
    diagnostic::{Errors, Result, joined_lines},
    formats,
};

/// One `game` or `variant` of a [`RuleFile`], not yet expanded. Pass it to
/// [`Rules::load`](crate::Rules::load).
#[derive(Clone, Copy)]
pub struct Variant<'f> {
    file: &'f RuleFile,
    index: usize,
    entry: &'f Entry,
}

impl<'f> Variant<'f> {
    pub(super) fn new(file: &'f RuleFile, index: usize, entry: &'f Entry) -> Self {
        Self { file, index, entry }
    }

    /// The title, untranslated and on one line. Titles may repeat within a file.
    pub fn title(self) -> &'f str {
        self.entry.title.as_deref().unwrap_or_default()
    }

    /// Its place among the file's variants, from 1.
    pub fn number(self) -> usize {
        self.index + 1
    }

    /// The typed tree of this `game` or `variant` alone, with its macros expanded.
    ///
    /// The cost is in proportion to the size after expansion. The error holds every fault found.
    pub fn syntax(self) -> Result<Arc<ast::Game>> {
        self.file.syntax_of(self.entry)
    }

    /// The typed tree of the `game` that this inherits from, or `None` if it is a `game` itself.
    pub fn inherited_syntax(self) -> Result<Option<Arc<ast::Game>>> {
        self.entry.inherits.then(|| self.file.base_syntax()).transpose()
    }

    /// The game and then the variant, or a game alone. The error holds the faults of both.
    pub(crate) fn layers(self) -> Result<Vec<Arc<ast::Game>>> {
        let mut errors = Errors::default();
        let (inherited, own) = (errors.keep(self.inherited_syntax()).flatten(), errors.keep(self.syntax()));
        errors.finish().map(|()| inherited.into_iter().chain(own).collect())
    }

    pub(crate) fn is_game(self) -> bool {
        !self.entry.inherits
    }

    /// What it was read as, if it is not written in ZRF.
    pub(crate) fn definition(self) -> Option<&'f Arc<formats::Entry>> {
        self.file.definition_of(self.entry)
    }

    pub(crate) fn fingerprint(self) -> Fingerprint {
        self.file.fingerprint_of(self.entry)
    }

    pub(crate) fn file(self) -> &'f RuleFile {
        self.file
    }

    pub(super) fn entry(self) -> &'f Entry {
        self.entry
    }
}

impl fmt::Debug for Variant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{} {:?}", self.number(), self.title())
    }
}

/// What the variant menu knows of a `game` or `variant`.
pub(super) struct Entry {
    /// Its place among the file's top-level items.
    pub index: usize,
    pub inherits: bool,
    pub is_default: bool,
    title: Option<Arc<str>>,
}

impl Entry {
    pub fn titled(index: usize, title: &str) -> Self {
        Self { index, inherits: false, is_default: false, title: Some(title.into()) }
    }

    /// Expands no more than the heads of the sections, and the title.
    pub fn read(index: usize, game: &Pending, expander: &mut Expander) -> Result<Self> {
        let inherits = game.node.head() == Some("variant");
        let mut entry = Self { index, inherits, is_default: false, title: None };
        for section in expander.items_of(game)? {
            match section.node.head().or(section.node.name()) {
                Some("default") => entry.is_default = true,
                Some("title") => {
                    let title = expander.fully(&section)?;
                    let text = title.tail().first().and_then(|title| title.text().or(title.name()));
                    entry.title = text.map(|text| joined_lines(text).into());
                }
                _ => {}
            }
        }
        Ok(entry)
    }

    /// Drops the separators, and gives the game's title to variants that have none.
    pub fn finish_menu(entries: &mut Vec<Self>) {
        entries.retain(|entry| !(entry.inherits && entry.title.as_deref() == Some("-")));
        let base_title = entries.iter().find(|entry| !entry.inherits).and_then(|game| game.title.clone());
        for entry in entries.iter_mut().filter(|entry| entry.inherits && entry.title.is_none()) {
            entry.title.clone_from(&base_title);
        }
    }
}
