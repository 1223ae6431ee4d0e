//! Pictures, sounds and texts: all that a player sees and no rule reads.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::{
    Attribute, PieceType, Player, Square, Table, Text, Vocabulary,
    interpreter::{Piece, Position},
    look::{Look, PieceLook},
};

/// How a game looks and sounds, and what it says about itself.
#[derive(Clone)]
pub struct Presentation {
    /// The rules in words.
    pub description: Option<Text>,
    /// Where the game comes from.
    pub history: Option<Text>,
    /// Advice on how to play.
    pub strategy: Option<Text>,
    /// The file of the background music.
    pub music: Option<Text>,
    /// The saved game that solves a puzzle.
    pub solution: Option<Text>,
    /// The file to play on each occasion.
    pub sounds: BTreeMap<Sound, Text>,
    /// The picture of the board, one for each piece set.
    pub board_images: Vec<Text>,
    /// The width and height of the first of those pictures, if it could be read.
    pub board_size: Option<(usize, usize)>,
    /// How each square is drawn.
    pub squares: Table<Square, SquareAppearance>,
    /// How each type of piece is drawn and described.
    pub pieces: Table<PieceType, PieceAppearance>,
    /// How to draw a definition. A ZRF game has pictures instead.
    pub look: Option<Look>,
    /// The attributes that matter to a player, and are shown on the pieces that have them.
    pub marks: Vec<Mark>,
    /// Every option that is not at its default, by name.
    pub settings: BTreeMap<String, String>,
    /// The names to show in place of those that the rules use.
    pub translations: FxHashMap<String, String>,
}

/// How a square is drawn.
#[derive(Clone, Copy, Default)]
pub struct SquareAppearance {
    /// Its place on the board's picture.
    pub rectangle: Rectangle,
    /// Whether it is declared invisible.
    pub is_dummy: bool,
    /// If a grid made it, the length in bytes of the first label in its name, such as the `e` of `e4`.
    pub first_label: Option<usize>,
}

/// How a type of piece is drawn and described.
#[derive(Clone)]
pub struct PieceAppearance {
    /// Whether it is declared invisible.
    pub is_dummy: bool,
    /// One line on how it moves.
    pub help: Option<Text>,
    /// A longer account of it.
    pub description: Option<Text>,
    /// What a move list calls it, in place of its name.
    pub notation: Option<Text>,
    /// The rule file or web address that a click on it opens, on a selection screen.
    pub open: Option<Text>,
    /// For each owner, one picture for each piece set.
    pub images: BTreeMap<Player, Vec<Text>>,
    /// If the type stands for a stack: the type of a single piece of it, and the height.
    pub stack: Option<(PieceType, u32)>,
    /// If the type is secret: the type that opponents see in its place.
    pub seen_as: Option<PieceType>,
    /// If the type is only a copy of another, in which the author keeps state: that other type.
    pub twin_of: Option<PieceType>,
}

/// An attribute as players know it.
#[derive(Clone)]
pub struct Mark {
    /// The attribute that a piece must have.
    pub attribute: Attribute,
    /// What it is called, such as `frozen`. A move that takes it from the moving piece is called so too.
    pub name: String,
    /// The types on which it has this name, or none for all.
    pub on: Vec<PieceType>,
    /// If there are any, it counts only while another player has a piece of one of these types.
    pub while_present: Vec<PieceType>,
}

impl Mark {
    /// Whether a piece of this position shows it.
    pub fn is_on(&self, piece: Piece, position: &Position) -> bool {
        let sustains = |other: Piece| other.owner != piece.owner && self.while_present.contains(&other.kind);
        piece.has(self.attribute)
            && (self.on.is_empty() || self.on.contains(&piece.kind))
            && (self.while_present.is_empty() || position.pieces().any(|(_, other)| sustains(other)))
    }
}

/// Whether the target of an `open` is a web address, and not a rule file.
pub fn is_url(target: &Text) -> bool {
    let target = target.as_str().trim().to_ascii_lowercase();
    target.contains("://") || ["www.", "mailto:"].iter().any(|start| target.starts_with(start))
}

/// A name as it is shown: a hyphen or underscore between two other characters stands for a space.
pub fn with_spaces(name: &str) -> String {
    let is_inner = |at: usize| at > 0 && at + 1 < name.len();
    name.char_indices().map(|(at, c)| if matches!(c, '-' | '_') && is_inner(at) { ' ' } else { c }).collect()
}

impl Presentation {
    /// The name on screen of a variant, player, piece or square.
    pub fn translated<'a>(&'a self, name: &'a str) -> &'a str {
        self.translations.get(name).map_or(name, String::as_str)
    }

    /// The value of an option as a number, with `false` as 0 and `true` as 1, if it is set.
    pub fn option_level(&self, option: &str) -> Option<u32> {
        self.settings.get(option).map(|value| value.parse().unwrap_or(u32::from(value != "false")))
    }

    /// What a move list on screen calls a piece.
    pub fn piece_label<'a>(&'a self, names: &'a Vocabulary, kind: PieceType) -> &'a str {
        let notation = self.pieces[kind].notation.as_ref().map(|text| text.as_str().trim());
        self.translated(notation.filter(|text| !text.is_empty()).unwrap_or(&names.pieces[kind]))
    }

    /// What players call a player: translated, with spaces, and without the `?` of a random one.
    pub fn player_label(&self, names: &Vocabulary, player: Player) -> String {
        with_spaces(self.translated(&names.players[player]).trim_start_matches('?'))
    }

    /// How a definition draws a type. For ZRF it is the default.
    pub fn piece_look(&self, kind: PieceType) -> PieceLook {
        self.look.as_ref().map(|look| look.pieces[kind]).unwrap_or_default()
    }

    /// Whether a type is one that the author has not declared, such as a higher stack or the face of a die.
    pub fn is_generated(&self, kind: PieceType) -> bool {
        self.piece_look(kind).is_generated
    }

    /// Whether some secret type is seen as this one.
    pub fn is_disguise(&self, kind: PieceType) -> bool {
        self.pieces.values().any(|piece| piece.seen_as == Some(kind))
    }

    /// Whether any type is secret, so that the players do not all see the same.
    pub fn has_secrets(&self) -> bool {
        self.pieces.values().any(|piece| piece.seen_as.is_some())
    }

    /// The type that players take this one for: itself, or the one of which it is a twin.
    pub fn plain_type(&self, kind: PieceType) -> PieceType {
        self.pieces[kind].twin_of.unwrap_or(kind)
    }

    /// Whether a type only holds the author's state. A dummy that is the twin of a real type is a piece like that.
    pub fn is_scaffolding(&self, kind: PieceType) -> bool {
        self.pieces[self.plain_type(kind)].is_dummy
    }

    /// Whether Zillions would not show this square: it is a dummy, or lies off the board's picture.
    pub fn is_hidden(&self, square: Square) -> bool {
        self.is_hidden_on(self.board_size, square)
    }

    /// [`is_hidden`](Self::is_hidden), for a picture of this width and height.
    pub fn is_hidden_on(&self, board_size: Option<(usize, usize)>, square: Square) -> bool {
        let SquareAppearance { rectangle: Rectangle { left, top, right, bottom }, is_dummy, .. } =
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
    /// Every occasion.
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
