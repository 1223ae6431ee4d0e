//! Where steps lead, and how far a slide can go before it leaves the board or comes round again.

use std::collections::BTreeMap;

use super::{Board, Shape, Wrap, shape::triangle_after};
use crate::{Cell, Heading, Leg, Motion, Path, Range, Seat, Start, Vector, Zone};

/// How far one player can slide in one direction on the empty board.
struct Reach {
    /// For each cell, how many other cells the slide visits before it ends or repeats one.
    steps: Vec<usize>,
    is_cyclic: bool,
}

impl Board {
    /// Where an offset leads, as the first player sees the board. Going right round a wrapped board is no step.
    pub fn step(&self, from: Cell, vector: Vector) -> Option<Cell> {
        if vector == Vector::ZERO {
            return Some(from);
        }
        if !self.lines.is_empty() {
            return self.lines.follow(from, vector);
        }
        let start = self.to_lattice(self.coordinates(from)?);
        let end = if self.shape == Shape::Triangle { triangle_after(start, vector) } else { start + vector };
        let mut place = self.to_coordinates(end);
        if self.wrap.files {
            place.east = place.east.rem_euclid(self.width());
        }
        if self.wrap.ranks {
            place.north = place.north.rem_euclid(self.height());
        }
        self.at(place).filter(|&to| to != from)
    }

    /// The cell or hole at a position on the lattice, in which equal steps are equal offsets.
    pub fn at_lattice(&self, position: Vector) -> Option<Cell> {
        self.cell_or_hole_at(self.to_coordinates(position))
    }

    /// The squares beyond `from` in a straight line, each once.
    pub fn ray(&self, from: Cell, vector: Vector) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.step(from, vector), move |&cell| self.step(cell, vector))
            .take_while(move |&cell| cell != from)
    }

    /// The offset from one square or hexagon to another, without wrapping.
    pub fn offset(&self, from: Cell, to: Cell) -> Option<Vector> {
        Some(self.to_lattice(self.coordinates(to)?) - self.to_lattice(self.coordinates(from)?))
    }

    /// The most times that any player can repeat a step without leaving the board or visiting a square twice.
    /// `u8::MAX` stands for that many or more.
    pub fn max_steps(&self, heading: impl Into<Heading>) -> u8 {
        let most = match heading.into() {
            // This is asked very often when moves are compared.
            Heading::Offset(vector) if self.is_flat_rectangle() && self.is_face_to_face() => {
                let along = |size: i32, step: i32| if step == 0 { i32::MAX } else { (size - 1) / step.abs() };
                along(self.width(), vector.east).min(along(self.height(), vector.north)) as usize
            }
            heading => self.seats().flat_map(|seat| self.reach(heading, seat).steps).max().unwrap_or(0),
        };
        most.min(u8::MAX.into()) as u8
    }

    /// Whether repeating a step can come round to a square again, so that a slide needs a limit in order to end.
    pub fn is_cyclic(&self, heading: Heading) -> bool {
        let may_be = heading.vector().is_none() || self.wrap != Wrap::default();
        may_be && heading != Heading::ZERO && self.seats().any(|seat| self.reach(heading, seat).is_cyclic)
    }

    fn reach(&self, heading: Heading, seat: Seat) -> Reach {
        let mut reach = Reach { steps: vec![0; self.cell_count()], is_cyclic: false };
        let mut is_visited = vec![false; self.cell_count()];
        let index = |cell: Cell| usize::from(cell.0);
        for start in self.cells() {
            let (mut trail, mut next) = (Vec::new(), Some(start));
            while let Some(cell) = next.filter(|&cell| !is_visited[index(cell)]) {
                is_visited[index(cell)] = true;
                trail.push(cell);
                next = self.follow(cell, heading, seat);
            }
            if let Some(first) = trail.iter().position(|&cell| Some(cell) == next) {
                let ring = trail.split_off(first);
                ring.iter().for_each(|&cell| reach.steps[index(cell)] = ring.len() - 1);
                reach.is_cyclic = true;
            }
            for &cell in trail.iter().rev() {
                reach.steps[index(cell)] = next.map_or(0, |next| reach.steps[index(next)] + 1);
                next = Some(cell);
            }
        }
        reach
    }
}

impl Path {
    /// Whether every leg goes on from the last, and none against the first, so that no route can return to the origin.
    pub(crate) fn never_turns_back(&self, board: &Board) -> bool {
        let adds_offsets = matches!(board.shape, Shape::Square | Shape::Hex(_))
            && board.wrap == Wrap::default()
            && board.lines.is_empty();
        let Some((first, _)) = self.legs.first().and_then(Leg::line).filter(|_| adds_offsets) else {
            return false;
        };
        let goes_on = |leg: &Leg| {
            let along_first =
                |step: Vector| step.east * first.east + step.north * first.north + step.up * first.up;
            leg.start == Start::Previous && leg.line().is_some_and(|(step, _)| along_first(step) >= 0)
        };
        self.legs.iter().all(goes_on) && self.all_probes().next().is_none()
    }

    /// The path with each slide that could go round in a ring limited to one lap. A lap of `u8::MAX` steps or more
    /// is no limit.
    #[must_use]
    pub fn bounded(&self, board: &Board) -> Self {
        let mut bounded = self.clone();
        for leg in &mut bounded.legs {
            if let Motion::Line(heading, range) = &mut leg.motion
                && range.min < range.max
                && board.is_cyclic(*heading)
            {
                range.max = range.max.min(board.max_steps(*heading)).max(range.min);
            }
        }
        bounded
    }

    /// The path [bounded](Self::bounded), so that a slide from the origin stops short of the origin. Where rings
    /// differ in length that takes a path for each length.
    pub(crate) fn within_one_lap(&self, board: &Board) -> Vec<Self> {
        let bounded = self.bounded(board);
        let first_slide =
            self.legs.first().filter(|leg| leg.start != Start::Landing).and_then(|leg| leg.heading());
        let Some((heading, range)) =
            first_slide.filter(|&(heading, range)| range.min < range.max && board.is_cyclic(heading))
        else {
            return vec![bounded];
        };
        let mut origins_by_limit = BTreeMap::<u8, Zone>::new();
        for seat in board.seats() {
            let reach = board.reach(heading, seat);
            let is_origin = |cell: &Cell| self.from.as_ref().is_none_or(|zone| zone[seat].contains(cell));
            for cell in board.cells().filter(is_origin) {
                let limit = reach.steps[usize::from(cell.0)].min(range.max.into()) as u8;
                if limit >= range.min {
                    origins_by_limit.entry(limit).or_default()[seat].insert(cell);
                }
            }
        }
        let is_split = origins_by_limit.len() > 1;
        let limited = |(max, origins)| {
            let mut path = bounded.clone();
            path.legs[0].set_range(Range { max, ..range });
            path.from = if is_split { Some(origins) } else { path.from };
            path
        };
        origins_by_limit.into_iter().map(limited).collect()
    }
}
