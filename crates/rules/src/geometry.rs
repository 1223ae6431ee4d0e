//! Infers files and ranks from the picture of a board.
//!
//! The rules see a board only as a graph. Whatever needs a grid, such as FEN, a text diagram or a search for
//! mirror images, derives one here from the pixel rectangles of the squares.

use std::collections::BTreeMap;

use crate::{Rectangle, Rules, Square};

/// Squares that an author placed one by one may be this many half pixels out of line.
const MISALIGNMENT: i64 = 12;

/// A point of the board's picture, in half pixels so that the centre of any rectangle is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// Grows to the right.
    pub x: i64,
    /// Grows upwards, as ranks do, and unlike the edges of a [`Rectangle`].
    pub y: i64,
}

impl Point {
    /// The square of the Euclidean distance to another point.
    pub fn squared_distance(self, other: Self) -> u128 {
        u128::from(self.x.abs_diff(other.x)).pow(2) + u128::from(self.y.abs_diff(other.y)).pow(2)
    }
}

impl Rectangle {
    /// The width in pixels.
    pub fn width(self) -> u32 {
        self.left.abs_diff(self.right)
    }

    /// The height in pixels.
    pub fn height(self) -> u32 {
        self.top.abs_diff(self.bottom)
    }

    /// The area in square pixels.
    pub fn area(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    /// The centre.
    pub fn centre(self) -> Point {
        let x = i64::from(self.left) + i64::from(self.right);
        let y = i64::from(self.top) + i64::from(self.bottom);
        Point { x, y: -y }
    }

    /// Whether another rectangle lies beside this one, allowing half its size for a border between them.
    pub fn is_adjacent_to(self, other: Self) -> bool {
        let is_near = |own: i32, other: i32, size: u32| own.abs_diff(other) <= size.saturating_mul(3) / 2;
        is_near(self.left, other.left, self.width()) && is_near(self.top, other.top, self.height())
    }
}

/// Where a square is drawn.
pub fn rectangle(rules: &Rules, square: Square) -> Rectangle {
    rules.presentation.squares[square].rectangle
}

/// Whether a square was generated as part of a grid, and not listed by itself.
pub fn is_grid_square(rules: &Rules, square: Square) -> bool {
    rules.presentation.squares[square].first_label.is_some()
}

/// Keeps only the squares of grids, if there are any.
///
/// A square that is listed beside a grid is usually a button or a tray for captured pieces, and would add files
/// and ranks of its own.
pub fn retain_grid_squares(rules: &Rules, squares: &mut Vec<Square>) {
    if squares.iter().any(|&square| is_grid_square(rules, square)) {
        squares.retain(|&square| is_grid_square(rules, square));
    }
}

/// A file and a rank, counted from 0 at the bottom left. The order is a1, b1, … a2, b2, ….
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coordinates {
    /// From the bottom.
    pub rank: usize,
    /// From the left.
    pub file: usize,
}

impl Coordinates {
    /// The file comes first, as in the name of a square.
    pub const fn new(file: usize, rank: usize) -> Self {
        Self { rank, file }
    }
}

/// How the centres of squares are grouped into files and ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// Squares share a line only if their centres are exactly in line. No line is empty.
    Exact,
    /// Squares share a line if their centres are within a quarter of a typical square. No line is empty.
    Approximate,
    /// Lines are evenly spaced, so a gap in the board counts as empty lines, and equal distances in the picture
    /// are equal distances on the grid.
    EvenlySpaced,
}

/// Some squares of a board, arranged in files and ranks as they are drawn.
///
/// The caller chooses the squares, since that depends on the purpose: a diagram shows all that are visible,
/// while a FEN holds only those that pieces can reach.
#[derive(Clone, Debug)]
pub struct BoardGeometry {
    files: Axis,
    ranks: Axis,
    /// Where squares overlap, the one that was given first.
    squares: BTreeMap<Coordinates, Square>,
    coordinates: BTreeMap<Square, Coordinates>,
    first_overlap: Option<[Square; 2]>,
}

impl BoardGeometry {
    /// Finds the files and ranks on which `squares` lie.
    pub fn new(rules: &Rules, squares: &[Square], alignment: Alignment) -> Self {
        let rectangles = || squares.iter().map(|&square| rectangle(rules, square));
        let typical_size = TypicalSize::of(rules, squares);
        let mut geometry = Self {
            files: Axis::new(rectangles().map(|r| r.centre().x).collect(), typical_size.width, alignment),
            ranks: Axis::new(rectangles().map(|r| r.centre().y).collect(), typical_size.height, alignment),
            squares: BTreeMap::new(),
            coordinates: BTreeMap::new(),
            first_overlap: None,
        };
        for &square in squares {
            let Some(coordinates) = geometry.locate(rules, square) else { continue };
            geometry.coordinates.insert(square, coordinates);
            let first = *geometry.squares.entry(coordinates).or_insert(square);
            if first != square {
                geometry.first_overlap.get_or_insert([first, square]);
            }
        }
        geometry
    }

