//! What paths do on an open board, so that two ways of writing the same moves can be compared.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Board, Contents, Effect, Path, Place, Start, Vector};

/// Paths that have more are not put in other words.
const MOST_TRACES: usize = 20_000;
const COLOURS: [Contents; 4] = [Contents::EMPTY, Contents::ENEMY, Contents::FRIEND, Contents::EDGE];

/// One move, with a single colour on each square that it looks at.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Trace {
    to: Vector,
    /// Each with a place in `COLOURS`, and whether it is captured there on the way.
    squares: Vec<(Vector, u8, bool)>,
}

/// A set of moves, whatever paths they were written as. Zones and the other terms of a path are left aside.
#[derive(Clone, Default, PartialEq)]
pub struct Repertoire(FxHashSet<Trace>);

impl Repertoire {
    /// `None` if the path asks for more than colours, does more than capture, or is too intricate.
    pub fn of(path: &Path, board: &Board) -> Option<Self> {
        let mut all = Self::default();
        each_trace(path, board, &mut |trace| {
            all.0.insert(trace);
            (all.0.len() < MOST_TRACES).then_some(())
        })?;
        Some(all)
    }

    /// The moves of some paths, if they are all among these.
    pub fn part(&self, paths: &[Path], board: &Board) -> Option<Self> {
        let mut part = Self::default();
        for path in paths {
            each_trace(path, board, &mut |trace| self.0.contains(&trace).then(|| _ = part.0.insert(trace)))?;
        }
        Some(part)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    /// How many of its moves the other lacks.
    pub fn beyond(&self, other: &Self) -> usize {
        self.0.difference(&other.0).count()
    }
}

type Visit<'v> = dyn FnMut(Trace) -> Option<()> + 'v;

#[derive(Clone, Default)]
struct Draft {
    ends: Vec<Vector>,
    squares: BTreeMap<Vector, (Contents, bool)>,
}

impl Draft {
    /// Tells whether the move is still possible.
    fn need(&mut self, place: Vector, contents: Contents, is_captured: bool) -> bool {
        if place == Vector::ZERO {
            return contents.is_empty;
        }
        let known = self.squares.entry(place).or_insert((contents, false));
        *known = (known.0 & contents, known.1 || is_captured);
        known.0 != Contents::NONE
    }

    /// Whether the squares that must exist can all be on the board at once.
    fn fits(&self, board: &Board) -> bool {
        let real =
            || self.squares.iter().filter(|(_, (contents, _))| !contents.is_edge).map(|(place, _)| *place);
        let extent =
            |axis: fn(Vector) -> i32| real().map(axis).fold(0, i32::max) - real().map(axis).fold(0, i32::min);
        extent(|place| place.east) < board.width() && extent(|place| place.north) < board.height()
    }
}

fn each_trace(path: &Path, board: &Board, visit: &mut Visit) -> Option<()> {
    let is_plain = path.tests().all(|test| test.contents.is_plain() && !test.has_facts())
        && path.legs.iter().flat_map(|leg| &leg.effects).all(|&effect| effect == Effect::Capture)
        && path
            .legs
            .iter()
            .enumerate()
            .all(|(number, leg)| leg.zone.is_none() || Some(number) == path.landing);
    is_plain.then_some(())?;
    let mut draft = Draft::default();
    match probe(&mut draft, Vector::ZERO, &path.probes)? {
        true => walk(path, board, draft, visit),
        false => Some(()),
    }
}

fn probe(draft: &mut Draft, from: Vector, probes: &[super::Probe]) -> Option<bool> {
    probes.iter().try_fold(true, |is_open, probe| match probe.place {
        Place::Offset(offset) => Some(is_open && draft.need(from + offset, probe.test.contents, false)),
        Place::Extra(_) => None,
    })
}

fn walk(path: &Path, board: &Board, mut draft: Draft, visit: &mut Visit) -> Option<()> {
    let landing = path.landing.and_then(|leg| draft.ends.get(leg).copied()).unwrap_or_default();
    let Some(leg) = path.legs.get(draft.ends.len()) else {
        let squares: Vec<_> = draft.squares.into_iter().collect();
        return colour(&squares, Trace { to: landing, squares: Vec::new() }, visit);
    };
    let (vector, range) = leg.line()?;
    let mut cursor = match leg.start {
        Start::Previous => draft.ends.last().copied().unwrap_or_default(),
        Start::Origin => Vector::ZERO,
        Start::Landing => landing,
    };
    for length in 1..=range.max.min(board.reach(vector)) {
        cursor = cursor + vector;
        let mut arrived = draft.clone();
        arrived.ends.push(cursor);
        if length >= range.min
            && arrived.need(cursor, leg.test.contents & Contents::ANY, !leg.effects.is_empty())
            && probe(&mut arrived, cursor, &leg.probes)?
            && arrived.fits(board)
        {
            walk(path, board, arrived, visit)?;
        }
        if !draft.need(cursor, Contents::EMPTY, false) {
            break;
        }
    }
    Some(())
}

fn colour(open: &[(Vector, (Contents, bool))], trace: Trace, visit: &mut Visit) -> Option<()> {
    let Some((&(place, (contents, is_captured)), rest)) = open.split_first() else { return visit(trace) };
    for (number, &one) in (0..).zip(&COLOURS).filter(|(_, one)| contents.includes(**one)) {
        let mut trace = trace.clone();
        trace.squares.push((place, number, is_captured && !one.is_empty));
        colour(rest, trace, visit)?;
    }
    Some(())
}
