//! Numbers the positions of a table.
//!
//! An index has a digit for the square of each piece, and the turn as its last. Of the squares that symmetry makes
//! alike, the first piece has only the lowest. Two pieces on one square have an entry too, which is illegal.

use std::sync::Arc;

use zrf_base::diagnostic::{Error, Result, grouped};
use zrf_rules::{
    Id, Rules, Square, Table,
    geometry::{Alignment, BoardGeometry, Coordinates},
};

use super::{
    material::{Material, Placement, PlayingArea},
    piece_rules::PieceRules,
    table::MAX_WATCHED,
};

pub const MAX_ENTRIES: usize = u32::MAX as usize;

type Permutation = Table<Square, Square>;

struct Digit {
    squares: Vec<Square>,
    /// What each square adds to the index.
    offsets: Table<Square, Option<u32>>,
    stride: u32,
}

pub struct Layout {
    /// The number of turns in the part of the turn order that is repeated.
    pub turns: usize,
    digits: Vec<Digit>,
    /// Each with its inverse. The first is the identity.
    symmetries: Vec<[Permutation; 2]>,
    /// For each square of the first piece, the symmetry that takes it to the lowest of its orbit.
    lowering: Table<Square, usize>,
    orbits: Table<Square, Vec<Square>>,
    len: usize,
}

impl Layout {
    pub fn new(rules: &Arc<Rules>, area: &PlayingArea, material: &Material) -> Result<Self> {
        let too_large = || {
            let (ending, most) = (material.in_words(rules), grouped(MAX_ENTRIES));
            Error::limit(format!("the table of {ending} would have more than {most} entries"))
        };
        let domains: Vec<_> = material.pieces.iter().map(|&piece| area.squares_for(piece)).collect();
        let placements =
            domains.iter().skip(1).try_fold(1_usize, |count, domain| count.checked_mul(domain.len()));
        if placements.is_none_or(|count| count > MAX_ENTRIES)
            || domains.len() * rules.board.size() > MAX_WATCHED
        {
            return Err(too_large());
        }
        let piece_rules = PieceRules::new(rules, area, material);
        if let Some(block) = piece_rules.last_move_reader() {
            let ending = material.in_words(rules);
            return Err(Error::limit(format!("in the ending {ending}, a move depends on the one before it"))
                .at(&block.span, "this reads the last move")
                .hint("a table does not hold the last move, so it cannot have en passant"));
        }
        let identity: Permutation = rules.names.squares.ids().collect();
        let maps =
            std::iter::once(identity.clone()).chain(piece_rules.symmetries(grid_symmetries(rules, area)));
        let symmetries: Vec<_> = maps.map(|map| [map.clone(), inverse(&map)]).collect();
        let orbit = |square| {
            let mut images: Vec<_> = symmetries.iter().map(|[map, _]| map[square]).collect();
            images.sort_unstable();
            images.dedup();
            images
        };
        let orbits: Table<Square, Vec<Square>> = identity.ids().map(orbit).collect();
        let lowering =
            |square| symmetries.iter().position(|[map, _]| map[square] == orbits[square][0]).unwrap_or(0);

        let turns = rules.turns.len() - rules.repeat_from;
        let (mut digits, mut len) = (Vec::new(), turns);
        for (slot, mut squares) in domains.into_iter().enumerate().rev() {
            squares.retain(|&square| slot > 0 || orbits[square][0] == square);
            let stride = len as u32;
            len = len.checked_mul(squares.len()).filter(|&len| len <= MAX_ENTRIES).ok_or_else(too_large)?;
            let mut offsets = Table::filled(rules.board.size(), None);
            (0..).zip(&squares).for_each(|(rank, &square)| offsets[square] = Some(rank * stride));
            digits.push(Digit { squares, offsets, stride });
        }
        digits.reverse();
        Ok(Self { turns, digits, lowering: identity.ids().map(lowering).collect(), symmetries, orbits, len })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// `None` if a piece is on a square that the table lacks.
    #[inline]
    pub fn index(&self, placement: &[Square], turn: usize) -> Option<usize> {
        let [map, _] = &self.symmetries[placement.first().map_or(0, |&first| self.lowering[first])];
        let offsets = self.digits.iter().zip(placement).map(|(digit, &square)| digit.offsets[map[square]]);
        Some(offsets.sum::<Option<u32>>()? as usize + turn)
    }

    /// Whether the table has a piece on a square.
    #[inline]
    pub fn has(&self, slot: usize, square: Square) -> bool {
        self.digits[slot].offsets[if slot == 0 { self.orbits[square][0] } else { square }].is_some()
    }

    #[inline]
    pub fn squares(&self, index: usize) -> Placement {
        let mut rest = index as u32;
        let square = |digit: &Digit| {
            let rank = rest / digit.stride;
            rest %= digit.stride;
            digit.squares[rank as usize]
        };
        self.digits.iter().map(square).collect()
    }

    /// The number of positions that an entry stands for.
    pub fn multiplicity(&self, index: usize) -> u64 {
        let first = self.digits.first().map(|digit| digit.squares[index / digit.stride as usize]);
        first.map_or(1, |square| self.orbits[square].len() as u64)
    }

    /// Calls `visit` with each entry of a turn from which one piece might move to give this placement, or one that
    /// symmetry makes alike. It also gets the piece and its target. `origins` has the squares from which a piece can reach one.
    #[inline]
    pub fn for_each_predecessor<'o>(
        &self,
        placement: &[Square],
        turn: usize,
        origins: impl Fn(usize, Square) -> &'o [Square],
        mut visit: impl FnMut(usize, usize, Square),
    ) {
        let mut take_back = |slot: usize, to: Square, map: &Permutation| {
            let origins = origins(slot, to);
            if origins.is_empty() {
                return;
            }
            let others = self.digits.iter().zip(placement).enumerate().filter(|&(other, _)| other != slot);
            let rest: Option<u32> = others.map(|(_, (digit, &square))| digit.offsets[map[square]]).sum();
            for offset in origins.iter().filter_map(|&from| Some(rest? + self.digits[slot].offsets[from]?)) {
                visit(offset as usize + turn, slot, to);
            }
        };
        let Some(&first) = placement.first() else { return };
        for &to in &self.orbits[first] {
            take_back(0, to, &self.symmetries[self.lowering[to]][1]);
        }
        for (slot, &to) in placement.iter().enumerate().skip(1) {
            take_back(slot, to, &self.symmetries[0][0]);
        }
    }
}

