//! What XBoard's own board holds. It does not know the rules, so it misses all that a move does not spell out.

use std::collections::BTreeMap;

use zrf::ir::interpreter::Position;

use super::{
    dialect::Dialect,
    grid::Cell,
    habits::{self, Habit, Stride},
    spelling::Spelling,
};

/// XBoard keeps a hole as if it were a piece, and may even castle with one.
pub(super) const HOLE: char = '*';
/// XBoard stores the sixteenth rank as `@`, and so takes a move from there for a drop.
const MISREAD_RANK: usize = 15;

#[derive(Clone)]
pub(super) struct View {
    /// As in a FEN.
    marks: BTreeMap<Cell, char>,
    /// The last move, if it lets a pawn be captured en passant.
    pub stride: Option<Stride>,
}

impl View {
    pub fn of(dialect: &Dialect, position: &Position) -> Self {
        let grid = &dialect.grid;
        let cells = (0..grid.files).flat_map(|file| (0..grid.ranks).map(move |rank| (file, rank)));
        let view = Self::of_marks(cells.filter_map(|cell| Some((cell, dialect.mark(position, cell)?))));
        let stride = || {
            let (from, to) = (grid.cell(position.last_from?)?, grid.cell(position.last_to?)?);
            Stride::of(dialect, view.mark(to)?, from, to)
        };
        Self { stride: stride(), ..view }
    }

    pub fn of_marks(marks: impl IntoIterator<Item = (Cell, char)>) -> Self {
        Self { marks: marks.into_iter().collect(), stride: None }
    }

    pub fn mark(&self, cell: Cell) -> Option<char> {
        self.marks.get(&cell).copied()
    }

    pub fn side_on(&self, cell: Cell) -> Option<usize> {
        self.mark(cell).and_then(side_of)
    }

    /// Whether each side holds the same cells in both.
    pub fn is_like(&self, other: &Self) -> bool {
        self.marks.keys().chain(other.marks.keys()).all(|&cell| self.side_on(cell) == other.side_on(cell))
    }

    /// Whether XBoard takes a move from a side, with its test of legality off, and we can tell what comes of it.
    pub fn accepts(&self, dialect: &Dialect, spelling: Spelling, side: usize) -> bool {
        match spelling {
            Spelling::Null => true,
            Spelling::Drop(_, to) => self.mark(to).is_none(),
            // It would take a move through a friend for castling.
            Spelling::Travel { from, via, to, .. } => {
                self.side_on(from) == Some(side)
                    && from.1 != MISREAD_RANK
                    && via.map_or(from != to, |via| self.side_on(via) != Some(side))
                    && habits::of(dialect, self, from, via, to) != Some(Habit::LeavesBoard)
            }
        }
    }

    /// The board after a move that XBoard accepts.
    pub fn after(&self, dialect: &Dialect, spelling: Spelling, side: usize) -> Self {
        let owned = |letter: char| if side == 0 { letter } else { letter.to_ascii_lowercase() };
        let mut next = Self { marks: self.marks.clone(), stride: None };
        match spelling {
            Spelling::Null => {}
            Spelling::Drop(letter, to) => next.put(to, Some(owned(letter))),
            Spelling::Travel { from, via, to, promotion } => {
                let mover = self.mark(from);
                via.into_iter().chain([from]).for_each(|cell| next.put(cell, None));
                next.put(to, mover);
                match habits::of(dialect, self, from, via, to) {
                    Some(Habit::Castles { partner, beside }) => {
                        next.put(beside, self.mark(partner).filter(|_| Some(partner) != via));
                        next.put(partner, None);
                        next.put(to, mover);
                    }
                    Some(Habit::CastlesAtHome { mover: first, met: second }) => {
                        next.put(to, None);
                        next.put(first, mover);
                        next.put(second, self.mark(to));
                    }
                    Some(Habit::TakesInPassing(victim)) => next.put(victim, None),
                    Some(Habit::LeavesBoard) | None => {}
                }
                next.marks.extend(promotion.map(|letter| (to, owned(letter))));
                next.stride = mover.and_then(|mover| Stride::of(dialect, mover, from, to));
            }
        }
        next
    }

    fn put(&mut self, cell: Cell, mark: Option<char>) {
        match mark {
            Some(mark) => self.marks.insert(cell, mark),
            None => self.marks.remove(&cell),
        };
    }
}

/// 0 for a piece of White, and 1 for one of Black.
pub(super) fn side_of(mark: char) -> Option<usize> {
    (mark != HOLE).then_some(usize::from(mark.is_ascii_lowercase()))
}
