//! The name of every option of `variants.ini`, and the options that each shorter or older spelling stands for.

use std::{collections::BTreeSet, sync::LazyLock};

use super::{
    COLOURS,
    built_in::{CUSTOM_PIECE, KING, MAX_CUSTOM_PIECES, PIECE_TYPES},
    mobility_keys,
};

/// The options that apply to both sides.
const SHARED: &[&str] = &[
    // The board.
    "maxFile",
    "maxRank",
    "startFen",
    "chess960",
    "twoBoards",
    // Moves.
    "doubleStep",
    "soldierPromotionRank",
    "diagonalLines",
    "cambodianMoves",
    "flyingGeneral",
    "immobilityIllegal",
    "mustCapture",
    // Promotion.
    "promotedPieceType",
    "promotionLimit",
    "mandatoryPawnPromotion",
    "mandatoryPiecePromotion",
    "piecePromotionOnCapture",
    "pieceDemotion",
    "sittuyinPromotion",
    // Castling.
    "castling",
    "castlingRank",
    "castlingKingFile",
    "castlingKingsideFile",
    "castlingQueensideFile",
    "castlingRookKingsideFile",
    "castlingRookQueensideFile",
    "castlingDroppedPiece",
    "oppositeCastling",
    // Hands.
    "pieceDrops",
    "capturesToHand",
    "dropLoop",
    "dropPromoted",
    "dropNoDoubled",
    "dropNoDoubledCount",
    "dropOppositeColoredBishop",
    "firstRankPawnDrops",
    "promotionZonePawnDrops",
    "sittuyinRookDrop",
    "enclosingDrop",
    "enclosingDropStart",
    "mustDrop",
    "mustDropType",
    "gating",
    "seirawanGating",
    // Side effects.
    "blastOnCapture",
    "blastImmuneTypes",
    "mutuallyImmuneTypes",
    "petrifyOnCaptureTypes",
    "petrifyBlastPieces",
    "flipEnclosedPieces",
    "wallingRule",
    "wallOrMove",
    // Check.
    "checking",
    "dropChecks",
    "checkCounting",
    "makpongRule",
    "bikjangRule",
    "shatarMateRule",
    "shogiPawnDropMateIllegal",
    "extinctionPseudoRoyal",
    "dupleCheck",
    // Endings.
    "checkmateValue",
    "stalemateValue",
    "stalematePieceCount",
    "materialCounting",
    "adjudicateFullBoard",
    "castlingWins",
    "extinctionValue",
    "extinctionClaim",
    "extinctionPieceTypes",
    "extinctionPieceCount",
    "extinctionOpponentPieceCount",
    "flagPieceCount",
    "flagPieceBlockedWin",
    "flagPieceSafe",
    "flagMove",
    "connectN",
    "connectNxN",
    "collinearN",
    "connectValue",
    "connectPieceTypes",
    "connectHorizontal",
    "connectVertical",
    "connectDiagonal",
    // History.
    "nMoveRule",
    "countingRule",
    "nFoldRule",
    "nFoldValue",
    "nFoldValueAbsolute",
    "perpetualCheckIllegal",
    "moveRepetitionIllegal",
    "chasingRule",
];
/// The options that must have `White` or `Black` after them.
const PER_SIDE: &[&str] = &[
    "promotionRegion",
    "doubleStepRegion",
    "tripleStepRegion",
    "dropRegion",
    "connectRegion1",
    "connectRegion2",
];
/// The options that may have `White` or `Black` after them, and otherwise set both.
const OPTIONALLY_PER_SIDE: &[&str] = &[
    "promotionPawnTypes",
    "promotionPieceTypes",
    "enPassantRegion",
    "enPassantTypes",
    "castlingKingPiece",
    "castlingRookPieces",
    WALLING_REGION,
    "pass",
    "passOnStalemate",
    "flagPiece",
    "flagRegion",
    "nMoveRuleTypes",
];
/// The only option for both sides that overrides those for one.
pub(super) const WALLING_REGION: &str = "wallingRegion";
/// Options that stand for others, with the same value. All but the first are deprecated.
const ALIASES: [(&str, &[&str]); 6] = [
    ("pawnTypes", &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"]),
    ("castlingRookPiece", &["castlingRookPieces"]),
    ("whiteFlag", &["flagRegionWhite"]),
    ("blackFlag", &["flagRegionBlack"]),
    ("whiteDropRegion", &["dropRegionWhite"]),
    ("blackDropRegion", &["dropRegionBlack"]),
];
/// Deprecated options whose values [`deprecated`](super::deprecated) translates.
const TRANSLATED: [&str; 4] = ["promotionRank", "doubleStepRank", "doubleStepRankMin", "dropOnTop"];
/// Options that change no rule.
const IGNORED: [&str; 6] =
    ["variantTemplate", "pieceToCharTable", "pocketSize", "pieceValueMg", "pieceValueEg", "nnueAlias"];
/// What only a built-in variant can set: drops that need no hand, and further letters that a FEN may use for a piece.
pub(super) const BUILT_IN_ONLY: [&str; 2] = ["freeDrops", "letterSynonyms"];

/// The ways to write that an option is switched off. The program reads all alike.
pub(super) const OFF_WORDS: [&str; 4] = ["false", "none", "-", "0"];

/// Every type of piece, in the order in which the program reads their declarations.
pub(super) static TYPE_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let built_in = PIECE_TYPES.iter().filter(|(name, _)| *name != KING).map(|&(name, _)| name.into());
    let custom = (1..=MAX_CUSTOM_PIECES).map(|number| format!("{CUSTOM_PIECE}{number}"));
    built_in.chain(custom).chain([KING.into()]).collect()
});

/// The keys under which settings are kept.
static CANONICAL_KEYS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let sided = PER_SIDE.iter().chain(OPTIONALLY_PER_SIDE).flat_map(|key| per_side(key));
    let mobility = TYPE_NAMES.iter().flat_map(|name| mobility_keys(name));
    SHARED.iter().map(|&key| key.into()).chain(sided).chain(mobility).collect()
});

pub(super) fn per_side(key: &str) -> [String; 2] {
    COLOURS.map(|colour| format!("{key}{colour}"))
}

pub(super) fn is_canonical(key: &str) -> bool {
    CANONICAL_KEYS.contains(key)
}

/// Every key that a section may have.
pub(super) fn all_keys() -> impl Iterator<Item = &'static str> {
    let named = CANONICAL_KEYS.iter().chain(&*TYPE_NAMES).map(String::as_str);
    let aliases = ALIASES.into_iter().map(|(alias, _)| alias);
    named.chain(OPTIONALLY_PER_SIDE.iter().copied()).chain(aliases).chain(TRANSLATED).chain(IGNORED)
}

/// Each option that sets others, with their canonical keys. Of two that set the same one, the later wins.
pub(super) fn shorthands() -> impl Iterator<Item = (&'static str, Vec<String>)> {
    let expand = |key: &&str| {
        if OPTIONALLY_PER_SIDE.contains(key) { per_side(key).into() } else { vec![key.to_string()] }
    };
    let aliases =
        ALIASES.into_iter().map(move |(alias, keys)| (alias, keys.iter().flat_map(expand).collect()));
    aliases.chain(OPTIONALLY_PER_SIDE.iter().map(|&key| (key, per_side(key).into())))
}
