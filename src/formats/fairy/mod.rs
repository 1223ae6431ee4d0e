//! Fairy-Stockfish's `variants.ini`.

mod dialect;
mod ini;
mod parents;
mod read;
mod read_goals;
mod read_moves;
mod settings;
mod write;

pub(super) use self::{read::read, write::write};
use crate::variant::{Definition, PieceId, SEATS};

pub(super) const PROGRAM: &str = "Fairy-Stockfish";
/// Stands for a file name in messages.
const BUILT_IN: &str = "the built-in variants of Fairy-Stockfish";
const MOST_FILES: i32 = 12;
const MOST_RANKS: i32 = 10;
const MOST_CUSTOM_PIECES: usize = 25;
const COLOURS: [&str; 2] = ["White", "Black"];

/// The built-in pieces in the program's own order, each with its moves. The pawn and the king have more rules.
const PIECES: [(&str, &str); 37] = [
    ("pawn", "fmWfcF"),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("fers", "F"),
    ("alfil", "A"),
    ("fersAlfil", "FA"),
    ("silver", "FfW"),
    ("aiwok", "RNF"),
    ("bers", "RF"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("knibis", "mNcB"),
    ("biskni", "mBcN"),
    ("kniroo", "mNcR"),
    ("rookni", "mRcN"),
    ("shogiPawn", "fW"),
    ("lance", "fR"),
    ("shogiKnight", "fN"),
    ("gold", "WfF"),
    ("dragonHorse", "BW"),
    ("clobber", "cW"),
    ("breakthrough", "fmWfF"),
    ("immobile", ""),
    ("cannon", "mRcpR"),
    ("soldier", "fsW"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"),
    ("wazir", "W"),
    ("commoner", "K"),
    ("centaur", "KN"),
    ("janggiCannon", "pR"),
    ("king", "K"),
];

/// `knight` as `Knight`, which is how it stands at the end of an option.
fn capitalised(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}

/// Whether its extinction, at `count` pieces or fewer with those in hand, is ours, at just `count` on the board.
/// No types means all.
fn is_extinction_alike(definition: &Definition, types: &[PieceId], count: u32) -> bool {
    let men = |seat, piece: Option<PieceId>| {
        let setup = definition.setup.values();
        setup.filter(|man| man.0 == Some(seat) && piece.is_none_or(|piece| man.1 == piece)).count()
    };
    let mut counted = types.iter().copied().map(Some).chain(types.is_empty().then_some(None));
    definition.pieces.iter().all(|piece| piece.in_hand == [0, 0])
        && counted.all(|piece| SEATS.iter().all(|&seat| men(seat, piece) > count as usize))
}
