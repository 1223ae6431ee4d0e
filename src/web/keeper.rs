//! Saves a game at the page as it is played, and the position in the editor as it is set up.

use zrf::{Error, Game, Result, Rules};

use super::seats::{Seat, Seats};
use crate::user_data::{Autosave, DataFolder, RecentGame};

pub(super) struct Keeper {
    folder: DataFolder,
    game: Autosave,
    /// The editor's position is a game of its own until it is accepted.
    draft: Option<Autosave>,
    /// The last game by these rules, if it is unfinished and this one has not begun.
    pub resumable: Option<RecentGame>,
    /// Why the last change is not saved.
    pub fault: Option<Error>,
}

impl Keeper {
    pub fn new(folder: &DataFolder, game: &Game, resumed: Option<&RecentGame>) -> Self {
        Self {
            folder: folder.clone(),
            game: Autosave::new(folder, game, resumed),
            draft: None,
            resumable: game.history().next().is_none().then(|| folder.resumable(game.rules())).flatten(),
            fault: None,
        }
    }

    /// For the game that takes this one's place.
    pub fn successor(&self, game: &Game) -> Self {
        Self::new(&self.folder, game, None)
    }

    pub fn keep(&mut self, game: &Game, seats: &Seats) {
        self.resumable = None;
        self.fault = self.game.keep(game, |player| seats[player] == Seat::Person).err();
    }

    /// Notes where the rules are for a game that a person saves. A failure only means that they must be opened first.
    pub fn remember(&self, rules: &Rules) {
        _ = self.folder.remember(rules);
    }

    /// `edited` is the game as it would be if the editor were closed now.
    pub fn keep_draft(&mut self, edited: &Game, seats: &Seats) {
        let draft = self.draft.get_or_insert_with(|| Autosave::new(&self.folder, edited, None));
        self.fault = draft.overwrite(edited, |player| seats[player] == Seat::Person).err();
    }

    /// A position that is not accepted stays among the recent games, behind the game that goes on.
    pub fn close_draft(&mut self, is_accepted: bool) -> Result<()> {
        match self.draft.take() {
            Some(draft) if is_accepted && self.fault.is_none() => draft.discard(),
            Some(_) => self.game.touch(),
            None => Ok(()),
        }
    }
}
