//! Enumerates the routes that a path can take on a board from one square.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::{Board, Cell, Contents, Effect, Leg, Motion, Path, Place, Probe, Seat, Start, Test};

/// A path placed on the board, with a definite end for every leg.
#[derive(Clone, Default)]
pub struct Route {
    /// The cell on which each leg ends.
    pub ends: SmallVec<[Cell; 6]>,
    /// The number of steps in each leg.
    pub lengths: SmallVec<[u8; 6]>,
    /// The tests that squares must pass for the move to be possible, apart from exclusions and probes along a line. A cell
    /// may be listed more than once.
    pub needs: Vec<(Cell, Test)>,
    /// The cells that are passed over by a leg with effects along it, each with the index of that leg.
    pub passed: Vec<(usize, Cell)>,
}

/// A depth-first search, which extends and truncates one route in place.
struct Walker<'w, Visit> {
    board: &'w Board,
    path: &'w Path,
    seat: Seat,
    origin: Option<Cell>,
    /// What the legs find on the origin.
    on_origin: Contents,
    route: Route,
    visit: Visit,
}

impl Path {
    /// Visits each route of the path from `origin`, which is `None` for a drop. The legs find `on_origin` there: nothing
    /// in a move, and a friend in a side effect.
    pub fn routes(
        &self,
        board: &Board,
        seat: Seat,
        origin: Option<Cell>,
        on_origin: Contents,
        visit: impl FnMut(&Route) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut walker =
            Walker { board, path: self, seat, origin, on_origin, route: Route::default(), visit };
        let may_start = origin.is_none_or(|origin| {
            self.from.as_ref().is_none_or(|zone| zone[seat].contains(&origin))
                && walker.require_probes(origin, &self.probes)
        });
        if may_start && self.is_for(seat) { walker.walk(0) } else { ControlFlow::Continue(()) }
    }
}

impl<Visit: FnMut(&Route) -> ControlFlow<()>> Walker<'_, Visit> {
    fn walk(&mut self, index: usize) -> ControlFlow<()> {
        let (path, board) = (self.path, self.board);
        let Some(leg) = path.legs.get(index) else { return (self.visit)(&self.route) };
        let start = match leg.start {
            Start::Previous => self.route.ends.last().copied().or(self.origin),
            Start::Origin => self.origin.or(self.route.ends.first().copied()),
            Start::Landing => path.landing.and_then(|leg| self.route.ends.get(leg).copied()).or(self.origin),
            // These depend on the play so far, so a leg from one has no route that the board alone gives.
            Start::LastFrom | Start::LastTo | Start::Victim => None,
        };
        match (leg.motion, start, &leg.zone) {
            (Motion::Jump | Motion::Nearest, _, Some(zone)) => {
                zone[self.seat].iter().try_for_each(|&end| self.arrive(index, end, 1))
            }
            (Motion::Jump | Motion::Nearest, _, None) => {
                board.grid().try_for_each(|end| self.arrive(index, end, 1))
            }
            (Motion::Stay, Some(start), _) => self.arrive(index, start, 1),
            (Motion::Line(heading, range), Some(mut cursor), _) => {
                let before = (self.route.needs.len(), self.route.passed.len());
                for length in 1..=range.max {
                    let Some(next) = board.follow(cursor, heading, self.seat) else { break };
                    if length >= range.min {
                        self.arrive(index, next, length)?;
                    }
                    if !self.require(next, leg.over) {
                        break;
                    }
                    if !leg.along.is_empty() {
                        self.route.passed.push((index, next));
                    }
                    cursor = next;
                }
                self.route.needs.truncate(before.0);
                self.route.passed.truncate(before.1);
                ControlFlow::Continue(())
            }
            (_, None, _) => ControlFlow::Continue(()),
        }
    }

    fn arrive(&mut self, index: usize, end: Cell, length: u8) -> ControlFlow<()> {
        let (leg, before) = (&self.path.legs[index], self.route.needs.len());
        if leg.zone.as_ref().is_none_or(|zone| zone[self.seat].contains(&end))
            && !(leg.ends_elsewhere && Some(end) == self.origin)
            && self.has_room_to_push(leg, end)
            && self.require(end, leg.test)
            && self.require_probes(end, &leg.probes)
        {
            self.route.ends.push(end);
            self.route.lengths.push(length);
            self.walk(index + 1)?;
            self.route.ends.pop();
            self.route.lengths.pop();
        }
        self.route.needs.truncate(before);
        ControlFlow::Continue(())
    }

    fn has_room_to_push(&self, leg: &Leg, end: Cell) -> bool {
        !leg.effects.contains(&Effect::Push)
            || leg.heading().is_some_and(|(heading, _)| self.board.follow(end, heading, self.seat).is_some())
    }

    /// Records a test, and returns whether any position can pass it.
    fn require(&mut self, cell: Cell, test: Test) -> bool {
        let contents = test.contents & if Some(cell) == self.origin { self.on_origin } else { Contents::ANY };
        self.route.needs.push((cell, Test { contents, ..test }));
        contents != Contents::NONE
    }

    fn require_probes(&mut self, from: Cell, probes: &[Probe]) -> bool {
        probes.iter().all(|probe| {
            let cell = match probe.place {
                Place::Offset(offset) => self.board.follow(from, offset, self.seat),
                Place::Extra(cell) => Some(cell),
                Place::First(_) | Place::Behind(_) => return true,
            };
            cell.map_or(probe.test.contents.is_edge, |cell| self.require(cell, probe.test))
        })
    }
}
