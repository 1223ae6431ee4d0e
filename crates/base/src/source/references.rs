//! Finds the files that a rule file or a saved game names.
//!
//! Rule files come from strangers, so one may read only its own folder or zip, and the assets that the user names.

use super::{Location, components};

/// A file's own folder and the ones above it, in which the files that it names are looked for.
const SEARCHED_FOLDERS: usize = 3;
/// The most parts, from the end of such a file's path, that are looked for in those folders.
const LONGEST_TAIL: usize = 8;
/// The folders beside `Rules` in a Zillions installation.
const MEDIA_FOLDERS: [&str; 3] = ["Images", "Audio", "Solutions"];

impl Location {
    /// Whether the game in this rule file may read `other`, which was found from it or from its assets.
    pub fn may_read(&self, other: &Self) -> bool {
        // Nothing leads out of a zip.
        !other.is_on_disk() || self.parent().iter().chain(self.assets()).any(|folder| other.is_within(folder))
    }

    /// The files in the assets that a path could mean.
    pub fn find_in_assets(&self, written: &str) -> Vec<Self> {
        let mut found = self.assets().map(|folder| folder.find_files(written)).unwrap_or_default();
        found.retain(|file| self.may_read(file));
        found
    }

    /// Every picture, sound or solution that a path in this rule file could mean, best first.
    pub fn find_media(&self, written: &str) -> impl Iterator<Item = Self> + use<'_> {
        let is_installed = |file: &Self| {
            let mut siblings = self.surroundings().skip(1).flat_map(|folder| {
                MEDIA_FOLDERS.into_iter().flat_map(move |name| folder.children_named(name))
            });
            siblings.any(|sibling| !sibling.path().is_symlink() && file.is_within(&sibling))
        };
        let near = self.find_near(written).filter(move |file| self.may_read(file) || is_installed(file));
        self.find_in_assets(written).into_iter().chain(near)
    }

    /// The folder of this file, and the nearest ones above it.
    pub fn surroundings(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(self.parent(), Self::parent).take(SEARCHED_FOLDERS)
    }

    /// Every file that a path written in this one could mean, best first: the whole of it and then
    /// ever shorter ends, in each of the [surrounding folders](Self::surroundings).
    pub fn find_near(&self, written: &str) -> impl Iterator<Item = Self> + use<> {
        let parts: Vec<_> = components(written).collect();
        let tails: Vec<_> =
            (1..=parts.len().min(LONGEST_TAIL)).rev().map(|n| parts[parts.len() - n..].join("/")).collect();
        self.surroundings()
            .flat_map(move |folder| tails.iter().flat_map(|tail| folder.find_files(tail)).collect::<Vec<_>>())
    }
}
