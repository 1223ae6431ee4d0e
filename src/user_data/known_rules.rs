//! Where the rule files of saved games lie, by fingerprint.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use zrf::{
    Result, Rules,
    saved_game::SavedGame,
    source::{Location, checksum},
};

use super::DataFolder;

const INDEX: &str = "rules";
const COPIES: &str = "dropped";
/// Copies of one rule file that are remembered.
const MOST_PLACES: usize = 16;

/// Where a rule file was opened, and with which assets.
#[derive(PartialEq, Serialize, Deserialize)]
struct Place {
    path: PathBuf,
    assets: Option<PathBuf>,
}

impl DataFolder {
    /// Notes where these rules are. A file that was dropped on the page is on no disk, so it is copied.
    pub fn remember(&self, rules: &Rules) -> Result<()> {
        let Some(location) = rules.source().location.as_ref().filter(|file| !file.is_built_in()) else {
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
        let place = Place { path, assets: location.assets().map(Location::absolute_path) };
        let fingerprint = rules.source().fingerprint.as_str();
        let mut places = self.places(fingerprint);
        if places.first() == Some(&place) {
            return Ok(());
        }
        places.retain(|known| *known != place);
        places.insert(0, place);
        places.truncate(MOST_PLACES);
        // JSON cannot hold a path that is not Unicode. Its game is saved all the same.
        let Ok(bytes) = serde_json::to_vec(&places) else { return Ok(()) };
        self.write(Path::new(INDEX).join(fingerprint), &bytes).map(drop)
    }

    /// Where the rules of a saved game have been seen, the latest first.
    pub fn known_rules(&self, saved: &SavedGame) -> Vec<Location> {
        let fingerprint = saved.fingerprint.iter().filter(|own| own.bytes().all(|b| b.is_ascii_hexdigit()));
        let open = |Place { path, assets }| {
            let assets = assets.and_then(|assets| zrf::locate(&assets).ok());
            Some(zrf::locate(&path).ok()?.with_assets(assets.as_ref()))
        };
        fingerprint.flat_map(|own| self.places(own)).filter_map(open).collect()
    }

    fn places(&self, fingerprint: &str) -> Vec<Place> {
        let bytes = self.path(INDEX).ok().and_then(|index| fs::read(index.join(fingerprint)).ok());
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }
}
