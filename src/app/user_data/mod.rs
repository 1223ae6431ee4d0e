//! What persists between runs: autosaves, settings, and where rule files are. `docs/saved-games.md` has its layout.

mod autosave;
mod known_rules;
mod recent;
mod settings;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use web_time::{SystemTime, UNIX_EPOCH};

pub use self::{
    autosave::Autosave,
    recent::{RecentGame, Reopened, SavedClocks, saved_seat},
    settings::{GameClock, Settings},
};
use crate::{Result, Rules, search::endgame::Oracle, source::Location};

/// Where the files are kept: a folder on disk, or a browser's database. Paths are relative unless a method says not.
pub trait Storage: Send + Sync {
    fn read(&self, path: &Path) -> Option<Vec<u8>>;

    /// Replaces a file whole, or leaves it as it was.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()>;

    fn remove(&self, path: &Path) -> Result<()>;

    /// The name of each file in a folder, and the time of its last change as [`now`] gives it.
    fn list(&self, folder: &Path) -> Vec<(String, Duration)>;

    /// The path by which [`locate`](Self::locate) finds a file.
    fn full_path(&self, path: &Path) -> Result<PathBuf>;

    /// Opens a full path, which may lead into a zip, and need not lie in this storage.
    fn locate(&self, full_path: &Path) -> Result<Location>;

    /// The endgame tables that are kept for a game. A browser has none.
    fn endgame_tables(&self, _: &Rules) -> Option<Arc<dyn Oracle>> {
        None
    }
}

/// The user's data, in some storage.
#[derive(Clone)]
pub struct DataFolder(pub Arc<dyn Storage>);

/// The time since 1970.
pub fn now() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}
