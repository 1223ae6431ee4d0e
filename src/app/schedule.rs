//! What a host has to do for the game to go on while the user does nothing.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use super::{
    protocol::{Stamp, Task},
    state::AppState,
};
use crate::{Error, Result, search::SearchResult, session::Search};

/// The next thing to do, unless something changes first.
#[derive(Clone, Copy)]
pub struct Due {
    /// The revision of the game that it is for.
    pub stamp: Stamp,
    pub wait: Duration,
    /// Whether it is for [`AppState::begin_search`], and not for [`AppState::perform`].
    pub is_search: bool,
}

/// A search that the host runs, apart from the state.
pub struct RunningSearch {
    pub search: Search,
    pub stamp: Stamp,
    /// Set when the search is to end: by the user, or because the game has changed.
    pub stop: Arc<AtomicBool>,
}

impl AppState {
    pub fn due(&self) -> Option<Due> {
        let game = self.game().ok()?;
        let stamp = game.revision().stamp;
        let is_search = |task| matches!(task, Task::Think | Task::Advise);
        let task =
            game.task().map(|task| Due { stamp, wait: game.time_until(task), is_search: is_search(task) });
        let forfeit = game.time_until_forfeit().map(|wait| Due { stamp, wait, is_search: false });
        forfeit.into_iter().chain(task).min_by_key(|due| due.wait)
    }

    /// Does what is due, unless the game has changed since. An error stops automatic play, and is shown on the page.
    pub fn perform(&mut self, stamp: Stamp) {
        if self.game_at(stamp).is_some()
            && let Err(error) = self.perform_task()
            && let Ok(game) = self.game_mut()
        {
            game.fail(error);
        }
    }

    fn perform_task(&mut self) -> Result<()> {
        let game = self.game_mut()?;
        if game.forfeit_if_out_of_time()? {
            return Ok(());
        }
        match (game.task(), game.next_level()) {
            (Some(Task::AnyStep), _) => game.play_random(),
            (Some(Task::Solution), _) => game.continue_solution(),
            (Some(Task::NextLevel), Some(variant)) => self.open_variant(variant),
            _ => Ok(()),
        }
    }

    /// `None` if the game has changed since the search was due.
    pub fn begin_search(&mut self, stamp: Stamp) -> Option<RunningSearch> {
        let settings = self.settings.clone();
        let game = self.game_at(stamp)?;
        Some(RunningSearch {
            search: game.begin_search(&settings),
            stamp,
            stop: game.revision().stop_search.clone(),
        })
    }

    pub fn report_progress(&mut self, stamp: Stamp, result: &SearchResult) {
        if let Some(game) = self.game_at(stamp) {
            game.report_progress(result);
        }
    }

    /// Plays what the search has found, unless the game has changed since it began.
    pub fn finish_search(&mut self, RunningSearch { search, stamp, .. }: RunningSearch) {
        match self.game_mut() {
            Ok(game) if game.revision().stamp != stamp => game.cancel_search(search),
            Ok(game) => game.finish_search(search).unwrap_or_else(|error| game.fail(error)),
            Err(_) => {}
        }
    }

    /// Stops automatic play at this revision, since the host could not do what was due.
    pub fn fail(&mut self, stamp: Stamp, error: Error) {
        if let Some(game) = self.game_at(stamp) {
            game.fail(error);
        }
    }
}
