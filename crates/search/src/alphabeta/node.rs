//! The search of one position to a depth: principal variation search, with pruning where the game allows it.

use zrf_engine::fast::Summary;

use super::{
    AlphaBeta, DECIDED, MOST_PLIES, WIN,
    order::{self, REFUTATION},
    table::{Bound, Entry},
};
use crate::{evaluate::HIGHEST, walk::Halt};

/// What a quiet step is taken to gain at most, for each ply left.
const FUTILITY: i32 = 90;

/// The scores between which it matters what the true one is.
type Window = (i32, i32);

impl AlphaBeta<'_, '_> {
    /// The score of the step just entered, for the team that made it. With a `reduction` it is expected to fail.
    pub(super) fn try_step(
        &mut self,
        by_thinker: bool,
        step: &Summary,
        (alpha, beta): Window,
        depth: i32,
        reduction: Option<i32>,
    ) -> Result<i32, Halt> {
        let is_checked = self.walk.engine.is_checked()?;
        let is_free = self.walk.engine.is_in_chain() && step.gain > 0 || is_checked && step.stake == 0;
        let depth = depth - i32::from(!is_free || self.walk.depth() > MOST_PLIES / 4);
        let mut search = |window, depth| self.search_for(by_thinker, window, depth, is_checked, step.id);
        if let Some(reduction) = reduction {
            let reduction = if is_checked { 0 } else { reduction.min(depth - 1).max(0) };
            let mut score = search((alpha, alpha + 1), depth - reduction)?;
            if score > alpha && reduction > 0 {
                score = search((alpha, alpha + 1), depth)?;
            }
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        search((alpha, beta), depth)
    }

    /// Searches with the window and the score as one of the teams sees them.
    fn search_for(
        &mut self,
        thinker: bool,
        (alpha, beta): Window,
        depth: i32,
        is_checked: bool,
        previous: u32,
    ) -> Result<i32, Halt> {
        if thinker == self.is_thinker_to_move() {
            self.search((alpha, beta), depth, is_checked, previous)
        } else {
            self.search((-beta, -alpha), depth, is_checked, previous).map(|score| -score)
        }
    }

    /// `previous` is the id of the last step, or 0 after a turn that was handed on.
    fn search(
        &mut self,
        (alpha, beta): Window,
        depth: i32,
        is_checked: bool,
        previous: u32,
    ) -> Result<i32, Halt> {
        let ply = self.walk.depth();
        self.lines[ply].clear();
        if depth <= 0 || ply >= MOST_PLIES {
            return self.settle((alpha, beta), is_checked, 0);
        }
        if let Some(score) = self.ended()? {
            return Ok(score);
        }
        if alpha >= WIN - ply as i32 {
            return Ok(alpha);
        }
        if self.walk.rules.is_random(self.walk.player()) {
            return self.roll(depth);
        }
        let (key, is_principal) = (self.walk.engine.identity(false), beta - alpha > 1);
        let entry = self.memory.table.get(key, ply);
        if let Some(entry) =
            entry.filter(|entry| !is_principal && entry.depth >= depth && entry.settles(beta))
        {
            return Ok(entry.score);
        }

        let evaluation = self.evaluate(key);
        self.evaluations[ply] = if is_checked { -WIN } else { evaluation };
        let is_improving = ply < 2 || evaluation > self.evaluations[ply - 2];
        let may_prune = self.study.style.is_material && !is_checked && !self.walk.engine.is_in_chain();
        if may_prune && !is_principal && beta.abs() < HIGHEST && evaluation >= beta {
            if depth <= 6 && evaluation - FUTILITY * (depth - i32::from(is_improving)) - 20 >= beta {
                return Ok(evaluation);
            }
            if depth >= 2 && previous != 0 && self.evaluator.has_heavy_pieces(self.walk.player()) {
                let score = self.hand_on(beta, depth - 4 - depth / 4 - ((evaluation - beta) / 200).min(2))?;
                if score >= beta {
                    return Ok(score.min(HIGHEST));
                }
            }
        }

        // A position that is new to the table has no good first step, and so is not worth the full depth yet.
        let depth = depth - i32::from(depth >= 4 && entry.is_none());
        let steps = self.list(entry.map_or(0, |entry| entry.best), previous)?;
        if steps.is_empty() {
            return self.stalemate_score();
        }
        let depth_of_steps = depth + i32::from(steps.len() == 1 && !is_checked && ply < MOST_PLIES / 2);
        let (by_thinker, mut best, mut best_id) = (self.is_thinker_to_move(), -WIN, 0);
        for (count, index) in steps.clone().enumerate() {
            let (rank, step) = order::bring_forward(&mut self.steps[index..]);
            let (floor, count, is_late) = (alpha.max(best), count as i32, rank < REFUTATION);
            let is_prunable = may_prune && is_late && best > -DECIDED && depth <= 6;
            if is_prunable && !is_principal && count > (4 + depth * depth) * (1 + i32::from(is_improving)) {
                break;
            }
            self.walk.enter(Some(step.step))?;
            let hope = evaluation.saturating_add(step.gain) + FUTILITY * (depth + 1) - step.stake / 2;
            if is_prunable && hope <= floor && !self.walk.engine.is_checked()? {
                self.walk.leave();
                continue;
            }
            let reduction = match is_late && depth >= 3 && count >= 2 && !is_checked {
                true => {
                    let usual = (0.8 + (depth as f32).ln() * (count as f32).ln() / 2.4) as i32;
                    let usual = usual + i32::from(!is_improving) - i32::from(is_principal);
                    let usual = usual - self.memory.order.history(step.id) / 6_000 - i32::from(step.gain > 0);
                    if self.study.style.is_material { usual } else { usual / 2 }
                }
                false => 0,
            };
            let score = self.try_step(
                by_thinker,
                &step,
                (floor, beta),
                depth_of_steps,
                (count > 0).then_some(reduction),
            )?;
            self.walk.leave();
            best = best.max(score);
            if score > floor {
                best_id = step.id;
                self.extend_line(ply, step.id);
            }
            if score >= beta {
                if step.gain <= 0 {
                    let tried = self.steps[steps.start..index].iter().filter(|(_, other)| other.gain <= 0);
                    self.memory.order.reward(step.id, tried.map(|(_, other)| other.id), depth, ply, previous);
                }
                break;
            }
        }
        self.steps.truncate(steps.start);
        self.memory.table.put(
            key,
            ply,
            Entry { best: best_id, score: best, depth, bound: Bound::of(best, (alpha, beta)) },
        );
        Ok(best)
    }

    /// The score if the mover did nothing. One who is still ahead then will hardly be worse off for moving.
    fn hand_on(&mut self, beta: i32, depth: i32) -> Result<i32, Halt> {
        let by_thinker = self.is_thinker_to_move();
        self.walk.enter(None)?;
        let is_handed_on = by_thinker != self.is_thinker_to_move();
        let score =
            if is_handed_on { self.search_for(by_thinker, (beta - 1, beta), depth, false, 0)? } else { -WIN };
        self.walk.leave();
        Ok(score)
    }

    fn roll(&mut self, depth: i32) -> Result<i32, Halt> {
        let (steps, by_thinker) = (self.list(0, 0)?, self.is_thinker_to_move());
        if steps.is_empty() {
            return self.stalemate_score();
        }
        let mut total = 0;
        for index in steps.clone() {
            let step = self.steps[index].1;
            self.walk.enter(Some(step.step))?;
            total += i64::from(
                self.try_step(by_thinker, &step, (-WIN, WIN), depth, None)?.clamp(-HIGHEST, HIGHEST),
            );
            self.walk.leave();
        }
        self.steps.truncate(steps.start);
        Ok((total / steps.len() as i64) as i32)
    }
}

impl Bound {
    pub(super) fn of(score: i32, (alpha, beta): Window) -> Self {
        match score {
            _ if score >= beta => Self::AtLeast,
            _ if score <= alpha => Self::AtMost,
            _ => Self::Exact,
        }
    }
}

impl Entry {
    /// Whether it tells on which side of `beta` the score lies.
    pub(super) fn settles(&self, beta: i32) -> bool {
        self.bound != if self.score >= beta { Bound::AtMost } else { Bound::AtLeast }
    }
}
