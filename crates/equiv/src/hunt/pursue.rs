//! Lets the computer opponent play for a win. Random play seldom reaches a goal that takes skill.

use zrf_base::Budget;
use zrf_search::{Computer, Effort, Method, STRONGEST, Solution, is_solitaire};

use super::{Hunt, run::Run, shorten::nearest};
use crate::SIDES;

const SECONDS_PER_STEP: f64 = 0.004;
const MOST_STEPS: usize = 600;

impl Hunt<'_> {
    /// One player of one side plays to win, and the others play at random.
    pub fn pursue(&mut self, round: usize, budget: Budget) -> Option<()> {
        let side = SIDES[round % 2];
        let mut game = self.lockstep.games[side].clone();
        let seed = self.dice.u64(..);
        let mut computer = self.computers[side]
            .take()
            .unwrap_or_else(|| Computer::new(game.rules().clone(), Method::Auto, seed));
        let keen = self.dice.choice(game.rules().sides().collect::<Vec<_>>())?;
        let mut solution = Vec::new();
        if is_solitaire(&game) {
            let effort = Effort { strength: STRONGEST, budget: budget.share(0.9) };
            if let Solution::Found { line, .. } = computer.solve(&game, &effort, &mut |_| {}) {
                solution.extend(line.into_iter().rev());
            }
        }
        let mut run = Run::new(self.lockstep.start());
        for _ in 0..MOST_STEPS {
            let Some(fork) = self.look_at(&run).filter(|fork| !fork.links.is_empty() && !budget.is_spent())
            else {
                break;
            };
            let effort = Effort { strength: STRONGEST, budget: budget.within(SECONDS_PER_STEP) };
            let think = || computer.think(&game, &effort, &mut |_| {})?.line.into_iter().next();
            let wanted = solution.pop().or_else(|| (game.to_move() == keen).then(think)?);
            let link = wanted.and_then(|step| nearest(&fork, side, &step));
            let link = link.unwrap_or_else(|| self.dice.usize(..fork.links.len()));
            if self.advance(&mut run, &fork, link).is_none()
                || game.play(fork.steps(link)[side].clone()).is_err()
            {
                break;
            }
        }
        self.computers[side] = Some(computer);
        Some(())
    }
}
