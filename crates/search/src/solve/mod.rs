//! Solutions of puzzles, and forced wins. These searches prune nothing, so their answers are proofs.

mod forced_win;
mod heuristic;
mod puzzle;

use zrf_engine::game::{EnginePool, Game};
use zrf_rules::{Player, interpreter::Move};

use crate::{
    SearchLimits,
    context::{Abort, Sameness, SearchContext},
    params::Distances,
};

/// Whether the player to move can force a win.
#[derive(Clone, Debug)]
pub enum Solution {
    /// There is a forced win.
    Found {
        /// The steps to the end of the game, against the longest defence.
        line: Vec<Move>,
        /// Whether it is proved that no win is shorter.
        is_shortest: bool,
    },
    /// Every line has been tried, and there is none.
    Impossible,
    /// Another side can force a win.
    Lost {
        /// That side.
        winner: Player,
        /// The most steps that it needs.
        steps: usize,
    },
    /// The search stopped without an answer.
    Undecided(StopReason),
}

/// Why the solver stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// The budget was spent.
    Time,
    /// The positions of a puzzle no longer fit in the memory limit.
    Memory,
    /// There is no win within the depth limit.
    Depth,
    /// The only wins that may exist are by repetition, which the solver does not look for.
    Repetition,
    /// The rules reached one of the engine's work limits in some position.
    Rules,
    /// A line was found, but in the game it ends by repetition first.
    LineRepeats,
}

/// How far the solver has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The positions visited.
    pub positions: u64,
    /// There is no solution of up to this many steps.
    pub excluded: usize,
}

impl From<Abort> for StopReason {
    fn from(abort: Abort) -> Self {
        match abort {
            Abort::Time => Self::Time,
            Abort::LimitExceeded => Self::Rules,
        }
    }
}

pub(crate) fn solve(
    engines: &EnginePool,
    distances: &Distances,
    game: &Game,
    limits: &SearchLimits,
    report: &mut dyn FnMut(Progress),
) -> Solution {
    let solved = engines.with_fast(game.position(), |engine| {
        let mut context = SearchContext::new(game, engine, limits, Sameness::Exact)?;
        let solution = if is_solitaire(game) {
            puzzle::solve(&mut context, distances, report)
        } else {
            forced_win::solve(&mut context, report)
        };
        Ok(solution.unwrap_or_else(|abort| Solution::Undecided(abort.into())))
    });
    solved.unwrap_or(Solution::Undecided(StopReason::Rules))
}

/// Whether the player to move makes every step from here on.
pub fn is_solitaire(game: &Game) -> bool {
    let (rules, player) = (game.rules(), game.to_move());
    rules.turns[game.position().turn.min(rules.repeat_from)..].iter().all(|turn| turn.player == player)
}
