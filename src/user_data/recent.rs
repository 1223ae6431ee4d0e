//! Lists and reopens autosaved games.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use zrf::{
    Error, Game, Result, RuleFile, Rules,
    ir::{Id, Player},
    limits,
    saved_game::{ReplayOptions, SavedGame},
    session::Seat,
    source::Location,
    wording::shortened,
};

use super::DataFolder;

const FOLDER: &str = "games";
/// Starts the comment that gives the result of a finished game, so that a list needs no replay.
pub(super) const RESULT_COMMENT: &str = "; zrf result: ";

pub(crate) struct RecentGame {
    /// The file's name without its extension.
    pub id: String,
    pub saved: SavedGame,
    pub modified: SystemTime,
}

pub(crate) struct Reopened {
    pub game: Game,
    /// For [`saved_seat`].
    pub seat_letters: String,
    /// The file that autosaving continues in. `None` if the rules have been edited, so that the old game is kept.
    pub recent: Option<RecentGame>,
    pub warning: Option<Error>,
}

impl RecentGame {
    /// `None` if the game is unfinished.
    pub fn result(&self) -> Option<String> {
        let text = self.saved.text();
        text.lines().find_map(|line| line.strip_prefix(RESULT_COMMENT)).map(String::from)
    }
}

/// The seat that a saved game gives a player. It has a letter for each: `H` for a human, and `C` for any other seat.
pub(crate) fn saved_seat(letters: &str, player: Player) -> Option<Seat> {
    match letters.as_bytes().get(player.index())? {
        b'H' => Some(Seat::Human),
        b'C' => Some(Seat::Computer),
        _ => None,
    }
}

/// Relative to the data folder.
pub(super) fn path_of(id: &str) -> PathBuf {
    Path::new(FOLDER).join(format!("{id}.zsg"))
}

impl DataFolder {
    /// The most recent first. Those beyond the limit are not listed, but stay in the folder.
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

    fn recent_game(&self, id: &str) -> Result<RecentGame> {
        let missing = || Error::usage("that game is no longer kept");
        let path = self.path(path_of(id))?;
        // The id may come from the page, and must not be a path.
        if !id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return Err(missing());
        }
        let modified = path.metadata().and_then(|file| file.modified()).map_err(|_| missing())?;
        Ok(RecentGame { id: id.into(), saved: SavedGame::read(zrf::locate(&path)?)?, modified })
    }

    /// Replays a recent game. Its rules are looked for where they were last seen, and then in `open_file`.
    ///
    /// If no file has those rules any more, the edited file that it was played from is used, with a warning.
    pub fn reopen(
        &self,
        id: &str,
        open_file: Option<Location>,
        assets: Option<&Location>,
        replay_options: ReplayOptions,
    ) -> Result<Reopened> {
        let recent = self.recent_game(id)?;
        let recent = RecentGame { saved: recent.saved.with_assets(assets), ..recent };
        let (saved, known) = (&recent.saved, self.known_rules(&recent.saved));
        let (file, is_edited) = match saved.find_rules(known.iter().cloned().chain(open_file)) {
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
        let game = saved.replay(&file, None, replay_options)?.finished()?;
        let seat_letters = saved.seats.clone();
        Ok(Reopened { game, seat_letters, warning, recent: (!is_edited).then_some(recent) })
    }

    /// The most recent game by these rules, if it is unfinished.
    pub fn resumable(&self, rules: &Rules) -> Option<RecentGame> {
        let has_same_rules = |game: &RecentGame| {
            game.saved.fingerprint.as_deref() == Some(rules.source().fingerprint.as_str())
                && game.saved.title().trim() == rules.title().trim()
        };
        self.recent_games().into_iter().find(has_same_rules).filter(|game| game.result().is_none())
    }

    pub fn remove_game(&self, id: &str) -> Result<()> {
        let path = self.path(path_of(&self.recent_game(id)?.id))?;
        fs::remove_file(&path)
            .map_err(|cause| Error::io(format!("cannot remove {}: {cause}", path.display())))
    }
}
