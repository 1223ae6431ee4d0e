//! Maps the squares of a board to lines and columns of text.
//!
//! Lines are the ranks of a [`BoardGeometry`]. Columns are scaled from the picture instead of following its files,
//! so that the rows of a hexagonal or triangular board keep their offset of half a cell.

use std::collections::BTreeMap;

use zrf::ir::{
    Rules, Square,
    geometry::{Alignment, BoardGeometry, TypicalSize, rectangle},
};

/// A gap wider than this many cells is drawn as this many.
const MAX_GAP_IN_CELLS: f64 = 2.0;
/// Squares that fill less than this share of the distance between neighbours are taken to have a missing square
/// between them, as on a draughts board with only its dark squares.
const MIN_SQUARE_TO_GAP_RATIO: f64 = 0.6;
/// How many of the largest squares are assumed to be buttons or banners.
const OUTSIZE_SQUARES: usize = 3;

/// A square, and the column of text at which it starts.
#[derive(Clone, Copy)]
pub(super) struct PlacedSquare {
    pub column: usize,
    pub square: Square,
}

/// The squares on one line of text, from the left. An empty line separates two boards.
pub(super) type Line = Vec<PlacedSquare>;

/// A rank of the board, with positions in pixels.
struct Row {
    /// Of its highest square, measured downwards.
    y: i64,
    /// Sorted by their x.
    squares: Vec<(i64, Square)>,
}

/// Places the squares so that each has `cell_width` columns to itself. The top line comes first.
pub(super) fn lay_out(rules: &Rules, squares: &[Square], cell_width: usize) -> Vec<Line> {
    let rows = rows(rules, squares);
    let columns = columns(&rows, TypicalSize::of(rules, squares).width.into(), cell_width);
    let mut row_gaps: Vec<_> = rows.windows(2).map(|pair| pair[1].y - pair[0].y).collect();
    row_gaps.sort_unstable();
    let median_row_gap = row_gaps.get(row_gaps.len() / 2).copied().unwrap_or(0);

    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let starts_new_board = index > 0 && 2 * (row.y - rows[index - 1].y) > 3 * median_row_gap;
        if starts_new_board {
            lines.push(Line::new());
        }
        let mut line = Line::new();
        for &(x, square) in &row.squares {
            // Squares that overlap in the picture are moved to the right.
            let first_free = line.last().map_or(0, |previous| previous.column + cell_width);
            line.push(PlacedSquare { column: columns[&x].max(first_free), square });
        }
        lines.push(line);
    }
    lines
}

fn rows(rules: &Rules, squares: &[Square]) -> Vec<Row> {
    let geometry = BoardGeometry::new(rules, squares, Alignment::Approximate);
    let mut rows: Vec<_> = (0..geometry.ranks()).map(|_| Row { y: i64::MAX, squares: Vec::new() }).collect();
    for &square in squares {
        let Some(coordinates) = geometry.coordinates(square) else { continue };
        let (centre, row) = (rectangle(rules, square).centre(), &mut rows[coordinates.rank]);
        row.y = row.y.min(-centre.y / 2);
        row.squares.push((centre.x / 2, square));
    }
    rows.iter_mut().for_each(|row| row.squares.sort_unstable());
    rows.reverse();
    rows
}

/// The column of text for each x, at a scale that puts neighbours in a row one cell apart.
fn columns(rows: &[Row], square_width: i64, cell_width: usize) -> BTreeMap<i64, usize> {
    let pixels_per_cell = pixels_per_cell(rows, square_width);
    let mut columns: BTreeMap<_, _> =
        rows.iter().flat_map(|row| &row.squares).map(|&(x, _)| (x, 0)).collect();
    let (mut cells, mut previous_x) = (0.0, None);
    for (&x, column) in &mut columns {
        if let Some(previous_x) = previous_x.replace(x) {
            cells += ((x - previous_x) as f64 / pixels_per_cell).min(MAX_GAP_IN_CELLS);
        }
        *column = (cells * cell_width as f64).round() as usize;
    }
    columns
}

/// Uses the lower quartile of the gaps between neighbours, which ignores both overlaps and holes.
fn pixels_per_cell(rows: &[Row], square_width: i64) -> f64 {
    let gaps = rows.iter().flat_map(|row| row.squares.windows(2).map(|pair| pair[1].0 - pair[0].0));
    let mut gaps: Vec<_> = gaps.filter(|&gap| gap > square_width / 4).collect();
    gaps.sort_unstable();
    let gap = gaps.get(gaps.len() / 4).copied().unwrap_or(square_width).max(1) as f64;
    if (square_width as f64) < MIN_SQUARE_TO_GAP_RATIO * gap { gap / 2.0 } else { gap }
}

/// The area of the squares that cover most of the picture: their median weighted by area, without the outsize ones.
pub(super) fn typical_area(rules: &Rules, squares: &[Square]) -> u64 {
    let mut areas: Vec<_> = squares.iter().map(|&square| rectangle(rules, square).area()).collect();
    areas.sort_unstable();
    areas.truncate(areas.len().saturating_sub(OUTSIZE_SQUARES));
    let half = areas.iter().map(|&area| u128::from(area)).sum::<u128>() / 2;
    let mut covered = 0;
    for area in areas {
        covered += u128::from(area);
        if covered >= half {
            return area;
        }
    }
    0
}
