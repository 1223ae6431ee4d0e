//! Compares the moves of a piece with those of a known one, however either is written.

use crate::{Board, Path, Repertoire, betza};

/// The moves of some paths together, or `None` if one of them is too complex to compare.
pub(super) fn move_set<'p>(paths: impl IntoIterator<Item = &'p Path>, board: &Board) -> Option<Repertoire> {
    let mut union = Repertoire::default();
    for path in paths {
        union.add(&Repertoire::of(path, board)?);
    }
    Some(union)
}

pub(super) fn xbetza_move_set(xbetza: &str, board: &Board) -> Option<Repertoire> {
    move_set(&betza::read(xbetza).ok()?.paths, board)
}
