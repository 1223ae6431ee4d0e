//! One game or variant of a file, which is expanded and resolved on demand.

use std::sync::Arc;

use zrf_base::diagnostic::{Errors, Result, joined_lines};
use zrf_rules::Rules;

use crate::{
    Sections, ZrfFile, ast,
    expand::{Expander, Unexpanded},
};

/// One `game` or `variant` of a [`ZrfFile`], not yet expanded.
#[derive(Clone, Copy)]
pub struct ZrfVariant<'f> {
    file: &'f ZrfFile,
    index: usize,
    header: &'f VariantHeader,
}

impl<'f> ZrfVariant<'f> {
    pub(crate) fn new(file: &'f ZrfFile, index: usize, header: &'f VariantHeader) -> Self {
        Self { file, index, header }
    }

    /// The title, untranslated and on one line. Titles may repeat within a file.
    pub fn title(self) -> &'f str {
        self.header.title.as_deref().unwrap_or_default()
    }

    /// Its position among the file's variants, from 1.
    pub fn number(self) -> usize {
        self.index + 1
    }

    /// The typed tree of this `game` or `variant` alone, with its macros expanded.
    ///
    /// The cost is in proportion to the size after expansion. The error holds every error found.
    pub fn syntax(self) -> Result<Arc<ast::Game>> {
        self.file.syntax_of(self.header)
    }

    /// The typed tree of the `game` that this inherits from, or `None` if it is a `game` itself.
    pub fn inherited_syntax(self) -> Result<Option<Arc<ast::Game>>> {
        self.header.inherits.then(|| self.file.base_syntax()).transpose()
    }

    /// The game and then the variant, or a game alone. The error holds the errors of both.
    pub fn layers(self) -> Result<Vec<Arc<ast::Game>>> {
        let mut errors = Errors::default();
        let (inherited, own) = (errors.keep(self.inherited_syntax()).flatten(), errors.keep(self.syntax()));
        errors.finish().map(|()| inherited.into_iter().chain(own).collect())
    }

    /// Whether it is a `game`, which inherits from nothing.
    pub fn is_game(self) -> bool {
        !self.header.inherits
    }

    /// Expands it, joins it to the game that it inherits from, and looks up every name. The error holds every error found.
    pub fn load(self) -> Result<Rules> {
        self.resolve(&Sections::new(&self.layers()?)?)
    }

    /// [`load`](Self::load), for a caller that also needs the sections.
    pub fn resolve(self, sections: &Sections) -> Result<Rules> {
        crate::resolve::rules(self, sections)
    }

    /// The file that it is in.
    pub fn file(self) -> &'f ZrfFile {
        self.file
    }

    pub(crate) fn header(self) -> &'f VariantHeader {
        self.header
    }
}

/// What is known of a `game` or `variant` without expanding its body.
pub(crate) struct VariantHeader {
    /// Its index among the file's top-level items.
    pub index: usize,
    pub inherits: bool,
    pub is_default: bool,
    title: Option<Arc<str>>,
}

impl VariantHeader {
    /// Expands no more than the heads of the sections, and the title.
    pub fn read(index: usize, game: &Unexpanded, expander: &mut Expander) -> Result<Self> {
        let inherits = game.node.head() == Some("variant");
        let mut header = Self { index, inherits, is_default: false, title: None };
        for section in expander.items_of(game)? {
            match section.node.head().or(section.node.name()) {
                Some("default") => header.is_default = true,
                Some("title") => {
                    let title = expander.expand_fully(&section)?;
                    let text = title.tail().first().and_then(|title| title.text().or(title.name()));
                    header.title = text.map(|text| joined_lines(text).into());
                }
                _ => {}
            }
        }
        Ok(header)
    }

    /// Drops the menu separators, which are variants titled `-`, and gives the game's title to variants that have none.
    pub fn finish_list(headers: &mut Vec<Self>) {
        headers.retain(|header| !(header.inherits && header.title.as_deref() == Some("-")));
        let base_title = headers.iter().find(|header| !header.inherits).and_then(|game| game.title.clone());
        for header in headers.iter_mut().filter(|header| header.inherits && header.title.is_none()) {
            header.title.clone_from(&base_title);
        }
    }
}
