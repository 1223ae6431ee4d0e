//! What is left to chance: dice, and a starting array that is shuffled.

use std::collections::BTreeMap;

use zrf_base::diagnostic::Span;

use crate::{Board, Cell, Cells, Definition, Motion, Path, PieceId, Range, Seat};

/// Dice that are rolled before each turn of the cycle, and added up.
#[derive(Clone)]
pub struct Dice {
    /// Each is equally likely, so a number that is listed twice is twice as likely.
    pub faces: Vec<u8>,
    pub count: u8,
    pub span: Option<Span>,
}

/// How a move depends on the dice. By default it does not.
#[derive(Clone, Default, PartialEq, Hash)]
pub struct Roll {
    /// The totals with which it may be played. If it is empty, all are.
    pub totals: Vec<u8>,
    /// Whether the total is the number of steps in its first step or slide.
    pub sets_steps: bool,
}

/// The pieces on some of the first player's squares start in a random order, with every allowed one equally likely.
#[derive(Clone)]
pub struct Shuffle {
    pub cells: Cells,
    /// The types whose pieces are spread evenly over the colours of the squares.
    pub opposite_colours: Vec<PieceId>,
    /// Each piece of the first type has one of the second on either side.
    pub between: Vec<(PieceId, PieceId)>,
    /// Whether each player gets an array of their own, and not the image of the first player's.
    pub is_independent: bool,
    pub span: Option<Span>,
}

/// What stands on each of a [`Shuffle`]'s cells.
pub(crate) type Array = Vec<Option<PieceId>>;

impl Dice {
    pub const USUAL_FACES: u8 = 6;
    /// The limit on the highest total.
    pub const MAX_TOTAL: u32 = 99;
    /// The limit on the ways in which the dice can fall: those of four dice with six faces.
    pub const MAX_OUTCOMES: u32 = 1_296;

    /// For each total, in how many ways it can be rolled.
    pub fn weights(&self) -> BTreeMap<u8, u32> {
        let mut weights = BTreeMap::from([(0, 1)]);
        for _ in 0..self.count {
            let mut next = BTreeMap::new();
            for (total, weight) in weights {
                self.faces.iter().for_each(|face| *next.entry(total + face).or_default() += weight);
            }
            weights = next;
        }
        weights
    }
}

impl Path {
    /// The path as it is played with this total, if it can be. It no longer depends on the dice.
    pub(crate) fn with_total(&self, total: u8) -> Option<Self> {
        if !self.roll.totals.is_empty() && !self.roll.totals.contains(&total) {
            return None;
        }
        let mut path = Self { roll: Roll::default(), ..self.clone() };
        if self.roll.sets_steps {
            let leg = path.legs.iter_mut().find(|leg| leg.heading().is_some())?;
            leg.motion = match leg.heading()? {
                (heading, Range::ONCE) if total > 0 => Motion::Line(heading * total.into(), Range::ONCE),
                (heading, range) if range.has(total) => Motion::Line(heading, Range::exactly(total)),
                _ => return None,
            };
        }
        Some(path)
    }
}

impl Shuffle {
    /// The limit on the arrays that are allowed.
    pub const MAX_ARRAYS: usize = 20_000;
    /// The limit on the orders that are tried to find them.
    const MAX_ORDERS: usize = 1_000_000;
    /// The limit on the cells.
    pub const MAX_CELLS: usize = 32;

    /// What the setup has on a player's images of the cells. `None` if one is missing or holds another's piece.
    pub(crate) fn written_array(&self, definition: &Definition, seat: Seat) -> Option<Array> {
        let occupant = |&cell| match definition.setup.get(&definition.board.image(cell, seat)?) {
            Some(&(owner, piece)) => (owner == Some(seat)).then_some(Some(piece)),
            None => Some(None),
        };
        self.cells.iter().map(occupant).collect()
    }

    /// Every array that is allowed. `None` if there are too many.
    pub(crate) fn arrays(&self, definition: &Definition) -> Option<Vec<Array>> {
        let mut order = self.written_array(definition, Seat::South).unwrap_or_default();
        order.sort_unstable();
        let mut arrays = Vec::new();
        for _ in 0..Self::MAX_ORDERS {
            if self.allows(&order, &definition.board) {
                arrays.push(order.clone());
            }
            if arrays.len() > Self::MAX_ARRAYS {
                return None;
            }
            if !advance_to_next_permutation(&mut order) {
                return Some(arrays);
            }
        }
        None
    }

    /// From where to where a player's pieces must go to turn the written array into this one.
    pub(crate) fn journeys(&self, array: &Array, definition: &Definition, seat: Seat) -> Vec<(Cell, Cell)> {
        let written = self.written_array(definition, seat).unwrap_or_default();
        let images = self.cells.iter().filter_map(|&cell| definition.board.image(cell, seat));
        let (mut leaving, mut arriving) = (Vec::new(), Vec::new());
        for (cell, (old, new)) in images.zip(written.iter().zip(array)).filter(|(_, (old, new))| old != new) {
            leaving.extend(old.map(|piece| (piece, cell)));
            arriving.extend(new.map(|piece| (piece, cell)));
        }
        leaving.sort_unstable();
        arriving.sort_unstable();
        leaving.into_iter().zip(arriving).map(|((_, from), (_, to))| (from, to)).collect()
    }

    fn allows(&self, array: &Array, board: &Board) -> bool {
        let cells_of = |piece: PieceId| {
            self.cells.iter().zip(array).filter(move |&(_, &own)| own == Some(piece)).map(|(&cell, _)| cell)
        };
        let is_spread = |&piece: &PieceId| {
            let on_colour =
                |colour| cells_of(piece).filter(|&cell| board.colour(cell) == Some(colour)).count();
            let counts = (0..board.colour_count()).map(on_colour);
            counts.clone().max() <= counts.min().map(|fewest| fewest + 1)
        };
        let is_between = |&(inner, outer): &(PieceId, PieceId)| {
            let is_flanked =
                |cell: Cell| cells_of(outer).any(|own| own < cell) && cells_of(outer).any(|own| own > cell);
            cells_of(inner).all(is_flanked)
        };
        self.opposite_colours.iter().all(is_spread) && self.between.iter().all(is_between)
    }
}

/// Rearranges the items into the next order lexicographically. Returns `false` if they were in the last.
fn advance_to_next_permutation(items: &mut [Option<PieceId>]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let successor = items.iter().rposition(|item| *item > items[pivot]).unwrap_or(pivot);
    items.swap(pivot, successor);
    items[pivot + 1..].reverse();
    true
}
