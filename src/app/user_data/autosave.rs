//! Saves a game to the data folder as it is played.

use crate::{
    Event, Game, Result,
    session::{Seat, Session, Viewer},
};

use super::{
    DataFolder, RecentGame, SavedClocks, now,
    recent::{RESULT_COMMENT, STEPS_COMMENT, path_of},
};

/// A move and its reply. Deviating from further back starts a new file, so that the old line of play is kept.
const MAX_TAKEBACK_STEPS: usize = 2;

pub struct Autosave {
    folder: DataFolder,
    /// The history as it was last saved, or else as it was opened.
    events: Vec<Event>,
    /// Whether the game was over then.
    is_over: bool,
    /// `None` until the game is first saved.
    file: Option<AutosaveFile>,
}

struct AutosaveFile {
    /// As in [`RecentGame`].
    id: String,
    /// What was last written or read, to notice a change by another process.
    bytes: Vec<u8>,
}

impl Autosave {
    /// Nothing is written until the game changes. If it was `resumed`, it then continues in that file.
    pub fn new(folder: &DataFolder, game: &Game, resumed: Option<&RecentGame>) -> Self {
        Self {
            folder: folder.clone(),
            events: events_of(game),
            is_over: game.outcome().is_some(),
            file: resumed
                .map(|recent| AutosaveFile { id: recent.id.clone(), bytes: recent.saved.bytes.clone() }),
        }
    }

    /// Saves the session's game, unless the only change is that moves have been undone.
    pub fn update(&mut self, session: &Session) -> Result<()> {
        let game = session.game();
        let events = events_of(&game);
        let common = events.iter().zip(&self.events).take_while(|(new, old)| new == old).count();
        let first_new = events.get(common);
        if first_new.is_none() && game.adjudication().is_none() {
            return Ok(());
        }
        let dropped = self.events.len() - common;
        let is_takeback =
            dropped <= MAX_TAKEBACK_STEPS && !self.is_over && matches!(first_new, Some(Event::Step(_)));
        if dropped > 0 && !is_takeback {
            self.file = None;
        }
        self.overwrite(&game, session)?;
        (self.events, self.is_over) = (events, game.outcome().is_some());
        Ok(())
    }

    /// Saves `game`, with the seats of `session`, in place of whatever this has saved before.
    pub fn overwrite(&mut self, game: &Game, session: &Session) -> Result<()> {
        let id = match self.unchanged_file() {
            Some(file) => file.id.clone(),
            None => {
                self.folder.remember(game.rules())?;
                new_id()
            }
        };
        let result = game.outcome().map(|outcome| format!("{RESULT_COMMENT}{outcome}"));
        let seen_steps = game.rules().presentation.has_secrets().then(|| {
            let entries = session.view(Viewer::Spectator).played().iter();
            format!("{STEPS_COMMENT}{}", entries.filter(|entry| entry.player.is_some()).count())
        });
        let comments: Vec<_> =
            [seen_steps, SavedClocks::comment(session), result].into_iter().flatten().collect();
        let comment = (!comments.is_empty()).then(|| comments.join("\r\n"));
        let bytes = game.saved_with_comment(None, |player| session.seat(player) == Seat::Human, comment);
        self.folder.0.write(&path_of(&id), &bytes)?;
        self.file = Some(AutosaveFile { id, bytes });
        Ok(())
    }

    /// As in [`RecentGame`], once the game has been saved.
    pub fn id(&self) -> Option<&str> {
        self.file.as_ref().map(|file| file.id.as_str())
    }

    /// Makes the game the most recent one, if it has been saved.
    pub fn touch(&self) -> Result<()> {
        if let Some(file) = self.unchanged_file() {
            self.folder.0.write(&path_of(&file.id), &file.bytes)?;
        }
        Ok(())
    }

    /// Removes what this has saved.
    pub fn discard(self) -> Result<()> {
        self.unchanged_file().map_or(Ok(()), |file| self.folder.remove_game(&file.id))
    }

    /// The file, unless it has been changed since, as it is when another process resumes the same game.
    fn unchanged_file(&self) -> Option<&AutosaveFile> {
        let file = self.file.as_ref()?;
        let on_disk = self.folder.0.read(&path_of(&file.id))?;
        (on_disk == file.bytes).then_some(file)
    }
}

/// The random part keeps two processes apart that start a game in the same millisecond.
fn new_id() -> String {
    format!("{}-{:08x}", now().as_millis(), fastrand::u32(..))
}

fn events_of(game: &Game) -> Vec<Event> {
    game.history().map(|(_, event)| event.clone()).collect()
}
