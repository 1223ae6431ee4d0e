//! The games that can be opened.

use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Library {
    pub recent: Vec<RecentGame>,
    /// The most recently added first.
    pub collections: Vec<Collection>,
    /// False while rule files are still being read.
    pub is_stocked: bool,
}

/// The samples, a folder, a zip or an uploaded file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Collection {
    pub id: usize,
    pub name: String,
    pub is_upload: bool,
    pub games: Vec<LibraryEntry>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LibraryEntry {
    pub id: usize,
    /// The name of the game as a whole.
    pub title: String,
    /// The title of the default variant, if that is another.
    pub opens: Option<String>,
    /// Relative to its collection.
    pub path: String,
    pub variants: Vec<String>,
    /// Why it cannot be played.
    pub error: Option<String>,
}

/// An autosaved game.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecentGame {
    pub id: String,
    pub title: String,
    /// The name of its rule file.
    pub file: String,
    pub steps: usize,
    /// Null if the game is unfinished.
    pub result: Option<String>,
    /// In milliseconds since 1970.
    pub modified: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct UploadResult {
    /// Whether it has opened a game, or would. A zip of several is only added to the library.
    pub is_open: bool,
    /// The first game that it has added to the library.
    pub game: Option<usize>,
}
