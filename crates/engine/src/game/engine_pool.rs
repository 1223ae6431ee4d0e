//! Puts each question to the chosen engine, and to the reference interpreter when the fast one declines.

use std::sync::{Arc, Mutex};

use zrf_base::diagnostic::Result;
use zrf_rules::{
    Cycle, Rules,
    interpreter::{self, Interpreter, Move, Position, PositionStatus},
};

use crate::fast::{self, FastEngine, Grounding, LimitExceeded, Try};

/// What generates the moves of a game.
///
/// Both engines give the same set of moves and the same outcomes. A game sorts the moves, so its list does not depend
/// on the engine either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Compiles the rules to tables as play comes to need them
    #[default]
    Fast,
    /// Interprets the rules plainly, and is what the fast engine is checked against
    Reference,
}

type IdleEngines = Mutex<Vec<Box<dyn FastEngine>>>;

/// The engines for one set of rules: a fast one for each thread that asks, and the reference interpreter behind them.
///
/// Clones share their fast engines, and so the tables that these have built.
#[derive(Clone)]
pub struct EnginePool {
    /// The rules that they play.
    pub rules: Arc<Rules>,
    /// The engines that no thread is using, or `None` for the reference interpreter alone.
    idle: Option<Arc<IdleEngines>>,
}

impl EnginePool {
    /// A pool that has built no engine yet.
    pub fn new(rules: Arc<Rules>, engine: Engine) -> Self {
        Self { rules, idle: (engine == Engine::Fast).then(Arc::default) }
    }

    /// The legal moves or the outcome. The moves are sorted by [record](Move::record), with a pass last.
    pub fn status(&self, position: &Position, cycle: Option<Cycle>) -> Result<PositionStatus> {
        let mut status = self.status_unsorted(position, cycle)?;
        status.moves.sort_by_cached_key(|step| (step.is_pass(), step.record()));
        Ok(status)
    }

    /// [`status`](Self::status), with the moves in an order that depends on the engine and on the tables it has built.
    pub fn status_unsorted(&self, position: &Position, cycle: Option<Cycle>) -> Result<PositionStatus> {
        let interpreter = Interpreter::new(&self.rules);
        let found = self.with_fast(position, |engine| {
            let moves: Vec<_> = engine.generate()?.map(|index| engine.move_at(index)).collect();
            Ok((moves, engine.is_goal_met()?))
        });
        match found {
            Ok((moves, false)) if !moves.is_empty() && cycle.is_none() => {
                Ok(PositionStatus { moves, outcome: None })
            }
            Ok((moves, _)) => interpreter.status_given_moves(position, Ok(moves), cycle),
            Err(LimitExceeded) => interpreter.status(position, cycle),
        }
    }

    /// The position after a legal step.
    pub fn play(&self, position: &Position, step: &Move) -> Result<Position> {
        let interpreter = Interpreter::new(&self.rules);
        interpreter.play_with(position, step, |next| {
            self.with_fast(next, |engine| engine.can_continue())
                .or_else(|LimitExceeded| interpreter.can_continue(next))
        })
    }

    /// Counts the sequences of `depth` whole moves.
    pub fn perft(&self, position: &Position, depth: u32) -> Result<u64> {
        if depth == 0 {
            return Ok(1);
        }
        self.with_fast(position, |engine| engine.perft(depth))
            .or_else(|LimitExceeded| interpreter::perft(&self.rules, position, depth))
    }

    /// Lends a fast engine that is set up at `position`. It declines if the pool is for the reference interpreter alone.
    pub fn with_fast<T>(
        &self,
        position: &Position,
        ask: impl FnOnce(&mut dyn FastEngine) -> Try<T>,
    ) -> Try<T> {
        let idle = self.idle.as_ref().ok_or(LimitExceeded)?;
        let spare = idle.lock().map_err(|_| LimitExceeded)?.pop();
        let mut engine = spare.map_or_else(|| fast::new_engine(self.rules.clone(), Grounding::Lazy), Ok)?;
        // An engine that has declined is dropped, since its tables may be what is full.
        engine.load(position)?;
        let answer = ask(&mut *engine)?;
        idle.lock().map_err(|_| LimitExceeded)?.push(engine);
        Ok(answer)
    }
}
