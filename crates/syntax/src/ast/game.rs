//! A game or variant, and its short sections.

use zrf_base::diagnostic::Span;

use super::{Board, EndCondition, Name, Piece, Sound, Text};

/// A `game` or a `variant`. A section that it lacks is `None` or empty; of two, the last counts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// The whole list.
    pub span: Span,
    /// `(title "…")`
    pub title: Option<Text>,
    /// `(default)`: the variant to open first.
    pub is_default: bool,
    /// `(description "…")`
    pub description: Option<Text>,
    /// `(history "…")`
    pub history: Option<Text>,
    /// `(strategy "…")`
    pub strategy: Option<Text>,
    /// `(music "file")`
    pub music: Option<Text>,
    /// `(move-sound "file")` and the like, in the order written.
    pub sounds: Vec<(Sound, Text)>,
    /// `(engine "file")`: a Windows plug-in.
    pub engine: Option<Text>,
    /// `(solution "file")`: a saved game that solves the puzzle.
    pub solution: Option<Text>,
    /// `(option …)` and its old spellings, in the order written.
    pub settings: Vec<Setting>,
    /// `(players …)`
    pub players: Option<Vec<Name>>,
    /// `(turn-order …)`
    pub turn_order: Option<TurnOrder>,
    /// `(move-priorities …)`, the highest first.
    pub move_priorities: Option<Vec<Name>>,
    /// `(board …)`
    pub board: Option<Board>,
    /// `(board-setup …)`
    pub setup: Option<Vec<Placement>>,
    /// Every `(piece …)`, in the order written, repeated names too.
    pub pieces: Vec<Piece>,
    /// Every `(win-condition …)` and the like, in the order written.
    pub end_conditions: Vec<EndCondition>,
}

/// `(option "name" value)`. An old spelling, such as `(pass-turn true)`, is given in this form too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The option, known or not.
    pub name: Text,
    /// `true`, `false`, `forced`, `default` or a number.
    pub value: Name,
}

/// `(turn-order …)`
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TurnOrder {
    /// The whole list.
    pub span: Span,
    /// The entries, without `repeat`.
    pub turns: Vec<Turn>,
    /// The number of entries before `repeat`, or 0 without it.
    pub repeat_from: usize,
}

/// An entry of the turn order: `P`, `(P type)`, `(P Q)` or `(P Q type)`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// Whose turn it is.
    pub player: Name,
    /// What follows: the player whose pieces move, a move type, or both.
    pub arguments: Vec<Name>,
}

/// The pieces of one owner and type in a `board-setup`: `(P (T position… off N))`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Placement {
    /// The owner.
    pub player: Name,
    /// The piece type.
    pub piece: Name,
    /// Where they stand.
    pub positions: Vec<Name>,
    /// How many more are in store.
    pub off_board: u32,
}

/// One pair of a `(translate …)`, which renames something on screen only.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Translation {
    /// The name in the rules.
    pub original: Text,
    /// The name on screen.
    pub shown: Text,
}
