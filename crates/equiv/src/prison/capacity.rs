//! Whether a prison can run out of room. No move makes a new piece, so the setup bounds the number of prisoners.

use std::collections::BTreeSet;

use zrf_rules::{Id, PieceType, Rules, Square, Table, interpreter::Position};

/// The most case splits for one move.
const MAX_SPLITS: usize = 1_000;

/// Whether each of some squares of the prison is empty.
pub(super) type PrisonCube = Vec<(Square, bool)>;

/// The states of the prison in which none of the cubes holds, each as the squares that are full in it.
pub(super) fn blockages(cubes: &[PrisonCube]) -> Option<Vec<Vec<Square>>> {
    let (mut pending, mut found) = (vec![(PrisonCube::new(), Vec::from_iter(cubes))], Vec::new());
    for _ in 0..MAX_SPLITS {
        let Some((assumed, possible)) = pending.pop() else { return Some(found) };
        let Some(first) = possible.first() else {
            found.push(assumed.iter().filter(|(_, is_empty)| !is_empty).map(|&(square, _)| square).collect());
            continue;
        };
        let Some(&(square, _)) = first.iter().find(|test| !assumed.contains(test)) else { continue };
        for is_empty in [false, true] {
            let agreeing = possible.iter().copied().filter(|cube| !cube.contains(&(square, !is_empty)));
            pending.push(([&assumed[..], &[(square, is_empty)]].concat(), agreeing.collect()));
        }
    }
    None
}

/// Groups the types that can turn into each other. The number of pieces of a group never grows.
pub(super) struct Lineages {
    /// Each group is known by one of its types.
    groups: Table<PieceType, PieceType>,
    /// The type of each piece at the start.
    pieces: Vec<PieceType>,
}

impl Lineages {
    pub fn new(rules: &Rules) -> Self {
        let pieces = Position::start(rules).pieces().map(|(_, piece)| piece.kind).collect();
        Self { groups: rules.pieces.ids().collect(), pieces }
    }

    pub fn join(&mut self, one: PieceType, other: PieceType) {
        let (old, new) = (self.groups[one], self.groups[other]);
        self.groups.values_mut().filter(|group| **group == old).for_each(|group| *group = new);
    }

    pub fn join_all(&mut self) {
        self.groups.values_mut().for_each(|group| *group = PieceType::from_index(0));
    }

    pub fn total(&self) -> usize {
        self.pieces.len()
    }

    /// The most pieces that can have these types, not counting one of the type `excepted`.
    pub fn count_besides(
        &self,
        kinds: impl Iterator<Item = PieceType>,
        excepted: Option<PieceType>,
    ) -> usize {
        let groups: BTreeSet<_> = kinds.map(|kind| self.groups[kind]).collect();
        let is_counted = |kind: PieceType| groups.contains(&self.groups[kind]);
        let count = self.pieces.iter().filter(|&&kind| is_counted(kind)).count();
        count.saturating_sub(excepted.is_some_and(is_counted).into())
    }
}
