//! Finds the rule file of a saved game, and tells it from other files with the same name.

use std::path::Path;

use zrf_base::{
    diagnostic::{Error, Result, Span, shortened},
    source::{Location, components},
};

use super::SavedGame;
use crate::{RuleFile, Variant};

impl SavedGame {
    /// The first candidate that has the saved variant, with the saved fingerprint if there is one.
    ///
    /// `elsewhere` are more candidates. They are tried only if a fingerprint can tell that they are right.
    pub fn find_rules(&self, elsewhere: impl IntoIterator<Item = Location>) -> Result<RuleFile> {
        let recorded = self.rules_file.as_ref().ok_or_else(|| {
            Error::io(format!("{} does not name its rule file", self.location)).hint("name it with --rules")
        })?;
        let sample = crate::samples::named(self.rules_name()).filter(|_| self.is_of_sample);
        let here =
            crate::locate(Path::new(".")).into_iter().flat_map(|here| here.find_files(self.rules_name()));
        let further = elsewhere.into_iter().chain(here).chain(sample).filter(|_| self.fingerprint.is_some());

        let mut first_mismatch = None;
        for candidate in self.candidates(recorded.text()).chain(further) {
            let assets = self.location.assets().or(candidate.assets()).cloned();
            let candidate = candidate.with_assets(assets.as_ref());
            match RuleFile::read(&candidate) {
                Ok(file) if self.is_for(&file) => return Ok(file),
                _ if !candidate.is_named(self.rules_name()) => {}
                other => _ = first_mismatch.get_or_insert((candidate, other)),
            }
        }
        match first_mismatch {
            None => Err(self.missing_rules(recorded, "not beside the saved game, nor in a folder above it")),
            // The replay will report which variant is missing.
            Some((_, Ok(file))) if self.fingerprint.is_none() && file.as_zrf().is_some() => Ok(file),
            Some((candidate, Err(error))) if candidate.has_extension("zrf") => Err(error),
            // A save may name any file, so an error must not quote from one that is not ZRF.
            Some((candidate, _)) => Err(self
                .missing_rules(recorded, &format!("{candidate} has that name, but other rules"))
                .advice(format!(
                    "if the rules have only been edited, `zrf play {} --rules {candidate}` opens it",
                    self.location
                ))),
        }
    }

    /// Whether a file has the saved variant, as it was when the game was saved.
    pub fn is_for(&self, file: &RuleFile) -> bool {
        self.variants_in(file)
            .is_ok_and(|variants| variants.into_iter().any(|variant| self.matches_fingerprint(variant)))
    }

    /// Whether a variant has the saved fingerprint. Any does if the save has none, or if both are of a built-in sample.
    pub(super) fn matches_fingerprint(&self, variant: Variant) -> bool {
        self.is_of_sample && variant.file().location().is_some_and(Location::is_built_in)
            || self.fingerprint.as_deref().is_none_or(|own| own == variant.fingerprint().as_str())
    }

    /// The name of the recorded rule file, without its folders.
    pub fn rules_name(&self) -> &str {
        self.rules_file
            .as_ref()
            .and_then(|recorded| components(recorded.text()).next_back())
            .unwrap_or_default()
    }

    /// The files in a folder or zip that have the name of the recorded rule file.
    pub fn rules_within(&self, package: &Location) -> impl Iterator<Item = Location> + use<'_> {
        package.files_below(&["zrf"]).into_iter().filter(|file| self.names(file))
    }

    /// Whether a file could be the recorded rule file by its name. A built-in sample must be named with its folder,
    /// as many files are called `chess.zrf`.
    pub fn names(&self, file: &Location) -> bool {
        let names_sample =
            || self.rules_file.as_ref().is_some_and(|path| crate::samples::is_named_by(path.text()));
        file.is_named(self.rules_name()) && (!file.is_built_in() || names_sample())
    }

    fn missing_rules(&self, recorded: &Span, label: &str) -> Error {
        Error::io(format!("cannot find the rule file `{}`", shortened(recorded.text())))
            .at(recorded, label)
            .hint("put it beside the saved game, or name it with --rules")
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
            absolute if absolute.is_absolute() => crate::locate(absolute).ok(),
            _ => folders.first().and_then(|folder| crate::locate(&folder.path().join(parts.join("/"))).ok()),
        };
        let zips = folders.into_iter().take(2).flat_map(|folder| folder.children().collect::<Vec<_>>());
        let zips = zips.filter(|file| file.has_extension("zip")).filter_map(|zip| zip.unzipped().ok());
        let packed = zips.flat_map(|zip| self.rules_within(&zip));
        let exact = as_recorded.into_iter().chain(crate::samples::find(recorded)).filter(Location::is_file);
        exact.chain(self.location.find_near(recorded)).chain(packed)
    }
}
