//! What stays the same throughout a game.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Area, BoardLook, PieceLook, PieceStyle, Stamp};

/// What stays the same throughout a game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    pub stamp: Stamp,
    pub title: String,
    /// The titles of all the variants in the file.
    pub variants: Vec<String>,
    pub variant: usize,
    pub description: Option<String>,
    pub history: Option<String>,
    pub strategy: Option<String>,
    pub players: Vec<Player>,
    pub kinds: Vec<PieceType>,
    /// Only the visible ones.
    pub squares: Vec<Square>,
    /// Pairs of squares that a direction joins.
    pub links: BTreeSet<(usize, usize)>,
    /// Null for a ZRF game, whose sort of board the page has to infer.
    pub board_look: Option<BoardLook>,
    /// In a ZRF game, the squares that each side is to reach.
    pub goals: Vec<Area>,
    /// In a ZRF game, the zones that all sides share.
    pub zones: Vec<Zone>,
    pub piece_style: PieceStyle,
    /// The names of the marks that pieces can carry.
    pub marks: Vec<String>,
    pub has_secrets: bool,
    /// Whether captured pieces go to the captor's store.
    pub has_hands: bool,
    /// The number of piece sets that the game has.
    pub sets: usize,
    /// The board's picture for each piece set, or none at all.
    pub boards: Vec<Picture>,
    /// The media index of the sound for each occasion, such as `capture`.
    #[cfg_attr(test, ts(type = "Partial<Record<string, number>>"))]
    pub sounds: BTreeMap<String, usize>,
    pub is_selection_screen: bool,
    pub has_solution: bool,
    pub flipping: Flipping,
    pub animates_captures: bool,
    pub animates_drops: bool,
    pub shows_move_list: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Zone {
    pub name: String,
    pub squares: Vec<usize>,
}

/// What turns when the board is flipped.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Flipping {
    Whole,
    Squares,
    Never,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Player {
    /// As in the rules.
    pub name: String,
    /// As shown.
    pub label: String,
    /// Selects the colour of drawn pieces, if the name is not a colour.
    pub colour: usize,
    /// The colour that a definition gives its pieces, whatever its name.
    pub chosen_colour: Option<String>,
    /// The way that it faces, in degrees clockwise from the top of the board.
    pub facing: u16,
    pub team: Option<String>,
    /// Whether it can win or lose, and so has a seat.
    pub is_side: bool,
    /// Whether it is a side that is no real player, such as a referee.
    pub is_referee: bool,
    pub is_dice: bool,
    /// Whether its pieces start at the top of the board.
    pub wants_flip: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PieceType {
    /// As in the rules.
    pub name: String,
    /// As shown.
    pub label: String,
    pub notation: Option<String>,
    pub look: PieceLook,
    /// The type that stands for all those whose pictures are the same for every owner.
    pub representative: usize,
    /// By owner, where other types have the same picture for that owner.
    #[cfg_attr(test, ts(type = "Partial<Record<number, Alias>>"))]
    pub aliases: BTreeMap<usize, Alias>,
    /// If it is secret, the type that others see in its place.
    pub seen_as: Option<usize>,
    pub is_dummy: bool,
    /// Whether it is drawn if its picture is missing. A dummy is, if it has a picture that is not meant to be blank.
    pub is_drawn: bool,
    pub help: Option<String>,
    pub description: Option<String>,
    /// On a selection screen, the name of the game that it opens.
    pub opens: Option<String>,
    /// By owner, one for each piece set.
    #[cfg_attr(test, ts(type = "Partial<Record<number, Array<Picture>>>"))]
    pub pictures: BTreeMap<usize, Vec<Picture>>,
}

/// How a piece is named when other types share its picture, so that the name does not give it away.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Alias {
    /// The type that stands for all those with this picture for this owner.
    pub kind: usize,
    /// What other players call it.
    pub label: String,
    /// What its owner calls it.
    pub own_label: String,
}

/// A square, with its rectangle in the pixels of the rules.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Square {
    pub id: usize,
    pub name: String,
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
    pub role: SquareRole,
}

/// What a square is for, which decides how it is drawn if the game's own picture is not.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum SquareRole {
    Board,
    /// It lies apart from the board, and holds a reserve, a die or a token.
    Tray,
    /// It lies almost on top of a square of the board, and holds a higher piece of a stack there.
    Layer,
    /// It is too small for a piece. What stands on it is shown as a height or a score.
    Helper,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picture {
    /// As the rules name it.
    pub file: String,
    /// Null if the file is missing or cannot be decoded.
    pub bitmap: Option<Bitmap>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bitmap {
    /// Its media index.
    pub index: usize,
    pub width: usize,
    pub height: usize,
}
