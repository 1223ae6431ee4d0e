//! Principal variation search of one node. Forward pruning applies only in chess-like games, where it is safe.

use zrf_engine::fast::{Detail, MoveSummary};

use super::{
    AlphaBeta, MATE_THRESHOLD, MAX_PLIES, WIN,
    move_order::{self, KILLER},
    transposition::{Bound, Entry},
};
use crate::{context::Abort, evaluate::MAX_EVALUATION};

/// The most that a quiet step is assumed to gain, for each ply left.
const FUTILITY_MARGIN: i32 = 90;
/// Futility and late move pruning apply up to this depth.
const MAX_PRUNING_DEPTH: i32 = 6;
/// The history score that is worth one ply less of reduction.
const HISTORY_PER_PLY: i32 = 6_000;

/// Alpha and beta.
type Window = (i32, i32);

impl AlphaBeta<'_, '_> {
    /// The score of the step just made, for the team that made it.
    ///
    /// With a `reduction`, the step is expected to fail low, and is first searched with a null window at less depth.
    pub(super) fn search_child(
        &mut self,
        by_root_player: bool,
        step: &MoveSummary,
        (alpha, beta): Window,
        depth: i32,
        reduction: Option<i32>,
    ) -> Result<i32, Abort> {
        let is_checked = self.context.engine.is_in_check()?;
        // Captures that go on with a chain, and safe checks, cost no depth.
        let is_extended = self.context.engine.is_in_chain() && step.gain > 0 || is_checked && step.stake == 0;
        let depth = depth - i32::from(!is_extended || self.context.ply() > MAX_PLIES / 4);
        let mut search = |window, depth| self.search_for(by_root_player, window, depth, is_checked, step.id);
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
        root_player: bool,
        (alpha, beta): Window,
        depth: i32,
        is_checked: bool,
        previous: u32,
    ) -> Result<i32, Abort> {
        if root_player == self.is_root_player_to_move() {
            self.search((alpha, beta), depth, is_checked, previous)
        } else {
            self.search((-beta, -alpha), depth, is_checked, previous).map(|score| -score)
        }
    }

    /// `previous` is the id of the last step, or 0 after a null move.
    fn search(
        &mut self,
        (alpha, beta): Window,
        depth: i32,
        is_checked: bool,
        previous: u32,
    ) -> Result<i32, Abort> {
        let ply = self.context.ply();
        self.pv[ply].clear();
        if depth <= 0 || ply >= MAX_PLIES {
            return self.quiesce((alpha, beta), is_checked, 0);
        }
        if let Some(score) = self.terminal_score()? {
            return Ok(score);
        }
        // Mate distance pruning.
        if alpha >= WIN - ply as i32 {
            return Ok(alpha);
        }
        if self.context.rules.is_random(self.context.player()) {
            return self.chance_node(depth);
        }
        let (key, is_pv_node) = (self.context.engine.hash(Detail::Coarse), beta - alpha > 1);
        let entry = self.tables.table.get(key, ply);
        if let Some(entry) =
            entry.filter(|entry| !is_pv_node && entry.depth >= depth && entry.allows_cutoff(beta))
        {
            return Ok(entry.score);
        }

        let evaluation = self.evaluate(key)?;
        self.evaluations[ply] = if is_checked { -WIN } else { evaluation };
        let is_improving = ply < 2 || evaluation > self.evaluations[ply - 2];
        let may_prune = self.params.style.is_chesslike && !is_checked && !self.context.engine.is_in_chain();
        if may_prune && !is_pv_node && beta.abs() < MAX_EVALUATION && evaluation >= beta {
            // Reverse futility pruning.
            if depth <= MAX_PRUNING_DEPTH
                && evaluation - FUTILITY_MARGIN * (depth - i32::from(is_improving)) - 20 >= beta
            {
                return Ok(evaluation);
            }
            // Null-move pruning. A side with only pawns may be in zugzwang.
            if depth >= 2 && previous != 0 && self.evaluator.has_non_pawn_material(self.context.player()) {
                let score =
                    self.null_move(beta, depth - 4 - depth / 4 - ((evaluation - beta) / 200).min(2))?;
                if score >= beta {
                    return Ok(score.min(MAX_EVALUATION));
                }
            }
        }

        // Internal iterative reduction: without a hash move, ordering is too poor to be worth the full depth.
        let depth = depth - i32::from(depth >= 4 && entry.is_none());
        let steps = self.generate(entry.map_or(0, |entry| entry.best), previous)?;
        if steps.is_empty() {
            return self.stalemate_score();
        }
        // One-reply extension.
        let depth_of_steps = depth + i32::from(steps.len() == 1 && !is_checked && ply < MAX_PLIES / 2);
        let (by_root_player, mut best, mut best_id) = (self.is_root_player_to_move(), -WIN, 0);
        for (count, index) in steps.clone().enumerate() {
            let (rank, step) = move_order::pick_best(&mut self.steps[index..]);
            let (floor, count, is_late) = (alpha.max(best), count as i32, rank < KILLER);
            let is_prunable = may_prune && is_late && best > -MATE_THRESHOLD && depth <= MAX_PRUNING_DEPTH;
            // Late move pruning.
            if is_prunable && !is_pv_node && count > (4 + depth * depth) * (1 + i32::from(is_improving)) {
                break;
            }
            self.context.make(Some(step.step))?;
            // Futility pruning.
            let optimistic =
                evaluation.saturating_add(step.gain) + FUTILITY_MARGIN * (depth + 1) - step.stake / 2;
            if is_prunable && optimistic <= floor && !self.context.engine.is_in_check()? {
                self.context.unmake();
                continue;
            }
            let is_reduced = is_late && depth >= 3 && count >= 2 && !is_checked;
            let reduction =
                if is_reduced { self.reduction(&step, depth, count, is_improving, is_pv_node) } else { 0 };
            let score = self.search_child(
                by_root_player,
                &step,
                (floor, beta),
                depth_of_steps,
                (count > 0).then_some(reduction),
            )?;
            self.context.unmake();
            best = best.max(score);
            if score > floor {
                best_id = step.id;
                self.update_pv(ply, step.id);
            }
            if score >= beta {
                if step.gain <= 0 {
                    let tried = self.steps[steps.start..index].iter().filter(|(_, other)| other.gain <= 0);
                    self.tables.order.record_cutoff(
                        step.id,
                        tried.map(|(_, other)| other.id),
                        depth,
                        ply,
                        previous,
                    );
                }
                break;
            }
        }
        self.steps.truncate(steps.start);
        self.tables.table.put(
            key,
            ply,
            Entry { best: best_id, score: best, depth, bound: Bound::of(best, (alpha, beta)) },
        );
        Ok(best)
    }

