//! The squares between a piece and its target: all empty for a rider, and all but a screen for a hopper.

use zrf_rules::{Id, Square};

use crate::{
    fast::bitboard::{Bitboard, WIDEST},
    ground::{Colours, Path},
};

/// What one path through a diagram asks of the squares other than its target.
#[derive(Clone)]
pub struct Passage {
    /// The squares, sorted.
    pub over: Vec<Square>,
    /// The one among them that must hold a piece. All others must be empty.
    pub screen: Option<Square>,
}

impl Passage {
    /// `None` if the path asks anything else.
    pub fn of(path: &Path, target: Square) -> Option<Self> {
        if !path.others.is_empty() {
            return None;
        }
        let mut passage = Self { over: Vec::new(), screen: None };
        for &(square, colours) in path.colours.iter().filter(|&&(square, _)| square != target) {
            if colours == Colours::EMPTY.others() && passage.screen.is_none() {
                passage.screen = Some(square);
            } else if colours != Colours::EMPTY {
                return None;
            }
            passage.over.push(square);
        }
        passage.over.sort_unstable();
        Some(passage)
    }

    /// Whether the square numbers go from `start` to `target` in equal steps, as along any line of a grid.
    pub fn is_straight(&self, start: Square, target: Square) -> bool {
        let (first, last) = (start.min(target).index(), start.max(target).index());
        let step = (last - first) / (self.over.len() + 1);
        let numbers = self.over.iter().map(|square| square.index()).chain([last]);
        numbers.zip(1..).all(|(number, steps)| number == first + steps * step)
    }
}

/// Passages over the same squares, as bitboards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Line<const N: usize> {
    pub between: Bitboard<N>,
    /// For a hopper, the squares on which the only piece on the line may stand. A rider has none.
    pub screens: Bitboard<N>,
}

impl Line<WIDEST> {
    /// The lines of some passages to one target. Hops that differ only in their screen make one line.
    pub fn merged<'p>(passages: impl IntoIterator<Item = &'p Passage>) -> Vec<Self> {
        let mut lines: Vec<Self> = Vec::new();
        for passage in passages {
            let new = Self {
                between: passage.over.iter().copied().collect(),
                screens: passage.screen.into_iter().collect(),
            };
            match lines.iter_mut().find(|line| line.between == new.between && line.is_hop() == new.is_hop()) {
                Some(line) => line.screens |= new.screens,
                None => lines.push(new),
            }
        }
        lines
    }

    pub fn resized<const N: usize>(self) -> Line<N> {
        Line { between: self.between.resized(), screens: self.screens.resized() }
    }
}

impl<const N: usize> Line<N> {
    #[inline(always)]
    pub fn is_hop(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Whether the piece gets to its target while these squares are occupied.
    #[inline(always)]
    pub fn is_open(&self, occupied: Bitboard<N>) -> bool {
        let blockers = self.between & occupied;
        if self.is_hop() {
            blockers.intersects(self.screens) && blockers.len() == 1
        } else {
            blockers.is_empty()
        }
    }
}
