//! Labels the files, ranks and levels of a declared grid whose lines are not the rows and columns of the text.

use std::{cmp::Reverse, collections::BTreeMap};

use unicode_width::UnicodeWidthStr;
use zrf::ir::look::{BoardLook, GridPlace};

use super::layout::Line;

/// A place in the text. A label may lie above the first line, or left of the first column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub line: isize,
    pub column: isize,
}

const DOWN: Spot = Spot { line: 1, column: 0 };
const LEFT: Spot = Spot { line: 0, column: -3 };

/// Each label, by where it starts. It stands where its file or rank would have its next square.
pub(super) fn grid_labels(board: &BoardLook, lines: &[Line]) -> BTreeMap<Spot, String> {
    let mut levels: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (line, squares) in lines.iter().enumerate() {
        for placed in squares {
            let Some(place) = board.grid[placed.square] else { continue };
            let spot = Spot { line: line as isize, column: placed.column as isize };
            levels.entry(place.level).or_default().push((place, spot));
        }
    }
    let mut labels = BTreeMap::new();
    for (&level, cells) in &mut levels {
        cells.sort_by_key(|(_, spot)| Reverse(spot.line));
        for (file, spot) in beyond_ends(cells, |place| place.file, DOWN) {
            labels.insert(spot, board.files[file].clone());
        }
        cells.sort_by_key(|(_, spot)| spot.column);
        for (rank, spot) in beyond_ends(cells, |place| place.rank, LEFT) {
            let column = spot.column + 1 - board.ranks[rank].width() as isize;
            labels.insert(Spot { column, ..spot }, board.ranks[rank].clone());
        }
        if board.levels.len() > 1 {
            let top = cells.iter().map(|(_, spot)| spot.line).min().unwrap_or(0);
            let spot = Spot { line: top - 1, column: cells[0].1.column };
            labels.insert(spot, format!("level {}", board.levels[level]));
        }
    }
    labels
}

/// For each file or rank, one step beyond the first of its cells. `default` is the step if none has two cells.
fn beyond_ends(
    cells: &[(GridPlace, Spot)],
    index: fn(&GridPlace) -> usize,
    default: Spot,
) -> Vec<(usize, Spot)> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (place, spot) in cells {
        groups.entry(index(place)).or_default().push(*spot);
    }
    let step = match groups.values().max_by_key(|spots| spots.len()).map(Vec::as_slice) {
        Some([end, next, ..]) => Spot { line: end.line - next.line, column: end.column - next.column },
        _ => default,
    };
    let beyond = |end: Spot| Spot { line: end.line + step.line, column: end.column + step.column };
    groups.into_iter().map(|(index, spots)| (index, beyond(spots[0]))).collect()
}
