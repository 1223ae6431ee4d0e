//! A search that runs apart from its session.

use std::{fmt, time::Duration};

use zrf_base::Budget;
use zrf_engine::game::Game;
use zrf_search::{Computer, Method, SearchLimits, SearchResult};

/// The search for one step. It owns all that it needs, so it can run on another thread while its session is in use.
///
/// It comes from [`begin_search`](crate::Session::begin_search), and goes back to
/// [`finish_search`](crate::Session::finish_search) or [`cancel_search`](crate::Session::cancel_search).
pub struct Search {
    pub(crate) game: Game,
    /// Lent by the session. `None` until the first search by these rules runs, since making one is slow.
    pub(crate) computer: Option<Computer>,
    /// For making `computer`.
    pub(crate) seed: u64,
    pub(crate) strength: u8,
    pub(crate) time: Duration,
    /// Whether it was begun on a human's turn.
    pub(crate) is_hint: bool,
    pub(crate) elapsed: Duration,
    pub(crate) result: Option<SearchResult>,
}

impl Search {
    /// The time that this step may take: its share of the time for the whole move.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Searches until [`time`](Self::time) has passed on the clock of `budget`, or `budget` itself is spent. It calls
    /// `on_progress` with each improved result.
    pub fn run(&mut self, budget: Budget, on_progress: &mut dyn FnMut(&SearchResult)) {
        let computer = self
            .computer
            .get_or_insert_with(|| Computer::new(self.game.rules().clone(), Method::Auto, self.seed));
        let budget = budget.at_most(self.time);
        self.result =
            computer.search(&self.game, &SearchLimits { strength: self.strength, budget }, on_progress);
        self.elapsed += budget.elapsed();
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Search").field("time", &self.time).finish_non_exhaustive()
    }
}
