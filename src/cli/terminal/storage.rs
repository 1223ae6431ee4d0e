//! The files of a game in the terminal: its autosave, and those that the user saves and loads by name.

use std::{
    fs,
    path::{Path, PathBuf},
};

use zrf::{
    Error, ErrorKind, Game, Result, RuleFile, Rules,
    app::user_data::{Autosave, DataFolder, RecentGame, Reopened, now},
    saved_game::{ReplayOptions, SavedGame},
    session::{Seat, Session, Viewer},
    source::{Location, write_file},
    wording::{counted, printable, shortened},
};

use crate::cli::output;

const MAX_LISTED_GAMES: usize = 20;
const MINUTES_PER_HOUR: usize = 60;
const MINUTES_PER_DAY: usize = 24 * MINUTES_PER_HOUR;

pub(in crate::cli) struct Storage {
    pub folder: DataFolder,
    pub replay_options: ReplayOptions,
    /// Whether the last autosave failed, and the user has not saved since.
    pub is_unsaved: bool,
    assets: Option<Location>,
    autosave: Option<Autosave>,
    has_reported_autosave_error: bool,
    /// The file that this game was last saved to or loaded from.
    own_file: Option<OwnFile>,
    /// The id of the game that a bare `resume` opens.
    offered_game: Option<String>,
    /// The ids of the games that `recent` last listed.
    listed_games: Vec<String>,
}

/// A file that `save` may replace without asking, as long as nobody else has changed it.
struct OwnFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Storage {
    pub fn new(folder: DataFolder, assets: Option<Location>, replay_options: ReplayOptions) -> Self {
        Self {
            folder,
            replay_options,
            is_unsaved: false,
            assets,
            autosave: None,
            has_reported_autosave_error: false,
            own_file: None,
            offered_game: None,
            listed_games: Vec::new(),
        }
    }

    /// Forgets the files of the previous game.
    pub(super) fn start_game(&mut self, game: &Game) {
        self.autosave = Some(Autosave::new(&self.folder, game, None));
        (self.own_file, self.is_unsaved) = (None, false);
    }

    /// Offers the last game by the same rules, if it is unfinished and nothing has been played in this one.
    pub(super) fn offer_to_resume(&mut self, session: &Session) -> Result<()> {
        self.offered_game = None;
        if session.view(Viewer::Spectator).played().is_empty()
            && let Some(recent) = self.folder.resumable(session.rules())
        {
            let summary = length_and_age(&recent);
            self.offered_game = Some(recent.id);
            output::line(format_args!("Type `resume` to go on with your unfinished game ({summary})."))?;
        }
        Ok(())
    }

    /// A failure is reported only once, and does not stop the game.
    pub(super) fn autosave(&mut self, session: &Session) {
        let Some(autosave) = &mut self.autosave else { return };
        let result = autosave.update(session);
        self.is_unsaved = result.is_err();
        if let Err(error) = result
            && !self.has_reported_autosave_error
        {
            output::report(&Error::io(format!("the game cannot save itself: {error}")).into_warning());
            self.has_reported_autosave_error = true;
        }
    }

    pub(super) fn list_recent(&mut self) -> Result<()> {
        let mut games = self.folder.recent_games();
        games.truncate(MAX_LISTED_GAMES);
        for (number, recent) in (1..).zip(&games) {
            let (title, summary) = (shortened(recent.saved.title()), length_and_age(recent));
            let result = recent.result().unwrap_or("unfinished".into());
            output::line(printable(&format!("{number:>4}  {title} ({summary}): {result}")))?;
        }
        output::line(if games.is_empty() {
            "No game has been played yet."
        } else {
            "`resume N` opens one."
        })?;
        self.listed_games = games.into_iter().map(|recent| recent.id).collect();
        Ok(())
    }

