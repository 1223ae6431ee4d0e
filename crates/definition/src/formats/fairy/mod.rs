//! Reads and writes Fairy-Stockfish's `variants.ini`.
//!
//! The program accepts options that it then ignores or plays differently from how they read. A section means what
//! the program plays, so the reader rejects every option and combination whose effect it does not model exactly.
//!
//! Reading has three steps: [`ini`] splits the text, [`inheritance`] resolves each section to its [`settings`], and
//! [`read`] builds the definition.

mod betza_subset;
mod built_in;
mod deprecated;
mod inheritance;
mod ini;
mod options;
mod read;
mod settings;
mod write;

pub(super) use self::{read::read, write::write};
use super::legalize::Target;
use crate::{Captures, Condition, Definition, PieceId, SEATS};

/// The most files, and the most ranks, that are read: a file needs a letter. The program itself holds fewer.
const MAX_LINES: i32 = 26;
const MAX_FILES: i32 = 12;
const MAX_RANKS: i32 = 10;
pub(super) const TARGET: Target =
    Target { program: "Fairy-Stockfish", max_files: MAX_FILES, max_ranks: MAX_RANKS, max_squares: None };

/// As they appear in the names of options.
const COLOURS: [&str; 2] = ["White", "Black"];
/// The option that allows a row in each of `Objective::ALL_LINES`.
const CONNECT_KEYS: [&str; 4] =
    ["connectVertical", "connectHorizontal", "connectDiagonal", "connectDiagonal"];

fn capitalised(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}

/// The options that confine a type of piece, for White and for Black.
fn mobility_keys(type_name: &str) -> [String; 2] {
    COLOURS.map(|colour| format!("mobilityRegion{colour}{}", capitalised(type_name)))
}

/// Whether the program's extinction rule means the same as the goal of having `count` pieces left.
///
/// The program tests for `count` or fewer and includes pieces in hand, while the goal tests for exactly `count` on
/// the board. If `types` is empty, all pieces are counted together.
fn is_extinction_exact(definition: &Definition, types: &[PieceId], count: u32) -> bool {
    let starts_with_more = |is_counted: &dyn Fn(PieceId) -> bool| {
        SEATS.iter().all(|&seat| {
            let own =
                definition.setup.values().filter(|&&(owner, piece)| owner == Some(seat) && is_counted(piece));
            own.count() > count as usize
        })
    };
    let may_skip_count = count > 0 && definition.all_side_effects().next().is_some();
    if definition.has_hands() || may_skip_count {
        false
    } else if types.is_empty() {
        starts_with_more(&|_| true)
    } else {
        types.iter().all(|&counted| starts_with_more(&|piece| piece == counted))
    }
}

/// The program looks for a repetition only as far back as the last move that has reset its halfmove clock. That
/// matters where such a move, a promotion or a move by one of the `pawns`, can be undone.
fn repetition_horizon(definition: &Definition, pawns: &[PieceId], reset: &Condition) -> Option<Condition> {
    let pieces = &definition.pieces;
    let can_undo_reset = |id: PieceId| {
        let mut choices = pieces[id].promotions.iter().flat_map(|rule| &rule.choices);
        let can_promote_again = choices.any(|&choice| choice != id && !pieces[choice].promotions.is_empty());
        can_promote_again || pawns.contains(&id) && !definition.only_advances(id)
    };
    // With captures to the hand it looks all the way back.
    (definition.hands.captures == Captures::Leave && (0..pieces.len()).any(can_undo_reset))
        .then(|| reset.clone())
}

/// Whether there are any moves besides drops.
fn has_board_moves(definition: &Definition) -> bool {
    definition.pieces.iter().flat_map(|piece| &piece.paths).any(|path| !path.is_drop)
}
