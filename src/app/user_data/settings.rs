//! The user's settings, which the page and the terminal share.

use std::{collections::BTreeMap, path::Path, time::Duration};

use crate::{
    Error, Result,
    search::STRONGEST,
    session::{Session, TimeControl},
};
use serde::{Deserialize, Serialize};

use super::DataFolder;

const FILE: &str = "settings.json";
/// One hour.
const MAX_MOVE_TIME_MS: u64 = 3_600_000;

/// The file may have been edited by hand, so read the numbers through the methods, which clamp them.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub strength: u8,
    pub move_time_ms: u64,
    /// For new games. With one, the computer shares out its own time, and `move_time_ms` is unused.
    pub clock: Option<GameClock>,
    pub has_sound: bool,
    /// `None` leaves it to the game's option `smart moves`.
    pub has_smart_moves: Option<bool>,
    /// The chosen piece set, by the fingerprint of the rules.
    pub piece_sets: BTreeMap<String, usize>,
}

/// The time that each side has for the whole game.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameClock {
    pub base_ms: u32,
    /// What each move adds.
    pub increment_ms: u32,
}

impl GameClock {
    /// `None` if each move has its own time.
    pub fn of(control: TimeControl) -> Option<Self> {
        let TimeControl::Periods { base, increment, .. } = control else { return None };
        Some(Self { base_ms: base.as_millis() as u32, increment_ms: increment.as_millis() as u32 })
    }

    pub fn control(self) -> TimeControl {
        let [base, increment] = [self.base_ms, self.increment_ms].map(|ms| Duration::from_millis(ms.into()));
        TimeControl::Periods { moves: None, base, increment }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            strength: STRONGEST,
            move_time_ms: 1_000,
            clock: None,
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

    /// Sets the computer's strength, and its time unless the game is played with clocks.
    pub fn apply_to(&self, session: &mut Session) {
        session.set_strength(self.strength());
        if !session.has_clocks() {
            session.set_time_control(TimeControl::PerMove(self.move_time()));
        }
    }

    /// Sets all the clocks to their start.
    pub fn start_clocks(&self, session: &mut Session) {
        session
            .set_time_control(self.clock.map_or(TimeControl::PerMove(self.move_time()), GameClock::control));
    }
}

impl DataFolder {
    /// The defaults, if none are stored or they cannot be read.
    pub fn settings(&self) -> Settings {
        let bytes = self.0.read(Path::new(FILE));
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// Makes one change to both the settings in use and the stored ones. They differ where a flag holds for this run only.
    pub fn change_settings(&self, in_use: &mut Settings, change: &dyn Fn(&mut Settings)) -> Result<()> {
        let mut stored = self.settings();
        change(in_use);
        change(&mut stored);
        let json = serde_json::to_string_pretty(&stored)
            .map_err(|cause| Error::io(format!("cannot write the settings: {cause}")))?;
        self.0.write(Path::new(FILE), format!("{json}\n").as_bytes())
    }
}
