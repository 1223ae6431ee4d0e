//! Translates between the exclusions of a [`Condition`], which name cells, and those of a path, which are seen from its
//! origin or from the end of a leg.

use zrf_definition::{Board, Cell, Heading, Path, Place, Probe, Route, Test};

use super::decompose::{Decomposition, length_of};
use crate::lift::{
    board::LineIndex,
    condition::{Condition, Domain},
    move_table::Mover,
};

/// More than these are hardly the rule that an author meant.
const MAX_GROUPS: usize = 16;

/// Where exclusions are seen from: the end of this leg, or with `None` the origin.
type Anchor = (Option<usize>, Cell);

/// The exclusions of one move.
pub(super) struct Exclusions<'e> {
    pub board: &'e Board,
    pub lines: &'e LineIndex,
    pub mover: Mover,
    pub condition: &'e Condition,
}

impl Exclusions<'_> {
    /// The ways to give them to a path: as tests of fixed squares, and as tests of the first piece in each direction.
    pub fn added_to(&self, decomposition: &Decomposition) -> Vec<Path> {
        let of_legs = decomposition.leg_ends.iter().enumerate().map(|(leg, &end)| (Some(leg), end));
        let anchors: Vec<Anchor> =
            self.mover.origin.map(|origin| (None, origin)).into_iter().chain(of_legs).collect();
        let nearest = |excluded: &Condition| {
            let groups =
                anchors.iter().filter_map(|&(leg, from)| Some((leg, self.as_offsets(excluded, from)?)));
            groups.min_by_key(|(_, group)| group.iter().map(distance).sum::<usize>())
        };
        let mut paths = Vec::from_iter(self.with_groups(&decomposition.path, nearest));
        for &(leg, from) in &anchors {
            let in_sight =
                |excluded: &Condition| self.as_line_of_sight(excluded, from).map(|group| (leg, group));
            let with_lines = self.with_groups(&decomposition.path, |excluded| {
                in_sight(excluded).or_else(|| nearest(excluded))
            });
            paths.extend(with_lines.filter(|path| !paths.contains(path)));
        }
        paths
    }

    fn with_groups(
        &self,
        path: &Path,
        as_group: impl Fn(&Condition) -> Option<(Option<usize>, Vec<Probe>)>,
    ) -> Option<Path> {
        let (mut path, mut count) = (path.clone(), 0);
        for excluded in self.condition.exclusions() {
            let (leg, mut group) = as_group(excluded)?;
            group.sort();
            let groups = leg.map_or(&mut path.exclusions, |leg| &mut path.legs[leg].exclusions);
            if let Err(place) = groups.binary_search(&group) {
                groups.insert(place, group);
                count += 1;
            }
        }
        (count <= MAX_GROUPS).then_some(path)
    }

    fn heading_to(&self, from: Cell, to: Cell) -> Option<Heading> {
        if from == to {
            Some(Heading::ZERO)
        } else {
            self.lines.leaps(self.board, self.mover.seat, from, to).next()
        }
    }

    fn as_offsets(&self, excluded: &Condition, from: Cell) -> Option<Vec<Probe>> {
        let place = |cell| match self.board.is_extra(cell) {
            true => self
                .heading_to(from, cell)
                .map_or(Some(Place::Extra(cell)), |heading| Some(Place::Offset(heading))),
            false => self.heading_to(from, cell).map(Place::Offset),
        };
        excluded.tests().iter().map(|&(cell, test)| Some(Probe { place: place(cell)?, test })).collect()
    }

    /// `None` unless it tests squares in one line that may be empty, then a piece, and perhaps the square behind that.
    fn as_line_of_sight(&self, excluded: &Condition, from: Cell) -> Option<Vec<Probe>> {
        let seat = self.mover.seat;
        let lines = self.lines.between(self.board, seat, from, excluded.tests().first()?.0);
        let (heading, _) = lines.into_iter().max_by_key(|&(_, steps)| steps)?;
        let test_on = |cell| excluded.test_on(cell).and(self.condition.test_on(cell)).unwrap_or(Test::ANY);
        let ray = std::iter::successors(Some(from), |&cell| self.board.follow(cell, heading, seat)).skip(1);
        let mut ray = ray.take(self.board.max_steps(heading).into());
        let mut seen = Vec::new();
        let first = ray.find(|&cell| {
            seen.push(cell);
            Some(cell) != self.mover.origin && !test_on(cell).admits_empty()
        })?;
        let mut group = vec![Probe { place: Place::First(heading), test: test_on(first) }];
        if let Some(behind) = ray.next().filter(|&cell| excluded.test_on(cell) != Test::ANY) {
            seen.push(behind);
            group.push(Probe { place: Place::Behind(heading), test: excluded.test_on(behind) });
        }
        let is_all_seen = excluded.tests().iter().all(|(cell, _)| seen.contains(cell));
        is_all_seen.then_some(group)
    }
}

fn distance(probe: &Probe) -> usize {
    if let Place::Offset(heading) = probe.place { length_of(heading) } else { 0 }
}

/// Adds the exclusions of a path to the condition of one of its routes. Returns whether that can still hold.
pub(super) fn add_to_route(
    condition: &mut Condition,
    (path, route): (&Path, &Route),
    board: &Board,
    mover: Mover,
    domain: Domain,
) -> bool {
    let of_legs = path.legs.iter().zip(&route.ends).map(|(leg, &end)| (&leg.exclusions, Some(end)));
    for (groups, from) in of_legs.chain([(&path.exclusions, mover.origin)]) {
        for tests in groups.iter().filter_map(|group| Some(cases(group, from?, board, mover))).flatten() {
            // The origin counts as empty.
            let can_pass =
                tests.iter().all(|&(cell, test)| Some(cell) != mover.origin || test.admits_empty());
            let excluded = Condition::for_move(mover.origin, tests).filter(|_| can_pass);
            if excluded.is_some_and(|excluded| !condition.exclude(excluded, domain)) {
                return false;
            }
        }
    }
    true
}

/// Each way in which all the probes of a group can pass. They look along at most one line, and none accepts the edge.
fn cases(group: &[Probe], from: Cell, board: &Board, mover: Mover) -> Vec<Vec<(Cell, Test)>> {
    let follow = |cell, heading| board.follow(cell, heading, mover.seat);
    let case = |first: Option<Cell>| -> Option<Vec<_>> {
        let cell = |place| match place {
            Place::Offset(offset) => follow(from, offset),
            Place::Extra(cell) => Some(cell),
            Place::First(_) => first,
            Place::Behind(heading) => follow(first?, heading),
        };
        group.iter().map(|probe| Some((cell(probe.place)?, probe.test))).collect()
    };
    let Some(heading) = group.iter().find_map(|probe| probe.place.line_of_sight()) else {
        return Vec::from_iter(case(None));
    };
    let ray = std::iter::successors(Some(from), |&cell| follow(cell, heading)).skip(1);
    let ray: Vec<_> = ray.take(board.max_steps(heading).into()).collect();
    let with_first_at = |index: usize| {
        let passed = ray[..index].iter().map(|&cell| (cell, Test::EMPTY));
        Some(passed.chain(case(Some(ray[index]))?).collect())
    };
    (0..ray.len()).filter_map(with_first_at).collect()
}
