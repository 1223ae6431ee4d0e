//! An index from the fingerprint of rules to the files that hold them, so that a saved game can find its rules.

use std::path::{Path, PathBuf};

use crate::{
    Result, Rules,
    saved_game::SavedGame,
    source::{Location, checksum},
};
use serde::{Deserialize, Serialize};

use super::DataFolder;

/// Has a JSON file for each fingerprint.
const INDEX_FOLDER: &str = "rules";
/// Has a copy of each file that was uploaded to the page.
const UPLOADS_FOLDER: &str = "dropped";
/// How many copies of one rule file are remembered.
const MAX_ENTRIES: usize = 16;

/// Where a rule file was opened, and with which assets.
#[derive(PartialEq, Serialize, Deserialize)]
struct IndexEntry {
    path: PathBuf,
    assets: Option<PathBuf>,
}

impl DataFolder {
    /// Records where these rules are. An uploaded file exists only in memory, so it is copied to the data folder.
    pub fn remember(&self, rules: &Rules) -> Result<()> {
        let Some(location) = rules.source().location.as_ref().filter(|file| !file.is_built_in()) else {
            return Ok(());
        };
        let path = match location.upload().zip(location.path().iter().next()) {
            Some((bytes, name)) => {
                let folder = Path::new(UPLOADS_FOLDER).join(checksum(bytes));
                if !self.0.list(&folder).iter().any(|(kept, _)| name == kept.as_str()) {
                    self.0.write(&folder.join(name), bytes)?;
                }
                self.0.full_path(&folder)?.join(location.path())
            }
            None => location.absolute_path(),
        };
        let entry = IndexEntry { path, assets: location.assets().map(Location::absolute_path) };
        let fingerprint = rules.source().fingerprint.as_str();
        let mut entries = self.index_entries(fingerprint);
        if entries.first() == Some(&entry) {
            return Ok(());
        }
        entries.retain(|known| *known != entry);
        entries.insert(0, entry);
        entries.truncate(MAX_ENTRIES);
        // JSON cannot hold a path that is not Unicode. That must not keep the game from being saved.
        let Ok(bytes) = serde_json::to_vec(&entries) else { return Ok(()) };
        self.0.write(&Path::new(INDEX_FOLDER).join(fingerprint), &bytes)
    }

    /// Where the rules of a saved game have been seen, the most recent first.
    pub fn known_rules(&self, saved: &SavedGame) -> Vec<Location> {
        // The fingerprint comes from the save and becomes a file name, so it must not be a path.
        let is_hex = |text: &&str| text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let Some(fingerprint) = saved.fingerprint.as_deref().filter(is_hex) else { return Vec::new() };
        let open = |IndexEntry { path, assets }| {
            let assets = assets.and_then(|assets| self.0.locate(&assets).ok());
            Some(self.0.locate(&path).ok()?.with_assets(assets.as_ref()))
        };
        self.index_entries(fingerprint).into_iter().filter_map(open).collect()
    }

    fn index_entries(&self, fingerprint: &str) -> Vec<IndexEntry> {
        let bytes = self.0.read(&Path::new(INDEX_FOLDER).join(fingerprint));
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }
}
