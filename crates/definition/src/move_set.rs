//! Sets of moves in a normal form, so that two ways of writing the same moves compare equal.
//!
//! A path is expanded into every concrete move that it allows from the middle of an unbounded board.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::{Board, Contents, Effect, Heading, Path, Place, Probe, Start, Vector};

/// A path with more concrete moves is not expanded. Their number is exponential in the squares that it tests.
const MAX_MOVES: usize = 20_000;
/// The states of a square that a concrete move tells apart.
const OCCUPANCIES: [Contents; 4] = [Contents::EMPTY, Contents::ENEMY, Contents::FRIEND, Contents::EDGE];

/// One move, with one occupancy for each square that it depends on. All offsets are from the origin.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ConcreteMove {
    to: Vector,
    squares: Vec<ConcreteSquare>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ConcreteSquare {
    offset: Vector,
    /// An index into [`OCCUPANCIES`].
    occupancy: u8,
    /// Whether the piece there is captured on the way.
    is_captured: bool,
}

/// A set of moves, whatever paths they were written as. The [modifiers](Path::modifiers) of a path are ignored.
#[derive(Clone, Default, PartialEq)]
pub struct MoveSet(FxHashSet<ConcreteMove>);

impl MoveSet {
    /// `None` if the path tests more than occupancy, has another effect than capture, or has too many moves.
    pub fn of(path: &Path, board: &Board) -> Option<Self> {
        let mut all = Self::default();
        let is_complete = for_each_move(path, board, &mut |concrete| {
            all.0.insert(concrete);
            all.0.len() < MAX_MOVES
        });
        is_complete.then_some(all)
    }

    /// The moves of some paths, if they are a subset of these.
    pub fn subset_of_paths(&self, paths: &[Path], board: &Board) -> Option<Self> {
        let mut subset = Self::default();
        let mut add_if_member = |concrete| {
            let is_member = self.0.contains(&concrete);
            if is_member {
                subset.0.insert(concrete);
            }
            is_member
        };
        let is_subset = paths.iter().all(|path| for_each_move(path, board, &mut add_if_member));
        is_subset.then_some(subset)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    /// How many of its moves the other lacks.
    pub fn count_not_in(&self, other: &Self) -> usize {
        self.0.difference(&other.0).count()
    }
}

/// Returns whether to go on.
type Visitor<'v> = dyn FnMut(ConcreteMove) -> bool + 'v;

/// What a move requires of one square.
#[derive(Clone, Copy)]
struct Requirement {
    contents: Contents,
    is_captured: bool,
}

/// The first few legs of a move, each at a chosen length.
#[derive(Clone, Default)]
struct PartialMove {
    leg_ends: Vec<Vector>,
    requirements: BTreeMap<Vector, Requirement>,
}

impl PartialMove {
    /// Returns whether the move is still possible.
    fn require(&mut self, offset: Vector, contents: Contents, is_captured: bool) -> bool {
        if offset == Vector::ZERO {
            return contents.is_empty;
        }
        let known = self.requirements.entry(offset).or_insert(Requirement { contents, is_captured });
        known.contents = known.contents & contents;
        known.is_captured |= is_captured;
        known.contents != Contents::NONE
    }

    /// Returns whether the move is still possible.
    fn require_probes(&mut self, from: Vector, probes: &[Probe]) -> bool {
        probes.iter().all(|probe| match probe.place {
            Place::Offset(Heading::Offset(offset)) => self.require(from + offset, probe.test.contents, false),
            _ => false,
        })
    }

    /// Whether the origin and the squares that must exist can all be on the board at once.
    fn fits(&self, board: &Board) -> bool {
        let extent = |axis: fn(Vector) -> i32| {
            let on_board = self.requirements.iter().filter(|(_, required)| !required.contents.is_edge);
            let coordinates = on_board.map(|(&offset, _)| axis(offset));
            coordinates.clone().fold(0, i32::max) - coordinates.fold(0, i32::min)
        };
        extent(|offset| offset.east) < board.width() && extent(|offset| offset.north) < board.height()
    }
}

/// Returns whether the path can be expanded, and the visitor saw all of its moves.
fn for_each_move(path: &Path, board: &Board, visit: &mut Visitor) -> bool {
    if !is_expandable(path) {
        return false;
    }
    let mut start = PartialMove::default();
    let is_possible = start.require_probes(Vector::ZERO, &path.probes);
    !is_possible || complete(path, board, start, visit)
}

fn is_expandable(path: &Path) -> bool {
    let mut legs = path.legs.iter().enumerate();
    path.has_plain_legs()
        && path.tests().all(|test| test.contents.is_plain() && !test.has_facts())
        && path.all_probes().all(|probe| matches!(probe.place, Place::Offset(Heading::Offset(_))))
        && path.legs.iter().flat_map(|leg| &leg.effects).all(|&effect| effect == Effect::Capture)
        && legs.all(|(index, leg)| leg.zone.is_none() || Some(index) == path.landing)
}

/// Visits each way to walk the remaining legs.
fn complete(path: &Path, board: &Board, mut partial: PartialMove, visit: &mut Visitor) -> bool {
    let landing = path.landing.and_then(|leg| partial.leg_ends.get(leg).copied()).unwrap_or_default();
    let Some(leg) = path.legs.get(partial.leg_ends.len()) else {
        let requirements: Vec<_> = partial.requirements.into_iter().collect();
        return choose_occupancies(&requirements, ConcreteMove { to: landing, squares: Vec::new() }, visit);
    };
    let Some((vector, range)) = leg.line() else { return false };
    let mut cursor = match leg.start {
        Start::Previous => partial.leg_ends.last().copied().unwrap_or_default(),
        Start::Origin => Vector::ZERO,
        Start::Landing => landing,
        Start::LastFrom | Start::LastTo | Start::Victim => return false,
    };
    for length in 1..=range.max.min(board.max_steps(vector)) {
        cursor = cursor + vector;
        let mut ended = partial.clone();
        ended.leg_ends.push(cursor);
        let can_end_here = length >= range.min
            && ended.require(cursor, leg.test.contents & Contents::ANY, !leg.effects.is_empty())
            && ended.require_probes(cursor, &leg.probes)
            && ended.fits(board);
        if can_end_here && !complete(path, board, ended, visit) {
            return false;
        }
        if !partial.require(cursor, Contents::EMPTY, false) {
            break;
        }
    }
    true
}

/// Visits each way to give the remaining squares one of the occupancies that they allow.
fn choose_occupancies(
    remaining: &[(Vector, Requirement)],
    so_far: ConcreteMove,
    visit: &mut Visitor,
) -> bool {
    let Some((&(offset, required), rest)) = remaining.split_first() else { return visit(so_far) };
    let mut allowed = (0..).zip(OCCUPANCIES).filter(|&(_, contents)| required.contents.includes(contents));
    allowed.all(|(occupancy, contents)| {
        let mut extended = so_far.clone();
        let is_captured = required.is_captured && !contents.is_empty;
        extended.squares.push(ConcreteSquare { offset, occupancy, is_captured });
        choose_occupancies(rest, extended, visit)
    })
}