    /// Adds those of `squares` that lie in a hole of the grid. It adds no files or ranks.
    pub fn fill_holes(&mut self, rules: &Rules, squares: &[Square]) {
        for &square in squares {
            if let Some(coordinates) = self.locate(rules, square)
                && !self.squares.contains_key(&coordinates)
            {
                self.squares.insert(coordinates, square);
                self.coordinates.insert(square, coordinates);
            }
        }
    }

    /// The number of files.
    pub fn files(&self) -> usize {
        self.files.len()
    }

    /// The number of ranks.
    pub fn ranks(&self) -> usize {
        self.ranks.len()
    }

    /// The square at a file and rank, or `None` for a hole. Of overlapping squares, the one given first.
    pub fn square(&self, coordinates: Coordinates) -> Option<Square> {
        self.squares.get(&coordinates).copied()
    }

    /// The file and rank of a square, if it is part of the grid.
    pub fn coordinates(&self, square: Square) -> Option<Coordinates> {
        self.coordinates.get(&square).copied()
    }

    /// Each occupied place with its [square](Self::square), rank by rank from the bottom left.
    pub fn squares(&self) -> impl Iterator<Item = (Coordinates, Square)> + Clone {
        self.squares.iter().map(|(&coordinates, &square)| (coordinates, square))
    }

    /// The first two squares that have the same file and rank, if any do.
    pub fn first_overlap(&self) -> Option<[Square; 2]> {
        self.first_overlap
    }

    fn locate(&self, rules: &Rules, square: Square) -> Option<Coordinates> {
        let centre = rectangle(rules, square).centre();
        Some(Coordinates::new(self.files.line_at(centre.x)?, self.ranks.line_at(centre.y)?))
    }
}

/// The median size of some squares, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct TypicalSize {
    /// The median width.
    pub width: u32,
    /// The median height.
    pub height: u32,
}

impl TypicalSize {
    /// Zero by zero if there are no squares.
    pub fn of(rules: &Rules, squares: &[Square]) -> Self {
        let median = |measure: fn(Rectangle) -> u32| {
            let mut sizes: Vec<_> = squares.iter().map(|&square| measure(rectangle(rules, square))).collect();
            sizes.sort_unstable();
            sizes.get(sizes.len() / 2).copied().unwrap_or(0)
        };
        Self { width: median(Rectangle::width), height: median(Rectangle::height) }
    }
}

/// The files or the ranks of a grid.
#[derive(Clone, Debug)]
enum Axis {
    /// The ascending positions of the lines, in half pixels.
    Exact(Vec<i64>),
    /// The same in whole pixels. Each line takes the centres up to `tolerance` below it.
    Approximate { lines: Vec<i64>, tolerance: i64 },
    /// In half pixels.
    EvenlySpaced { first: i64, pitch: f64, count: usize },
}

impl Axis {
    fn new(mut centres: Vec<i64>, typical_size: u32, alignment: Alignment) -> Self {
        centres.sort_unstable();
        centres.dedup();
        match alignment {
            Alignment::Exact => Self::Exact(centres),
            Alignment::Approximate => Self::approximate(&centres, i64::from(typical_size / 4)),
            Alignment::EvenlySpaced => Self::evenly_spaced(&centres),
        }
    }

    /// Starts a new line at each centre that is too far below the last line.
    fn approximate(sorted_centres: &[i64], tolerance: i64) -> Self {
        let mut lines: Vec<i64> = Vec::new();
        for pixel in sorted_centres.iter().rev().map(|centre| centre / 2) {
            if lines.last().is_none_or(|line| line - pixel > tolerance) {
                lines.push(pixel);
            }
        }
        lines.reverse();
        Self::Approximate { lines, tolerance }
    }

    /// Takes the smallest gap between centres as one step, and then spreads the rounding error over all steps.
    fn evenly_spaced(sorted_centres: &[i64]) -> Self {
        let (Some(&first), Some(&last)) = (sorted_centres.first(), sorted_centres.last()) else {
            return Self::Exact(Vec::new());
        };
        let gaps = sorted_centres.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > MISALIGNMENT);
        let Some(smallest) = gaps.clone().min() else {
            return Self::EvenlySpaced { first, pitch: f64::INFINITY, count: 1 };
        };
        let steps: f64 = gaps.map(|gap| (gap as f64 / smallest as f64).round()).sum();
        Self::EvenlySpaced { first, pitch: (last - first) as f64 / steps, count: steps as usize + 1 }
    }

    fn len(&self) -> usize {
        match self {
            Self::Exact(lines) | Self::Approximate { lines, .. } => lines.len(),
            Self::EvenlySpaced { count, .. } => *count,
        }
    }

    fn line_at(&self, centre: i64) -> Option<usize> {
        match *self {
            Self::Exact(ref lines) => lines.binary_search(&centre).ok(),
            Self::Approximate { ref lines, tolerance } => {
                let pixel = centre / 2;
                let index = lines.partition_point(|&line| line < pixel);
                (lines.get(index)? - pixel <= tolerance).then_some(index)
            }
            Self::EvenlySpaced { first, pitch, count } => {
                let index = ((centre - first) as f64 / pitch).round();
                (0.0..count as f64).contains(&index).then_some(index as usize)
            }
        }
    }
}
