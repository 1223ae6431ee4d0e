//! Solutions of puzzles, and forced wins. Unlike the players, these pass over nothing, so their answers are proofs.

mod distance;
mod forced;
mod puzzle;

use zrf_engine::game::Game;
use zrf_rules::{Player, interpreter::Move};

use super::{
    Computer, Effort,
    walk::{Halt, Walk},
};

pub enum Solution {
    /// The steps to the end of the game, against the longest defence.
    Found {
        line: Vec<Move>,
        is_shortest: bool,
    },
    /// Every line has been tried.
    Impossible,
    /// Another side can force a win within so many steps.
    Lost {
        winner: Player,
        steps: usize,
    },
    Undecided(Obstacle),
}

#[derive(Clone, Copy)]
pub enum Obstacle {
    Time,
    Memory,
    /// No win is as short as the longest that is looked for.
    Depth,
    /// There is no other win, and a repetition may bring one.
    Repetition,
    /// A position went beyond a limit of the engine.
    Rules,
}

/// How far a search has come.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub positions: u64,
    /// There is no solution of up to this many steps.
    pub excluded: usize,
}

impl From<Halt> for Solution {
    fn from(halt: Halt) -> Self {
        Self::Undecided(match halt {
            Halt::Time => Obstacle::Time,
            Halt::LimitExceeded => Obstacle::Rules,
        })
    }
}

impl Computer {
    /// Looks for a win of the player to move, whatever the others and the dice do.
    pub fn solve(&self, game: &Game, effort: &Effort, report: &mut dyn FnMut(Progress)) -> Solution {
        let solved = self.engines.with_fast(game.position(), |engine| {
            let mut walk = Walk::new(game, engine, effort)?;
            let solution = match is_solitaire(game) {
                true => puzzle::solve(&mut walk, &self.study.geometry, report),
                false => forced::solve(&mut walk, report),
            };
            Ok(solution.unwrap_or_else(Solution::from))
        });
        solved.unwrap_or(Solution::Undecided(Obstacle::Rules))
    }
}

/// Whether the player to move makes every step from here on.
pub fn is_solitaire(game: &Game) -> bool {
    let (rules, player) = (game.rules(), game.to_move());
    rules.turns[game.position().turn.min(rules.repeat_from)..].iter().all(|turn| turn.player == player)
}
