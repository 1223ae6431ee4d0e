//! The board of a definition: seats, cells and zones.

use std::{
    collections::BTreeSet,
    ops::{Index, IndexMut},
};

use crate::Vector;

/// Where a player sits. It indexes an array of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    #[default]
    South,
    North,
}

pub const SEATS: [Seat; 2] = [Seat::South, Seat::North];

impl Seat {
    pub fn other(self) -> Self {
        SEATS[1 - self as usize]
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}

/// A square of a definition's board. Cells are numbered rank by rank from the south-west, and the extra ones last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u16);

pub type Cells = BTreeSet<Cell>;

/// A set of squares for each player.
pub type Zone = [Cells; 2];

/// A rectangle of cells, which may have holes in it and extra cells beside it.
#[derive(Clone, PartialEq, Hash)]
pub struct Board {
    /// The labels, from the west and from the south. A square's name is its file's label and then its rank's.
    pub files: Vec<String>,
    pub ranks: Vec<String>,
    pub holes: Cells,
    /// Squares beside the board, which only a jump reaches.
    pub extra: Vec<String>,
}

impl Board {
    /// The limit on files, on ranks and on extra squares: one file for each letter.
    pub const MAX_LINES: usize = 26;

    /// With files labelled from `a`, and ranks from `1`.
    pub fn new(files: usize, ranks: usize) -> Self {
        Self {
            files: ('a'..='z').take(files).map(String::from).collect(),
            ranks: (1..=ranks).map(|rank| rank.to_string()).collect(),
            holes: Cells::new(),
            extra: Vec::new(),
        }
    }

    pub fn width(&self) -> i32 {
        self.files.len() as i32
    }

    pub fn height(&self) -> i32 {
        self.ranks.len() as i32
    }

    /// The most steps along a vector that fit on the board.
    pub fn max_steps(&self, vector: Vector) -> u8 {
        let along = |size: i32, step: i32| if step == 0 { i32::MAX } else { (size - 1) / step.abs() };
        along(self.width(), vector.east).min(along(self.height(), vector.north)).min(u8::MAX.into()) as u8
    }

    /// The number of cells, holes and extra squares included.
    pub fn cell_count(&self) -> usize {
        self.files.len() * self.ranks.len() + self.extra.len()
    }

    /// Every cell that is not a hole.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count() as u16).map(Cell).filter(|cell| !self.holes.contains(cell))
    }

