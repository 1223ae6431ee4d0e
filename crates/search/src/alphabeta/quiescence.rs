//! Quiescence search: plays out captures, check evasions and forced steps, so that only quiet positions are evaluated.

use zrf_engine::fast::Detail;

use super::{
    AlphaBeta, MATE_THRESHOLD, MAX_PLIES, WIN, move_order,
    transposition::{Bound, Entry},
};
use crate::context::Abort;

/// For delta pruning: the most that a capture is assumed to gain beyond its victim.
const DELTA_MARGIN: i32 = 160;
/// After this many steps only the best capture is followed, and after twice as many none.
const FULL_WIDTH_PLIES: usize = 6;

impl AlphaBeta<'_, '_> {
    /// `quiescence_ply` counts the steps since the full search ended.
    pub(super) fn quiesce(
        &mut self,
        (alpha, beta): (i32, i32),
        is_checked: bool,
        quiescence_ply: usize,
    ) -> Result<i32, Abort> {
        if let Some(score) = self.terminal_score()? {
            return Ok(score);
        }
        let (ply, key) = (self.context.ply(), self.context.engine.hash(Detail::Coarse));
        let entry = self.tables.table.get(key, ply);
        if let Some(entry) = entry.filter(|entry| beta - alpha == 1 && entry.allows_cutoff(beta)) {
            return Ok(entry.score);
        }
        let (evaluation, rules) = (self.evaluate(key)?, self.context.rules);
        if ply >= MAX_PLIES || quiescence_ply > 2 * FULL_WIDTH_PLIES || rules.is_random(self.context.player())
        {
            return Ok(evaluation);
        }
        // In other games captures may be compulsory, or having no move may decide, so the steps must be generated first.
        let may_stand_pat =
            !is_checked && self.params.style.is_chesslike && !self.context.engine.is_in_chain();
        if may_stand_pat && evaluation >= beta {
            return Ok(evaluation);
        }
        let steps = self.generate(entry.map_or(0, |entry| entry.best), 0)?;
        if steps.is_empty() {
            return self.stalemate_score();
        }
        let is_forced =
            is_checked || !may_stand_pat && self.steps[steps.clone()].iter().all(|(_, step)| step.gain != 0);
        let (by_root_player, mut best, mut best_id) = (self.is_root_player_to_move(), -WIN, 0);
        let mut end = steps.end;
        if !is_forced {
            best = evaluation;
            end = steps.start;
            for index in steps.clone() {
                let step = &self.steps[index].1;
                let is_enough = !may_stand_pat || evaluation.saturating_add(step.gain) + DELTA_MARGIN > alpha;
                if step.gain > DELTA_MARGIN / 4 && is_enough && !move_order::is_losing(step) {
                    self.steps.swap(end, index);
                    end += 1;
                }
            }
        }
        for (count, index) in (steps.start..end).enumerate() {
            if best >= beta || count > 0 && quiescence_ply >= FULL_WIDTH_PLIES && best > -MATE_THRESHOLD {
                break;
            }
            let (_, step) = move_order::pick_best(&mut self.steps[index..end]);
            if is_checked && count > 1 && step.gain <= 0 && best > -MATE_THRESHOLD {
                break;
            }
            let floor = alpha.max(best);
            self.context.make(Some(step.step))?;
            let gives_check = self.context.engine.is_in_check()?;
            let score = match by_root_player == self.is_root_player_to_move() {
                true => self.quiesce((floor, beta), gives_check, quiescence_ply + 1)?,
                false => -self.quiesce((-beta, -floor), gives_check, quiescence_ply + 1)?,
            };
            self.context.unmake();
            if score > best {
                (best, best_id) = (score, if score > alpha { step.id } else { 0 });
            }
        }
        self.steps.truncate(steps.start);
        let bound = Bound::of(best, (alpha, beta));
        self.tables.table.put(key, ply, Entry { best: best_id, score: best, depth: 0, bound });
        Ok(best)
    }
}
