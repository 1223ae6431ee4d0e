//! What the page can ask for. Numbers are indices into what it was last sent.

use serde::Deserialize;

use super::{editor::Stroke, seats::Seat, snapshot::Stamp};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Command {
    /// A game of the library.
    Open {
        game: usize,
        variant: Option<usize>,
    },
    /// Another variant of the open file.
    Variant {
        variant: usize,
    },
    /// What a piece of a selection screen opens.
    Follow {
        kind: usize,
    },
    /// A recent game.
    Reopen {
        id: String,
    },
    /// Removes a recent game.
    Remove {
        id: String,
    },
    Restart,
    Play {
        position: Stamp,
        step: usize,
    },
    Undo,
    Redo,
    /// The position after so many steps and edits.
    GoTo {
        events: usize,
    },
    Pause {
        is_paused: bool,
    },
    Hint,
    MoveNow,
    Solution,
    Seat {
        player: usize,
        seat: Seat,
    },
    Strength {
        strength: u8,
    },
    MoveTime {
        milliseconds: u64,
    },
    Flip {
        is_flipped: bool,
    },
    /// One past the game's last set is the page's own drawings.
    PieceSet {
        set: usize,
    },
    Sound {
        is_on: bool,
    },
    SmartMoves {
        is_on: bool,
    },
    BeginEdit,
    Edit {
        stroke: Stroke,
    },
    EndEdit {
        keep: bool,
    },
}
