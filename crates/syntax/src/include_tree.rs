//! The files that make up one game, found for an editor. None of them has to be free of errors.

use std::sync::Arc;

use zrf_base::{
    diagnostic::{Origin, Result},
    limits,
    source::Location,
};

use crate::{
    expand::Expander,
    include::{IncludeResolver, find_include, included_names, read_text},
    macros::Macros,
    parse::parse,
    pretty::pretty_print,
    tokens::list_heads,
};

/// Limits the files in a tree, and the nearby files that are tried as its root, so that an editor stays responsive.
const MAX_FILES: usize = 200;

/// A rule file and everything that it includes, directly or not.
pub struct IncludeTree {
    /// Never empty.
    files: Vec<SourceFile>,
}

/// One file of an [`IncludeTree`], with its decoded text.
#[non_exhaustive]
pub struct SourceFile {
    /// Where it was read from.
    pub location: Location,
    /// The byte offset of each `include` that leads from the root to this file. Files are read in the order of these.
    pub include_offsets: Vec<usize>,
    origin: Arc<Origin>,
}

impl SourceFile {
    fn read(location: Location, include_offsets: Vec<usize>) -> Result<Self> {
        let (origin, _) = read_text(&location)?;
        Ok(Self { location, include_offsets, origin })
    }

    /// The file's name as messages give it.
    pub fn name(&self) -> &str {
        self.origin.name()
    }

    /// The decoded text.
    pub fn text(&self) -> &str {
        self.origin.text()
    }
}

impl IncludeTree {
    /// The tree that a file belongs to. If the file holds no game, the root is a nearby file that does and that
    /// includes it. Failing that, the root is the file itself.
    pub fn of(file: &Location) -> Result<Self> {
        let own = Self::rooted_at(file)?;
        if own.has_game() {
            return Ok(own);
        }
        let nearby = file.surroundings().flat_map(|folder| folder.children().collect::<Vec<_>>());
        let roots = nearby.filter(|other| other.has_extension("zrf")).take(MAX_FILES);
        let mut trees = roots.filter_map(|root| Self::rooted_at(&root).ok());
        Ok(trees.find(|tree| tree.contains(file) && tree.has_game()).unwrap_or(own))
    }

    /// A breadth-first search, which skips the includes that cannot be read.
    fn rooted_at(root: &Location) -> Result<Self> {
        let mut tree = Self { files: vec![SourceFile::read(root.clone(), Vec::new())?] };
        let mut next = 0;
        while let Some(parent) = tree.files.get(next) {
            let origin = parent.origin.clone();
            for name in included_names(origin.text()) {
                let parent = &tree.files[next];
                if let Some(included) = tree.resolve_include(&parent.location, name)
                    && !tree.contains(&included)
                    && tree.files.len() < MAX_FILES
                {
                    let offset = name.as_ptr().addr() - origin.text().as_ptr().addr();
                    let offsets = [&parent.include_offsets[..], &[offset]].concat();
                    tree.files.extend(SourceFile::read(included, offsets).ok());
                }
            }
            next += 1;
        }
        Ok(tree)
    }

    /// Each file once, the root first.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    fn contains(&self, location: &Location) -> bool {
        self.files.iter().any(|file| file.location.path() == location.path())
    }

    fn has_game(&self) -> bool {
        self.files.iter().any(|file| list_heads(file.text()).any(|(head, _)| head == "game"))
    }

    /// The file that `(include "name")` means when it stands in `file`.
    pub fn resolve_include(&self, file: &Location, name: &str) -> Option<Location> {
        find_include(&[self.files[0].location.clone(), file.clone()], name)
    }

    /// Expands the text of a macro call, with the macros of all the files.
    pub fn expand_call(&self, call: &str) -> Result<String> {
        let root = &self.files[0];
        let (macros, _) =
            Macros::extract(&IncludeResolver::new().items(&root.origin, Some(&root.location))?)?;
        let call = parse(&Origin::file(String::new(), call.into()), &mut { limits::WRITTEN_ITEMS })?;
        let (mut expander, mut text) = (Expander::new(&macros), String::new());
        for item in expander.top_level(&call)? {
            pretty_print(&expander.expand_fully(&item)?, &mut text);
        }
        Ok(text)
    }
}
