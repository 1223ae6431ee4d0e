//! Playouts in which the computer opponent plays to win. Random play seldom reaches a goal that takes skill.

use std::time::Duration;

use zrf_base::Budget;
use zrf_engine::game::Game;
use zrf_rules::interpreter::Move;
use zrf_search::{Computer, Method, SearchLimits, Solution, is_solitaire};

use super::{Search, playout::Playout};
use crate::SIDES;

/// Each round gets more time than the last, since a puzzle cannot be solved in instalments.
const BASE_SLICE: Duration = Duration::from_millis(150);
const SLICE_GROWTH: f64 = 1.6;
const MAX_GROWING_ROUNDS: usize = 20;
/// The share of a round for solving a puzzle. The remainder is for playing the solution.
const SOLVER_SHARE: f64 = 0.9;
/// Enough to beat a random opponent.
const TIME_PER_STEP: Duration = Duration::from_millis(4);
const MAX_STEPS: usize = 600;

#[derive(Default)]
pub(crate) struct AdversarialPlay {
    /// One for each side's rules. They are kept, since studying the rules takes time.
    computers: [Option<Computer>; 2],
    rounds: usize,
}

impl AdversarialPlay {
    /// Plays one game, in which one player plays to win and the others at random. The sides take turns to be searched.
    pub fn run(&mut self, search: &mut Search, budget: Budget) {
        self.rounds += 1;
        let growth = SLICE_GROWTH.powi(self.rounds.min(MAX_GROWING_ROUNDS) as i32);
        let budget = budget.at_most(BASE_SLICE.mul_f64(growth));
        let side = SIDES[self.rounds % SIDES.len()];

        let mut game = search.lockstep.games[side].clone();
        let seed = search.rng.u64(..);
        let computer = self.computers[side]
            .get_or_insert_with(|| Computer::new(game.rules().clone(), Method::Auto, seed));
        let Some(player) = search.rng.choice(game.rules().sides().collect::<Vec<_>>()) else { return };
        let mut solution = solve_puzzle(computer, &game, budget.share(SOLVER_SHARE)).into_iter();

        let mut playout = Playout::new(&search.lockstep);
        for _ in 0..MAX_STEPS {
            let Some(pairing) = playout.visit(search) else { return };
            if pairing.pairs.is_empty() || budget.is_spent() {
                return;
            }
            let mut wanted = solution.next();
            if wanted.is_none() && game.to_move() == player {
                wanted = best_step(computer, &game, budget.at_most(TIME_PER_STEP));
            }
            let steps = wanted
                .and_then(|step| pairing.most_similar(side, &step))
                .unwrap_or_else(|| pairing.pairs[search.rng.usize(..pairing.pairs.len())]);
            if !playout.advance(search, &pairing, steps)
                || game.play(pairing.steps(steps)[side].clone()).is_err()
            {
                return;
            }
        }
    }
}

/// The winning steps, if the game is for one player and they are found in time.
fn solve_puzzle(computer: &mut Computer, game: &Game, budget: Budget) -> Vec<Move> {
    if is_solitaire(game)
        && let Solution::Found { line, .. } = computer.solve(game, &SearchLimits::new(budget), &mut |_| {})
    {
        return line;
    }
    Vec::new()
}

fn best_step(computer: &mut Computer, game: &Game, budget: Budget) -> Option<Move> {
    computer.search(game, &SearchLimits::new(budget), &mut |_| {})?.line.into_iter().next()
}
