//! From a board's pixels to lines and columns of text.

use std::collections::BTreeMap;

use zrf::{ir::Rectangle, ir::Square};

/// A gap wider than this many cells is drawn as this many.
const WIDEST_GAP: f64 = 2.0;

/// Buttons, banners and the like.
const OUTSIZE_SQUARES: usize = 3;

/// Each line from the top, with the column of each of its squares. A blank line parts two boards.
pub(super) type Lines = Vec<Vec<(usize, Square)>>;

/// Places squares so that each has `cell_width` columns to itself.
pub(super) fn lay_out(squares: &[(Square, Rectangle)], cell_width: usize) -> Lines {
    let middle = |a: i32, b: i32| (i64::from(a) + i64::from(b)) / 2;
    let extent = |a: i32, b: i32| i64::from(a.abs_diff(b));
    let width = median(squares.iter().map(|(_, r)| extent(r.left, r.right))).unwrap_or(0);
    let height = median(squares.iter().map(|(_, r)| extent(r.top, r.bottom))).unwrap_or(0);

    let mut centres: Vec<_> = squares
        .iter()
        .map(|&(square, r)| (middle(r.top, r.bottom), middle(r.left, r.right), square))
        .collect();
    centres.sort_unstable();
    let mut rows: Vec<(i64, Vec<(i64, Square)>)> = Vec::new();
    for (y, x, square) in centres {
        match rows.last_mut() {
            Some((top, row)) if y - *top <= height / 4 => row.push((x, square)),
            _ => rows.push((y, vec![(x, square)])),
        }
    }
    rows.iter_mut().for_each(|(_, row)| row.sort_unstable());

    let columns = columns(&rows, width, cell_width);
    let row_step = median(rows.windows(2).map(|pair| pair[1].0 - pair[0].0)).unwrap_or(0);
    let mut lines = Lines::new();
    for (index, (y, row)) in rows.iter().enumerate() {
        if index > 0 && 2 * (y - rows[index - 1].0) > 3 * row_step {
            lines.push(Vec::new());
        }
        // Squares that overlap in the picture are moved aside.
        let mut free = 0;
        let place = |&(x, square): &(i64, Square)| {
            let column = columns[&x].max(free);
            free = column + cell_width;
            (column, square)
        };
        lines.push(row.iter().map(place).collect());
    }
    lines
}

/// The text column for each x, at a scale that makes neighbours in a row one cell apart.
fn columns(rows: &[(i64, Vec<(i64, Square)>)], square_width: i64, cell_width: usize) -> BTreeMap<i64, usize> {
    let gaps = rows.iter().flat_map(|(_, row)| row.windows(2).map(|pair| pair[1].0 - pair[0].0));
    let mut gaps: Vec<_> = gaps.filter(|&gap| gap > square_width / 4).collect();
    gaps.sort_unstable();
    let gap = gaps.get(gaps.len() / 4).copied().unwrap_or(square_width).max(1) as f64;
    // Where only every other square exists, as in draughts, the missing ones need room too.
    let cell = if (square_width as f64) < 0.6 * gap { gap / 2.0 } else { gap };

    let mut columns: BTreeMap<_, _> = rows.iter().flat_map(|(_, row)| row).map(|&(x, _)| (x, 0)).collect();
    let (mut cells, mut previous) = (0.0, None);
    for (&x, column) in &mut columns {
        cells += previous.replace(x).map_or(0.0, |previous| ((x - previous) as f64 / cell).min(WIDEST_GAP));
        *column = (cells * cell_width as f64).round() as usize;
    }
    columns
}

pub(super) fn area(rectangle: Rectangle) -> u128 {
    u128::from(rectangle.left.abs_diff(rectangle.right))
        * u128::from(rectangle.top.abs_diff(rectangle.bottom))
}

/// The size of square that covers most of the picture, a few outsize ones aside.
pub(super) fn usual_area(areas: impl Iterator<Item = u128>) -> u128 {
    let mut areas: Vec<_> = areas.collect();
    areas.sort_unstable();
    areas.truncate(areas.len().saturating_sub(OUTSIZE_SQUARES));
    let mut remaining = areas.iter().sum::<u128>() / 2;
    let is_halfway = |&area: &u128| {
        remaining = remaining.saturating_sub(area);
        remaining == 0
    };
    areas.into_iter().find(is_halfway).unwrap_or(0)
}

fn median(values: impl Iterator<Item = i64>) -> Option<i64> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}
