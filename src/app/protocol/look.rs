//! The part of a scene that says how to draw a definition.

use std::collections::BTreeMap;

use serde::Serialize;

/// The shape and the markings of a board.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BoardLook {
    pub style: BoardStyle,
    /// By square. The points of a graph and extra squares are left out.
    #[cfg_attr(test, ts(type = "Partial<Record<number, GridPlace>>"))]
    pub grid: BTreeMap<usize, GridPlace>,
    pub files: Vec<String>,
    pub ranks: Vec<String>,
    pub levels: Vec<String>,
    pub wraps_files: bool,
    pub wraps_ranks: bool,
    /// The steps of tracks and other named links.
    pub links: Vec<Link>,
    pub lines: Vec<[usize; 2]>,
    /// Whether a board of points has a line between all neighbours, besides `lines`.
    pub joins_neighbours: bool,
    pub shades: Vec<Area>,
    /// Those that a player has to connect.
    pub edges: Vec<Area>,
    pub stars: Vec<usize>,
    pub river: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum BoardStyle {
    Chequered,
    Plain,
    Points,
    Pits,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PieceStyle {
    Figures,
    Wedges,
    Discs,
}

/// The indices are those of the labels.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridPlace {
    pub file: usize,
    pub rank: usize,
    pub level: usize,
    pub shape: CellShape,
    /// 0 for light, 1 for dark and 2 for the colour between.
    pub tone: u8,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum CellShape {
    Square,
    FlatHexagon,
    PointyHexagon,
    TriangleUp,
    TriangleDown,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// Null if every player has it.
    pub owner: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Area {
    pub owner: Option<usize>,
    pub squares: Vec<usize>,
}

/// How a type of piece is drawn. For a ZRF game, only dice and walls are known.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PieceLook {
    pub figure: Option<String>,
    pub letter: Option<char>,
    /// The type of which it is the promoted form.
    pub promoted_from: Option<usize>,
    /// The type of a single piece, if it stands for a stack.
    pub stack_of: Option<usize>,
    /// The height of the stack that it stands for, or its value as the face of a die.
    pub number: Option<u32>,
    /// Whether it only stands in the way.
    pub is_wall: bool,
    /// Whether the author has not declared it, as with a higher stack or the face of a die.
    pub is_generated: bool,
}