fn inverse(map: &Permutation) -> Permutation {
    let mut back = map.clone();
    map.iter().for_each(|(square, &image)| back[image] = square);
    back
}

/// The reflections and rotations, other than the identity, that take the playing area to itself as it is drawn.
fn grid_symmetries(rules: &Rules, area: &PlayingArea) -> Vec<Permutation> {
    let squares: Vec<_> = area.contains.ids().filter(|&square| area.contains[square]).collect();
    let grid = BoardGeometry::new(rules, &squares, Alignment::Approximate);
    let symmetry = |code: usize| {
        let image = |square: Square| {
            if !area.contains[square] {
                return Some(square);
            }
            let Coordinates { file, rank } = grid.coordinates(square)?;
            let file = if code & 1 == 0 { file } else { grid.files() - 1 - file };
            let rank = if code & 2 == 0 { rank } else { grid.ranks() - 1 - rank };
            grid.square(if code & 4 == 0 {
                Coordinates::new(file, rank)
            } else {
                Coordinates::new(rank, file)
            })
        };
        (0..rules.board.size())
            .map(Square::from_index)
            .map(image)
            .collect::<Option<Vec<_>>>()
            .map(Permutation::from_iter)
    };
    (1..8).filter(|_| grid.first_overlap().is_none()).filter_map(symmetry).collect()
}
