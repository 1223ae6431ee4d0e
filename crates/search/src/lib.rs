//! The computer player. It knows only the rules, and leaves the clock to its caller.

mod alphabeta;
mod evaluate;
mod mcts;
mod result;
mod solve;
mod study;
mod walk;

use std::sync::Arc;

use fastrand::Rng;
use zrf_base::Budget;
use zrf_engine::{
    fast::{LimitExceeded, Try},
    game::{Engine, EnginePool, Game},
};
use zrf_rules::{
    PieceType, Rules, Square, Table,
    interpreter::{Move, Position},
};

use self::{
    alphabeta::{AlphaBeta, Memory},
    mcts::Mcts,
    study::EvalParams,
    walk::{Halt, Walk},
};
pub use self::{
    result::{Score, SearchResult},
    solve::{Obstacle, Progress, Solution, is_solitaire},
    study::Value,
};

/// The strength at which nothing is held back.
pub const STRONGEST: u8 = 10;
/// The share of the time in which a puzzle is to be solved, before a promising step has to do.
const SOLVING_SHARE: f64 = 0.75;

/// How a step is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Any legal step
    Random,
    /// Whichever of the two searches suits the rules
    Auto,
    /// Alpha-beta, with an evaluation derived from the rules
    Alphabeta,
    /// Monte Carlo tree search
    Mcts,
}

impl Method {
    /// As the command line takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Auto => "auto",
            Self::Alphabeta => "alphabeta",
            Self::Mcts => "mcts",
        }
    }
}

/// What one search may take.
pub struct Effort<'e> {
    /// From 1 to [`STRONGEST`].
    pub strength: u8,
    pub budget: Budget<'e>,
}

pub struct Computer {
    engines: EnginePool,
    study: Arc<EvalParams>,
    method: Method,
    random: Rng,
    /// Fixed for a game, so that the table's scores stay true.
    blur_seed: u64,
    memory: Memory,
    /// The rest of a puzzle's solution, last step first, each with the position before it.
    plan: Vec<(Position, Move)>,
}

impl Computer {
    /// Studies the rules, which takes a few tenths of a second.
    pub fn new(rules: Arc<Rules>, method: Method, seed: u64) -> Self {
        let engines = EnginePool::new(rules, Engine::Fast);
        Self::with_study(Arc::new(EvalParams::new(&engines)), engines, method, seed)
    }

    /// A player for a new game of the same rules, which need not study them again.
    pub fn fellow(&self, method: Method, seed: u64) -> Self {
        Self::with_study(self.study.clone(), self.engines.clone(), method, seed)
    }

    /// The same player, with no memory of the last game.
    pub fn successor(&mut self) -> Self {
        let seed = self.random.u64(..);
        self.fellow(self.method, seed)
    }

    fn with_study(study: Arc<EvalParams>, engines: EnginePool, method: Method, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let method = match method {
            Method::Auto if study.style.suits_alphabeta => Method::Alphabeta,
            Method::Auto => Method::Mcts,
            chosen => chosen,
        };
        Self {
            engines,
            study,
            method,
            blur_seed: random.u64(..),
            random,
            memory: Memory::default(),
            plan: Vec::new(),
        }
    }

    /// The method in use, which is never `Auto`.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The squares that play takes place on, in order.
    pub fn arena(&self) -> &[Square] {
        &self.study.arena
    }

    pub fn values(&self) -> &Table<PieceType, Value> {
        &self.study.values
    }

    /// Chooses the next step, and reports each better answer on the way. `None` if there is no legal one.
    ///
    /// With no time at all, or in a position beyond the engine's limits, the step is a random one.
    pub fn think(
        &mut self,
        game: &Game,
        effort: &Effort,
        report: &mut dyn FnMut(&SearchResult),
    ) -> Option<SearchResult> {
        let mut choices = fresh_steps(game);
        self.random.shuffle(&mut choices);
        let mut best =
            SearchResult { line: vec![choices.first()?.clone()], depth: 0, nodes: 0, score: Score::Unknown };
        if self.method == Method::Random || game.rules().is_random(game.to_move()) {
            return Some(best);
        }
        if let Some(solution) = self.follow_plan(game, effort) {
            report(&solution);
            return Some(solution);
        }
        let _ = self.search(game, &choices, effort, &mut |thought| {
            if !thought.line.is_empty() {
                if thought.score != Score::Unknown {
                    report(&thought);
                }
                best = thought;
            }
        });
        Some(best)
    }

    fn search(
        &mut self,
        game: &Game,
        choices: &[Move],
        effort: &Effort,
        report: &mut dyn FnMut(SearchResult),
    ) -> Try<()> {
        self.engines.with_fast(game.position(), |engine| {
            let mut walk = Walk::new(game, engine, effort)?;
            let mut roots = walk.engine.summaries(&self.study.worth)?;
            if choices.len() < roots.len() {
                roots.retain(|root| {
                    choices.iter().any(|choice| choice.record() == walk.engine.listed(root.step).record())
                });
            }
            self.random.shuffle(&mut roots);
            let searched = match self.method {
                _ if roots.is_empty() => Ok(()),
                Method::Alphabeta => AlphaBeta::new(&mut walk, &self.study, &mut self.memory, self.blur_seed)
                    .run(roots, report),
                _ => Mcts::new(&mut walk, &self.study, &mut self.random).run(&roots, report),
            };
            if let Err(Halt::LimitExceeded) = searched { Err(LimitExceeded) } else { Ok(()) }
        })
    }

    /// In a puzzle, the solution from here: one found before, or else a new one if there is time to find it.
    fn follow_plan(&mut self, game: &Game, effort: &Effort) -> Option<SearchResult> {
        is_solitaire(game).then_some(())?;
        let mut nodes = 0;
        match self.plan.iter().position(|(position, _)| position == game.position()) {
            Some(index) => self.plan.truncate(index + 1),
            None => {
                let effort = Effort { budget: effort.budget.share(SOLVING_SHARE), ..*effort };
                let solution = self.solve(game, &effort, &mut |progress| nodes = progress.positions);
                let Solution::Found { line, .. } = solution else { return None };
                let mut position = game.position().clone();
                self.plan.clear();
                for step in line {
                    let next = self.engines.play(&position, &step).ok()?;
                    self.plan.push((std::mem::replace(&mut position, next), step));
                }
                self.plan.reverse();
            }
        }
        let line: Vec<_> = self.plan.iter().rev().map(|(_, step)| step.clone()).collect();
        let depth = line.len() as u32;
        (depth > 0).then_some(SearchResult { line, depth, nodes, score: Score::Wins(depth) })
    }
}

/// The legal steps, without those that only take a chain back to where it has been, unless there are no others.
fn fresh_steps(game: &Game) -> Vec<Move> {
    let steps = game.position().chain.map_or(0, |chain| chain.steps as usize);
    let is_fresh = |step: &&Move| {
        let Some(next) = game.preview(step).ok().filter(|next| next.chain.is_some()) else { return true };
        game.history().rev().take(steps).all(|(earlier, _)| earlier.squares != next.squares)
    };
    let fresh: Vec<_> =
        game.legal_moves().iter().filter(|step| steps == 0 || is_fresh(step)).cloned().collect();
    if fresh.is_empty() { game.legal_moves().to_vec() } else { fresh }
}
