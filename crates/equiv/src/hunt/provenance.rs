//! Where a piece came by hidden state that differs. The rule that reads such state is often the same on both sides.

use zrf_rules::{Square, interpreter::Move};

use super::lockstep::{Lockstep, Pair};
use crate::{SIDES, Side};

impl Lockstep {
    /// For each piece that `step` of one side touches, the last step after which it began to differ.
    /// `pairs` has the positions before each step of the line, and the one at its end.
    pub(super) fn partings(&self, pairs: &[Pair], line: &[[Move; 2]], side: Side, step: &Move) -> Vec<usize> {
        let ends = step.legs.iter().flat_map(|leg| leg.from.into_iter().chain([leg.to]));
        let touched = ends.chain(step.effects.iter().map(|&(square, _)| square));
        let mut partings: Vec<_> =
            touched.filter_map(|square| self.parting(pairs, line, side, square)).collect();
        partings.sort_unstable();
        partings.dedup();
        partings
    }

    fn parting(&self, pairs: &[Pair], line: &[[Move; 2]], side: Side, mut square: Square) -> Option<usize> {
        self.hides_a_difference(pairs.last()?, side, square).then_some(())?;
        (0..line.len()).rev().find(|&number| {
            let arrival = line[number][side].active_legs().rfind(|leg| leg.to == square);
            square = arrival.and_then(|leg| leg.from).unwrap_or(square);
            !self.hides_a_difference(&pairs[number], side, square)
        })
    }

    fn hides_a_difference(&self, pair: &Pair, side: Side, square: Square) -> bool {
        let matching = &self.matching;
        matching.squares.both(matching.squares.of(side, square)).is_some_and(|squares| {
            let [a, b] = SIDES.map(|side| {
                let piece = pair[side].squares[squares[side]]?;
                Some((
                    matching.namesakes.of(side, piece.kind),
                    matching.shared_attributes(side, piece.attributes),
                ))
            });
            a != b
        })
    }
}
