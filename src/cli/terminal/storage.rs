//! The files of a game at the terminal: those that it saves itself to, and those that a person names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use zrf::{
    Error, ErrorKind, Game, Result, RuleFile,
    ir::Player,
    saved_game::{ReplayOptions, SavedGame},
    source::{Location, write_file},
    wording::{counted, printable, shortened},
};

use crate::{
    cli::output,
    user_data::{Autosave, DataFolder, RecentGame, Reopened},
};

/// Recent games that are listed.
const LISTED_GAMES: usize = 20;

pub(in crate::cli) struct Storage {
    pub folder: DataFolder,
    pub replay_options: ReplayOptions,
    assets: Option<Location>,
    autosave: Option<Autosave>,
    /// Whether the game has moves that it could not save by itself, and that nobody has saved since.
    pub is_unsaved: bool,
    has_reported_failure: bool,
    /// The file last saved or loaded, with its bytes. While it has those, `save` replaces it unasked.
    own_file: Option<(PathBuf, Vec<u8>)>,
    /// The id of the game that `resume` opens, and of those that were last listed.
    offered: Option<String>,
    listed: Vec<String>,
}

impl Storage {
    pub fn new(folder: DataFolder, assets: Option<Location>, replay_options: ReplayOptions) -> Self {
        Self {
            folder,
            replay_options,
            assets,
            autosave: None,
            is_unsaved: false,
            has_reported_failure: false,
            own_file: None,
            offered: None,
            listed: Vec::new(),
        }
    }

    /// Begins to look after another game.
    pub(super) fn begin(&mut self, game: &Game) {
        self.autosave = Some(Autosave::new(&self.folder, game, None));
        (self.own_file, self.is_unsaved) = (None, false);
    }

    /// Offers the last game by these rules, if it is unfinished and this one has not begun.
    pub(super) fn offer_to_resume(&mut self, game: &Game) -> Result<()> {
        let recent = self.folder.resumable(game.rules()).filter(|_| game.history().next().is_none());
        self.offered = recent.as_ref().map(|recent| recent.id.clone());
        recent.map_or(Ok(()), |recent| {
            output::line(format_args!(
                "Type `resume` to go on with your unfinished game ({}).",
                progress(&recent)
            ))
        })
    }

    /// A failure is reported once, and play goes on.
    pub(super) fn keep(&mut self, game: &Game, is_human: impl Fn(Player) -> bool) {
        let kept = self.autosave.as_mut().map_or(Ok(()), |autosave| autosave.keep(game, is_human));
        self.is_unsaved = kept.is_err();
        if let Some(fault) = kept.err().filter(|_| !self.has_reported_failure) {
            output::report(&Error::io(format!("the game cannot save itself: {fault}")).into_warning());
            self.has_reported_failure = true;
        }
    }

    pub(super) fn list_recent(&mut self) -> Result<()> {
        let mut games = self.folder.recent_games();
        games.truncate(LISTED_GAMES);
        for (number, recent) in (1..).zip(&games) {
            let result = recent.result().unwrap_or("unfinished".into());
            let line =
                format!("{number:>4}  {} ({}): {result}", shortened(recent.saved.title()), progress(recent));
            output::line(printable(&line))?;
        }
        self.listed = games.into_iter().map(|recent| recent.id).collect();
        output::line(if self.listed.is_empty() {
            "No game has been played yet."
        } else {
            "`resume N` opens one."
        })
    }

    /// The game with this number among the recent ones, or else the one on offer. It comes with its seats as saved.
    pub(super) fn resume(&mut self, number: Option<usize>, current: &Game) -> Result<(Game, String)> {
        if self.listed.is_empty() {
            self.listed = self.folder.recent_games().into_iter().map(|recent| recent.id).collect();
        }
        let id = number.map_or(self.offered.as_ref(), |number| self.listed.get(number - 1));
        let id = id.ok_or_else(|| {
            Error::usage("there is no such game to resume").hint("`recent` lists the games")
        })?;
        let open_file = current.rules().source().location.clone();
        let Reopened { game, seats, recent, warning } =
            self.folder.reopen(id, open_file, self.assets.as_ref(), self.replay_options)?;
        warning.iter().for_each(output::report);
        self.begin(&game);
        self.autosave = Some(Autosave::new(&self.folder, &game, recent.as_ref()));
        Ok((game, seats))
    }

    pub(super) fn save(
        &mut self,
        file: PathBuf,
        may_replace: bool,
        game: &Game,
        is_human: impl Fn(Player) -> bool,
    ) -> Result<()> {
        let is_own =
            |(own, bytes): &(PathBuf, Vec<u8>)| *own == file && fs::read(own).is_ok_and(|now| now == *bytes);
        let is_free = match fs::metadata(&file) {
            Ok(target) => {
                let is_writable = target.is_file() && !target.permissions().readonly();
                is_writable && (target.len() == 0 || self.own_file.as_ref().is_some_and(is_own))
            }
            Err(_) => !file.is_symlink(),
        };
        if !is_free && !may_replace {
            return Err(Error::usage(format!("{} exists", file.display())).hint("`save!` replaces it"));
        }
        let bytes = game.saved(Some(&file), is_human);
        write_file(&file, &bytes)?;
        // It only spares a later --rules.
        _ = self.folder.remember(game.rules());
        output::line(format_args!("Saved {}.", file.display()))?;
        (self.own_file, self.is_unsaved) = (Some((file, bytes)), false);
        Ok(())
    }

    pub(super) fn load(&mut self, file: &Path, current: &Game) -> Result<Game> {
        let saved = SavedGame::read(zrf::locate(file)?.with_assets(self.assets.as_ref()))?;
        let open_file = current.rules().source().location.as_ref();
        let found = saved.find_rules(self.folder.known_rules(&saved).into_iter().chain(open_file.cloned()));
        // Without a fingerprint, nothing can tell whether a file of another name holds the rules.
        let rules = found.or_else(|error| match open_file.filter(|_| saved.fingerprint.is_none()) {
            Some(open_file) if error.kind() == ErrorKind::Io && !open_file.is_built_in() => {
                let warning =
                    format!("`{}` is not found, so {open_file} is tried", shortened(saved.rules_name()));
                output::report(&Error::io(warning).into_warning());
                RuleFile::read(open_file)
            }
            _ => Err(error),
        })?;
        let replay = saved.replay(&rules, None, self.replay_options)?;
        replay.warnings.iter().for_each(output::report);
        let game = replay.finished()?;
        self.begin(&game);
        // Comments are not written again, so a file that has any of its own is not replaced unasked.
        let has_notes = saved.text().lines().any(|line| line.contains(';') && !line.starts_with("; zrf "));
        self.own_file = (!has_notes).then(|| (file.into(), saved.bytes));
        Ok(game)
    }
}

/// As in `12 steps, 3 hours ago`.
fn progress(recent: &RecentGame) -> String {
    let age = match recent.changed.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{} ago", counted(minutes, "minute")),
        minutes @ ..2_880 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1_440, "day")),
    };
    format!("{}, {age}", counted(recent.saved.steps(), "step"))
}
