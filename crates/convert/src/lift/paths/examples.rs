//! The moves from which candidate paths are built, and the choice of the most telling ones.

use std::{cmp::Reverse, hash::BuildHasher};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use zrf_definition::{Cell, Heading};

use super::coverage::{Coverage, MoveIndex};
use crate::lift::{condition::Condition, move_table::MoveEffect};

/// A move of the table under one of its conditions.
#[derive(Clone, Copy)]
pub(super) struct Example<'t> {
    pub index: MoveIndex,
    pub effect: &'t MoveEffect,
    pub condition: &'t Condition,
    /// A hash of how it looks from the moving piece. Examples of one rule on different squares share it.
    pub shape: u64,
}

/// Everything that has to be covered.
pub(super) fn all<'t>(coverage: &Coverage<'t>) -> Vec<Example<'t>> {
    let mut examples = Vec::new();
    for (index, (effect, guard)) in coverage.table.moves.iter().enumerate() {
        let domain = coverage.domains.seen_by(effect.mover.seat);
        for condition in guard.conditions.iter().filter(|condition| condition.is_satisfiable(&domain)) {
            let shape = shape_hash(coverage, effect, condition);
            examples.push(Example { index, effect, condition, shape });
        }
    }
    examples
}

fn shape_hash(coverage: &Coverage, effect: &MoveEffect, condition: &Condition) -> u64 {
    let (mover, board) = (effect.mover, &coverage.definition.board);
    let relative = |cell: Cell| {
        let from = mover.origin.or(effect.landing)?;
        if from == cell {
            Some(Heading::ZERO)
        } else {
            coverage.lines.leaps(board, mover.seat, from, cell).next()
        }
    };
    let mut tests: Vec<_> = condition.tests().iter().map(|&(cell, test)| (relative(cell), test)).collect();
    let mut leg_effects: Vec<_> =
        effect.leg_effects.iter().map(|&(cell, own)| (relative(cell), own)).collect();
    tests.sort();
    leg_effects.sort();
    let modifiers = (
        effect.becomes,
        mover.is_unmoved,
        effect.keeps_unmoved,
        &effect.kind,
        &effect.then,
        effect.side_effects,
    );
    FxBuildHasher.hash_one((tests, leg_effects, effect.landing.map(relative), modifiers))
}

/// One example of each of the commonest uncovered shapes.
pub(super) fn commonest<'t>(
    examples: &[Example<'t>],
    count: usize,
    excluded_shapes: &FxHashSet<u64>,
) -> Vec<Example<'t>> {
    let mut by_shape = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
    for &example in examples.iter().filter(|example| !excluded_shapes.contains(&example.shape)) {
        by_shape.entry(example.shape).or_default().push(example);
    }
    by_shape.sort_by_key(|_, examples| Reverse(examples.len()));
    // Each side has half of the examples, so a quarter of the way in is mid-board, where a rule shows in full.
    let fullest = |examples: &Vec<Example<'t>>| {
        // A line that is looked along has one short exclusion, and the more long ones the further off the edge is.
        let exclusions = |example: &&Example| {
            let lengths = || example.condition.exclusions().iter().map(|excluded| excluded.tests().len());
            (lengths().filter(|&length| length <= 2).count(), lengths().count())
        };
        *examples.iter().chain([&examples[examples.len() / 4]]).max_by_key(exclusions).unwrap_or(&examples[0])
    };
    by_shape.values().take(count).map(fullest).collect()
}
