use std::path::Path;

use rustc_hash::FxHashSet;

use super::RuleFile;
use crate::{
    diagnostic::{Error, Result, did_you_mean, listed},
    source::{Location, components},
};

/// The rule files of a folder or zip.
pub(crate) struct Catalog {
    root: Location,
    files: Vec<Location>,
}

impl Catalog {
    pub fn of(root: Location) -> Self {
        Self { files: root.files_below(&["zrf"]), root }
    }

    /// The files that no other includes. Finding them out parses every file.
    pub fn entry_points(&self) -> Vec<Location> {
        if self.files.len() == 1 {
            return self.files.clone();
        }
        let includes: Vec<_> = self.files.iter().map(|file| RuleFile::read(file).1).collect();
        let included: FxHashSet<_> = includes.iter().flatten().collect();
        // Files that include each other must not hide each other's faults.
        let is_in_loop = |index: usize| {
            let file = self.files[index].path();
            let includes_file = |other: &Path| {
                let other = self.files.iter().position(|known| known.path() == other);
                other.is_some_and(|other| includes[other].iter().any(|path| path == file))
            };
            includes[index].iter().any(|other| includes_file(other))
        };
        let files = self.files.iter().enumerate();
        let kept =
            files.filter(|(index, file)| !included.contains(&file.path().to_owned()) || is_in_loop(*index));
        kept.map(|(_, file)| file.clone()).collect()
    }

    /// Opens the file called `name`, or else the main one: the only entry point nearest the top.
    pub fn choose(&self, name: Option<&str>) -> Result<RuleFile> {
        if self.files.is_empty() {
            return Err(self.empty());
        }
        let candidates = match name {
            Some(name) => self.named(name),
            None => self.entry_points(),
        };
        let depth = |file: &Location| file.path().components().count();
        let top = candidates.iter().map(depth).min();
        match (&candidates.iter().filter(|file| Some(depth(file)) == top).collect::<Vec<_>>()[..], name) {
            ([only], _) => RuleFile::read(only).0,
            ([], Some(name)) => {
                let names: Vec<_> = self.files.iter().map(Location::name).collect();
                let hint = did_you_mean(name, names.iter().map(String::as_str));
                Err(Error::usage(format!("{} has no rule file `{name}`", self.root))
                    .advice(hint.unwrap_or_else(|| self.list("it holds:", &self.files))))
            }
            _ => Err(Error::usage(format!("{} holds several rule files", self.root))
                .advice(self.list("choose one with --file:", &candidates))),
        }
    }

    pub fn empty(&self) -> Error {
        Error::io(format!("{} holds no rule file", self.root)).hint("the name of a rule file ends in .zrf")
    }

    /// The files whose paths end in `name`, in any case, with or without the extension.
    fn named(&self, name: &str) -> Vec<Location> {
        let wanted = components(name).collect::<Vec<_>>().join("/").to_lowercase();
        let endings = [format!("/{wanted}"), format!("/{wanted}.zrf")];
        let fits = |file: &&Location| {
            let path = format!("/{}", file.path().to_string_lossy()).replace('\\', "/").to_lowercase();
            endings.iter().any(|ending| path.ends_with(ending))
        };
        self.files.iter().filter(fits).cloned().collect()
    }

    fn list(&self, heading: &str, files: &[Location]) -> String {
        let paths = files.iter().map(Location::path);
        listed(heading, paths.map(|path| path.strip_prefix(self.root.path()).unwrap_or(path).display()))
    }
}
