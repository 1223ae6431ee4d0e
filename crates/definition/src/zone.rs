//! Squares, sets of them, and zones, which are a set for each player.

use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    ops::{Index, IndexMut},
    sync::Arc,
};

use crate::Seat;

/// A square of a definition's board. Cells are numbered rank by rank from the south-west, level by level from the
/// bottom, and the extra ones last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u16);

pub type Cells = BTreeSet<Cell>;

/// A set of squares for each player. It is empty for a seat that has not been given one.
///
/// Clones share their squares, since each direction of a move has a copy of the move's zones.
#[derive(Clone, Debug, Default)]
pub struct Zone(Arc<Vec<Cells>>);

impl Zone {
    /// The set of each seat in order, up to the last that has any square.
    pub fn iter(&self) -> std::slice::Iter<'_, Cells> {
        let used = self.0.iter().rposition(|cells| !cells.is_empty()).map_or(0, |last| last + 1);
        self.0[..used].iter()
    }

    /// Whether no player has a square in it.
    pub fn is_empty(&self) -> bool {
        self.iter().len() == 0
    }

    /// The squares that it holds for any player.
    pub fn union(&self) -> Cells {
        self.iter().flatten().copied().collect()
    }

    /// Changes the set of each player. `change` must leave an empty set empty.
    pub fn map(&self, change: impl FnMut(&Cells) -> Cells) -> Self {
        self.iter().map(change).collect()
    }
}

impl PartialEq for Zone {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.iter().eq(other.iter())
    }
}

impl Eq for Zone {}

impl Hash for Zone {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().as_slice().hash(state);
    }
}

impl From<[Cells; 2]> for Zone {
    fn from(south_and_north: [Cells; 2]) -> Self {
        Self::from_iter(south_and_north)
    }
}

/// The sets are in the order of the seats.
impl FromIterator<Cells> for Zone {
    fn from_iter<I: IntoIterator<Item = Cells>>(sets: I) -> Self {
        Self(Arc::new(sets.into_iter().collect()))
    }
}

impl Index<Seat> for Zone {
    type Output = Cells;

    fn index(&self, seat: Seat) -> &Cells {
        static NO_CELLS: Cells = Cells::new();
        self.0.get(seat.index()).unwrap_or(&NO_CELLS)
    }
}

impl IndexMut<Seat> for Zone {
    fn index_mut(&mut self, seat: Seat) -> &mut Cells {
        let sets = Arc::make_mut(&mut self.0);
        if sets.len() <= seat.index() {
            sets.resize_with(seat.index() + 1, Cells::new);
        }
        &mut sets[seat]
    }
}
