//! The keys of `[board]`.

use super::{Bounded, Decimal, Lines, List, MAX_LINES, Map, Optional};

const MAX_SIDE: u32 = MAX_LINES / 2;
const MAX_LEVELS: u32 = crate::Board::LETTERS as u32;

tables! {
    /// The squares. Their number is given by `files` and `ranks`, by `side`, or for a graph by `points`.
    #[derive(Default)]
    pub struct Board {
        pub shape: Optional<Shape>,
        pub top: Optional<Top>,
        /// The cells along each side of a hexagon of hexagons, or of a triangle of triangles.
        pub side: Optional<Bounded<1, MAX_SIDE>>,
        /// The number of files, or their labels from the west.
        pub files: Optional<Lines>,
        /// The number of ranks, or their labels from the south.
        pub ranks: Optional<Lines>,
        /// Whether hexagons fill a rectangle, with every other line shifted by half a cell, and not a rhombus.
        pub staggered: Optional<bool>,
        /// How many grids lie on top of each other. The name of a square then starts with its level, as in "Ba1".
        pub levels: Optional<Bounded<1, MAX_LEVELS>>,
        pub wrap: Optional<Wrap>,
        /// Squares that are not there. They are the same for every player.
        pub holes: Optional<String>,
        /// The names of squares beside the board, such as "x1 x2". Only a jump or a link reaches one.
        pub extra: Optional<String>,
        /// The squares of a graph, each with its place as [east, north]. It may also place extra squares.
        pub points: Optional<Map<List<Decimal>>>,
        /// The lines along which pieces move, each as its points in order, such as "a1 d1 g1" or "a1-e5".
        pub lines: Optional<List<String>>,
        pub symmetry: Optional<SquareSymmetry>,
        /// For players who do not sit where they usually would: the degrees by which their forwards is turned clockwise.
        pub facing: Optional<Map<Bounded<0, 359>>>,
    }
}

keywords! {
    /// The shape of the cells. The default is square.
    pub enum Shape { Square, Hex, Triangle, Graph }

    /// Which way up hexagons stand: flat (the default), so that files are straight, or pointy, so that ranks are.
    pub enum Top { Flat, Pointy }

    /// Whether the last file is next to the first, the last rank to the first, or both.
    pub enum Wrap { Files, Ranks, Both }

    /// How squares that are written for the first player map to the others. The default for two is mirror, and for
    /// more, or on a rhombus, rotate. With none, directions are the same for all too.
    pub enum SquareSymmetry { Mirror, Rotate, None }
}

same_variants!(Top, Top: Flat, Pointy);
same_variants!(SquareSymmetry, SquareSymmetry: Mirror, Rotate, None);
