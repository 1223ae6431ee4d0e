//! Steps that are listed square by square: named links, and the lines of a board that has them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Board, Shape};
use crate::{Cell, Seat, Vector};

/// The name of the direction along the lines of a graph.
pub(crate) const LINE: &str = "line";

/// A named direction, such as a track. From each square it leads to at most one other.
#[derive(Clone, PartialEq, Hash)]
pub struct Link {
    pub name: String,
    /// For each seat, where it leads from each square.
    forward: Vec<BTreeMap<Cell, Cell>>,
    /// The same backwards. Of several squares that lead to one, the last counts.
    backward: Vec<BTreeMap<Cell, Cell>>,
}

impl Link {
    /// `targets` has an entry for each seat.
    pub fn new(name: String, targets: Vec<BTreeMap<Cell, Cell>>) -> Self {
        let reversed =
            |targets: &BTreeMap<Cell, Cell>| targets.iter().map(|(&from, &to)| (to, from)).collect();
        Self { name, backward: targets.iter().map(reversed).collect(), forward: targets }
    }

    /// Where it leads a player from each square.
    pub fn targets(&self, seat: Seat) -> &BTreeMap<Cell, Cell> {
        &self.forward[seat]
    }

    /// Whether it is the same for every player.
    pub fn is_common(&self) -> bool {
        self.forward.windows(2).all(|pair| pair[0] == pair[1])
    }

    /// Going right round a ring is no step.
    pub(super) fn follow(&self, from: Cell, steps: i32, seat: Seat) -> Option<Cell> {
        let targets = if steps < 0 { &self.backward[seat] } else { &self.forward[seat] };
        (0..steps.abs()).try_fold(from, |cell, _| targets.get(&cell).copied()).filter(|&to| to != from)
    }
}

/// The lines of a board on which pieces move only along lines.
#[derive(Clone, Default, PartialEq, Hash)]
pub struct Lines {
    /// The points of each line in order. A ring ends with its first point.
    points: Vec<Vec<Cell>>,
    /// On a grid, the next point from each point in each of the king's directions.
    neighbours: BTreeMap<(Cell, Vector), Cell>,
    /// On a graph, how many of the board's links hold the lines.
    link_count: usize,
}

impl Lines {
    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// The points of each line in order.
    pub fn iter(&self) -> impl Iterator<Item = &[Cell]> {
        self.points.iter().map(Vec::as_slice)
    }

    /// The ends of each segment between two points.
    pub fn segments(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.iter().flat_map(|line| line.windows(2)).map(|pair| (pair[0], pair[1]))
    }

    /// How many of the board's first links hold the lines of a graph.
    pub fn link_count(&self) -> usize {
        self.link_count
    }

    /// The directions in which some segment runs on a grid.
    pub(super) fn directions(&self) -> BTreeSet<Vector> {
        self.neighbours.keys().map(|&(_, direction)| direction).collect()
    }

    /// On a grid, a leap counts the points of the lines, first straight and then diagonally.
    pub(super) fn follow(&self, from: Cell, leap: Vector) -> Option<Cell> {
        let parts = Shape::Square.leap_parts(leap);
        let go = |from, direction, steps| {
            (0..steps).try_fold(from, |cell, _| self.neighbours.get(&(cell, direction)).copied())
        };
        go(go(from, parts.straight, parts.straight_steps)?, parts.diagonal, parts.diagonal_steps)
    }
}

impl Board {
    /// Gives lines to a graph or a flat grid of squares, which has its seating and no links yet. The squares of a grid
    /// that lie on no line become holes.
    ///
    /// It fails with a segment of a grid that is neither straight nor diagonal, or that overlaps another.
    pub fn set_lines(&mut self, points: Vec<Vec<Cell>>) -> Result<(), (Cell, Cell)> {
        self.lines = Lines { points, ..Lines::default() };
        if self.shape == Shape::Graph {
            self.links = self.links_of_lines();
            self.lines.link_count = self.links.len();
            return Ok(());
        }
        let mut neighbours = BTreeMap::new();
        for (one, other) in self.lines.segments() {
            let offset = self.offset(one, other).ok_or((one, other))?;
            let direction = offset.signum();
            let mut joins = |from, direction, to| *neighbours.entry((from, direction)).or_insert(to) == to;
            if offset != direction * offset.length()
                || !joins(one, direction, other)
                || !joins(other, -direction, one)
            {
                return Err((one, other));
            }
        }
        self.lines.neighbours = neighbours;
        let on_lines: BTreeSet<_> = self.lines.iter().flatten().copied().collect();
        let unused: Vec<_> = self.grid().filter(|cell| !on_lines.contains(cell)).collect();
        self.holes.extend(unused);
        Ok(())
    }

    /// Packs the lines into few links. Lines that share no point can share a link, since a slide cannot pass from
    /// one to the other.
    fn links_of_lines(&self) -> Vec<Link> {
        let mut groups: Vec<(BTreeSet<Cell>, BTreeMap<Cell, Cell>)> = Vec::new();
        for line in self.lines.iter() {
            let is_apart = |(used, _): &(BTreeSet<Cell>, _)| line.iter().all(|cell| !used.contains(cell));
            let index = groups.iter().position(is_apart).unwrap_or_else(|| {
                groups.push(Default::default());
                groups.len() - 1
            });
            groups[index].0.extend(line);
            groups[index].1.extend(line.windows(2).map(|pair| (pair[0], pair[1])));
        }
        let link = |(index, (_, targets)): (usize, (_, BTreeMap<Cell, Cell>))| {
            let name = if index == 0 { LINE.into() } else { format!("{LINE}-{}", index + 1) };
            Link::new(name, vec![targets; self.seats().len()])
        };
        groups.into_iter().enumerate().map(link).collect()
    }
}
