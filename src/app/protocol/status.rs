//! What can change while the position does not, and the update that carries all the parts.

use serde::Serialize;

use super::{Position, RecentGame, Scene, Seat, Stamp};
use crate::app::user_data::GameClock;

/// The answer to a long poll. `scene` and `position` are null if the page has them, and all three parts if no game
/// is open.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Update<'s> {
    pub stamp: Stamp,
    pub scene: Option<&'s Scene>,
    pub position: Option<&'s Position>,
    pub status: Option<&'s Status>,
    /// For how many milliseconds the running clock has run since `status` was made.
    pub elapsed: u64,
}

/// What can change while the position does not.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// By player.
    pub seats: Vec<Seat>,
    /// The player whose view this is. Null for a spectator.
    pub viewer: Option<usize>,
    /// Whether the page has only a seat, and no say over the game.
    pub is_guest: bool,
    /// For the host of a game over a network, by player: the link to that seat.
    pub links: Vec<Option<String>>,
    /// The player who has to take the screen before the game goes on. Until then it shows a spectator's view.
    pub hand_over: Option<usize>,
    /// By player, in milliseconds. There are none in a game without clocks.
    pub clocks: Vec<u64>,
    pub running_clock: Option<usize>,
    /// The sides that have offered or accepted a draw.
    pub draw_offers: Vec<usize>,
    /// Whether the computer has just turned one down.
    pub is_draw_declined: bool,
    /// Whether the whole record of the game may be shown, which it may not while it holds secrets.
    pub is_record_open: bool,
    /// The id of this game among the recent ones.
    pub recent_id: Option<String>,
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
    /// Whether the search has found no reason for it.
    pub is_hint_a_guess: bool,
    pub report: Option<SearchReport>,
    /// Why the game cannot go on.
    pub error: Option<Vec<ErrorMessage>>,
    /// Null until the user has flipped the board.
    pub is_flipped: Option<bool>,
    pub piece_set: usize,
    pub strength: u8,
    /// In milliseconds.
    pub move_time: u64,
    pub clock: Option<GameClock>,
    pub has_sound: bool,
    pub has_smart_moves: bool,
}

/// What happens next if the user does nothing.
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
#[derive(Clone, PartialEq, Serialize)]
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

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ErrorMessage {
    pub message: String,
    /// The file, line and column.
    pub place: Option<String>,
    pub advice: Option<String>,
}
