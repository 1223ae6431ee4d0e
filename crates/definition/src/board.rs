use std::{
    collections::BTreeSet,
    ops::{Index, IndexMut},
};

use super::Vector;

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

/// A square. They are numbered rank by rank from the south-west, and the extra ones last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u16);

pub type Cells = BTreeSet<Cell>;

/// A set of squares for each player.
pub type Zone = [Cells; 2];

#[derive(Clone, PartialEq, Hash)]
pub struct Board {
    /// The labels, from the west and from the south. A square is named by one of each.
    pub files: Vec<String>,
    pub ranks: Vec<String>,
    pub holes: Cells,
    /// Squares beside the board, which only a jump reaches.
    pub extra: Vec<String>,
}

impl Board {
    /// The most files, ranks and extra squares.
    pub const MOST_LINES: usize = 26;

    /// With the usual labels.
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

    /// The most times that a vector fits on the board.
    pub fn reach(&self, vector: Vector) -> u8 {
        let along = |size: i32, step: i32| if step == 0 { i32::MAX } else { (size - 1) / step.abs() };
        along(self.width(), vector.east).min(along(self.height(), vector.north)).min(u8::MAX.into()) as u8
    }

    pub fn len(&self) -> usize {
        self.files.len() * self.ranks.len() + self.extra.len()
    }

    /// All but the holes.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.len() as u16).map(Cell).filter(|cell| !self.holes.contains(cell))
    }

    /// All but the holes and the extra squares.
    pub fn grid(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.place(cell).is_some())
    }

    pub fn extra_cell(&self, number: usize) -> Cell {
        Cell((self.files.len() * self.ranks.len() + number) as u16)
    }

    /// From the south-west corner. An extra square has none.
    pub fn place(&self, cell: Cell) -> Option<Vector> {
        let place = Vector::new(i32::from(cell.0) % self.width(), i32::from(cell.0) / self.width());
        (place.north < self.height()).then_some(place)
    }

    /// It may be a hole.
    pub fn slot(&self, place: Vector) -> Option<Cell> {
        let is_inside = (0..self.width()).contains(&place.east) && (0..self.height()).contains(&place.north);
        is_inside.then(|| Cell((place.north * self.width() + place.east) as u16))
    }

    pub fn at(&self, place: Vector) -> Option<Cell> {
        self.slot(place).filter(|cell| !self.holes.contains(cell))
    }

    pub fn step(&self, from: Cell, vector: Vector) -> Option<Cell> {
        if vector == Vector::ZERO { Some(from) } else { self.at(self.place(from)? + vector) }
    }

    /// The squares beyond `from` in a straight line. `way` must lead somewhere else.
    pub fn ray(&self, from: Cell, way: Vector) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.step(from, way), move |&cell| self.step(cell, way))
    }

    pub fn offset(&self, from: Cell, to: Cell) -> Option<Vector> {
        Some(self.place(to)? - self.place(from)?)
    }

    /// On the same file, as far from the other side. An extra square is its own image.
    pub fn mirror(&self, cell: Cell) -> Cell {
        let image = self.place(cell).map(|place| Vector::new(place.east, self.height() - 1 - place.north));
        image.and_then(|image| self.slot(image)).unwrap_or(cell)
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
        (one.north.min(other.north)..=one.north.max(other.north))
            .flat_map(move |north| files.clone().filter_map(move |east| self.slot(Vector::new(east, north))))
    }

    pub fn rank(&self, north: i32) -> Cells {
        self.grid().filter(|&cell| self.place(cell).is_some_and(|place| place.north == north)).collect()
    }

    pub fn is_one_rank(&self, cells: &Cells) -> bool {
        let ranks: BTreeSet<_> =
            cells.iter().map(|&cell| self.place(cell).map(|place| place.north)).collect();
        ranks.len() < 2 && !ranks.contains(&None)
    }

    pub fn name(&self, cell: Cell) -> String {
        match self.place(cell) {
            Some(place) => format!("{}{}", self.files[place.east as usize], self.ranks[place.north as usize]),
            None => self.extra[usize::from(cell.0 - self.extra_cell(0).0)].clone(),
        }
    }

    /// It may be a hole.
    pub fn named(&self, name: &str) -> Option<Cell> {
        if let Some(number) = self.extra.iter().position(|extra| extra == name) {
            return Some(self.extra_cell(number));
        }
        let (file, rank) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let line =
            |labels: &[String], label| labels.iter().position(|own| own == label).map(|line| line as i32);
        self.slot(Vector::new(line(&self.files, file)?, line(&self.ranks, rank)?))
    }

    /// Whether an extra square may be called so. With a digit in it, it cannot be taken for a direction.
    pub fn is_new_name(&self, name: &str) -> bool {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(char::is_alphanumeric)
            && name.contains(|c: char| c.is_ascii_digit())
            && self.named(name).is_none()
    }

    /// As other programs name it, whatever the labels are.
    pub fn plain_name(&self, cell: Cell) -> String {
        self.place(cell).map_or_else(
            || self.name(cell),
            |place| format!("{}{}", char::from(b'a' + place.east as u8), place.north + 1),
        )
    }

    /// Squares and rectangles, as in `a1-h2 e4`. A rectangle may take in holes.
    pub fn text(&self, cells: &Cells) -> String {
        let (mut left, mut words) = (cells.clone(), Vec::new());
        while let Some(first) = left.pop_first() {
            let Some(corner) = self.place(first) else {
                words.push(self.name(first));
                continue;
            };
            let is_open = |cell: Cell| cell == first || left.contains(&cell);
            let fits = |far: Vector| {
                self.rectangle(corner, far).all(|cell| is_open(cell) || self.holes.contains(&cell))
            };
            let widths =
                (corner.east..self.width()).take_while(|&east| fits(Vector::new(east, corner.north)));
            let ends = widths.flat_map(|east| {
                (corner.north..self.height())
                    .map(move |north| Vector::new(east, north))
                    .take_while(|&far| fits(far))
            });
            let size = |far: Vector| self.rectangle(corner, far).filter(|&cell| is_open(cell)).count();
            let far = ends.filter(|&far| self.slot(far).is_some_and(is_open)).max_by_key(|&far| size(far));
            match far.filter(|&far| size(far) > 2).and_then(|far| Some((far, self.slot(far)?))) {
                Some((far, last)) => {
                    self.rectangle(corner, far).for_each(|cell| _ = left.remove(&cell));
                    words.push(format!("{}-{}", self.name(first), self.name(last)));
                }
                None => words.push(self.name(first)),
            }
        }
        words.join(" ")
    }
}
