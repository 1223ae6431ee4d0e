//! The `board` section.

use zrf_base::diagnostic::Span;

use super::{Name, Rectangle, Text};

/// `(board …)`
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Board {
    /// The whole list.
    pub span: Span,
    /// `(image "file"…)`: one picture for each piece set.
    pub images: Vec<Text>,
    /// All else, in the order written, since a later link replaces an earlier one.
    pub parts: Vec<BoardPart>,
}

/// A part of a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum BoardPart {
    /// `(grid …)`
    Grid(Box<Grid>),
    /// `(positions (name left top right bottom)…)`
    Positions(Vec<(Name, Rectangle)>),
    /// `(dummy position…)`: positions that are not drawn, new or not.
    Dummy(Vec<Name>),
    /// `(links direction (from to)…)`: one-way links.
    Links(Name, Vec<(Name, Name)>),
    /// `(unlink …)`: each a position, alone or with another position or a direction.
    Unlink(Vec<(Name, Option<Name>)>),
    /// `(kill-positions position…)`
    KillPositions(Vec<Name>),
    /// `(zone …)`
    Zone(Zone),
    /// `(symmetry player (written meant)…)`: directions renamed for one player.
    Symmetry(Name, Vec<(Name, Name)>),
}

/// `(grid …)`: a position for each combination of labels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grid {
    /// The whole list.
    pub span: Span,
    /// `(start-rectangle …)`: where the first position is drawn.
    pub start: Rectangle,
    /// `(dimensions …)`
    pub dimensions: Vec<Dimension>,
    /// `(directions …)`
    pub directions: Vec<GridDirection>,
}

/// `("a/b/c" (dx dy))`
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dimension {
    /// The labels, with `/` between them.
    pub labels: Text,
    /// Pixels from one label to the next, rightwards and downwards.
    pub step: (i32, i32),
}

/// `(name offset…)`
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridDirection {
    /// The direction.
    pub name: Name,
    /// How many labels it moves along each dimension.
    pub offsets: Vec<i32>,
}

/// `(zone (name z) (players …) (positions …))`
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Zone {
    /// The zone. Several lists may share a name.
    pub name: Name,
    /// The players for whom it holds these positions.
    pub players: Vec<Name>,
    /// The positions.
    pub positions: Vec<Name>,
}
