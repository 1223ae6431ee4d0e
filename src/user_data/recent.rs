//! The games that have saved themselves.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use zrf::{
    Error, Game, Result, RuleFile, Rules, limits,
    saved_game::{ReplayOptions, SavedGame},
    source::Location,
    wording::shortened,
};

use super::DataFolder;

const FOLDER: &str = "games";
/// Starts the comment that gives the result of a finished game, so that a list needs no replay.
pub(super) const RESULT: &str = "; zrf result: ";

pub(crate) struct RecentGame {
    pub id: String,
    pub saved: SavedGame,
    pub changed: SystemTime,
}

pub(crate) struct Reopened {
    pub game: Game,
    /// As the save gives them.
    pub seats: String,
    /// The file in which it goes on saving itself. Under edited rules it gets a new one, and a warning.
    pub recent: Option<RecentGame>,
    pub warning: Option<Error>,
}

impl RecentGame {
    /// `None` if the game is unfinished.
    pub fn result(&self) -> Option<String> {
        let text = self.saved.text();
        text.lines().find_map(|line| line.strip_prefix(RESULT)).map(String::from)
    }
}

pub(super) fn file_of(id: &str) -> PathBuf {
    Path::new(FOLDER).join(format!("{id}.zsg"))
}

impl DataFolder {
    /// The latest first. Older ones stay in the folder.
    pub fn recent_games(&self) -> Vec<RecentGame> {
        let entries = self.path(FOLDER).ok().and_then(|folder| fs::read_dir(folder).ok());
        let dated = entries.into_iter().flatten().flatten().filter_map(|entry| {
            let id = entry.file_name().to_str()?.strip_suffix(".zsg")?.to_owned();
            Some((entry.metadata().ok()?.modified().ok()?, id))
        });
        let mut dated: Vec<_> = dated.map(Reverse).collect();
        dated.sort_unstable();
        dated
            .iter()
            .filter_map(|Reverse((_, id))| self.recent_game(id).ok())
            .take(limits::RECENT_GAMES)
            .collect()
    }

    pub fn recent_game(&self, id: &str) -> Result<RecentGame> {
        let missing = || Error::usage("that game is no longer kept");
        let is_id = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let path = Some(self.path(file_of(id))?).filter(|_| is_id).ok_or_else(missing)?;
        let changed = path.metadata().and_then(|file| file.modified()).map_err(|_| missing())?;
        Ok(RecentGame { id: id.into(), saved: SavedGame::read(zrf::locate(&path)?)?, changed })
    }

    /// Plays a recent game through. Its rules are where they were last seen, or among the `candidates`.
    ///
    /// If they are nowhere to be had, the file that it was played from is taken as it is now, with a warning.
    pub fn reopen(
        &self,
        id: &str,
        candidates: impl IntoIterator<Item = Location>,
        assets: Option<&Location>,
        replay_options: ReplayOptions,
    ) -> Result<Reopened> {
        let recent = self.recent_game(id)?;
        let recent = RecentGame { saved: recent.saved.with_assets(assets), ..recent };
        let (saved, known) = (&recent.saved, self.known_rules(&recent.saved));
        let (file, is_edited) = match saved.find_rules(known.iter().cloned().chain(candidates)) {
            Ok(file) => (file, false),
            Err(error) => (known.iter().find_map(|file| RuleFile::read(file).ok()).ok_or(error)?, true),
        };
        let warning = is_edited.then(|| {
            let message =
                format!("`{}` has been edited since this game was saved", shortened(saved.rules_name()));
            Error::invalid(message)
                .hint("the game goes on under the new rules, and the old one is kept")
                .into_warning()
        });
        let (game, seats) = (saved.replay(&file, None, replay_options)?.finished()?, saved.seats.clone());
        Ok(Reopened { game, seats, warning, recent: Some(recent).filter(|_| !is_edited) })
    }

    /// The latest game by these rules, if it is unfinished.
    pub fn resumable(&self, rules: &Rules) -> Option<RecentGame> {
        let is_alike = |game: &RecentGame| {
            game.saved.fingerprint.as_deref() == Some(rules.source().fingerprint.as_str())
                && game.saved.title().trim() == rules.title().trim()
        };
        self.recent_games().into_iter().find(is_alike).filter(|game| game.result().is_none())
    }

    pub fn remove_game(&self, id: &str) -> Result<()> {
        let path = self.path(file_of(&self.recent_game(id)?.id))?;
        fs::remove_file(&path)
            .map_err(|cause| Error::io(format!("cannot remove {}: {cause}", path.display())))
    }
}
