//! Compares the moves of a piece with those of a known one, however either is written.

use crate::{Board, MoveSet, Path, betza};

/// The moves of some paths together, or `None` if one of them is too complex to compare.
pub(super) fn move_set<'p>(paths: impl IntoIterator<Item = &'p Path>, board: &Board) -> Option<MoveSet> {
    let mut union = MoveSet::default();
    for path in paths {
        union.add(&MoveSet::of(path, board)?);
    }
    Some(union)
}

pub(super) fn xbetza_move_set(xbetza: &str, board: &Board) -> Option<MoveSet> {
    move_set(&betza::read(xbetza).ok()?.paths, board)
}
