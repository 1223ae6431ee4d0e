//! The denotations of intrinsics. Two with the same denotation add the same effects to the same move.

use std::collections::BTreeSet;

use zrf_rules::{
    Player, Region, Step, Zone,
    intrinsic::{Intrinsic, Sowing, SowingCapture, SowingVictims, Surround},
};

use super::comparer::{BlockComparer, Denotation};
use crate::{Side, operand::Operand};

/// Tells apart the variants of an enum within a list of denotations.
enum Tag {
    Sow,
    Surround,
    NoCapture,
    Last,
    Run,
    Opposite,
}

// Every field is named below, so that a new one cannot be forgotten.
impl BlockComparer<'_> {
    /// `None` if it could touch something that is not matched.
    pub(super) fn intrinsic(
        &mut self,
        side: Side,
        owner: Player,
        intrinsic: &Intrinsic,
    ) -> Option<Denotation> {
        let parts = match intrinsic {
            Intrinsic::Sow(Sowing { step, stacks, skips_origin, capture }) => {
                // A stack is created with the attributes of its type, and with the owner of the one that is sown.
                let stacks =
                    stacks.iter().map(|&kind| self.denotation(side, owner, Operand::Create(owner, kind)));
                let stacks = stacks.collect::<Option<_>>()?;
                let capture = match capture {
                    Some(capture) => self.sowing_capture(side, owner, capture)?,
                    None => vec![Tag::NoCapture as Denotation],
                };
                let (stacks, capture) = (self.list(stacks), self.list(capture));
                vec![
                    Tag::Sow as Denotation,
                    self.step(side, owner, *step)?,
                    stacks,
                    (*skips_origin).into(),
                    capture,
                ]
            }
            Intrinsic::Surround(Surround { steps, allows_suicide, has_ko }) => {
                let steps = steps
                    .iter()
                    .map(|&step| self.step(side, owner, step))
                    .collect::<Option<BTreeSet<_>>>()?;
                let steps = self.list(steps.into_iter().collect());
                vec![Tag::Surround as Denotation, steps, (*allows_suicide).into(), (*has_ko).into()]
            }
        };
        Some(self.list(parts))
    }

    fn sowing_capture(
        &mut self,
        side: Side,
        owner: Player,
        capture: &SowingCapture,
    ) -> Option<Vec<Denotation>> {
        let SowingCapture { zone, heights, victims, spares_last, store } = capture;
        let mut parts = match *victims {
            SowingVictims::Last => vec![Tag::Last as Denotation],
            SowingVictims::Run => vec![Tag::Run as Denotation],
            SowingVictims::Opposite(step) => vec![Tag::Opposite as Denotation, self.step(side, owner, step)?],
        };
        let first_of_store = self.rules[side].board.squares_in(Region::Zone(*store), owner).next()?;
        let heights: BTreeSet<_> = heights.iter().map(|&height| Denotation::from(height)).collect();
        parts.extend([
            self.whole_zone(side, owner, *zone)?,
            self.list(heights.into_iter().collect()),
            (*spares_last).into(),
            self.denotation(side, owner, Operand::Square(first_of_store))?,
        ]);
        Some(parts)
    }

    fn step(&mut self, side: Side, owner: Player, step: Step) -> Option<Denotation> {
        self.denotation(side, owner, Operand::Step(self.rules[side].board.oriented(step, owner)))
    }

    /// A zone of which every square is read, and so must be shared.
    fn whole_zone(&mut self, side: Side, owner: Player, zone: Zone) -> Option<Denotation> {
        let (board, squares) = (&self.rules[side].board, &self.matching.squares);
        board
            .squares_in(Region::Zone(zone), owner)
            .try_for_each(|square| squares.shared(side, square).map(drop))?;
        self.denotation(side, owner, Operand::Zone(zone))
    }
}
