//! What the server sends.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{BoardLook, PieceLook, PieceStyle, Seat, Stamp};

/// The answer to a long poll. `scene` and `position` are null if the page has them, and all three parts if no game
/// is open.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Update<'s> {
    pub stamp: Stamp,
    pub scene: Option<&'s Scene>,
    pub position: Option<&'s Position>,
    pub status: Option<&'s Status>,
}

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
    pub piece_style: PieceStyle,
    /// The names of the marks that pieces can carry.
    pub marks: Vec<String>,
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
    pub is_dummy: bool,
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
    /// Whether it lies apart from the board, like a square that the author keeps a counter on.
    pub is_off_board: bool,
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

/// What changes with each step.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Position {
    pub stamp: Stamp,
    pub pieces: Vec<PlacedPiece>,
    pub stores: Vec<StoredPieces>,
    pub tallies: Vec<Tally>,
    /// The player to move.
    pub mover: usize,
    pub is_in_chain: bool,
    /// The squares of the mover's royal pieces, if that player is in check.
    pub checked: Vec<usize>,
    pub outcome: Option<Outcome>,
    /// Empty unless a human has a choice.
    pub steps: Vec<Step>,
    /// The step that led here.
    pub last: Option<LastStep>,
    /// Where the last visible step took place.
    pub last_squares: Vec<usize>,
    /// The number of steps and edits before this position.
    pub played: usize,
    /// That number, plus those that can be redone.
    pub events: usize,
    /// The index in the whole move list of the first of `lines`.
    pub first_line: usize,
    /// The part of the move list that is near this position.
    pub lines: Vec<MoveListLine>,
    pub is_editing: bool,
    /// The sides that are in check on the edited board, though it is not their turn.
    pub checked_out_of_turn: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Piece {
    pub owner: usize,
    pub kind: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlacedPiece {
    pub square: usize,
    pub owner: usize,
    pub kind: usize,
    /// Indices into the scene's.
    pub marks: Vec<usize>,
}

/// A score or a counter.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    /// Null if it belongs to the game as a whole.
    pub player: Option<usize>,
    pub label: String,
    pub value: String,
}

/// Pieces that are off the board, to be dropped.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredPieces {
    pub owner: usize,
    pub kind: usize,
    pub count: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outcome {
    pub result: GameResult,
    /// The winners or losers: one player, the members of a team, or nobody in a draw.
    pub players: Vec<usize>,
    /// Why the game has ended, as a sentence.
    pub reason: Option<String>,
    /// The squares that meet the winning condition, such as the four in a row.
    pub squares: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum GameResult {
    Win,
    Loss,
    Draw,
}

/// A legal step. One with neither `from` nor `targets` can be played only from a list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub text: String,
    pub brief: String,
    /// The square of the piece to pick up, if a visible piece makes the step.
    pub from: Option<usize>,
    pub to: Option<usize>,
    /// The squares on which a click means this step.
    pub targets: Vec<usize>,
    pub drop: Option<Piece>,
    /// What a piece that stays on `from` puts on `to`, such as an arrow.
    pub places: Option<Piece>,
    pub is_pass: bool,
    /// The attributes that the moving piece loses.
    pub lost_attributes: Vec<usize>,
    /// Whether it changes squares other than `from` and `to`.
    pub has_side_effects: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LastStep {
    /// For the animation.
    pub travels: Vec<Travel>,
    pub sound: Option<StepSound>,
}

/// The movement of one piece.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Travel {
    pub from: usize,
    pub to: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum StepSound {
    Move,
    Drop,
    Capture,
    Change,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MoveListLine {
    pub number: usize,
    /// Null for an edit.
    pub player: Option<usize>,
    pub text: String,
    pub brief: String,
    /// Whether it is a forced pass, or touches only dummy pieces and hidden squares.
    pub is_invisible: bool,
}

/// What can change while the position does not.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// By player.
    pub seats: Vec<Seat>,
    pub task: Option<Task>,
    pub is_paused: bool,
    pub shows_solution: bool,
    /// Whether there are changes that autosaving has failed to keep.
    pub is_unsaved: bool,
    /// About how the game was opened.
    pub warning: Option<Vec<ErrorMessage>>,
    pub autosave_error: Option<Vec<ErrorMessage>>,
    /// The unfinished game by the same rules, until a move is made in this one.
    pub resumable: Option<RecentGame>,
    /// The variant after this one, once a human has won.
    pub next_level: Option<usize>,
    /// The index of the suggested step.
    pub hint: Option<usize>,
    pub report: Option<SearchReport>,
    /// Why the game cannot go on.
    pub error: Option<Vec<ErrorMessage>>,
    /// Null until the user has flipped the board.
    pub is_flipped: Option<bool>,
    pub piece_set: usize,
    pub strength: u8,
    /// In milliseconds.
    pub move_time: u64,
    pub has_sound: bool,
    pub has_smart_moves: bool,
}

/// What the server does next if the user does nothing.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Task {
    /// Plays a chance move, a random seat's move, or a forced step.
    AnyStep,
    /// Searches for the computer's step, and plays it.
    Think,
    /// Searches for a hint.
    Advise,
    /// Plays the next step of the solution.
    Solution,
    /// Opens the next variant.
    NextLevel,
}

/// The state of the running search, or the result of the last.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchReport {
    /// Whose point of view the score has.
    pub player: usize,
    pub depth: u32,
    pub nodes: u64,
    pub score: String,
    /// The start of the principal variation.
    pub line: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ErrorMessage {
    pub message: String,
    /// The file, line and column.
    pub place: Option<String>,
    pub advice: Option<String>,
}

/// A step, described for the chooser.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    /// A phrase for each thing that it does.
    pub phrases: Vec<String>,
    /// Its full notation, if another step has the same phrases.
    pub detail: Option<String>,
    pub travels: Vec<Travel>,
    /// The pieces that stand where they did not before.
    pub arrived: Vec<PlacedPiece>,
    /// The squares that it empties.
    pub emptied: Vec<usize>,
}

/// Why a move is not legal.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explanation {
    /// A clause that can follow "because".
    pub text: String,
    pub obstacles: Vec<Obstacle>,
}

/// A place in the rules that prevents a move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Obstacle {
    pub place: String,
    /// The start of the rule's source text.
    pub code: String,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Library {
    pub recent: Vec<RecentGame>,
    /// The most recently added first.
    pub collections: Vec<Collection>,
    /// False while the server is still reading rule files.
    pub is_stocked: bool,
}

/// The samples, a folder, a zip or an uploaded file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Collection {
    pub name: String,
    pub games: Vec<LibraryEntry>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LibraryEntry {
    pub id: usize,
    pub title: String,
    /// Relative to its collection.
    pub path: String,
    pub variants: Vec<String>,
    /// Why the file cannot be read.
    pub error: Option<String>,
}

/// An autosaved game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecentGame {
    pub id: String,
    pub title: String,
    /// The name of its rule file.
    pub file: String,
    pub steps: usize,
    /// Null if the game is unfinished.
    pub result: Option<String>,
    /// In milliseconds since 1970.
    pub modified: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct UploadResult {
    /// False for a zip of several games, which is only added to the library.
    pub is_open: bool,
    pub stamp: Stamp,
}
