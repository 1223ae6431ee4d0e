//! What one rule set really does: its live moves, and which of its squares are only scaffolding.
//!
//! A survey steers the matching, and tells which squares play compares. It never looks at a picture, so that a verdict
//! is the same with the pictures and without them.

use std::collections::BTreeSet;

use zrf_engine::{
    game::EnginePool,
    ground::{Scope, Usage},
};
use zrf_rules::{Rules, Square, Table, interpreter::Position};

use super::{Budget, Matching, Pins, SIDES};

/// Steps of random play that stand in for the analysis where that fails.
const SAMPLED_STEPS: usize = 600;

pub(super) struct Survey {
    /// The ends of the legs that a person picks up.
    played: Table<Square, bool>,
    /// Those of them on which a piece is put down.
    targets: Table<Square, bool>,
    /// `None` if a block was too large to analyse.
    pub analysis: Option<Usage>,
}

impl Survey {
    pub fn new(engines: &EnginePool, budget: Budget) -> Self {
        let share = budget.share(0.9);
        let analysis = Usage::of(&engines.rules, Scope { time: share, ..Scope::USUAL }).ok();
        let mut played = Table::filled(engines.rules.board.size(), false);
        let mut targets = played.clone();
        let mut note = |from: Option<Square>, to| {
            from.into_iter().chain([to]).for_each(|end| played[end] = true);
            targets[to] = true;
        };
        match &analysis {
            Some(analysis) => analysis.trips.iter().for_each(|trip| note(trip.from, trip.to)),
            None => sample(engines, budget, note),
        }
        Self { played, targets, analysis }
    }

    pub fn ranks(&self) -> Option<&BTreeSet<usize>> {
        self.analysis.as_ref().map(|analysis| &analysis.ranks)
    }

    /// Whether no rule depends on a square. Without an analysis it is a guess from how the square is declared.
    pub fn is_idle(&self, rules: &Rules, square: Square) -> bool {
        self.analysis.as_ref().map_or(!self.is_in_sight(rules, square), |analysis| !analysis.needed[square])
    }

    /// Whether players see pieces put on it. Such a square cannot do without a counterpart.
    pub fn is_target(&self, rules: &Rules, square: Square) -> bool {
        self.targets[square] && !rules.presentation.squares[square].is_dummy
    }

    /// Whether players would call it a part of the position, and not a note that the rules keep.
    pub fn is_in_sight(&self, rules: &Rules, square: Square) -> bool {
        self.played[square] || rules.is_on_board(square) && !rules.presentation.squares[square].is_dummy
    }
}

/// Parts the squares that neither side needs, unless the user has matched them.
pub(super) fn without_scaffolding(
    whole: &Matching,
    rules: [&Rules; 2],
    surveys: &[Survey; 2],
    pins: &Pins,
) -> Matching {
    whole.keeping_squares(|pair| {
        pins.squares.contains(&pair)
            || SIDES.iter().any(|&side| !surveys[side].is_idle(rules[side], pair[side]))
    })
}

fn sample(engines: &EnginePool, budget: Budget, mut note: impl FnMut(Option<Square>, Square)) {
    let (start, mut dice) = (Position::start(&engines.rules), fastrand::Rng::with_seed(1));
    let mut position = start.clone();
    for _ in 0..SAMPLED_STEPS {
        let moves = engines.judge_in_any_order(&position, false).map(|found| found.moves).unwrap_or_default();
        moves.iter().filter_map(|step| step.key_leg()).for_each(|leg| note(leg.from, leg.to));
        let next = dice.choice(&moves).and_then(|step| engines.play(&position, step).ok());
        position = next.unwrap_or_else(|| start.clone());
        if budget.is_spent() {
            break;
        }
    }
}
