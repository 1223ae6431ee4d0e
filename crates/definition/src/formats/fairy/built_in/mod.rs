//! The pieces and variants that are built into Fairy-Stockfish.

use zrf_base::diagnostic::{Origin, Result, Span};

use super::ini::{self, Section};

/// Stands for a file name in messages.
const FILE_NAME: &str = "the built-in variants of Fairy-Stockfish";

pub(super) const PAWN: &str = "pawn";
pub(super) const KING: &str = "king";
pub(super) const ROOK: &str = "rook";
pub(super) const BISHOP: &str = "bishop";
pub(super) const FERS: &str = "fers";
pub(super) const WAZIR: &str = "wazir";
/// It steps sideways only from `soldierPromotionRank` on.
pub(super) const SOLDIER: &str = "soldier";
/// It may not hop over or capture another such cannon.
pub(super) const JANGGI_CANNON: &str = "janggiCannon";
/// With a number after it, the name of a type whose moves the section gives.
pub(super) const CUSTOM_PIECE: &str = "customPiece";
pub(super) const MAX_CUSTOM_PIECES: usize = 25;
/// Without the double step, promotion and capture en passant.
pub(super) const PAWN_MOVES: &str = "fmWfcF";

/// The name and the moves of each type, in the program's own order.
pub(super) const PIECE_TYPES: [(&str, &str); 37] = [
    (PAWN, PAWN_MOVES),
    ("knight", "N"),
    (BISHOP, "B"),
    (ROOK, "R"),
    ("queen", "Q"),
    (FERS, "F"),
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
    (JANGGI_CANNON, "pR"),
    (SOLDIER, "fsW"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"),
    (WAZIR, "W"),
    ("commoner", "K"),
    ("centaur", "KN"),
    (KING, "K"),
];

/// What every section starts from. It has no pieces.
const DEFAULTS: &str = "[defaults]
maxFile = 8
maxRank = 8
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
promotionRegionWhite = *8
promotionRegionBlack = *1
doubleStepRegionWhite = *2
doubleStepRegionBlack = *7
castlingKingsideFile = g
castlingQueensideFile = c
castlingKingFile = e
castlingRank = 1
nMoveRule = 50
nFoldRule = 3
flagPieceCount = 1
dropNoDoubledCount = 1
soldierPromotionRank = 1
";

/// The variants that a section may inherit from.
const VARIANTS: &str = include_str!("variants.txt");

pub(super) fn defaults() -> Result<Vec<Section>> {
    ini::sections(&Origin::file(FILE_NAME.into(), DEFAULTS.into()))
}

/// Each comes after its parent.
pub(super) fn variants() -> Result<Vec<Section>> {
    ini::sections(&Origin::file(FILE_NAME.into(), VARIANTS.replace("\n  ", "\n").replace("; ", "\n")))
}

/// Whether a span is in the text of the built-in variants, and not in the user's file.
pub(super) fn contains(span: &Span) -> bool {
    span.file_name() == FILE_NAME
}

/// The moves of a built-in type.
pub(super) fn betza_of(type_name: &str) -> Option<&'static str> {
    PIECE_TYPES.iter().find(|(name, _)| *name == type_name).map(|&(_, betza)| betza)
}
