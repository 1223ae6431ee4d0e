//! Generates the code for a leg that goes to the nearest squares that pass its tests.
//!
//! A block has no arithmetic, so each distance from each square is a zone. The code tries all squares at one distance,
//! adds a move for each that passes, and goes on to the next distance only if there was none.

use std::collections::BTreeMap;

use zrf_rules::{
    GoTarget,
    program::{Condition, Instruction, Place},
};

use super::{
    block::{BlockBuilder, OnFailure},
    code::Code,
    condition::{conjunction, not},
    flags::FlagMeaning,
    waypoint::Waypoint,
};
use crate::{Board, Cell, Cells, Seat};

impl BlockBuilder<'_, '_> {
    /// With the cursor on the start of the leg, which is the last one.
    pub fn walk_to_nearest(&mut self, index: usize) -> Code {
        let board = &self.definition.board;
        let targets =
            self.path.legs[index].zone.as_ref().map_or_else(|| board.grid().collect(), |zone| zone.union());
        let mut by_distance: BTreeMap<usize, Vec<(Cell, Cells)>> = BTreeMap::new();
        for target in targets {
            for (distance, starts) in (1..).zip(rings_around(board, target)) {
                by_distance.entry(distance).or_default().push((target, starts));
            }
        }
        let has_found = self.flags.get(FlagMeaning::HasFound);
        let mut code = Code::new();
        for (distance, rings) in by_distance {
            for (target, starts) in rings {
                let purpose = format!("{distance}-from-{}", board.name(target));
                let is_so_far = self.in_zone(&board.common_zone(starts), &purpose);
                code = code.if_then(is_so_far, self.try_nearest(index, target));
            }
            code = code.verify(not(Condition::Flag(has_found)));
        }
        if self.landing_held_in_to().is_some() {
            Code::new().push(Instruction::To).append(code)
        } else {
            code
        }
    }

    /// Adds the move whose last leg ends on `target`, if that passes, and returns the cursor to the start of the leg.
    fn try_nearest(&mut self, index: usize, target: Cell) -> Code {
        let leg = &self.path.legs[index];
        self.nearest_cell = Some(target);
        if Some(index) == self.path.landing {
            self.landing_contents = leg.test.contents;
        }
        let mut conditions = self.passes(Place::Cursor, leg.test.contents.into());
        conditions.extend(self.other_conditions(index));

        let mut on_match = Code::new()
            .set_flag(self.flags.get(FlagMeaning::HasFound), true)
            .append(self.note_removal(&leg.effects))
            .append(self.finish(OnFailure::SkipRest));
        if self.landing_held_in_to().is_some() {
            on_match = on_match.push(Instruction::To);
        }
        if self.plan.notes_removals {
            let (has_captured, vacated) =
                (self.flags.get(FlagMeaning::HasCaptured), self.flags.get(FlagMeaning::Vacated));
            on_match = on_match
                .set_flag(has_captured, false)
                .append(self.retrace(index))
                .set_position_flag(vacated, false);
            on_match = on_match.go(GoTarget::From).append(self.flags_of_origin());
        }
        // A side effect may have moved the mark off the origin.
        on_match = on_match.go(GoTarget::From).mark();

        let to_start = self.go(Waypoint::Unknown, self.start_of(index));
        self.retrace(index).choose(conjunction(conditions), on_match, Code::new()).append(to_start)
    }

    /// The leg that lands, if the leg to the nearest starts at its end. The register `To` then holds that square, so
    /// that a slide to it need not be retraced for each target, which would make the block too large to unroll.
    pub fn landing_held_in_to(&self) -> Option<usize> {
        self.nearest_cell?;
        let start = self.start_of(self.path.legs.len() - 1);
        self.path.landing.filter(|&landing| start == Waypoint::EndOfLeg(landing))
    }

    /// Queues the effects of a leg to the nearest, with the cursor on the landing square before and after.
    pub fn effects_on_nearest(&mut self) -> Code {
        let Some(leg) = self.path.legs.last().filter(|_| self.nearest_cell.is_some()) else {
            return Code::new();
        };
        let (landing, end) = (Waypoint::end_of(self.path.landing), Waypoint::before(self.path.legs.len()));
        self.go(landing, end).append(self.effects(&leg.effects)).append(self.go(end, landing))
    }
}

/// The cells at each distance from one, from the nearest. A step goes along any line of the board, as a king's does.
fn rings_around(board: &Board, centre: Cell) -> Vec<Cells> {
    let headings: Vec<_> =
        board.line_headings().into_iter().flat_map(|heading| [heading, -heading]).collect();
    let (mut seen, mut ring, mut rings) = (Cells::from([centre]), Cells::from([centre]), Vec::new());
    loop {
        let neighbours = ring.iter().flat_map(|&cell| {
            headings.iter().filter_map(move |&heading| board.follow(cell, heading, Seat::South))
        });
        let next: Cells = neighbours.filter(|&cell| seen.insert(cell)).collect();
        if next.is_empty() {
            return rings;
        }
        rings.push(next.clone());
        ring = next;
    }
}