    /// Opens the recent game with this number, counted from 1, or else the one that was offered. It also returns the
    /// save's seat letters.
    pub(super) fn resume(&mut self, number: Option<usize>, current: &Rules) -> Result<(Game, String)> {
        if self.listed_games.is_empty() {
            self.listed_games = self.folder.recent_games().into_iter().map(|recent| recent.id).collect();
        }
        let id = match number {
            Some(number) => self.listed_games.get(number - 1),
            None => self.offered_game.as_ref(),
        };
        let Some(id) = id else {
            return Err(Error::usage("there is no such game to resume").hint("`recent` lists the games"));
        };
        let open_file = current.source().location.clone();
        let Reopened { game, seat_letters, recent, warning } =
            self.folder.reopen(id, open_file, self.assets.as_ref(), self.replay_options)?;
        warning.iter().for_each(output::report);
        self.start_game(&game);
        self.autosave = Some(Autosave::new(&self.folder, &game, recent.as_ref()));
        Ok((game, seat_letters))
    }

    pub(super) fn save(&mut self, path: PathBuf, may_replace: bool, session: &Session) -> Result<()> {
        if !may_replace && !self.can_write_without_loss(&path) {
            return Err(Error::usage(format!("{} exists", path.display())).hint("`save!` replaces it"));
        }
        let bytes = session.game().saved(Some(&path), |player| session.seat(player) == Seat::Human);
        write_file(&path, &bytes)?;
        // If this fails, the worst result is that opening the save needs `--rules`.
        _ = self.folder.remember(session.rules());
        output::line(format_args!("Saved {}.", path.display()))?;
        (self.own_file, self.is_unsaved) = (Some(OwnFile { path, bytes }), false);
        Ok(())
    }

    fn can_write_without_loss(&self, path: &Path) -> bool {
        let Ok(metadata) = fs::metadata(path) else { return !path.is_symlink() };
        let is_unchanged =
            |own: &OwnFile| own.path == path && fs::read(path).is_ok_and(|now| now == own.bytes);
        let is_writable = metadata.is_file() && !metadata.permissions().readonly();
        is_writable && (metadata.len() == 0 || self.own_file.as_ref().is_some_and(is_unchanged))
    }

    pub(super) fn load(&mut self, path: &Path, current: &Rules) -> Result<Game> {
        let saved = SavedGame::read(zrf::locate(path)?.with_assets(self.assets.as_ref()))?;
        let replay = saved.replay(&self.find_rules(&saved, current)?, None, self.replay_options)?;
        replay.warnings.iter().for_each(output::report);
        let game = replay.finished()?;
        self.start_game(&game);
        // Saving would drop the user's own comments, so a file that has any is not replaced without asking.
        let has_comments = saved.text().lines().any(|line| line.contains(';') && !line.starts_with("; zrf "));
        if !has_comments {
            self.own_file = Some(OwnFile { path: path.into(), bytes: saved.bytes });
        }
        Ok(game)
    }

    fn find_rules(&self, saved: &SavedGame, current: &Rules) -> Result<RuleFile> {
        let open_file = current.source().location.as_ref();
        let found = saved.find_rules(self.folder.known_rules(saved).into_iter().chain(open_file.cloned()));
        // Without a fingerprint there is no telling whether a file of another name has the rules, so it is tried.
        if found.as_ref().is_err_and(|error| error.kind() == ErrorKind::Io)
            && saved.fingerprint.is_none()
            && let Some(open_file) = open_file.filter(|file| !file.is_built_in())
        {
            let warning =
                format!("`{}` is not found, so {open_file} is tried", shortened(saved.rules_name()));
            output::report(&Error::io(warning).into_warning());
            return RuleFile::read(open_file);
        }
        found
    }
}

/// As in `12 steps, 3 hours ago`.
fn length_and_age(recent: &RecentGame) -> String {
    let minutes = now().saturating_sub(recent.modified).as_secs() as usize / 60;
    let age = if minutes == 0 {
        "just now".into()
    } else if minutes < 2 * MINUTES_PER_HOUR {
        format!("{} ago", counted(minutes, "minute"))
    } else if minutes < 2 * MINUTES_PER_DAY {
        format!("{} ago", counted(minutes / MINUTES_PER_HOUR, "hour"))
    } else {
        format!("{} ago", counted(minutes / MINUTES_PER_DAY, "day"))
    };
    format!("{}, {age}", counted(recent.steps(), "step"))
}
