//! What changes with each step, and the descriptions of steps.

use serde::Serialize;

use super::Stamp;

/// What changes with each step.
#[derive(PartialEq, Serialize)]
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
    /// Where the last turn of a side took place.
    pub last_squares: Vec<usize>,
    /// That turn in words, a step at a time.
    pub last_turn: Vec<String>,
    /// The sides that have just had to pass a whole turn.
    pub lost_turns: Vec<usize>,
    /// The number of steps and edits before this position.
    pub played: usize,
    /// That number, plus those that can be redone.
    pub events: usize,
    /// The index in the whole move list of the first of `lines`.
    pub first_line: usize,
    /// The part of the move list that is near this position.
    pub lines: Vec<MoveListLine>,
    /// Null unless the editor is open.
    pub editor: Option<Editor>,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Editor {
    pub castlings: Vec<CastlingRight>,
    /// Each type that a side could have in store, also if it has none.
    pub stores: Vec<StoredPieces>,
    /// Why no game could reach the position, a sentence each.
    pub warnings: Vec<String>,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CastlingRight {
    pub label: String,
    pub is_on: bool,
    /// Whether its two pieces stand where it needs them.
    pub is_possible: bool,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Piece {
    pub owner: usize,
    pub kind: usize,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlacedPiece {
    pub square: usize,
    pub owner: usize,
    pub kind: usize,
    /// Indices into the scene's.
    pub marks: Vec<usize>,
    /// In a ZRF game, the height of the stack that it stands for.
    pub height: Option<u32>,
}

/// A score or a counter.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    /// Null if it belongs to the game as a whole.
    pub player: Option<usize>,
    pub label: String,
    pub value: String,
}

/// Pieces that are off the board, to be dropped.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct StoredPieces {
    pub owner: usize,
    pub kind: usize,
    pub count: u32,
    /// Whether the count means nothing to a player: it cannot run out, or only the rules draw on it.
    pub is_internal: bool,
}

#[derive(PartialEq, Serialize)]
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

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum GameResult {
    Win,
    Loss,
    Draw,
}

/// A legal step. One with neither `from` nor `targets` can be played only from a list.
#[derive(PartialEq, Serialize)]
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
    /// The name of the power that it spends.
    pub power: Option<String>,
    /// The attributes that the moving piece loses.
    pub lost_attributes: Vec<usize>,
    /// Whether it changes squares other than `from` and `to`.
    pub has_side_effects: bool,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LastStep {
    /// For the animation.
    pub travels: Vec<Travel>,
    pub sound: Option<StepSound>,
}

/// The movement of one piece.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Travel {
    pub from: usize,
    pub to: usize,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum StepSound {
    Move,
    Drop,
    Capture,
    Change,
}

#[derive(PartialEq, Serialize)]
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

/// A step, described for the chooser.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    /// A phrase for each thing that it does.
    pub phrases: Vec<String>,
    /// What tells it from another step with the same phrases.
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
