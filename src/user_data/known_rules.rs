//! Where the rule files of saved games lie, by fingerprint.

use std::{fs, path::Path};

use super::DataFolder;
use crate::{
    diagnostic::Result,
    notation::SavedGame,
    rules::Rules,
    source::{Location, checksum},
};

const INDEX: &str = "rules";
const COPIES: &str = "dropped";

impl DataFolder {
    /// Notes where these rules are. A file that was dropped on the page is on no disk, so it is copied.
    pub fn remember(&self, rules: &Rules) -> Result<()> {
        let Some(location) = rules.source.location.as_ref().filter(|file| !file.is_sample()) else {
            return Ok(());
        };
        let path = match location.upload().zip(location.path().iter().next()) {
            Some((bytes, name)) => {
                let folder = Path::new(COPIES).join(checksum(bytes));
                if !self.path(folder.join(name))?.is_file() {
                    self.write(folder.join(name), bytes)?;
                }
                self.path(folder)?.join(location.path())
            }
            None => location.absolute_path(),
        };
        let (entry, path) =
            (Path::new(INDEX).join(rules.source.fingerprint.as_str()), path.to_string_lossy());
        if fs::read_to_string(self.path(&entry)?).is_ok_and(|known| known == path) {
            return Ok(());
        }
        self.write(entry, path.as_bytes()).map(drop)
    }

    /// Where the rules of a saved game were last seen.
    pub fn known_rules(&self, saved: &SavedGame) -> Option<Location> {
        let fingerprint =
            saved.fingerprint.as_ref().filter(|own| own.bytes().all(|b| b.is_ascii_hexdigit()))?;
        let path = fs::read_to_string(self.path(INDEX).ok()?.join(fingerprint)).ok()?;
        Location::open(Path::new(&path)).ok()
    }
}