    /// Every cell that is neither a hole nor an extra square.
    pub fn grid(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.coordinates(cell).is_some())
    }

    pub fn extra_cell(&self, number: usize) -> Cell {
        Cell((self.files.len() * self.ranks.len() + number) as u16)
    }

    /// A cell's offset from the south-west corner. An extra square has none.
    pub fn coordinates(&self, cell: Cell) -> Option<Vector> {
        let place = Vector::new(i32::from(cell.0) % self.width(), i32::from(cell.0) / self.width());
        (place.north < self.height()).then_some(place)
    }

    /// `None` only outside the rectangle.
    pub fn cell_or_hole_at(&self, place: Vector) -> Option<Cell> {
        let is_inside = (0..self.width()).contains(&place.east) && (0..self.height()).contains(&place.north);
        is_inside.then(|| Cell((place.north * self.width() + place.east) as u16))
    }

    /// `None` outside the rectangle, and in a hole.
    pub fn at(&self, place: Vector) -> Option<Cell> {
        self.cell_or_hole_at(place).filter(|cell| !self.holes.contains(cell))
    }

    pub fn step(&self, from: Cell, vector: Vector) -> Option<Cell> {
        if vector == Vector::ZERO { Some(from) } else { self.at(self.coordinates(from)? + vector) }
    }

    /// The squares beyond `from` in a straight line. `vector` must not be zero.
    pub fn ray(&self, from: Cell, vector: Vector) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.step(from, vector), move |&cell| self.step(cell, vector))
    }

    pub fn offset(&self, from: Cell, to: Cell) -> Option<Vector> {
        Some(self.coordinates(to)? - self.coordinates(from)?)
    }

    /// A cell's reflection between south and north. An extra square is its own reflection.
    pub fn mirror(&self, cell: Cell) -> Cell {
        let image =
            self.coordinates(cell).map(|place| Vector::new(place.east, self.height() - 1 - place.north));
        image.and_then(|image| self.cell_or_hole_at(image)).unwrap_or(cell)
    }

    pub fn mirrored(&self, cells: &Cells) -> Cells {
        cells.iter().map(|&cell| self.mirror(cell)).filter(|cell| !self.holes.contains(cell)).collect()
    }

    /// These squares for the south, and their mirror image for the north.
    pub fn zone(&self, cells: Cells) -> Zone {
        let image = self.mirrored(&cells);
        [cells, image]
    }

    /// The squares of the rectangle between two corners, holes too.
    pub fn rectangle(&self, one: Vector, other: Vector) -> impl Iterator<Item = Cell> {
        let files = one.east.min(other.east)..=one.east.max(other.east);
        (one.north.min(other.north)..=one.north.max(other.north)).flat_map(move |north| {
            files.clone().filter_map(move |east| self.cell_or_hole_at(Vector::new(east, north)))
        })
    }

    pub fn rank(&self, north: i32) -> Cells {
        self.grid().filter(|&cell| self.coordinates(cell).is_some_and(|place| place.north == north)).collect()
    }

    pub fn is_one_rank(&self, cells: &Cells) -> bool {
        let ranks: BTreeSet<_> =
            cells.iter().map(|&cell| self.coordinates(cell).map(|place| place.north)).collect();
        ranks.len() < 2 && !ranks.contains(&None)
    }

    pub fn name(&self, cell: Cell) -> String {
        match self.coordinates(cell) {
            Some(place) => format!("{}{}", self.files[place.east as usize], self.ranks[place.north as usize]),
            None => self.extra[usize::from(cell.0 - self.extra_cell(0).0)].clone(),
        }
    }

    /// The cell with this name, which may be a hole.
    pub fn named(&self, name: &str) -> Option<Cell> {
        if let Some(number) = self.extra.iter().position(|extra| extra == name) {
            return Some(self.extra_cell(number));
        }
        let (file, rank) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let line =
            |labels: &[String], label| labels.iter().position(|own| own == label).map(|line| line as i32);
        self.cell_or_hole_at(Vector::new(line(&self.files, file)?, line(&self.ranks, rank)?))
    }

    /// Whether a new extra square may have this name. It needs a digit, so that it cannot be taken for a direction.
    pub fn is_valid_extra_name(&self, name: &str) -> bool {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(char::is_alphanumeric)
            && name.contains(|c: char| c.is_ascii_digit())
            && self.named(name).is_none()
    }

    /// A cell's name in standard algebraic notation, whatever the board's own labels are.
    pub fn algebraic_name(&self, cell: Cell) -> String {
        self.coordinates(cell).map_or_else(
            || self.name(cell),
            |place| format!("{}{}", char::from(b'a' + place.east as u8), place.north + 1),
        )
    }

    /// A set of cells as squares and rectangles, such as `a1-h2 e4`. A rectangle may include holes.
    pub fn text(&self, cells: &Cells) -> String {
        let (mut remaining, mut words) = (cells.clone(), Vec::new());
        while let Some(&first) = remaining.first() {
            let rectangle = self.largest_rectangle(first, &remaining);
            // Two squares are no longer to write than their rectangle.
            let covered = if rectangle.len() > 2 { rectangle } else { vec![first] };
            words.push(match covered[..] {
                [_, .., last] => format!("{}-{}", self.name(first), self.name(last)),
                _ => self.name(first),
            });
            for cell in covered {
                remaining.remove(&cell);
            }
        }
        words.join(" ")
    }

    /// The most of `cells` that form a rectangle, apart from holes, with `south_west` and another of them as corners.
    fn largest_rectangle(&self, south_west: Cell, cells: &Cells) -> Vec<Cell> {
        let Some(corner) = self.coordinates(south_west) else { return Vec::new() };
        let is_filled = |far: &Vector| {
            self.rectangle(corner, *far).all(|cell| cells.contains(&cell) || self.holes.contains(&cell))
        };
        let mut largest = Vec::new();
        for east in corner.east..self.width() {
            for far in
                (corner.north..self.height()).map(|north| Vector::new(east, north)).take_while(is_filled)
            {
                let members: Vec<_> =
                    self.rectangle(corner, far).filter(|cell| cells.contains(cell)).collect();
                if members.last().copied() == self.cell_or_hole_at(far) && members.len() >= largest.len() {
                    largest = members;
                }
            }
        }
        largest
    }
}
