//! Finds out what a rule set does. For a nearest game, blocks are left out until that can be done.

use std::collections::BTreeSet;

use zrf_base::{Budget, diagnostic::Span};
use zrf_definition::formats::Loss;
use zrf_engine::ground::{Fuel, Scope, Usage};
use zrf_rules::{MoveType, Rules, program::Block};

use super::Failure;

/// The analysis may take some ten times as long as one that only guides a search.
const BUDGET: usize = Fuel::ANALYSIS.0.saturating_mul(10);
const QUICK_BUDGET: usize = Fuel::ANALYSIS.0 / 10;
const MOST_OMISSIONS: usize = 12;
const TOO_LARGE: &str = "it is a program too large to unroll, such as one that fills, counts or sows";

pub(super) fn usage(
    rules: &Rules,
    is_lossy: bool,
    deadline: Budget,
    losses: &mut Vec<Loss>,
) -> Result<Usage, Failure> {
    let (main, mut omitted) = (main_type(rules), Vec::<&Span>::new());
    loop {
        // Where one block is not all that is in the way, the rest is seldom in the ordinary moves.
        let is_aside = |block: &Block| omitted.len() > 1 && block.move_type != main;
        let omits =
            |block: &Block| is_aside(block) || omitted.iter().any(|span| span.starts_with(&block.span));
        match Usage::of(rules, Scope { budget: BUDGET, time: deadline, omits: &omits }) {
            Ok(usage) => {
                let blocks = rules.pieces.iter().flat_map(|(kind, piece)| {
                    piece.blocks().map(move |block| (&rules.names.pieces[kind], block))
                });
                let why = |block| {
                    if is_aside(block) {
                        "it is not an ordinary move, and the game is too intricate with those"
                    } else {
                        TOO_LARGE
                    }
                };
                losses.extend(
                    blocks
                        .filter(|(_, block)| omits(block))
                        .map(|(piece, block)| Loss::of_move(piece, why(block), &block.span)),
                );
                return Ok(usage);
            }
            Err(_) if deadline.is_spent() => return Err(Failure::OutOfTime),
            Err(Some(span)) if is_lossy && omitted.len() < MOST_OMISSIONS => omitted.push(span),
            Err(span) if is_lossy => return Err(Loss::fatal("a move", TOO_LARGE, span.cloned()).into()),
            Err(span) => return Err(Loss::new("a move", TOO_LARGE, "it is left out", span.cloned()).into()),
        }
    }
}

/// `None` unless the analysis is over at once.
pub(super) fn quick_usage(rules: &Rules, deadline: Budget) -> Option<Usage> {
    Usage::of(rules, Scope { budget: QUICK_BUDGET, time: deadline, ..Scope::USUAL }).ok()
}

/// The one that most types in the setup have.
fn main_type(rules: &Rules) -> Option<MoveType> {
    let kinds: BTreeSet<_> =
        rules.setup.iter().filter(|own| !own.squares.is_empty()).map(|own| own.piece).collect();
    let users = |wanted: &Option<MoveType>| {
        kinds
            .iter()
            .filter(|&&kind| rules.pieces[kind].moves.iter().any(|block| block.move_type == *wanted))
            .count()
    };
    [None].into_iter().chain(rules.names.move_types.ids().map(Some)).max_by_key(users).flatten()
}
