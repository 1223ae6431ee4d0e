//! Puts each question to the chosen engine, and to the reference interpreter when the fast one is stuck.

use std::sync::{Arc, Mutex};

use self_cell::self_cell;
use zrf_base::diagnostic::Result;
use zrf_rules::{
    Rules,
    interpreter::{self, Interpreter, Move, Position, PositionStatus},
};

use crate::fast::{self, Fast, Grounding, LimitExceeded, Try};

/// What generates the moves. Both give the same moves, in the same order, and the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Compiles the rules to tables as play comes to need them
    #[default]
    Fast,
    /// Interprets the rules plainly, and is what the fast engine is checked against
    Reference,
}

type Borrowing<'r> = Box<dyn Fast + 'r>;

self_cell! {
    struct FastEngine {
        owner: Arc<Rules>,
        #[not_covariant]
        dependent: Borrowing,
    }
}

/// Its clones share their fast engines, and so the tables that these have built.
#[derive(Clone)]
pub struct EnginePool {
    pub rules: Arc<Rules>,
    /// The engines that no thread is using, or `None` for the reference interpreter alone.
    idle: Option<Arc<Mutex<Vec<FastEngine>>>>,
}

impl EnginePool {
    pub fn new(rules: Arc<Rules>, engine: Engine) -> Self {
        Self { rules, idle: (engine == Engine::Fast).then(Arc::default) }
    }

    /// The moves are in the order of their records, which does not depend on how they were found.
    pub fn judge(&self, position: &Position, is_third_repetition: bool) -> Result<PositionStatus> {
        let mut standing = self.judge_in_any_order(position, is_third_repetition)?;
        standing.moves.sort_by_cached_key(|step| (step.is_pass(), step.record()));
        Ok(standing)
    }

    pub fn judge_in_any_order(
        &self,
        position: &Position,
        is_third_repetition: bool,
    ) -> Result<PositionStatus> {
        let interpreter = Interpreter::new(&self.rules);
        let survey = self.with_fast(position, |engine| {
            let moves: Vec<_> = (0..engine.list()?).map(|index| engine.listed(index)).collect();
            Ok((moves, engine.is_goal_met()?))
        });
        match survey {
            Ok((moves, false)) if !moves.is_empty() && !is_third_repetition => {
                Ok(PositionStatus { moves, outcome: None })
            }
            Ok((moves, _)) => interpreter.standing(position, Ok(moves), is_third_repetition),
            Err(LimitExceeded) => interpreter.judge(position, is_third_repetition),
        }
    }

    pub fn play(&self, position: &Position, step: &Move) -> Result<Position> {
        let interpreter = Interpreter::new(&self.rules);
        interpreter.play_asking(position, step, |next| {
            self.with_fast(next, |engine| engine.can_continue())
                .or_else(|LimitExceeded| interpreter.can_continue(next))
        })
    }

    pub fn perft(&self, position: &Position, depth: u32) -> Result<u64> {
        if depth == 0 {
            return Ok(1);
        }
        self.with_fast(position, |engine| engine.perft(depth))
            .or_else(|LimitExceeded| interpreter::perft(&self.rules, position, depth))
    }

    pub fn with_fast<T>(&self, position: &Position, ask: impl FnOnce(&mut dyn Fast) -> Try<T>) -> Try<T> {
        let idle = self.idle.as_ref().ok_or(LimitExceeded)?;
        let spare = idle.lock().map_err(|_| LimitExceeded)?.pop();
        let mut engine = spare.map_or_else(
            || FastEngine::try_new(self.rules.clone(), |rules| fast::engine(rules, Grounding::Lazy)),
            Ok,
        )?;
        // An engine that is stuck is dropped, since its tables may be what is full.
        let answer =
            engine.with_dependent_mut(|_, engine| engine.load(position).and_then(|()| ask(&mut **engine)))?;
        idle.lock().map_err(|_| LimitExceeded)?.push(engine);
        Ok(answer)
    }
}
