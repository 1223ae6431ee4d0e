//! Many pieces of one type with a few short moves, such as pawns, moved all at once by shifting sets.

use super::{
    Set,
    gate::{Gate, View},
    simple::Route,
};
use crate::rules::{Id, Square};

/// Fewer pieces than this are quicker one by one.
pub(super) const SMALLEST_HERD: u32 = 4;
const MOST_TARGETS: usize = 4;
const MOST_SHIFTS: usize = 12;

/// A move by a fixed difference of square numbers.
struct Shift<const N: usize> {
    by: i32,
    /// The square that must be empty on the way, or 0 for none.
    over: i32,
    /// The squares from which it is a quiet move, and a capture.
    quiet: Set<N>,
    captures: Set<N>,
}

pub(super) struct Herd<const N: usize> {
    pub tally: usize,
    /// The squares whose entries have been taken in.
    pub covered: Set<N>,
    shifts: Vec<Shift<N>>,
    /// The gates of those entries: for each difference, the squares whose gate looks there for each kind.
    gates: Vec<(i32, View<N>)>,
}

impl<const N: usize> Herd<N> {
    pub fn new(tally: usize) -> Self {
        Self { tally, covered: Set::EMPTY, shifts: Vec::new(), gates: Vec::new() }
    }

    /// Takes in the moves from one square, if they are few and short enough.
    pub fn adopt(&mut self, start: Square, routes: &[Route], gate: &Gate<N>) {
        let offset = |square: Square| square.index() as i32 - start.index() as i32;
        let way = |route: &Route| (offset(route.target), route.over.first().map_or(0, |&over| offset(over)));
        let mut ways: Vec<_> = routes.iter().map(way).collect();
        ways.sort_unstable();
        ways.dedup();
        let watched = gate.0.empty | gate.0.friends | gate.0.enemies | gate.0.last;
        let is_near = |by: i32| by.unsigned_abs() < u64::BITS;
        let is_new = |&&(by, over): &&(i32, i32)| {
            !self.shifts.iter().any(|shift| (shift.by, shift.over) == (by, over))
        };
        let fits = ways.len() <= MOST_TARGETS
            && watched.len() as usize <= MOST_TARGETS
            && self.shifts.len() + self.gates.len() + ways.iter().filter(is_new).count() <= MOST_SHIFTS
            && routes.iter().all(|route| route.over.len() <= 1 && route.over != [start])
            && ways.windows(2).all(|pair| pair[0].0 != pair[1].0)
            && ways.iter().all(|&(by, over)| is_near(by) && is_near(over))
            && watched.map(offset).all(is_near);
        if !fits {
            return;
        }
        self.covered.insert(start);
        for route in routes {
            let (by, over) = way(route);
            let index =
                self.shifts.iter().position(|shift| (shift.by, shift.over) == (by, over)).unwrap_or_else(
                    || {
                        self.shifts.push(Shift { by, over, quiet: Set::EMPTY, captures: Set::EMPTY });
                        self.shifts.len() - 1
                    },
                );
            let shift = &mut self.shifts[index];
            (if route.is_capture { &mut shift.captures } else { &mut shift.quiet }).insert(start);
        }
        for square in watched {
            let index = self.gates.iter().position(|&(by, _)| by == offset(square)).unwrap_or_else(|| {
                self.gates.push((offset(square), View::NOTHING));
                self.gates.len() - 1
            });
            let from = |set: Set<N>| if set.contains(square) { Set::of(start) } else { Set::EMPTY };
            let shared = &mut self.gates[index].1;
            shared.empty |= from(gate.0.empty);
            shared.friends |= from(gate.0.friends);
            shared.enemies |= from(gate.0.enemies);
            shared.last |= from(gate.0.last);
        }
    }

    /// The squares from which a piece may have a general move, or a simple one to a suspect square.
    #[inline(always)]
    pub fn strays(&self, view: &View<N>, suspects: Set<N>) -> Set<N> {
        let mut strays = Set::EMPTY;
        for &(by, ref gate) in &self.gates {
            let kinds = [
                (gate.empty, view.empty),
                (gate.friends, view.friends),
                (gate.enemies, view.enemies),
                (gate.last, view.last),
            ];
            for (from, squares) in kinds {
                if !from.is_empty() {
                    strays |= from & squares.before(by);
                }
            }
        }
        if !suspects.is_empty() {
            for shift in &self.shifts {
                strays |= (shift.quiet | shift.captures) & suspects.before(shift.by);
            }
        }
        strays
    }

    /// Gives each difference, with those of `pieces` that can move by it.
    #[inline(always)]
    pub fn moves(&self, view: &View<N>, pieces: Set<N>, mut found: impl FnMut(i32, Set<N>)) {
        for shift in &self.shifts {
            let mut able = pieces
                & (shift.quiet & view.empty.before(shift.by)
                    | shift.captures & view.enemies.before(shift.by));
            if shift.over != 0 {
                able &= view.empty.before(shift.over);
            }
            found(shift.by, able);
        }
    }
}
