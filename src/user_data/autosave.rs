//! Keeps a game in the data folder as it is played.

use std::{
    fs,
    time::{SystemTime, UNIX_EPOCH},
};

use zrf::{Game, Result, internals::engine::game::Event, ir::Player};

use super::{
    DataFolder, RecentGame,
    recent::{RESULT, file_of},
};

/// A move and its answer. Playing otherwise from further back begins a new file, so that the old line is kept.
const TAKE_BACK_STEPS: usize = 2;

pub(crate) struct Autosave {
    folder: DataFolder,
    /// The history as it was last saved, or else as it was opened.
    events: Vec<Event>,
    is_over: bool,
    /// The game's id among the recent ones and the bytes of its file, once it has one.
    file: Option<(String, Vec<u8>)>,
}

impl Autosave {
    /// Nothing is written until the game changes. It then goes on in the file of `resumed`, if it came from there.
    pub fn new(folder: &DataFolder, game: &Game, resumed: Option<&RecentGame>) -> Self {
        Self {
            folder: folder.clone(),
            events: events(game),
            is_over: game.outcome().is_some(),
            file: resumed.map(|recent| (recent.id.clone(), recent.saved.bytes.clone())),
        }
    }

    /// Saves the game, unless it has only been taken back.
    pub fn keep(&mut self, game: &Game, is_human: impl Fn(Player) -> bool) -> Result<()> {
        let events = events(game);
        let common = events.iter().zip(&self.events).take_while(|(new, old)| new == old).count();
        let Some(first_new) = events.get(common) else { return Ok(()) };
        let dropped = self.events.len() - common;
        let is_take_back = dropped <= TAKE_BACK_STEPS && !self.is_over && matches!(first_new, Event::Step(_));
        if dropped > 0 && !is_take_back {
            self.file = None;
        }
        self.overwrite(game, is_human)?;
        (self.events, self.is_over) = (events, game.outcome().is_some());
        Ok(())
    }

    /// Saves the game in place of whatever this has saved before.
    pub fn overwrite(&mut self, game: &Game, is_human: impl Fn(Player) -> bool) -> Result<()> {
        let id = self.own_id().unwrap_or_else(|| {
            self.file = None;
            let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
            format!("{}-{:08x}", now.as_millis(), fastrand::u32(..))
        });
        if self.file.is_none() {
            self.folder.remember(game.rules())?;
        }
        let result = game.outcome().map(|outcome| format!("{RESULT}{outcome}"));
        let bytes = game.saved_with_comment(None, is_human, result);
        self.folder.write(file_of(&id), &bytes)?;
        self.file = Some((id, bytes));
        Ok(())
    }

    /// Makes the game the latest among the recent ones, if it is one of them.
    pub fn touch(&self) -> Result<()> {
        let own = self.own_id().zip(self.file.as_ref());
        own.map_or(Ok(()), |(id, (_, bytes))| self.folder.write(file_of(&id), bytes).map(drop))
    }

    /// Removes what this has saved.
    pub fn discard(self) -> Result<()> {
        self.own_id().map_or(Ok(()), |id| self.folder.remove_game(&id))
    }

    /// `None` if the file has changed, as it does when another process has resumed the same game.
    fn own_id(&self) -> Option<String> {
        let (id, bytes) = self.file.as_ref()?;
        (fs::read(self.folder.path(file_of(id)).ok()?).ok()? == *bytes).then(|| id.clone())
    }
}

fn events(game: &Game) -> Vec<Event> {
    game.history().map(|(_, event)| event.clone()).collect()
}
