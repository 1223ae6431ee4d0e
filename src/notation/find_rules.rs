//! Finds the rule file of a saved game as a person would.

use std::path::Path;

use super::SavedGame;
use crate::{
    diagnostic::{Error, Result, shortened},
    source::{Location, components},
    syntax::RuleFile,
};

impl SavedGame {
    /// The first candidate that has the saved variant, or else the first of all.
    pub fn find_rules(&self) -> Result<RuleFile> {
        let advice = "name it with --rules";
        let recorded = self.rules_file.as_ref().ok_or_else(|| {
            Error::io(format!("{} does not name its rule file", self.location)).hint(advice)
        })?;
        let mut first = None;
        for candidate in self.candidates(recorded.text()) {
            match RuleFile::read(&candidate) {
                Ok(file) if self.variants_in(&file).is_ok() => return Ok(file),
                other => _ = first.get_or_insert(other),
            }
        }
        first.unwrap_or_else(|| {
            Err(Error::io(format!("cannot find the rule file `{}`", shortened(recorded.text())))
                .at(recorded, "not there, nor beside the saved game, nor in a folder above it")
                .hint(advice))
        })
    }

    /// The files in a folder or zip that have the name of the recorded rule file.
    pub fn rules_within(&self, package: &Location) -> impl Iterator<Item = Location> + use<'_> {
        package.files_below(&["zrf"]).into_iter().filter(|file| self.names(file))
    }

    /// Whether a file has the name of the recorded rule file.
    pub fn names(&self, file: &Location) -> bool {
        let name = self.rules_file.as_ref().and_then(|recorded| components(recorded.text()).next_back());
        name.is_some_and(|name| file.is_named(name))
    }

    /// The path as recorded, on disk or among the samples, then ever shorter ends of it near the save,
    /// then its name in zips there.
    fn candidates(&self, recorded: &str) -> impl Iterator<Item = Location> {
        let folders: Vec<_> = self.location.surroundings().collect();
        let parts: Vec<_> = components(recorded).collect();

        // A network path is left alone: merely looking at one makes Windows log in to that host.
        let is_remote = recorded.starts_with(r"\\") || recorded.starts_with("//");
        let as_recorded = match Path::new(recorded) {
            _ if is_remote => None,
            absolute if absolute.is_absolute() => Location::open(absolute).ok(),
            _ => folders.first().and_then(|folder| Location::open(&folder.path().join(parts.join("/"))).ok()),
        };
        let zips = folders.into_iter().take(2).flat_map(|folder| folder.children().collect::<Vec<_>>());
        let zips = zips.filter(|file| file.has_extension("zip")).filter_map(|zip| zip.unzipped().ok());
        let packed = zips.flat_map(|zip| self.rules_within(&zip));
        let exact = as_recorded.into_iter().chain(Location::sample(recorded)).filter(Location::is_file);
        exact.chain(self.location.find_near(recorded)).chain(packed)
    }
}
