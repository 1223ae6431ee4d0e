//! Finds the directions that the rules need, and builds their links and what each means to each player.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use zrf_rules::{Direction, Id, Table};

use crate::{Board, Cell, Condition, Definition, Heading, Place, Seat, Vector};

/// A direction of the rules: a heading as one player means it. Offsets, and links that are the same for all, are
/// kept as the first player means them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct BoardDirection {
    heading: Heading,
    seat: Seat,
}

impl BoardDirection {
    fn of(heading: Heading, seat: Seat, board: &Board) -> Self {
        match heading {
            Heading::Link { link, .. } if !board.links[link].is_common() => Self { heading, seat },
            _ => Self { heading: heading.under(board.view_of(seat)), seat: Seat::South },
        }
    }

    /// The direction that a player takes for this one. A player's own link changes places with the first player's.
    fn meant_by(self, seat: Seat, board: &Board) -> Self {
        match self.seat {
            Seat::South => Self::of(self.heading, seat, board),
            own if own == seat => Self { seat: Seat::South, ..self },
            _ => self,
        }
    }
}

/// The directions by index. With each come its opposite, and what each player means by it.
pub(super) struct Directions<'d> {
    board: &'d Board,
    all: IndexSet<BoardDirection>,
}

impl<'d> Directions<'d> {
    /// The shortest offsets come first, and the links last.
    pub fn new(definition: &'d Definition) -> Self {
        let board = &definition.board;
        let both_ways = headings_used_by(definition).into_iter().flat_map(|heading| [heading, -heading]);
        let mut pending: Vec<_> =
            both_ways.map(|heading| BoardDirection { heading, seat: Seat::South }).collect();
        let mut found = BTreeSet::new();
        while let Some(direction) = pending.pop() {
            if found.insert(direction) {
                pending.extend(board.seats().map(|seat| direction.meant_by(seat, board)));
            }
        }
        let mut all: Vec<_> = found.into_iter().rev().collect();
        all.sort_by_key(|direction| match direction.heading {
            Heading::Offset(vector) => (None, vector.length(), vector.shape()),
            Heading::Link { link, steps } => (Some((link, direction.seat)), steps.abs(), (0, 0)),
        });
        Self { board, all: all.into_iter().collect() }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The direction that a block names for a heading of the definition, or for its opposite.
    pub fn of(&self, heading: Heading) -> Direction {
        self.index_of(BoardDirection { heading, seat: Seat::South })
    }

    fn index_of(&self, direction: BoardDirection) -> Direction {
        Direction::from_index(
            self.all.get_index_of(&direction).expect("`headings_used_by` finds every heading"),
        )
    }

    /// `players` names the links that differ from the first player's.
    pub fn name(&self, index: usize, players: &[String]) -> String {
        let BoardDirection { heading, seat } = self.all[index];
        let name = self.board.heading_name(heading);
        if seat == Seat::South { name } else { format!("{name}/{}", players[seat.index()]) }
    }

    pub fn target(&self, index: usize, from: Cell) -> Option<Cell> {
        let BoardDirection { heading, seat } = self.all[index];
        self.board.follow(from, heading, seat)
    }

    /// Fills in what a player means by each direction.
    pub fn orient(&self, seat: Seat, symmetry: &mut Table<Direction, Direction>) {
        for &direction in &self.all {
            symmetry[self.index_of(direction)] = self.index_of(direction.meant_by(seat, self.board));
        }
    }
}

/// Every heading that a move or a goal steps along or looks along.
fn headings_used_by(definition: &Definition) -> BTreeSet<Heading> {
    let board = &definition.board;
    // A drawing of the board finds its lines from the neighbours of a square, so those are always there.
    let mut used = BTreeSet::from_iter(board.adjacent());
    let moves = (0..definition.pieces.len()).flat_map(|piece| definition.all_paths(piece));
    for path in moves.chain(definition.side_effect_routes().cloned()) {
        used.extend(path.legs.iter().filter_map(|leg| leg.heading()).map(|(heading, _)| heading));
        for probe in path.all_probes() {
            if let Place::Offset(offset) = probe.place {
                used.insert(offset);
            }
            if let Some(heading) = probe.place.line_of_sight() {
                used.extend((1..=i32::from(board.max_steps(heading)) + 1).map(|steps| heading * steps));
            }
        }
    }
    used.extend(definition.conditions().into_iter().flat_map(Condition::headings));
    used.extend(definition.stack_headings());
    used.remove(&Vector::ZERO.into());
    used
}
