//! Lists and reopens autosaved games.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    Error, Game, Result, RuleFile, Rules,
    ir::{Id, Player},
    limits,
    saved_game::{ReplayOptions, SavedGame},
    session::{Clock, Seat, Session, TimeControl, Viewer},
    source::Location,
    wording::shortened,
};

use super::{DataFolder, GameClock};

const FOLDER: &str = "games";
/// Starts the comment that gives the result of a finished game, so that a list needs no replay.
pub(super) const RESULT_COMMENT: &str = "; zrf result: ";
/// Starts the comment that gives the steps that a spectator has seen. The true number could tell a secret.
pub(super) const STEPS_COMMENT: &str = "; zrf steps: ";
/// Starts the comment that gives the clocks, in milliseconds: the time at the start, the
/// increment, and what each side has left.
const CLOCKS_COMMENT: &str = "; zrf clocks: ";

pub struct RecentGame {
    /// The file's name without its extension.
    pub id: String,
    pub saved: SavedGame,
    /// Since 1970.
    pub modified: Duration,
}

pub struct Reopened {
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

    pub fn steps(&self) -> usize {
        let seen = self.saved.text().lines().find_map(|line| line.strip_prefix(STEPS_COMMENT)?.parse().ok());
        seen.unwrap_or_else(|| self.saved.steps())
    }

    /// `None` if it was played without clocks.
    pub fn clocks(&self) -> Option<SavedClocks> {
        let text = self.saved.text();
        let words = text.lines().find_map(|line| line.strip_prefix(CLOCKS_COMMENT))?.split_whitespace();
        let numbers: Vec<u32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let [base_ms, increment_ms, ref remaining @ ..] = numbers[..] else { return None };
        Some(SavedClocks { clock: GameClock { base_ms, increment_ms }, remaining_ms: remaining.to_vec() })
    }
}

/// The clocks of a saved game.
pub struct SavedClocks {
    clock: GameClock,
    /// For each side.
    remaining_ms: Vec<u32>,
}

impl SavedClocks {
    pub(super) fn comment(session: &Session) -> Option<String> {
        let view = session.view(Viewer::Spectator);
        let clocks: Vec<_> = session.rules().sides().map(|side| view.clock(side)).collect();
        let TimeControl::Periods { base, increment, .. } = clocks.first()?.control else { return None };
        let times = [base, increment].into_iter().chain(clocks.iter().map(|clock| clock.remaining));
        Some(format!(
            "{CLOCKS_COMMENT}{}",
            times.map(|time| time.as_millis().to_string()).collect::<Vec<_>>().join(" ")
        ))
    }

    pub fn restore(&self, session: &mut Session) {
        session.set_time_control(self.clock.control());
        for (side, &remaining) in session.rules().clone().sides().zip(&self.remaining_ms) {
            let remaining = Duration::from_millis(remaining.into());
            session.set_clock(side, Clock { remaining, ..Clock::new(self.clock.control()) });
        }
    }
}

/// The seat that a saved game gives a player. It has a letter for each: `H` for a human, and `C` for any other seat.
pub fn saved_seat(letters: &str, player: Player) -> Option<Seat> {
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
        let mut dated = self.dated_ids();
        dated.sort_unstable_by(|one, other| other.cmp(one));
        let games = dated.into_iter().filter_map(|(modified, id)| self.read_game(id, modified).ok());
        games.take(limits::RECENT_GAMES).collect()
    }

    fn dated_ids(&self) -> Vec<(Duration, String)> {
        let files = self.0.list(Path::new(FOLDER)).into_iter();
        files.filter_map(|(name, modified)| Some((modified, name.strip_suffix(".zsg")?.to_owned()))).collect()
    }

    /// The id may come from the page, so it is looked up, and never taken for a path.
    fn recent_game(&self, id: &str) -> Result<RecentGame> {
        let found = self.dated_ids().into_iter().find(|(_, own)| own == id);
        let (modified, id) = found.ok_or_else(|| Error::usage("that game is no longer kept"))?;
        self.read_game(id, modified)
    }

    fn read_game(&self, id: String, modified: Duration) -> Result<RecentGame> {
        let saved = SavedGame::read(self.0.locate(&self.0.full_path(&path_of(&id))?)?)?;
        Ok(RecentGame { id, saved, modified })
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
        self.0.remove(&path_of(&self.recent_game(id)?.id))
    }
}
