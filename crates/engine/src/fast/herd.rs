//! Many pieces of one type with a few short moves, such as pawns, moved all at once by shifting sets.

use zrf_rules::{Id, Square};

use super::{
    Set,
    gate::{Kind, View},
    simple::Route,
};

/// Fewer pieces than this are quicker one by one.
pub(super) const SMALLEST_HERD: u32 = 4;
const MOST_WAYS: usize = 6;
const MOST_PATTERNS: usize = 12;

/// A square at a fixed difference of square numbers, and the kind that it must be of.
type Demand = (i32, Kind);

/// What every piece meets: it is a friend itself.
const NO_DEMAND: Demand = (0, Kind::Friend);

/// Two demands, and the squares from which a piece has something to do if both are met.
struct Pattern<const N: usize> {
    demands: [Demand; 2],
    from: Set<N>,
}

impl<const N: usize> Pattern<N> {
    #[inline(always)]
    fn fitting(&self, view: &View<N>) -> Set<N> {
        let [(first, kind), (second, other)] = self.demands;
        self.from & view[kind].before(first) & view[other].before(second)
    }
}

/// The pieces of one owner and type that have no attribute set.
pub(super) struct SetwiseMoves<const N: usize> {
    pub tally: usize,
    /// The squares whose entries have been taken in.
    pub covered: Set<N>,
    /// Simple moves, to the square of the first demand.
    moves: Vec<Pattern<N>>,
    /// What the general blocks need.
    gates: Vec<Pattern<N>>,
}

impl<const N: usize> SetwiseMoves<N> {
    pub fn new(tally: usize) -> Self {
        Self { tally, covered: Set::EMPTY, moves: Vec::new(), gates: Vec::new() }
    }

    /// Takes in the simple moves from one square and the needs of each general block, if they are few and near.
    pub fn adopt(
        &mut self,
        start: Square,
        routes: &[Route],
        needs: &[Vec<(Vec<Kind>, Square)>],
    ) -> Option<()> {
        let demand = |square: Square, kind| {
            Some((square.index() as i32 - start.index() as i32, kind))
                .filter(|(offset, _)| offset.unsigned_abs() < u64::BITS)
        };
        let of_route = |route: &Route| {
            let way = match route.over[..] {
                [] => NO_DEMAND,
                [over] => demand(over, Kind::Empty)?,
                _ => return None,
            };
            Some([demand(route.target, if route.is_capture { Kind::Enemy } else { Kind::Empty })?, way])
        };
        let of_needs = |needs: &Vec<(Vec<Kind>, Square)>| {
            let mut plain = needs
                .iter()
                .filter(|(kinds, _)| kinds.len() == 1)
                .filter_map(|(kinds, square)| demand(*square, kinds[0]));
            let first = plain.next()?;
            Some([first, plain.next().filter(|_| first.1 != Kind::Last).unwrap_or(NO_DEMAND)])
        };
        let mut moves: Vec<_> = routes.iter().map(of_route).collect::<Option<_>>()?;
        let gates: Vec<_> = needs.iter().map(of_needs).collect::<Option<_>>()?;
        moves.sort_unstable();
        moves.dedup();
        let known = || self.moves.iter().chain(&self.gates);
        let new =
            moves.iter().chain(&gates).filter(|&&demands| known().all(|pattern| pattern.demands != demands));
        // Two ways to one square would be counted twice.
        let are_distinct = moves.windows(2).all(|pair| pair[0][0] != pair[1][0]);
        (are_distinct
            && moves.len().max(gates.len()) <= MOST_WAYS
            && known().count() + new.count() <= MOST_PATTERNS)
            .then_some(())?;

        self.covered.insert(start);
        for (patterns, all) in [(&mut self.moves, moves), (&mut self.gates, gates)] {
            for demands in all {
                match patterns.iter_mut().find(|pattern| pattern.demands == demands) {
                    Some(pattern) => pattern.from.insert(start),
                    None => patterns.push(Pattern { demands, from: Set::of(start) }),
                }
            }
        }
        Some(())
    }

    /// The squares from which a piece may have a general move, or a simple one to a suspect square.
    #[inline(always)]
    pub fn strays(&self, view: &View<N>, suspects: Set<N>) -> Set<N> {
        let mut strays = Set::EMPTY;
        for gate in &self.gates {
            strays |= gate.fitting(view);
        }
        if !suspects.is_empty() {
            for pattern in &self.moves {
                strays |= pattern.from & suspects.before(pattern.demands[0].0);
            }
        }
        strays
    }

    /// Each difference, with those of `pieces` that can move by it.
    #[inline(always)]
    pub fn moves(&self, view: &View<N>, pieces: Set<N>) -> impl Iterator<Item = (i32, Set<N>)> {
        self.moves.iter().map(move |pattern| (pattern.demands[0].0, pieces & pattern.fitting(view)))
    }
}
