use std::{collections::BTreeMap, fs, time::Duration};

use serde::{Deserialize, Serialize};
use zrf::{Result, internals::search::STRONGEST};

use super::DataFolder;

const FILE: &str = "settings.json";
const LONGEST_MOVE_MS: u64 = 3_600_000;

/// What a person has chosen, on the page or in the terminal.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub strength: u8,
    pub move_time_ms: u64,
    pub has_sound: bool,
    /// `None` leaves it to the game.
    pub has_smart_moves: Option<bool>,
    /// By the fingerprint of the rules.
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
        Duration::from_millis(self.move_time_ms.clamp(1, LONGEST_MOVE_MS))
    }
}

impl DataFolder {
    /// The defaults, if none are stored or they cannot be read.
    pub fn settings(&self) -> Settings {
        let bytes = self.path(FILE).ok().and_then(|path| fs::read(path).ok());
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// Changes the settings in use and the stored ones. They are changed apart, since a flag holds for one run only.
    pub fn change_settings(&self, in_use: &mut Settings, change: impl Fn(&mut Settings)) -> Result<()> {
        let mut stored = self.settings();
        change(in_use);
        change(&mut stored);
        self.write(FILE, format!("{:#}\n", serde_json::json!(stored)).as_bytes()).map(drop)
    }
}
