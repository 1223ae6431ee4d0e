use std::sync::Arc;

use zrf_base::diagnostic::{Errors, Result, joined_lines};
use zrf_rules::Rules;

use super::{
    Sections, ZrfFile, ast,
    expand::{Expander, Pending},
};

/// One `game` or `variant` of a [`ZrfFile`], not yet expanded.
#[derive(Clone, Copy)]
pub struct ZrfVariant<'f> {
    file: &'f ZrfFile,
    index: usize,
    entry: &'f Entry,
}

impl<'f> ZrfVariant<'f> {
    pub(super) fn new(file: &'f ZrfFile, index: usize, entry: &'f Entry) -> Self {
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
    pub fn layers(self) -> Result<Vec<Arc<ast::Game>>> {
        let mut errors = Errors::default();
        let (inherited, own) = (errors.keep(self.inherited_syntax()).flatten(), errors.keep(self.syntax()));
        errors.finish().map(|()| inherited.into_iter().chain(own).collect())
    }

    pub fn is_game(self) -> bool {
        !self.entry.inherits
    }

    /// Expands it, joins it to the game that it inherits from, and looks up every name. The error holds every fault found.
    pub fn load(self) -> Result<Rules> {
        self.resolve(&Sections::new(&self.layers()?)?)
    }

    /// [`load`](Self::load), for a caller that also needs the sections.
    pub fn resolve(self, sections: &Sections) -> Result<Rules> {
        crate::resolve::rules(self, sections)
    }

    pub fn file(self) -> &'f ZrfFile {
        self.file
    }

    pub(super) fn entry(self) -> &'f Entry {
        self.entry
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
