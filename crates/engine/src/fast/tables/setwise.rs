//! Set-wise generation: many pieces of one type with a few short moves, such as pawns, move all at once by shifts.

use zrf_rules::{Id, Square};

use super::{prefilter::preconditions, routes::Route};
use crate::{
    fast::{
        bitboard::Bitboard,
        blocks::Runnable,
        board::{SquareKind, View},
    },
    ground::Diagrams,
};

/// Fewer pieces than this are quicker one by one.
pub const FEWEST_PIECES: u32 = 4;
/// Every pattern costs two shifts in every position, so only pieces with few of them gain.
const MOST_PATTERNS_PER_SQUARE: usize = 6;
const MOST_PATTERNS: usize = 12;

/// Asks that the square at a fixed difference of square numbers be of a kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OffsetTest {
    offset: i32,
    kind: SquareKind,
}

impl OffsetTest {
    /// Every piece passes this, since it is a friend itself.
    const ALWAYS: Self = Self { offset: 0, kind: SquareKind::Friend };

    /// `None` if the squares are too far apart for a shift.
    fn new(start: Square, square: Square, kind: SquareKind) -> Option<Self> {
        let offset = square.index() as i32 - start.index() as i32;
        (offset.unsigned_abs() < u64::BITS).then_some(Self { offset, kind })
    }
}

/// What one piece on one square adds to the patterns of its type.
pub struct SquarePatterns {
    /// For each simple move, the test of its target and that of the square that it passes over.
    moves: Vec<[OffsetTest; 2]>,
    /// For each general block, two of its preconditions.
    prefilters: Vec<[OffsetTest; 2]>,
}

impl SquarePatterns {
    /// `None` unless the moves are few and near.
    pub fn new(diagrams: &Diagrams, start: Square, routes: &[Route], general: &[Runnable]) -> Option<Self> {
        let of_route = |route: &Route| {
            let passage = match route.passage.over[..] {
                [] => OffsetTest::ALWAYS,
                [over] if route.passage.screen.is_none() => OffsetTest::new(start, over, SquareKind::Empty)?,
                _ => return None,
            };
            let kind = if route.is_capture { SquareKind::Enemy } else { SquareKind::Empty };
            Some([OffsetTest::new(start, route.target, kind)?, passage])
        };
        let of_block = |&block: &Runnable| {
            let single = preconditions(diagrams, block).into_iter().filter(|needed| needed.kinds.len() == 1);
            let mut tests =
                single.filter_map(|needed| OffsetTest::new(start, needed.square, needed.kinds[0]));
            let first = tests.next()?;
            // A test of the last move is selective enough alone.
            let second = tests.next().filter(|_| first.kind != SquareKind::LastMove);
            Some([first, second.unwrap_or(OffsetTest::ALWAYS)])
        };
        let mut moves: Vec<_> = routes.iter().map(of_route).collect::<Option<_>>()?;
        let prefilters: Vec<_> = general.iter().map(of_block).collect::<Option<_>>()?;
        moves.sort_unstable();
        moves.dedup();
        // Two routes to one square would be counted twice.
        let has_duplicate = moves.windows(2).any(|pair| pair[0][0] == pair[1][0]);
        if has_duplicate || moves.len().max(prefilters.len()) > MOST_PATTERNS_PER_SQUARE {
            return None;
        }
        Some(Self { moves, prefilters })
    }
}

/// Two tests, and the squares from which a piece has something to do if both pass.
struct Pattern<const N: usize> {
    tests: [OffsetTest; 2],
    from: Bitboard<N>,
}

impl<const N: usize> Pattern<N> {
    #[inline(always)]
    fn matches(&self, view: &View<N>) -> Bitboard<N> {
        let [first, second] = self.tests;
        self.from
            & view[first.kind].shifted_back(first.offset)
            & view[second.kind].shifted_back(second.offset)
    }
}

/// The moves of the pieces of one owner and type that have no attribute set.
pub struct SetwiseMoves<const N: usize> {
    pub piece_index: usize,
    /// The squares for which the patterns are complete.
    pub covered: Bitboard<N>,
    moves: Vec<Pattern<N>>,
    prefilters: Vec<Pattern<N>>,
}

impl<const N: usize> SetwiseMoves<N> {
    pub fn new(piece_index: usize) -> Self {
        Self { piece_index, covered: Bitboard::EMPTY, moves: Vec::new(), prefilters: Vec::new() }
    }

    /// Covers one more square, unless that would make too many patterns.
    pub fn cover(&mut self, start: Square, new: &SquarePatterns) {
        let known = || self.moves.iter().chain(&self.prefilters);
        let is_unknown = |tests: &&[OffsetTest; 2]| known().all(|pattern| pattern.tests != **tests);
        if known().count() + new.moves.iter().chain(&new.prefilters).filter(is_unknown).count()
            > MOST_PATTERNS
        {
            return;
        }
        self.covered.insert(start);
        for (patterns, all_tests) in [(&mut self.moves, &new.moves), (&mut self.prefilters, &new.prefilters)]
        {
            for &tests in all_tests {
                match patterns.iter_mut().find(|pattern| pattern.tests == tests) {
                    Some(pattern) => pattern.from.insert(start),
                    None => patterns.push(Pattern { tests, from: Bitboard::of(start) }),
                }
            }
        }
    }

    /// The squares whose pieces must be taken one by one: they may have a general move, or one to an `avoided` square.
    #[inline(always)]
    pub fn exceptions(&self, view: &View<N>, avoided: Bitboard<N>) -> Bitboard<N> {
        let mut exceptions = Bitboard::EMPTY;
        for prefilter in &self.prefilters {
            exceptions |= prefilter.matches(view);
        }
        if !avoided.is_empty() {
            for pattern in &self.moves {
                exceptions |= pattern.from & avoided.shifted_back(pattern.tests[0].offset);
            }
        }
        exceptions
    }

    /// Each offset, with those of `pieces` that can move by it.
    #[inline(always)]
    pub fn moves(&self, view: &View<N>, pieces: Bitboard<N>) -> impl Iterator<Item = (i32, Bitboard<N>)> {
        self.moves.iter().map(move |pattern| (pattern.tests[0].offset, pieces & pattern.matches(view)))
    }
}
