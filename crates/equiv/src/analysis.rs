//! What one rule set can really do: its live moves, and which of its squares matter.
//!
//! Many rule files have squares that only keep notes or work around the language, and the other side need not have
//! those. The analysis is a heuristic. It gives the matcher evidence, and chooses the squares that are matched and
//! compared. It never looks at an image, so a verdict is the same with the images and without them.

use std::collections::BTreeSet;

use zrf_base::Budget;
use zrf_engine::{
    game::EnginePool,
    ground::{GroundRules, Scope, Usage},
};
use zrf_rules::{Extension, PieceType, Rules, Square, Table, interpreter::Position};

use crate::{Matching, MatchingOverrides, SIDES, Side, matching::ProductSquare};

/// The share of the time for the static analysis. The remainder is for sampling, in case it fails.
const STATIC_ANALYSIS_SHARE: f64 = 0.9;
/// Steps of random play that stand in for the static analysis.
const SAMPLED_STEPS: usize = 600;

pub(crate) struct Analysis {
    /// The squares on which a player picks a piece up or puts one down.
    is_endpoint: Table<Square, bool>,
    /// The squares on which a player puts one down.
    is_destination: Table<Square, bool>,
    /// The static analysis of the ground rules. `None` if a block was too large to unroll, or if the rules
    /// go beyond ZRF in a way that it does not cover.
    pub usage: Option<Usage>,
    /// Any square may matter to a rule that goes beyond ZRF.
    has_extensions: bool,
}

impl Analysis {
    pub fn new(engines: &EnginePool, budget: Budget) -> Self {
        let scope = Scope { time: budget.share(STATIC_ANALYSIS_SHARE), ..Scope::USUAL };
        let is_analysable = engines.rules.extensions().iter().all(|&(extension, _)| is_harmless(extension));
        let usage = is_analysable
            .then(|| Usage::analyse(&mut GroundRules::new(engines.rules.clone()), scope).ok())
            .flatten();
        let mut is_endpoint = Table::filled(engines.rules.board.size(), false);
        let mut is_destination = is_endpoint.clone();
        let mut record_move = |from: Option<Square>, to| {
            is_endpoint[from.unwrap_or(to)] = true;
            is_endpoint[to] = true;
            is_destination[to] = true;
        };
        match &usage {
            Some(usage) => usage.live_moves.iter().for_each(|live| record_move(live.from, live.to)),
            None => sample_moves(engines, budget, record_move),
        }
        Self { is_endpoint, is_destination, usage, has_extensions: !is_analysable }
    }

    /// The move priorities that have a live move.
    pub fn live_priorities(&self) -> Option<&BTreeSet<usize>> {
        self.usage.as_ref().map(|usage| &usage.ranks)
    }

    pub fn live_piece_types(&self) -> Option<&BTreeSet<PieceType>> {
        self.usage.as_ref().map(|usage| &usage.kinds)
    }

    /// Whether no move or goal depends on a square. Without the static analysis it is guessed from the declaration.
    pub fn is_irrelevant(&self, rules: &Rules, square: Square) -> bool {
        match &self.usage {
            Some(usage) => !usage.needed[square],
            None => !self.has_extensions && !self.is_visible(rules, square),
        }
    }

    /// Whether players would call a square part of the position, and not a note that the rules keep.
    fn is_visible(&self, rules: &Rules, square: Square) -> bool {
        self.is_endpoint[square] || rules.is_on_board(square) && !rules.presentation.squares[square].is_dummy
    }

    /// Whether players see pieces put on a square.
    fn is_visible_destination(&self, rules: &Rules, square: Square) -> bool {
        self.is_destination[square] && !rules.presentation.squares[square].is_dummy
    }
}

/// Whether a rule that ZRF lacks brings no piece onto the board, and makes no further square matter.
fn is_harmless(extension: Extension) -> bool {
    matches!(
        extension,
        Extension::MoveLimit
            | Extension::Repetition
            | Extension::OnlyLegalMovesForced
            | Extension::AttacksOnlyByLanding
            | Extension::PassWhenAllAreStuck
    )
}

/// Unpairs the squares that are irrelevant on both sides, unless the caller has matched them.
pub(crate) fn without_irrelevant_squares(
    matching: &Matching,
    rules: [&Rules; 2],
    analyses: &[Analysis; 2],
    overrides: &MatchingOverrides,
) -> Matching {
    matching.keeping_squares(|pair| {
        overrides.squares.contains(&pair)
            || SIDES.iter().any(|&side| !analyses[side].is_irrelevant(rules[side], pair[side]))
    })
}

/// The places whose contents the counterexample search compares: those that make up the visible board.
pub(crate) fn compared_places(
    matching: &Matching,
    rules: [&Rules; 2],
    analyses: &[Analysis; 2],
    overrides: &MatchingOverrides,
) -> Table<ProductSquare, bool> {
    let is_compared = |place: ProductSquare, side: Side| match matching.squares.member(place, side) {
        None => false,
        Some(square) if matching.squares.is_shared(place) => analyses[side].is_visible(rules[side], square),
        // A move onto a square without a counterpart is a difference. Otherwise a matching would do the better, the
        // fewer squares it paired.
        Some(square) => {
            analyses[side].is_visible_destination(rules[side], square)
                && !overrides.left_out[side].contains(&square)
        }
    };
    matching.squares.all().map(|place| SIDES.into_iter().any(|side| is_compared(place, side))).collect()
}

/// Plays at random, and reports the endpoints of every legal move on the way.
fn sample_moves(engines: &EnginePool, budget: Budget, mut record_move: impl FnMut(Option<Square>, Square)) {
    let start = Position::start(&engines.rules);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut position = start.clone();
    for _ in 0..SAMPLED_STEPS {
        let moves = engines.status_unsorted(&position, None).map(|status| status.moves).unwrap_or_default();
        for leg in moves.iter().filter_map(|step| step.primary_leg()) {
            record_move(leg.from, leg.to);
        }
        let next = rng.choice(&moves).and_then(|step| engines.play(&position, step).ok());
        position = next.unwrap_or_else(|| start.clone());
        if budget.is_spent() {
            break;
        }
    }
}