    /// The late move reduction of a step that has `count` others before it.
    fn reduction(
        &self,
        step: &MoveSummary,
        depth: i32,
        count: i32,
        is_improving: bool,
        is_pv_node: bool,
    ) -> i32 {
        let base = (0.8 + (depth as f32).ln() * (count as f32).ln() / 2.4) as i32;
        let by_node = i32::from(!is_improving) - i32::from(is_pv_node);
        let by_step = self.tables.order.history(step.id) / HISTORY_PER_PLY + i32::from(step.gain > 0);
        let reduction = base + by_node - by_step;
        if self.params.style.is_chesslike { reduction } else { reduction / 2 }
    }

    /// The score if the mover passed. If even that reaches beta, a real move almost surely does.
    fn null_move(&mut self, beta: i32, depth: i32) -> Result<i32, Abort> {
        let by_root_player = self.is_root_player_to_move();
        self.context.make(None)?;
        let changes_team = by_root_player != self.is_root_player_to_move();
        let score = if changes_team {
            self.search_for(by_root_player, (beta - 1, beta), depth, false, 0)?
        } else {
            -WIN
        };
        self.context.unmake();
        Ok(score)
    }

    fn chance_node(&mut self, depth: i32) -> Result<i32, Abort> {
        let (steps, by_root_player) = (self.generate(0, 0)?, self.is_root_player_to_move());
        if steps.is_empty() {
            return self.stalemate_score();
        }
        let mut total = 0;
        for index in steps.clone() {
            let step = self.steps[index].1;
            self.context.make(Some(step.step))?;
            total += i64::from(
                self.search_child(by_root_player, &step, (-WIN, WIN), depth, None)?
                    .clamp(-MAX_EVALUATION, MAX_EVALUATION),
            );
            self.context.unmake();
        }
        self.steps.truncate(steps.start);
        Ok((total / steps.len() as i64) as i32)
    }
}

impl Bound {
    pub(super) fn of(score: i32, (alpha, beta): Window) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score <= alpha => Self::Upper,
            _ => Self::Exact,
        }
    }
}

impl Entry {
    /// Whether the stored bound shows on which side of `beta` the true score lies.
    pub(super) fn allows_cutoff(&self, beta: i32) -> bool {
        self.bound != if self.score >= beta { Bound::Upper } else { Bound::Lower }
    }
}
