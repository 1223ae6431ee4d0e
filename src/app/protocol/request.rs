//! What the page sends.

use serde::Deserialize;

use super::{Seat, Stamp};
use crate::app::user_data::GameClock;

/// A change that the page asks for.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Command {
    /// Opens a game of the library.
    Open { game: usize, variant: Option<usize> },
    /// Opens another variant of the open file.
    Variant { variant: usize },
    /// Opens the target of a piece on a selection screen.
    Follow { kind: usize },
    /// Opens a recent game.
    Reopen { id: String },
    /// Deletes a recent game.
    Remove { id: String },
    /// Takes an upload out of the library.
    Forget { collection: usize },
    /// Starts the open game again.
    Restart,
    /// Plays a step, unless the position has changed.
    Play { position: Stamp, step: usize },
    /// Shows the view of the player to whom the screen has been handed.
    TakeScreen,
    /// Gives up for the player whose view is shown.
    Resign,
    /// Offers a draw for that player.
    OfferDraw,
    /// Answers the offer of a draw.
    AnswerDraw { accepts: bool },
    /// Goes back to a human's last choice.
    Undo,
    /// Goes forward to a human's next choice.
    Redo,
    /// Goes to the position after this many steps and edits.
    GoTo { events: usize },
    /// Goes to the position before or after an analysed step. Unlike `GoTo`, it counts the steps that were unseen.
    Review { events: usize },
    /// Stops or resumes the steps that are played without a human.
    Pause { is_paused: bool },
    /// Starts the search for a hint.
    Hint,
    /// Ends the running search, which gives its best step so far.
    MoveNow,
    /// Plays through the solution that the rules name.
    Solution,
    /// Changes who plays a side.
    Seat { player: usize, seat: Seat },
    /// Sets how well the computer plays.
    Strength { strength: u8 },
    /// Sets the computer's time for a whole move.
    MoveTime { milliseconds: u64 },
    /// Sets the clocks of this game and the next ones, or with null takes them away.
    Clock { clock: Option<GameClock> },
    /// Turns the board.
    Flip { is_flipped: bool },
    /// Chooses a piece set. One past the game's last is the page's own drawings.
    PieceSet { set: usize },
    /// Turns the sounds on or off.
    Sound { is_on: bool },
    /// Sets whether one click plays an unambiguous move.
    SmartMoves { is_on: bool },
    /// Opens the position editor.
    BeginEdit,
    /// Changes the board in the editor.
    Edit { stroke: EditAction },
    /// Closes the editor, and keeps or discards its board.
    EndEdit { keep: bool },
}

/// One use of a tool of the position editor.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "tool", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum EditAction {
    Put { square: usize, owner: usize, kind: usize },
    Erase { square: usize },
    Move { from: usize, to: usize },
    Turn { player: usize },
    Store { owner: usize, kind: usize, count: u32 },
    Castling { index: usize, is_on: bool },
    Clear,
    Reset,
}

/// Asks for the chooser's descriptions of some legal steps.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChoicesRequest {
    pub position: Stamp,
    pub steps: Vec<usize>,
}

/// Asks why a move that was tried is not legal.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WhyRequest {
    pub position: Stamp,
    /// Null in a drop.
    pub from: Option<usize>,
    pub to: usize,
    /// The piece type that was to be dropped, if one was picked.
    pub kind: Option<usize>,
}

/// The query of a long poll: the stamps of what the page has already.
#[derive(Deserialize)]
pub struct KnownStamps {
    pub snapshot: Option<Stamp>,
    pub scene: Option<Stamp>,
    pub position: Option<Stamp>,
}

/// The query of an upload, whose body is the file.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UploadQuery {
    pub name: String,
    #[serde(default)]
    pub purpose: UploadPurpose,
    /// Whether the body holds several files: a line of JSON with the path and the size of each, and then their bytes.
    #[serde(default)]
    pub folder: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum UploadPurpose {
    /// To open it, and add it to the library.
    #[default]
    Open,
    /// Only to learn whether it could be opened.
    Check,
    /// Only to add it to the library.
    Add,
}
