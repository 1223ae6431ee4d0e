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
use crate::{Definition, PieceId, SEATS, Verdict};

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

/// Whether a repetition wins or loses, and may fall at another moment there than in the ZRF of the definition.
///
/// There a position has castling rights, a square to capture en passant on and hands, where ours has unmoved
/// pieces. And it looks back only as far as the last promotion, or move of one of the `pawns`.
fn repeats_otherwise(definition: &Definition, pawns: &[PieceId]) -> bool {
    let pieces = &definition.pieces;
    let has_moves = pieces.iter().flat_map(|piece| &piece.paths).any(|path| !path.is_drop);
    let may_come_back = |id: PieceId| {
        let mut choices = pieces[id].promotions.iter().flat_map(|rule| &rule.choices);
        choices.any(|&choice| choice != id && !pieces[choice].promotions.is_empty())
            || pawns.contains(&id) && !definition.only_advances(id)
    };
    let differs = |(id, piece): (PieceId, &crate::Piece)| {
        !piece.castlings.is_empty()
            || !piece.en_passant.is_empty()
            || piece.in_hand != [0, 0]
            || may_come_back(id)
    };
    definition.repetition != Verdict::Draw && has_moves && pieces.iter().enumerate().any(differs)
}
