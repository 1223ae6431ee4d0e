//! Classifies a game, to choose the search and its pruning.

use std::ops::Range;

use super::{Measurements, routes::Placement};

/// The percentage of steps that capture, in a game that is decided by material. Where most steps capture, as in peg
/// solitaire, being a piece ahead means nothing.
const CAPTURE_PERCENT: Range<usize> = 1..60;

#[derive(Clone, Copy)]
pub(crate) struct GameStyle {
    /// Whether two sides or teams play without dice, and the evaluation is good enough for alpha-beta.
    pub suits_alphabeta: bool,
    /// Whether most steps put a piece down, so that their order matters little.
    pub is_placement: bool,
    /// Whether only mate and material decide, so that forward pruning and standing pat are safe.
    pub is_chesslike: bool,
    /// Whether a playout to the end of the game tells more than a short one with an evaluation.
    pub prefers_full_playouts: bool,
    /// Whether the evaluation tells anything at all.
    pub has_evaluation: bool,
}

impl GameStyle {
    pub(super) fn new(measured: &Measurements) -> Self {
        let Measurements { rules, stats, goal_profile: goals, .. } = measured;
        let has_chance = rules.turns[rules.repeat_from..].iter().any(|turn| rules.is_random(turn.player));
        let is_placement = 2 * stats.placements > stats.steps;
        let has_race = goals.destinations.first().is_some_and(|&goal| can_move_to(measured, goal));
        let has_captures = CAPTURE_PERCENT.contains(&(100 * stats.captures / stats.steps.max(1)));
        let has_mate =
            goals.has_conditional_mate || rules.sides().any(|side| !rules.roles[side].royal.is_empty());
        let has_material_goal =
            goals.has_royal_goal || goals.has_attrition || goals.is_misere || goals.has_count;
        let is_won_by_material = has_captures && has_material_goal && !goals.has_pattern;
        let is_evaluable = has_mate || !is_placement && (is_won_by_material || has_race);
        let playouts_are_decisive = 4 * stats.decided > 3 * stats.games;
        Self {
            suits_alphabeta: is_evaluable && rules.rivals().count() == 2 && !has_chance,
            is_placement,
            has_evaluation: is_evaluable || goals.has_count,
            is_chesslike: has_mate && !goals.has_conditional_mate && !has_race && !goals.has_pattern,
            prefers_full_playouts: !is_evaluable || !goals.has_royal_goal && playouts_are_decisive,
        }
    }
}

fn can_move_to(measured: &Measurements, (owner, kind, square): Placement) -> bool {
    let Some(reach) = measured.mobility_samples.reach.get(&(owner, kind)) else { return false };
    reach.values().flat_map(|from| &from.steps).any(|&(to, _)| to == square)
}
