//! The words of the two small languages within conditions, sums and tests of a move, which reader and writer share.

use crate::{Counter, MoveTest, Quantity};

/// In place of zones to connect, all of a side's pieces.
pub(super) const ALL_PIECES: &str = "all";

pub(super) const IN: &str = "in";
pub(super) const HAND: &str = "hand";
pub(super) const PIECE: &str = "piece";
pub(super) const EXCEPT: &str = "except";
pub(super) const OR: &str = "or";
pub(super) const MOVED: &str = "moved";
pub(super) const UNMOVED: &str = "unmoved";
pub(super) const CAPTURED: &str = "captured";
pub(super) const ATTACKED: &str = "attacked";
pub(super) const BY: &str = "by";
pub(super) const ATTACKING: &str = "attacking";
pub(super) const EMPTY: &str = "empty";
pub(super) const SQUARE_OF: &str = "square-of";
pub(super) const TERRITORY: &str = "territory";
pub(super) const CHECKS: &str = Counter::CHECKS;

/// The quantities that belong to no player.
pub(super) const COMMON_QUANTITIES: [(&str, Quantity); 4] = [
    ("passes", Quantity::Passes),
    (Counter::CLOCK, Quantity::Clock),
    ("origin", Quantity::Origin),
    ("landing", Quantity::Landing),
];

/// The words of a sum that could otherwise be names.
pub(super) fn sum_words() -> impl Iterator<Item = &'static str> {
    let common = COMMON_QUANTITIES.map(|(word, _)| word);
    ["own", "all", IN, HAND, CAPTURED, ATTACKED, BY, ATTACKING, SQUARE_OF, TERRITORY, CHECKS]
        .into_iter()
        .chain(common)
}

/// The tests of a move that are a single word.
pub(super) const MOVE_SORTS: [(&str, MoveTest); 7] = [
    ("any", MoveTest::Any),
    ("pass", MoveTest::Pass),
    ("drop", MoveTest::Drop),
    ("capture", MoveTest::Capture),
    ("en-passant", MoveTest::EnPassant),
    ("promotion", MoveTest::Promotion),
    ("castling", MoveTest::Castling),
];

pub(super) const FROM: &str = "from";
pub(super) const TO: &str = "to";
pub(super) const ALONG: &str = "along";
