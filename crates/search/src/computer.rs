//! The computer player: picks a search that suits the rules, and keeps its tables from move to move.

use std::{slice, sync::Arc};

use fastrand::Rng;
use zrf_engine::{
    fast::{LimitExceeded, Try},
    game::{Engine, EnginePool, Game},
};
use zrf_rules::{
    PieceType, Rules, Square, Table,
    interpreter::{Move, Position},
};

use crate::{
    Method, PieceValue, Progress, STRONGEST, Score, SearchLimits, SearchResult, Solution,
    alphabeta::{AlphaBeta, SearchTables},
    context::{Abort, Sameness, SearchContext},
    endgame::Oracle,
    history::has_chasing,
    is_solitaire,
    mcts::Mcts,
    params::EvalParams,
    solve,
};

/// The share of a puzzle move's time that goes to the solver. The rest is kept for an ordinary search, in case it fails.
const SOLVER_SHARE: f64 = 0.75;

/// A computer player for one game.
pub struct Computer {
    engines: EnginePool,
    params: Arc<EvalParams>,
    method: Method,
    random: Rng,
    /// Seeds the noise in the evaluation. It is fixed for a game, so that stored scores stay valid.
    noise_seed: u64,
    tables: SearchTables,
    oracle: Option<Arc<dyn Oracle>>,
    /// The rest of a puzzle's solution, last step first, each with the position before it.
    plan: Vec<(Position, Move)>,
}

impl Computer {
    /// Derives an evaluation from the rules, which takes a few tenths of a second.
    pub fn new(rules: Arc<Rules>, method: Method, seed: u64) -> Self {
        let engines = EnginePool::new(rules, Engine::Fast);
        Self::with_params(Arc::new(EvalParams::new(&engines)), engines, method, seed)
    }

    /// Another player for the same rules. It shares this one's evaluation, and so costs nothing to make.
    pub fn fork(&self, method: Method, seed: u64) -> Self {
        Self::with_params(self.params.clone(), self.engines.clone(), method, seed)
    }

    /// A [`fork`](Self::fork) with the same method, seeded from this player's random numbers.
    pub fn for_next_game(&mut self) -> Self {
        let seed = self.random.u64(..);
        self.fork(self.method, seed)
    }

    fn with_params(params: Arc<EvalParams>, engines: EnginePool, method: Method, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let method = match method {
            Method::Auto if params.style.suits_alphabeta => Method::Alphabeta,
            Method::Auto => Method::Mcts,
            chosen => chosen,
        };
        Self {
            engines,
            params,
            method,
            noise_seed: random.u64(..),
            random,
            tables: SearchTables::default(),
            oracle: None,
            plan: Vec::new(),
        }
    }

    /// Has it consult endgame tables, at full strength and to solve. A [`fork`](Self::fork) does not.
    pub fn set_oracle(&mut self, oracle: Option<Arc<dyn Oracle>>) {
        self.oracle = oracle;
    }

    /// The method in use, which is never `Auto`.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The squares from or to which a piece could move in random games, in order.
    pub fn playing_area(&self) -> &[Square] {
        &self.params.playing_area
    }

    /// The value that the evaluation gives each type of piece.
    pub fn piece_values(&self) -> &Table<PieceType, PieceValue> {
        &self.params.values
    }

