//! An engine's way down from the position of a game, with what repetition needs to know.

use zrf_engine::{
    fast::{Fast, LimitExceeded, Summary, Try},
    game::Game,
};
use zrf_rules::{
    Player, Rules,
    interpreter::{Ending, Move},
};

use super::Effort;

/// Earlier positions than these are taken never to come back.
const REMEMBERED: usize = 300;
const FILTER: usize = 1 << 12;

/// Why a search has stopped short: its time is up, or the engine is stuck.
pub(super) enum Halt {
    Time,
    LimitExceeded,
}

impl From<LimitExceeded> for Halt {
    fn from(_: LimitExceeded) -> Self {
        Self::LimitExceeded
    }
}

pub(super) struct Walk<'w> {
    pub rules: &'w Rules,
    pub engine: &'w mut dyn Fast,
    pub effort: &'w Effort<'w>,
    /// The share of the time at which `tick` calls a halt.
    pub until: f64,
    pub nodes: u64,
    /// The key of each position of the game and then of the way, where it counts for repetition.
    keys: Vec<Option<u64>>,
    /// The place in `keys` of the game's present position.
    root: usize,
    /// How many of the keys fall on each entry. It saves most searches of them.
    filter: Vec<u16>,
}

impl<'w> Walk<'w> {
    pub fn new(game: &'w Game, engine: &'w mut dyn Fast, effort: &'w Effort) -> Try<Self> {
        let mut positions: Vec<_> =
            game.history().rev().take(REMEMBERED).map(|(position, _)| position).collect();
        positions.reverse();
        let (rules, root, filter) = (&**game.rules(), positions.len(), vec![0; FILTER]);
        let mut walk = Self { rules, engine, effort, until: 1.0, nodes: 0, keys: Vec::new(), root, filter };
        for position in positions.into_iter().chain([game.position()]) {
            walk.engine.load(position)?;
            walk.note_key();
        }
        Ok(walk)
    }

    /// Plays a step, or with `None` hands on the turn.
    #[inline]
    pub fn enter(&mut self, step: Option<usize>) -> Try<()> {
        self.engine.enter(step)?;
        self.nodes += 1;
        self.note_key();
        Ok(())
    }

    #[inline]
    pub fn leave(&mut self) {
        self.engine.leave();
        if let Some(key) = self.keys.pop().flatten() {
            self.filter[key as usize % FILTER] -= 1;
        }
    }

    pub fn go_home(&mut self) {
        (0..self.depth()).for_each(|_| self.leave());
    }

    /// The steps from the game's position.
    #[inline]
    pub fn depth(&self) -> usize {
        self.keys.len() - 1 - self.root
    }

    #[inline]
    pub fn player(&self) -> Player {
        self.engine.turn().player
    }

    #[inline]
    pub fn tick(&self) -> Result<(), Halt> {
        if self.effort.budget.fraction_used() < self.until { Ok(()) } else { Err(Halt::Time) }
    }

    /// How often the present position has stood before: in the game, and on the way from there.
    #[inline]
    pub fn repetitions(&self) -> (usize, usize) {
        let Some((&Some(key), earlier)) = self.keys.split_last() else { return (0, 0) };
        if self.filter[key as usize % FILTER] < 2 {
            return (0, 0);
        }
        let (game, way) = earlier.split_at(earlier.len().min(self.root + 1));
        let count = |keys: &[Option<u64>]| keys.iter().filter(|&&other| other == Some(key)).count();
        (count(game), count(way))
    }

    /// How the game has ended here by a goal or by the third repetition, if it has.
    pub fn ending(&mut self) -> Try<Option<Ending>> {
        let (in_game, on_way) = self.repetitions();
        self.engine.ending(in_game + on_way >= 2)
    }

    /// Adds the legal steps to `steps`, or else tells how the game has ended.
    pub fn open(&mut self, worth: &[i32], steps: &mut Vec<Summary>) -> Try<Option<Ending>> {
        if let Some(ending) = self.ending()? {
            return Ok(Some(ending));
        }
        let listed = self.engine.branch()?;
        if listed.is_empty() {
            return self.engine.stalemate().map(Some);
        }
        self.engine.summarise(listed, worth, steps);
        Ok(None)
    }

    /// The steps with these ids, one after another from the game's position, as far as they are found.
    pub fn line(&mut self, ids: impl IntoIterator<Item = u32>) -> Try<Vec<Move>> {
        let mut line = Vec::new();
        self.go_home();
        for id in ids {
            let steps = self.engine.summaries(&[])?;
            let Some(found) = steps.iter().find(|summary| summary.id == id) else { break };
            line.push(self.engine.listed(found.step));
            self.enter(Some(found.step))?;
        }
        self.go_home();
        Ok(line)
    }

    #[inline]
    fn note_key(&mut self) {
        let key = self.engine.key();
        self.keys.push(key);
        if let Some(key) = key {
            self.filter[key as usize % FILTER] += 1;
        }
    }
}
