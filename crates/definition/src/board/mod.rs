//! The board of a definition: its cells, how steps lead between them, and how each player sees it.
//!
//! A cell has *coordinates*, which are the indices of its file, rank and level, and so give its name. Steps are
//! added to its *lattice position*, which differs from those only where the lines of a board of hexagons or
//! triangles do not all start level with each other.

mod directions;
mod links;
mod names;
mod plane;
mod seating;
mod shape;
mod steps;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use self::links::LINE;
pub use self::{
    links::{Lines, Link},
    plane::Point,
    seating::{Seating, SquareSymmetry},
    shape::{Outline, Shape, Top},
};
use crate::{Cell, Cells, Vector};

/// A grid of cells, which may have holes in it, or the points of a graph. Either may have extra cells beside it.
#[derive(Clone, PartialEq, Hash)]
pub struct Board {
    pub shape: Shape,
    pub outline: Outline,
    /// The labels, from the west and from the south. A square's name is its file's label and then its rank's.
    pub files: Vec<String>,
    pub ranks: Vec<String>,
    /// At least one. If there are several, a square's name starts with a capital for its level, `A` at the bottom.
    pub levels: usize,
    pub wrap: Wrap,
    /// They include the cells that the outline cuts off.
    pub holes: Cells,
    /// The names of a graph's squares. A graph has no files or ranks, and no other board has points.
    pub points: Vec<String>,
    /// Squares beside the board, which only a jump or a link reaches.
    pub extra: Vec<String>,
    /// Where every point is drawn, and those extra squares that do not stand in the usual column.
    pub places: BTreeMap<Cell, Point>,
    /// If there are any, steps go only along them. [`set_lines`](Self::set_lines) makes them.
    pub lines: Lines,
    /// The named directions. On a graph, those that hold its lines come first.
    pub links: Vec<Link>,
    pub seating: Seating,
}

/// Which edges of the grid are joined to the opposite ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Wrap {
    /// The last file is next to the first.
    pub files: bool,
    /// The last rank is next to the first.
    pub ranks: bool,
}

impl Board {
    /// The limit on files, on ranks and on extra squares.
    pub const MAX_LINES: usize = 128;
    /// How many files, and how many levels, can be labelled with a single letter.
    pub const LETTERS: usize = 26;
    /// The limit on cells in all, holes included.
    pub const MAX_CELLS: usize = zrf_base::limits::DRAWN_SQUARES;
    /// The limit on the points of a graph.
    pub const MAX_POINTS: usize = 2_000;
    /// The limit on named links, and on the links that hold the lines of a graph.
    pub const MAX_LINKS: usize = 64;

    /// A rectangle of squares for two players, with files labelled from `a`, and ranks from `1`.
    pub fn new(files: usize, ranks: usize) -> Self {
        Self {
            shape: Shape::Square,
            outline: Outline::Plain,
            files: (0..files).map(names::file_label).collect(),
            ranks: (1..=ranks).map(|rank| rank.to_string()).collect(),
            levels: 1,
            wrap: Wrap::default(),
            holes: Cells::new(),
            points: Vec::new(),
            extra: Vec::new(),
            places: BTreeMap::new(),
            lines: Lines::default(),
            links: Vec::new(),
            seating: Seating::face_to_face(),
        }
    }

    pub fn width(&self) -> i32 {
        self.files.len() as i32
    }

    pub fn height(&self) -> i32 {
        self.ranks.len() as i32
    }

    /// Whether steps are plain sums of offsets on one rectangle of squares.
    pub fn is_flat_rectangle(&self) -> bool {
        self.shape == Shape::Square
            && self.levels == 1
            && self.wrap == Wrap::default()
            && self.lines.is_empty()
    }

    /// The number of cells, holes and extra squares included.
    pub fn cell_count(&self) -> usize {
        usize::from(self.extra_cell(0).0) + self.extra.len()
    }

    /// Every cell that is not a hole.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count() as u16).map(Cell).filter(|cell| !self.holes.contains(cell))
    }

    /// Every cell that is neither a hole nor an extra square.
    pub fn grid(&self) -> impl Iterator<Item = Cell> {
        (0..self.extra_cell(0).0).map(Cell).filter(|cell| !self.holes.contains(cell))
    }

    pub fn extra_cell(&self, number: usize) -> Cell {
        Cell((self.files.len() * self.ranks.len() * self.levels + self.points.len() + number) as u16)
    }

    pub fn is_extra(&self, cell: Cell) -> bool {
        cell >= self.extra_cell(0)
    }

    /// The indices of a cell's file, rank and level. A point or an extra square has none.
    pub fn coordinates(&self, cell: Cell) -> Option<Vector> {
        let (index, width, height) = (i32::from(cell.0), self.width(), self.height());
        (index < width * height * self.levels as i32).then(|| {
            let row = index / width;
            Vector { east: index % width, north: row % height, up: row / height }
        })
    }

    /// The cell with these coordinates. `None` only outside the grid.
    pub fn cell_or_hole_at(&self, place: Vector) -> Option<Cell> {
        let is_inside = (0..self.width()).contains(&place.east)
            && (0..self.height()).contains(&place.north)
            && (0..self.levels as i32).contains(&place.up);
        is_inside.then(|| Cell(((place.up * self.height() + place.north) * self.width() + place.east) as u16))
    }

    /// `None` outside the grid, and in a hole.
    pub fn at(&self, place: Vector) -> Option<Cell> {
        self.cell_or_hole_at(place).filter(|cell| !self.holes.contains(cell))
    }

    /// The cells whose coordinates lie between those of two corners, holes too.
    pub fn rectangle(&self, one: Vector, other: Vector) -> impl Iterator<Item = Cell> {
        let between = |one: i32, other: i32| one.min(other)..=one.max(other);
        let rows = between(one.up, other.up)
            .flat_map(move |up| between(one.north, other.north).map(move |north| (up, north)));
        rows.flat_map(move |(up, north)| {
            between(one.east, other.east)
                .filter_map(move |east| self.cell_or_hole_at(Vector { north, east, up }))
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
}
