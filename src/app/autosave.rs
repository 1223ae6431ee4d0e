//! Autosaves the open game, and the position in the editor.

use crate::{Error, Game, Result, Rules, session::Session};

use crate::app::user_data::{Autosave, DataFolder, RecentGame};

pub(super) struct Autosaves {
    /// The last game by the same rules, if it is unfinished and this one has not been saved yet.
    pub resumable: Option<RecentGame>,
    /// Why the last change is not saved.
    pub error: Option<Error>,
    folder: DataFolder,
    game: Autosave,
    /// The editor's position is saved as a game of its own until it is accepted.
    draft: Option<Autosave>,
}

impl Autosaves {
    pub fn new(folder: &DataFolder, game: &Game, resumed: Option<&RecentGame>) -> Self {
        let is_at_start = game.history().next().is_none();
        Self {
            resumable: if is_at_start && resumed.is_none() { folder.resumable(game.rules()) } else { None },
            error: None,
            folder: folder.clone(),
            game: Autosave::new(folder, game, resumed),
            draft: None,
        }
    }

    /// The id of the open game among the recent ones, once it has been saved.
    pub fn id(&self) -> Option<&str> {
        self.game.id()
    }

    /// Starts a new file for another game.
    pub fn reset(&mut self, game: &Game) {
        *self = Self::new(&self.folder, game, None);
    }

    pub fn save_game(&mut self, session: &Session) {
        self.resumable = None;
        self.error = self.game.update(session).err();
    }

    /// Saves a game that has no moves yet, since the user has set up its position.
    pub fn save_start(&mut self, session: &Session) {
        self.resumable = None;
        self.error = self.game.overwrite(&session.game(), session).err();
    }

    /// `edited` is the game as it would be if the editor's position were accepted now.
    pub fn save_draft(&mut self, edited: &Game, session: &Session) {
        let draft = self.draft.get_or_insert_with(|| Autosave::new(&self.folder, edited, None));
        self.error = draft.overwrite(edited, session).err();
    }

    /// A position that was not accepted stays among the recent games, listed after the game that goes on.
    pub fn close_draft(&mut self, is_accepted: bool) -> Result<()> {
        match self.draft.take() {
            Some(draft) if is_accepted && self.error.is_none() => draft.discard(),
            Some(_) => self.game.touch(),
            None => Ok(()),
        }
    }

    /// Records where the rules of a downloaded save are. If that fails, the user has to open them before the save.
    pub fn remember_rules(&self, rules: &Rules) {
        _ = self.folder.remember(rules);
    }
}
