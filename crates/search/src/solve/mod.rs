//! Solutions of puzzles, and forced wins. These searches prune nothing, so their answers are proofs.

mod forced_win;
mod heuristic;
mod puzzle;

use rustc_hash::FxHashMap;
use zrf_engine::game::{EnginePool, Game};
use zrf_rules::{Player, RuleKind, interpreter::Move};

use crate::{
    SearchLimits,
    context::{Abort, Sameness, SearchContext},
    endgame::{Oracle, Value},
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

/// The answer of an endgame table, if the move limits and the repetition that it leaves out cannot change that.
pub(crate) fn by_table(oracle: &dyn Oracle, game: &Game) -> Option<Solution> {
    let (rules, value) = (game.rules(), oracle.probe(game)?.value);
    let has_move_limit = rules.without(RuleKind::MoveLimit).end_conditions.len() < rules.end_conditions.len()
        || !rules.updates.is_empty();
    // The distance falls with each move of the winner's, so no position comes more than once again.
    let mut counts = FxHashMap::<_, u32>::default();
    game.history().for_each(|(position, _)| *counts.entry(&position.squares).or_default() += 1);
    let may_repeat =
        rules.repetition.times.is_some_and(|times| counts.values().any(|count| count + 1 >= times));
    let has_chains = rules.blocks().any(|block| block.continuations().next().is_some());
    match value {
        _ if rules.is_repetition_decisive() => None,
        Value::Draw => (!has_move_limit).then_some(Solution::Impossible),
        _ if has_move_limit || may_repeat => None,
        // A table counts whole moves, and a solution steps.
        Value::Win(_) => Some(Solution::Found { line: oracle.line(game)?, is_shortest: !has_chains }),
        Value::Loss(_) if has_chains => Some(Solution::Impossible),
        Value::Loss(steps) => {
            Some(Solution::Lost { winner: rules.first_opponent(game.to_move())?, steps: steps as usize })
        }
    }
}

/// Whether the player to move makes every step from here on.
pub fn is_solitaire(game: &Game) -> bool {
    let (rules, player) = (game.rules(), game.to_move());
    rules.turns[game.position().turn.min(rules.repeat_from)..].iter().all(|turn| turn.player == player)
}
