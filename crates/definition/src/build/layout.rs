//! Lays the cells of a board out as rectangles of pixels. A definition has no picture, so any scale serves.

use zrf_rules::{Rectangle, SquareAppearance};

use crate::{Board, Cell, Point, Shape, Top};

/// The side of a square, of a point of a graph and of an extra square.
const SQUARE_PIXELS: i32 = 50;
/// The space between two levels.
const LEVEL_GAP: i32 = 75;
/// Levels stand side by side up to this many, and otherwise in rows.
const MAX_LEVELS_IN_A_ROW: usize = 3;

/// Pixels from the top left.
#[derive(Clone, Copy, Default)]
struct Pixels {
    x: i32,
    y: i32,
}

/// The measures of a tiling.
struct Metrics {
    /// The bounding box of a cell. Those of hexagons and triangles overlap.
    cell: Pixels,
    /// The pixels in a unit of the plane. They differ a little, so that every cell falls on whole pixels.
    per_unit: Point,
}

impl Metrics {
    fn of(shape: Shape) -> Self {
        let per_row = |pixels: f64| pixels / (3.0_f64.sqrt() / 2.0);
        let (width, height, x, y) = match shape {
            Shape::Square => (SQUARE_PIXELS, SQUARE_PIXELS, 50.0, 50.0),
            Shape::Graph => (SQUARE_PIXELS, SQUARE_PIXELS, 60.0, 60.0),
            Shape::Hex(Top::Flat) => (60, 52, per_row(45.0), 52.0),
            Shape::Hex(Top::Pointy) => (52, 60, 52.0, per_row(45.0)),
            Shape::Triangle => (70, 60, 70.0, per_row(60.0)),
        };
        Self { cell: Pixels { x: width, y: height }, per_unit: Point { x, y } }
    }
}

/// Where the cells of a board are drawn.
pub(super) struct Layout<'b> {
    board: &'b Board,
    metrics: Metrics,
    /// The smallest rectangle round the cells of one level that have a centre, before it is moved to the origin.
    level: Rectangle,
    levels_in_a_row: i32,
}

impl<'b> Layout<'b> {
    /// `cells` are those that are drawn.
    pub fn new(board: &'b Board, cells: impl Iterator<Item = Cell>) -> Self {
        let levels_in_a_row =
            if board.levels <= MAX_LEVELS_IN_A_ROW { board.levels } else { (board.levels - 1).isqrt() + 1 }
                as i32;
        let mut layout =
            Self { board, metrics: Metrics::of(board.shape), level: Rectangle::default(), levels_in_a_row };
        let union = |one: Rectangle, other: Rectangle| Rectangle {
            left: one.left.min(other.left),
            top: one.top.min(other.top),
            right: one.right.max(other.right),
            bottom: one.bottom.max(other.bottom),
        };
        layout.level = cells.filter_map(|cell| layout.within_level(cell)).reduce(union).unwrap_or_default();
        layout
    }

    pub fn look(&self, cell: Cell) -> SquareAppearance {
        let coordinates = self.board.coordinates(cell);
        let rectangle = match self.within_level(cell) {
            Some(Rectangle { left, top, right, bottom }) => {
                let corner = self.level_corner(coordinates.map_or(0, |place| place.up));
                let (x, y) = (corner.x - self.level.left, corner.y - self.level.top);
                Rectangle { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
            }
            None => self.beside_the_board(cell),
        };
        let first_label = coordinates.map(|place| {
            self.board.level_label(place.up).len() + self.board.files[place.east as usize].len()
        });
        SquareAppearance { rectangle, is_dummy: false, first_label }
    }

    /// The bounding box of a cell that has a centre, with the first cell's centre as the origin.
    fn within_level(&self, cell: Cell) -> Option<Rectangle> {
        let (centre, Metrics { cell: size, per_unit }) = (self.board.centre(cell)?, &self.metrics);
        let above_centre = match self.board.shape {
            Shape::Triangle if self.board.points_up(cell) => size.y * 2 / 3,
            Shape::Triangle if !self.board.is_extra(cell) => size.y / 3,
            _ => size.y / 2,
        };
        let left = (centre.x * per_unit.x).round() as i32 - size.x / 2;
        let top = (-centre.y * per_unit.y).round() as i32 - above_centre;
        Some(Rectangle { left, top, right: left + size.x, bottom: top + size.y })
    }

    fn level_size(&self) -> Pixels {
        Pixels { x: self.level.right - self.level.left, y: self.level.bottom - self.level.top }
    }

    fn level_corner(&self, level: i32) -> Pixels {
        let size = self.level_size();
        Pixels {
            x: level % self.levels_in_a_row * (size.x + LEVEL_GAP),
            y: level / self.levels_in_a_row * (size.y + LEVEL_GAP),
        }
    }

    /// The extra squares without a place stand in columns to the right.
    fn beside_the_board(&self, cell: Cell) -> Rectangle {
        let earlier = (self.board.extra_cell(0).0..cell.0).map(Cell);
        let number = earlier.filter(|other| !self.board.places.contains_key(other)).count() as i32;
        let size = self.level_size();
        let rows = (size.y / SQUARE_PIXELS).max(1);
        let board_right = self.level_corner(self.levels_in_a_row - 1).x + size.x;
        let (left, top) =
            (board_right + SQUARE_PIXELS / 2 + number / rows * SQUARE_PIXELS, number % rows * SQUARE_PIXELS);
        Rectangle { left, top, right: left + SQUARE_PIXELS, bottom: top + SQUARE_PIXELS }
    }
}
