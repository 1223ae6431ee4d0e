//! The `piece` section.

use super::{Block, Name, Text};

/// `(piece …)`. Of a part given twice the last counts, but `moves` and `drops` lists join.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// `(name T)`
    pub name: Name,
    /// `(dummy)`: not drawn, and left out of the move list on screen.
    pub is_dummy: bool,
    /// `(help "…")`
    pub help: Option<Text>,
    /// `(description "…")`
    pub description: Option<Text>,
    /// `(notation "…")`
    pub notation: Option<Text>,
    /// `(open "file>Variant")`: what a click on the piece opens, on a selection screen.
    pub open: Option<Text>,
    /// `(image P "file"… Q "file"…)`
    pub images: Vec<PieceImages>,
    /// Every `(attribute …)`, in the order written.
    pub attributes: Vec<Attribute>,
    /// The blocks of `(moves …)`.
    pub moves: Vec<Block>,
    /// The blocks of `(drops …)`.
    pub drops: Vec<Block>,
}

/// The pictures of one player's piece.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PieceImages {
    /// The owner.
    pub player: Name,
    /// One picture for each piece set.
    pub files: Vec<Text>,
}

/// `(attribute name true|false)`
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attribute {
    /// The attribute.
    pub name: Name,
    /// Its value on a new piece.
    pub initial: bool,
}
