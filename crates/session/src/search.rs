//! A search that runs apart from its session.

use std::{fmt, sync::Arc, time::Duration};

use zrf_base::Budget;
use zrf_engine::game::Game;
use zrf_search::{Computer, Method, Score, SearchLimits, SearchResult, endgame::Oracle};

use crate::secrets::{Belief, is_formality};

/// The search for one step. It owns all that it needs, so it can run on another thread while its session is in use.
///
/// It comes from [`begin_search`](crate::Session::begin_search), and goes back to
/// [`finish_search`](crate::Session::finish_search) or [`cancel_search`](crate::Session::cancel_search).
pub struct Search {
    pub(crate) game: Game,
    /// If the rules have secrets, this is searched in place of `game`.
    pub(crate) belief: Option<Belief>,
    /// Lent by the session. `None` until the first search by these rules runs, since making one is slow.
    pub(crate) computer: Option<Computer>,
    pub(crate) oracle: Option<Arc<dyn Oracle>>,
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

    /// How well the computer is to play, from 1 to 10.
    pub fn strength(&self) -> u8 {
        self.strength
    }

    /// Searches until [`time`](Self::time) has passed on the clock of `budget`, or `budget` itself is spent. It calls
    /// `on_progress` with each improved result, except in a game with secrets.
    pub fn run(&mut self, budget: Budget, on_progress: &mut dyn FnMut(&SearchResult)) {
        // The computer's random numbers must not depend on a step that it is not to know of.
        if is_formality(&self.game) {
            let line = self.game.legal_moves().to_vec();
            self.result = Some(SearchResult { line, depth: 0, nodes: 0, score: Score::Unknown });
            return;
        }
        let computer = self
            .computer
            .get_or_insert_with(|| Computer::new(self.game.rules().clone(), Method::Auto, self.seed));
        computer.set_oracle(self.oracle.clone());
        let limits = SearchLimits { strength: self.strength, budget: budget.at_most(self.time) };
        self.result = match &self.belief {
            Some(belief) => belief.search(computer, &limits),
            None => computer.search(&self.game, &limits, on_progress),
        };
        self.elapsed += limits.budget.elapsed();
    }

    /// Takes the result of a search of the same position that has been run elsewhere, as in another web worker.
    pub fn set_result(&mut self, result: SearchResult) {
        self.result = Some(result).filter(|result| !result.line.is_empty());
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Search").field("time", &self.time).finish_non_exhaustive()
    }
}
