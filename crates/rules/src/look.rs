//! How to draw a game that has no pictures, as its definition declares it.

use crate::{PieceType, Player, Square, Table};

/// What a drawing needs to know beyond the rectangles of the squares.
#[derive(Clone)]
pub struct Look {
    /// The board and its markings.
    pub board: BoardLook,
    /// What carries the figures of the pieces.
    pub piece_style: PieceStyle,
    /// How each type of piece is drawn.
    pub pieces: Table<PieceType, PieceLook>,
    /// How the pieces of each player are drawn.
    pub players: Table<Player, PlayerLook>,
}

/// The shape and the markings of a board.
#[derive(Clone)]
pub struct BoardLook {
    /// Its surface.
    pub style: BoardStyle,
    /// The place of each square in the grid. The points of a graph and extra squares have none.
    pub grid: Table<Square, Option<GridPlace>>,
    /// The labels of the files.
    pub files: Vec<String>,
    /// The labels of the ranks.
    pub ranks: Vec<String>,
    /// The labels of the levels.
    pub levels: Vec<String>,
    /// Whether the last file lies next to the first.
    pub wraps_files: bool,
    /// Whether the last rank lies next to the first.
    pub wraps_ranks: bool,
    /// The steps of the named links, such as tracks.
    pub links: Vec<DrawnLink>,
    /// The edges of a graph and any other lines, each between the centres of two squares.
    pub lines: Vec<[Square; 2]>,
    /// Whether a board of points has a line between all neighbours, besides `lines`.
    pub joins_neighbours: bool,
    /// Zones that are tinted, in their owner's colour if they have one.
    pub shades: Vec<Area>,
    /// The edges that a player has to connect.
    pub edges: Vec<Area>,
    /// Squares with a star or a rosette.
    pub stars: Vec<Square>,
    /// Squares beside the board that are drawn only once something has happened on them.
    pub trays: Vec<Square>,
    /// Squares that are water, or on a board of points those along the banks.
    pub river: Vec<Square>,
}

impl BoardLook {
    /// The shape of the grid's first cell. A graph has none.
    pub fn cell_shape(&self) -> Option<CellShape> {
        self.grid.values().flatten().next().map(|place| place.shape)
    }
}

/// The surface of a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardStyle {
    /// Cells in two colours, or in three if they are hexagons.
    Chequered,
    /// Cells in one colour.
    Plain,
    /// Lines, on whose crossings the pieces stand.
    Points,
    /// Hollows in wood.
    Pits,
}

/// What carries the figures of the pieces.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum PieceStyle {
    /// Nothing, as in chess.
    #[default]
    Figures,
    /// Wedges that point away from their owner, as in shogi.
    Wedges,
    /// Discs, as in xiangqi.
    Discs,
}

/// Where a square lies in a grid. The indices are those of the labels.
#[derive(Clone, Copy)]
pub struct GridPlace {
    /// From the west.
    pub file: usize,
    /// From the south.
    pub rank: usize,
    /// From the bottom.
    pub level: usize,
    /// The outline, which fills the square's rectangle.
    pub shape: CellShape,
    /// Its colour on a chequered board: 0 for light, 1 for dark and 2 for the one between.
    pub tone: u8,
}

/// The outline of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellShape {
    /// Four sides.
    Square,
    /// A hexagon with a side at the top.
    FlatHexagon,
    /// A hexagon with a corner at the top.
    PointyHexagon,
    /// A triangle with a corner at the top.
    TriangleUp,
    /// A triangle with a side at the top.
    TriangleDown,
}

/// A step that leads from one square to another.
#[derive(Clone, Copy)]
pub struct DrawnLink {
    /// Where it starts.
    pub from: Square,
    /// Where it ends.
    pub to: Square,
    /// A player who has it, unless all do.
    pub owner: Option<Player>,
}

/// Some squares, which may belong to a player.
#[derive(Clone)]
pub struct Area {
    /// Whose they are.
    pub owner: Option<Player>,
    /// The squares.
    pub squares: Vec<Square>,
}

/// How the pieces of a player are drawn.
#[derive(Clone, Copy, Default)]
pub struct PlayerLook {
    /// The name of their colour. Without one, the player's name or seat chooses.
    pub colour: Option<&'static str>,
    /// The way that the player faces, in degrees clockwise from north.
    pub facing: u16,
}

/// How a type of piece is drawn.
#[derive(Clone, Copy, Default)]
pub struct PieceLook {
    /// The name of its figure. Without one, its own name chooses.
    pub figure: Option<&'static str>,
    /// Its letter in FEN, if the definition gives one.
    pub letter: Option<char>,
    /// The type from which other players cannot tell it.
    pub disguise: Option<PieceType>,
    /// The type of which it is the promoted form.
    pub promoted_from: Option<PieceType>,
    /// The value that it shows, if it is the face of a die.
    pub roll: Option<u32>,
    /// Whether its count in store is not worth showing, since there are enough to fill the board.
    pub is_plentiful: bool,
    /// Whether the author has not declared it, as with a higher stack or the face of a die.
    pub is_generated: bool,
}
