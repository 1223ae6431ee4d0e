//! Squares, sets of them, and zones, which are a set for each player.

use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    ops::{Index, IndexMut},
};

use crate::Seat;

/// A square of a definition's board. Cells are numbered rank by rank from the south-west, level by level from the
/// bottom, and the extra ones last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u16);

pub type Cells = BTreeSet<Cell>;

/// A set of squares for each player. It is empty for a seat that has not been given one.
#[derive(Clone, Debug, Default)]
pub struct Zone(Vec<Cells>);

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
        self.iter().eq(other.iter())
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
        Self(south_and_north.into())
    }
}

/// The sets are in the order of the seats.
impl FromIterator<Cells> for Zone {
    fn from_iter<I: IntoIterator<Item = Cells>>(sets: I) -> Self {
        Self(sets.into_iter().collect())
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
        if self.0.len() <= seat.index() {
            self.0.resize_with(seat.index() + 1, Cells::new);
        }
        &mut self.0[seat]
    }
}
