//! What every search shares: make and unmake on the fast engine, the clock, the node count and repetition detection.

use zrf_engine::{
    fast::{FastEngine, KeyHistory, LimitExceeded, MoveSummary, Try, hash_u64},
    game::Game,
};
use zrf_rules::{
    Cycle, Player, Rules,
    interpreter::{Ending, Move},
};

use super::SearchLimits;

/// Positions of the game that are older than this many steps are not checked for repetition.
const MAX_HISTORY: usize = 300;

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

/// When a search takes two positions for the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sameness {
    /// Just when the rules do.
    Exact,
    /// Also when they differ in rights, such as en passant, which are slow to work out and seldom differ.
    IgnoringRights,
}

/// Which earlier positions count towards a repetition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Earlier {
    /// Those at the root or before it.
    InGame,
    /// Those on the search path too.
    All,
}

pub(super) struct SearchContext<'w> {
    pub rules: &'w Rules,
    pub engine: &'w mut dyn FastEngine,
    pub limits: &'w SearchLimits<'w>,
    /// The fraction of the budget at which `check_time` aborts the search.
    pub time_limit: f64,
    pub nodes: u64,
    /// The positions of the game, and then those of the search path.
    history: KeyHistory,
    /// The index in `history` of the root position.
    root: usize,
    sameness: Sameness,
}

impl<'w> SearchContext<'w> {
    pub fn new(
        game: &'w Game,
        engine: &'w mut dyn FastEngine,
        limits: &'w SearchLimits,
        sameness: Sameness,
    ) -> Try<Self> {
        let mut positions: Vec<_> =
            game.history().rev().take(MAX_HISTORY).map(|(position, _)| position).collect();
        positions.reverse();
        let (rules, root) = (&**game.rules(), positions.len());
        let mut context = Self {
            rules,
            engine,
            limits,
            time_limit: 1.0,
            nodes: 0,
            history: KeyHistory::default(),
            root,
            sameness,
        };
        for position in positions.into_iter().chain([game.position()]) {
            context.engine.load(position)?;
            context.push_key()?;
        }
        Ok(context)
    }

    /// Plays a listed step, or a null move for `None`.
    #[inline]
    pub fn make(&mut self, step: Option<usize>) -> Try<()> {
        self.engine.make(step)?;
        self.nodes += 1;
        self.push_key()
    }

    #[inline]
    pub fn unmake(&mut self) {
        self.engine.unmake();
        self.history.truncate(self.history.keys().len() - 1);
    }

    /// Unmakes every step back to the root.
    pub fn rewind(&mut self) {
        (0..self.ply()).for_each(|_| self.unmake());
    }

    /// The number of steps from the root.
    #[inline]
    pub fn ply(&self) -> usize {
        self.history.keys().len() - 1 - self.root
    }

    #[inline]
    pub fn player(&self) -> Player {
        self.engine.turn().player
    }

    #[inline]
    pub fn check_time(&self) -> Result<(), Abort> {
        if self.limits.budget.fraction_used() < self.time_limit { Ok(()) } else { Err(Abort::Time) }
    }

    /// Whether the player to move is `player` or an ally.
    #[inline]
    pub fn is_to_move(&self, player: Player) -> bool {
        self.rules.are_allies(player, self.player())
    }

    /// The cycle by which the current position is repeated, if it now stands for the `times`th time.
    ///
    /// Its chasers are not known. Where the rules know no repetition, there is never one.
    #[inline]
    pub fn cycle(&self, times: u32, earlier: Earlier) -> Option<Cycle> {
        let counted = if earlier == Earlier::All { usize::MAX } else { self.root + 1 };
        let moves =
            self.history.cycle_length(times, counted).filter(|_| self.rules.repetition.times.is_some())?;
        (moves <= self.engine.repetition_horizon()).then_some(Cycle { moves, chasers: 0 })
    }

    /// The cycle by which the rules count the current position as repeated.
    #[inline]
    pub fn repetition(&self, earlier: Earlier) -> Option<Cycle> {
        self.cycle(self.rules.repetition.times?, earlier)
    }

    /// A hash of the positions on the search path, in their order.
    pub fn path_key(&self) -> u64 {
        self.history.keys()[self.root..].iter().flatten().fold(0, |path, &key| hash_u64(path ^ key))
    }

    /// How the game has ended here by a goal or by repetition, if it has.
    pub fn ending(&mut self) -> Try<Option<Ending>> {
        self.engine.ending(self.repetition(Earlier::All))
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
    fn push_key(&mut self) -> Try<()> {
        let mut key = self.engine.repetition_key();
        if let Some(key) = &mut key
            && self.sameness == Sameness::Exact
            && !self.rules.repetition.rights.is_empty()
        {
            *key ^= self.engine.rights_key()?;
        }
        self.history.push(key);
        Ok(())
    }
}
