//! Pictures, sounds and texts: all that a player sees and no rule reads.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{PieceType, Player, Square, Table, Vocabulary};
use crate::Text;

pub struct Presentation {
    pub description: Option<Text>,
    pub history: Option<Text>,
    pub strategy: Option<Text>,
    pub music: Option<Text>,
    pub solution: Option<Text>,
    pub sounds: BTreeMap<Sound, Text>,
    /// One for each piece set.
    pub board_images: Vec<Text>,
    /// The width and height of the first of them, if it is at hand.
    pub board_size: Option<(usize, usize)>,
    pub squares: Table<Square, SquareLook>,
    pub pieces: Table<PieceType, PieceLook>,
    /// Every option that is not at its default, by name.
    pub settings: BTreeMap<String, String>,
    pub translations: FxHashMap<String, String>,
}

#[derive(Clone, Copy, Default)]
pub struct SquareLook {
    pub rectangle: Rectangle,
    pub is_dummy: bool,
    /// If a grid made it, the length of the first label in its name.
    pub first_label: Option<usize>,
}

pub struct PieceLook {
    pub is_dummy: bool,
    pub help: Option<Text>,
    pub description: Option<Text>,
    pub notation: Option<Text>,
    pub open: Option<Text>,
    /// For each owner, one picture for each piece set.
    pub images: BTreeMap<Player, Vec<Text>>,
}

/// Whether the target of an `open` is a web address, and not a rule file.
pub fn is_url(target: &Text) -> bool {
    let target = target.as_str().trim().to_ascii_lowercase();
    target.contains("://") || ["www.", "mailto:"].iter().any(|start| target.starts_with(start))
}

impl Presentation {
    /// The name on screen of a variant, player, piece or square.
    pub fn translated<'a>(&'a self, name: &'a str) -> &'a str {
        self.translations.get(name).map_or(name, String::as_str)
    }

    /// The value of an option as a number, with `false` as 0 and `true` as 1, if it is set.
    pub fn level(&self, option: &str) -> Option<u32> {
        self.settings.get(option).map(|value| value.parse().unwrap_or(u32::from(value != "false")))
    }

    /// What a move list on screen calls a piece.
    pub fn piece_in_moves<'a>(&'a self, names: &'a Vocabulary, kind: PieceType) -> &'a str {
        let notation = self.pieces[kind].notation.as_ref().map(|text| text.as_str().trim());
        self.translated(notation.filter(|text| !text.is_empty()).unwrap_or(&names.pieces[kind]))
    }

    /// Whether Zillions would not show this square: it is a dummy, or lies off the board's picture.
    pub fn is_hidden(&self, square: Square) -> bool {
        self.is_hidden_on(self.board_size, square)
    }

    /// The same, for a picture of this width and height.
    pub fn is_hidden_on(&self, board_size: Option<(usize, usize)>, square: Square) -> bool {
        let SquareLook { rectangle: Rectangle { left, top, right, bottom }, is_dummy, .. } =
            self.squares[square];
        let is_beyond =
            |near: i32, far: i32, size: usize| near.max(far) <= 0 || i64::from(near.min(far)) >= size as i64;
        is_dummy
            || board_size.is_some_and(|(width, height)| {
                is_beyond(left, right, width) || is_beyond(top, bottom, height)
            })
    }
}

/// A rectangle of the board's picture, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rectangle {
    /// The left edge.
    pub left: i32,
    /// The top edge.
    pub top: i32,
    /// The right edge.
    pub right: i32,
    /// The bottom edge.
    pub bottom: i32,
}

/// An occasion for a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sound {
    /// The game is opened.
    Opening,
    /// A piece is picked up.
    Click,
    /// A piece is let go.
    Release,
    /// A piece moves.
    Move,
    /// A piece is dropped.
    Drop,
    /// A piece is captured.
    Capture,
    /// A piece changes its type or owner.
    Change,
    /// The game is won.
    Win,
    /// The game is lost.
    Loss,
    /// The game is drawn.
    Draw,
}

impl Sound {
    pub const ALL: [Self; 10] = {
        use Sound::*;
        [Opening, Click, Release, Move, Drop, Capture, Change, Win, Loss, Draw]
    };

    /// The section that names this sound, such as `move-sound`.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Opening => "opening-sound",
            Self::Click => "click-sound",
            Self::Release => "release-sound",
            Self::Move => "move-sound",
            Self::Drop => "drop-sound",
            Self::Capture => "capture-sound",
            Self::Change => "change-sound",
            Self::Win => "win-sound",
            Self::Loss => "loss-sound",
            Self::Draw => "draw-sound",
        }
    }
}