    /// Chooses the next step, and reports each better answer on the way. `None` if there is no legal step.
    ///
    /// With no time at all, or in a position beyond the engine's limits, the step is a random one.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &SearchLimits,
        report: &mut dyn FnMut(&SearchResult),
    ) -> Option<SearchResult> {
        let mut choices = steps_without_cycles(game);
        if self.method != Method::Random && !game.rules().is_random(game.to_move()) {
            drop_losing_chases(game, &mut choices);
        }
        self.random.shuffle(&mut choices);
        let oracle =
            self.oracle.as_ref().filter(|_| limits.strength >= STRONGEST && self.method != Method::Random);
        if let Some(probe) = oracle.and_then(|oracle| oracle.probe(game))
            && choices.iter().any(|step| probe.is_best(step))
        {
            choices.retain(|step| probe.is_best(step));
            // Among drawing steps, the search may find the one that is hardest to answer.
            if let Some(result) = SearchResult::of_table(game.rules(), probe.value, &choices[0]) {
                report(&result);
                return Some(result);
            }
        }
        let mut best = SearchResult::unsearched(vec![choices.first()?.clone()]);
        if self.method == Method::Random || game.rules().is_random(game.to_move()) {
            return Some(best);
        }
        if is_solitaire(game)
            && let Some(solution) = self.puzzle_solution(game, limits)
        {
            report(&solution);
            return Some(solution);
        }
        // If the engine reaches a limit, the best step so far stands.
        let _ = self.run_method(game, &choices, choices.len() == 1, limits, &mut |result| {
            if result.line.is_empty() {
                return;
            }
            if result.score != Score::Unknown {
                report(&result);
            }
            best = result;
        });
        Some(best)
    }

    /// The value of one legal step, which is searched as deeply as if there were others to choose from.
    pub fn score(&mut self, game: &Game, step: &Move, limits: &SearchLimits) -> Score {
        let mut score = Score::Unknown;
        // If the engine reaches a limit, the last score stands.
        let _ =
            self.run_method(game, slice::from_ref(step), false, limits, &mut |result| score = result.score);
        score
    }

    /// Looks for a win of the player to move, whatever the other players and the dice do.
    ///
    /// It does not replay the line. The function `solve` of the `zrf` crate does.
    pub fn solve(&self, game: &Game, limits: &SearchLimits, report: &mut dyn FnMut(Progress)) -> Solution {
        if let Some(solution) = self.oracle.as_ref().and_then(|oracle| solve::by_table(&**oracle, game)) {
            return solution;
        }
        solve::solve(&self.engines, &self.params.distances, game, limits, report)
    }

    /// A forced step gets only a brief search.
    fn run_method(
        &mut self,
        game: &Game,
        choices: &[Move],
        is_forced: bool,
        limits: &SearchLimits,
        report: &mut dyn FnMut(SearchResult),
    ) -> Try<()> {
        self.engines.with_fast(game.position(), |engine| {
            let mut context = SearchContext::new(game, engine, limits, Sameness::IgnoringRights)?;
            let mut roots = context.engine.summaries(&self.params.worth)?;
            if choices.len() < roots.len() {
                roots.retain(|root| {
                    let step = context.engine.move_at(root.step);
                    choices.iter().any(|choice| choice.record() == step.record())
                });
            }
            if roots.is_empty() {
                return Ok(());
            }
            self.random.shuffle(&mut roots);
            let searched = if self.method == Method::Alphabeta {
                AlphaBeta::new(&mut context, &self.params, &mut self.tables, self.noise_seed)
                    .run(roots, is_forced, report)
            } else {
                Mcts::new(&mut context, &self.params, &mut self.random).run(&roots, is_forced, report)
            };
            match searched {
                Ok(()) | Err(Abort::Time) => Ok(()),
                Err(Abort::LimitExceeded) => Err(LimitExceeded),
            }
        })
    }

    /// The solution of a puzzle from here: the rest of one found before, or a new one if there is time to find it.
    fn puzzle_solution(&mut self, game: &Game, limits: &SearchLimits) -> Option<SearchResult> {
        let mut nodes = 0;
        match self.plan.iter().position(|(position, _)| position == game.position()) {
            Some(index) => self.plan.truncate(index + 1),
            None => {
                let limits = SearchLimits { budget: limits.budget.share(SOLVER_SHARE), ..*limits };
                let solution = self.solve(game, &limits, &mut |progress| nodes = progress.positions);
                let Solution::Found { line, .. } = solution else { return None };
                self.plan = self.plan_of(game.position(), line)?;
            }
        }
        if self.plan.is_empty() {
            return None;
        }
        let line: Vec<_> = self.plan.iter().rev().map(|(_, step)| step.clone()).collect();
        let depth = line.len() as u32;
        Some(SearchResult { line, depth, nodes, score: Score::Wins(depth) })
    }

    fn plan_of(&self, start: &Position, line: Vec<Move>) -> Option<Vec<(Position, Move)>> {
        let mut position = start.clone();
        let mut plan = Vec::new();
        for step in line {
            let next = self.engines.play(&position, &step).ok()?;
            plan.push((std::mem::replace(&mut position, next), step));
        }
        plan.reverse();
        Some(plan)
    }
}

/// The legal steps, without those that only take a chain back to where it has been, unless there are no others.
fn steps_without_cycles(game: &Game) -> Vec<Move> {
    let Some(chain) = game.position().chain else { return game.legal_moves().to_vec() };
    let makes_cycle = |step: &Move| {
        let Some(next) = game.preview(step).ok().filter(|next| next.chain.is_some()) else { return false };
        game.history().rev().take(chain.steps as usize).any(|(earlier, _)| earlier.squares == next.squares)
    };
    let steps: Vec<_> = game.legal_moves().iter().filter(|step| !makes_cycle(step)).cloned().collect();
    if steps.is_empty() { game.legal_moves().to_vec() } else { steps }
}

/// Removes the steps that lose at once by a perpetual chase, unless all do. Only a game can tell a chase.
fn drop_losing_chases(game: &Game, steps: &mut Vec<Move>) {
    if !has_chasing(game.rules()) {
        return;
    }
    let has_stood =
        |position: &Position| game.history().any(|(earlier, _)| earlier.squares == position.squares);
    let loses = |step: &Move| {
        game.preview(step).is_ok_and(|next| has_stood(&next)) && {
            let mut next = game.clone();
            let outcome = next.play(step.clone()).ok().and_then(|()| next.outcome());
            outcome.is_some_and(|outcome| outcome.sign_for(game.rules(), game.to_move()) < 0)
        }
    };
    let others: Vec<_> = steps.iter().filter(|step| !loses(step)).cloned().collect();
    if !others.is_empty() {
        *steps = others;
    }
}
