//! What every search shares: make and unmake on the fast engine, the clock, the node count and repetition detection.

use zrf_engine::{
    fast::{FastEngine, LimitExceeded, MoveSummary, Try},
    game::Game,
};
use zrf_rules::{
    Player, Rules,
    interpreter::{Ending, Move},
};

use super::SearchLimits;

/// Positions of the game that are older than this many steps are not checked for repetition.
const MAX_HISTORY: usize = 300;
const FILTER_SIZE: usize = 1 << 12;

/// Why a search stopped early: its time is up, or the rules reached one of the engine's work limits.
pub(super) enum Abort {
    Time,
    LimitExceeded,
}

impl From<LimitExceeded> for Abort {
    fn from(_: LimitExceeded) -> Self {
        Self::LimitExceeded
    }
}

/// The earlier occurrences of a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Repetitions {
    /// At the root or before it.
    pub in_game: usize,
    pub in_search: usize,
}

impl Repetitions {
    pub fn total(self) -> usize {
        self.in_game + self.in_search
    }
}

pub(super) struct SearchContext<'w> {
    pub rules: &'w Rules,
    pub engine: &'w mut dyn FastEngine,
    pub limits: &'w SearchLimits<'w>,
    /// The fraction of the budget at which `check_time` aborts the search.
    pub time_limit: f64,
    pub nodes: u64,
    /// The hash key of each position of the game and then of the search path, or `None` where it does not count for
    /// repetition.
    keys: Vec<Option<u64>>,
    /// The index in `keys` of the root position.
    root: usize,
    /// A counting filter over `keys`, which rules out most repetitions without a scan.
    filter: Vec<u16>,
}

impl<'w> SearchContext<'w> {
    pub fn new(game: &'w Game, engine: &'w mut dyn FastEngine, limits: &'w SearchLimits) -> Try<Self> {
        let mut positions: Vec<_> =
            game.history().rev().take(MAX_HISTORY).map(|(position, _)| position).collect();
        positions.reverse();
        let (rules, root, filter) = (&**game.rules(), positions.len(), vec![0; FILTER_SIZE]);
        let mut context =
            Self { rules, engine, limits, time_limit: 1.0, nodes: 0, keys: Vec::new(), root, filter };
        for position in positions.into_iter().chain([game.position()]) {
            context.engine.load(position)?;
            context.push_key();
        }
        Ok(context)
    }

    /// Plays a listed step, or a null move for `None`.
    #[inline]
    pub fn make(&mut self, step: Option<usize>) -> Try<()> {
        self.engine.make(step)?;
        self.nodes += 1;
        self.push_key();
        Ok(())
    }

    #[inline]
    pub fn unmake(&mut self) {
        self.engine.unmake();
        if let Some(key) = self.keys.pop().flatten() {
            self.filter[key as usize % FILTER_SIZE] -= 1;
        }
    }

    /// Unmakes every step back to the root.
    pub fn rewind(&mut self) {
        (0..self.ply()).for_each(|_| self.unmake());
    }

    /// The number of steps from the root.
    #[inline]
    pub fn ply(&self) -> usize {
        self.keys.len() - 1 - self.root
    }

    #[inline]
    pub fn player(&self) -> Player {
        self.engine.turn().player
    }

    #[inline]
    pub fn check_time(&self) -> Result<(), Abort> {
        if self.limits.budget.fraction_used() < self.time_limit { Ok(()) } else { Err(Abort::Time) }
    }

    /// How often the current position has occurred before.
    #[inline]
    pub fn repetitions(&self) -> Repetitions {
        let Some((&Some(key), earlier)) = self.keys.split_last() else { return Repetitions::default() };
        if self.filter[key as usize % FILTER_SIZE] < 2 {
            return Repetitions::default();
        }
        let (game, path) = earlier.split_at(earlier.len().min(self.root + 1));
        let count = |keys: &[Option<u64>]| keys.iter().filter(|&&other| other == Some(key)).count();
        Repetitions { in_game: count(game), in_search: count(path) }
    }

    /// How the game has ended here by a goal or by the third repetition, if it has.
    pub fn ending(&mut self) -> Try<Option<Ending>> {
        let is_threefold = self.repetitions().total() >= 2;
        self.engine.ending(is_threefold)
    }

    /// Adds the legal steps to `steps`, or else tells how the game has ended.
    pub fn expand(&mut self, worth: &[i32], steps: &mut Vec<MoveSummary>) -> Try<Option<Ending>> {
        if let Some(ending) = self.ending()? {
            return Ok(Some(ending));
        }
        let listed = self.engine.generate()?;
        if listed.is_empty() {
            return self.engine.stalemate().map(Some);
        }
        self.engine.summarise(listed, worth, steps);
        Ok(None)
    }

    /// The steps with these ids, one after another from the root, as far as they are found.
    pub fn line(&mut self, ids: impl IntoIterator<Item = u32>) -> Try<Vec<Move>> {
        let mut line = Vec::new();
        self.rewind();
        for id in ids {
            let steps = self.engine.summaries(&[])?;
            let Some(found) = steps.iter().find(|summary| summary.id == id) else { break };
            line.push(self.engine.move_at(found.step));
            self.make(Some(found.step))?;
        }
        self.rewind();
        Ok(line)
    }

    #[inline]
    fn push_key(&mut self) {
        let key = self.engine.repetition_key();
        self.keys.push(key);
        if let Some(key) = key {
            self.filter[key as usize % FILTER_SIZE] += 1;
        }
    }
}
