//! Quiescence: plays out captures, checks and forced steps, so that no evaluation falls in the middle of a fight.

use super::{
    AlphaBeta, DECIDED, MOST_PLIES, WIN, order,
    table::{Bound, Entry},
};
use crate::walk::Halt;

/// What a capture is taken to gain at most, beyond its victim.
const MARGIN: i32 = 160;
/// After this many steps only the best capture is followed, and after twice as many none.
const WIDE_STEPS: usize = 6;

impl AlphaBeta<'_, '_> {
    /// `steps_in` counts the steps since the full search ended.
    pub(super) fn settle(
        &mut self,
        (alpha, beta): (i32, i32),
        is_checked: bool,
        steps_in: usize,
    ) -> Result<i32, Halt> {
        if let Some(score) = self.ended()? {
            return Ok(score);
        }
        let (ply, key) = (self.walk.depth(), self.walk.engine.identity(false));
        let entry = self.memory.table.get(key, ply);
        if let Some(entry) = entry.filter(|entry| beta - alpha == 1 && entry.settles(beta)) {
            return Ok(entry.score);
        }
        let (evaluation, rules) = (self.evaluate(key), self.walk.rules);
        if ply >= MOST_PLIES || steps_in > 2 * WIDE_STEPS || rules.is_random(self.walk.player()) {
            return Ok(evaluation);
        }
        // Where captures can be compulsory or having no move decides, only the list tells if one may stand still.
        let is_free = !is_checked && self.study.style.is_material && !self.walk.engine.is_in_chain();
        if is_free && evaluation >= beta {
            return Ok(evaluation);
        }
        let steps = self.list(entry.map_or(0, |entry| entry.best), 0)?;
        if steps.is_empty() {
            return self.stalemate_score();
        }
        let is_forced =
            is_checked || !is_free && self.steps[steps.clone()].iter().all(|(_, step)| step.gain != 0);
        let (by_thinker, mut best, mut best_id) = (self.is_thinker_to_move(), -WIN, 0);
        let mut end = steps.end;
        if !is_forced {
            best = evaluation;
            end = steps.start;
            for index in steps.clone() {
                let step = &self.steps[index].1;
                let is_enough = !is_free || evaluation.saturating_add(step.gain) + MARGIN > alpha;
                if step.gain > MARGIN / 4 && is_enough && !order::is_losing(step) {
                    self.steps.swap(end, index);
                    end += 1;
                }
            }
        }
        for (count, index) in (steps.start..end).enumerate() {
            if best >= beta || count > 0 && steps_in >= WIDE_STEPS && best > -DECIDED {
                break;
            }
            let (_, step) = order::bring_forward(&mut self.steps[index..end]);
            if is_checked && count > 1 && step.gain <= 0 && best > -DECIDED {
                break;
            }
            let floor = alpha.max(best);
            self.walk.enter(Some(step.step))?;
            let gives_check = self.walk.engine.is_checked()?;
            let score = match by_thinker == self.is_thinker_to_move() {
                true => self.settle((floor, beta), gives_check, steps_in + 1)?,
                false => -self.settle((-beta, -floor), gives_check, steps_in + 1)?,
            };
            self.walk.leave();
            if score > best {
                (best, best_id) = (score, if score > alpha { step.id } else { 0 });
            }
        }
        self.steps.truncate(steps.start);
        let bound = Bound::of(best, (alpha, beta));
        self.memory.table.put(key, ply, Entry { best: best_id, score: best, depth: 0, bound });
        Ok(best)
    }
}
