//! The user's settings, which the page and the terminal share.

use std::{collections::BTreeMap, fs, time::Duration};

use serde::{Deserialize, Serialize};
use zrf::{
    Error, Result,
    search::STRONGEST,
    session::{Session, TimeControl},
};

use super::DataFolder;

const FILE: &str = "settings.json";
/// One hour.
const MAX_MOVE_TIME_MS: u64 = 3_600_000;

/// The file may have been edited by hand, so read the numbers through the methods, which clamp them.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub strength: u8,
    pub move_time_ms: u64,
    pub has_sound: bool,
    /// `None` leaves it to the game's option `smart moves`.
    pub has_smart_moves: Option<bool>,
    /// The chosen piece set, by the fingerprint of the rules.
    pub piece_sets: BTreeMap<String, usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            strength: STRONGEST,
            move_time_ms: 1_000,
            has_sound: true,
            has_smart_moves: None,
            piece_sets: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn strength(&self) -> u8 {
        self.strength.clamp(1, STRONGEST)
    }

    pub fn move_time(&self) -> Duration {
        Duration::from_millis(self.move_time_ms.clamp(1, MAX_MOVE_TIME_MS))
    }

    /// Sets the computer's strength and time.
    pub fn apply_to(&self, session: &mut Session) {
        session.set_strength(self.strength());
        session.set_time_control(TimeControl::PerMove(self.move_time()));
    }
}

impl DataFolder {
    /// The defaults, if none are stored or they cannot be read.
    pub fn settings(&self) -> Settings {
        let bytes = self.path(FILE).ok().and_then(|path| fs::read(path).ok());
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// Makes one change to both the settings in use and the stored ones. They differ where a flag holds for this run only.
    pub fn change_settings(&self, in_use: &mut Settings, change: &dyn Fn(&mut Settings)) -> Result<()> {
        let mut stored = self.settings();
        change(in_use);
        change(&mut stored);
        let json = serde_json::to_string_pretty(&stored)
            .map_err(|cause| Error::io(format!("cannot write the settings: {cause}")))?;
        self.write(FILE, format!("{json}\n").as_bytes()).map(drop)
    }
}
