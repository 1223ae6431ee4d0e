//! Defines the squares of a `grid`, and finds the links that its directions make.

use zrf_base::{
    diagnostic::{Error, Result, grouped},
    limits,
};
use zrf_rules::{Square, SquareAppearance, Table};

use super::{Resolver, intern_within};
use crate::ast::{self, Rectangle};

/// The squares of one grid. Its cells are numbered with the last dimension running fastest.
pub(super) struct GridSquares {
    lengths: Vec<usize>,
    squares: Vec<Square>,
}

impl GridSquares {
    pub fn len(&self) -> usize {
        self.squares.len()
    }

    /// Each link that a direction with these offsets makes. Missing offsets are 0.
    pub fn links(&self, offsets: &[i32]) -> impl Iterator<Item = (Square, Square)> {
        self.squares.iter().enumerate().filter_map(move |(cell, &from)| {
            let mut target = 0;
            for (axis, (&length, label)) in
                self.lengths.iter().zip(coordinates(&self.lengths, cell)).enumerate()
            {
                let offset = offsets.get(axis).map_or(0, |&offset| offset as isize);
                target =
                    target * length + label.checked_add_signed(offset).filter(|&label| label < length)?;
            }
            Some((from, self.squares[target]))
        })
    }
}

fn coordinates(lengths: &[usize], mut cell: usize) -> [usize; limits::DIMENSIONS] {
    let mut coordinates = [0; limits::DIMENSIONS];
    for (axis, length) in lengths.iter().enumerate().rev() {
        (cell, coordinates[axis]) = (cell / length, cell % length);
    }
    coordinates
}

impl Resolver<'_> {
    /// Defines the squares of a grid. Earlier grids have used up `cells_before` of the limit.
    pub(super) fn grid(
        &mut self,
        grid: &ast::Grid,
        cells_before: usize,
        looks: &mut Table<Square, SquareAppearance>,
    ) -> Result<GridSquares> {
        let lengths = lengths(grid, cells_before)?;
        let labels: Vec<Vec<&str>> = grid
            .dimensions
            .iter()
            .map(|dimension| dimension.labels.as_str().split('/').map(str::trim).collect())
            .collect();
        let longest_name: usize =
            labels.iter().filter_map(|labels| labels.iter().map(|label| label.len()).max()).sum();
        if longest_name > limits::POSITION_NAME_BYTES {
            let message = format!("this grid makes names of more than {} bytes", limits::POSITION_NAME_BYTES);
            return Err(Error::limit(message).at(&grid.span, "").hint("labels are separated by `/`"));
        }

        let mut squares = Vec::new();
        for cell in 0..lengths.iter().product() {
            let coordinates = coordinates(&lengths, cell);
            let name: String = labels.iter().zip(coordinates).map(|(labels, label)| labels[label]).collect();
            let steps = grid.dimensions.iter().zip(coordinates);
            let rectangle =
                steps.fold(grid.start, |start, (dimension, label)| shifted(start, dimension.step, label));
            let square = self.define_square(&name, &grid.span, looks)?;
            looks[square].rectangle = rectangle;
            looks[square].first_label = Some(labels[0][coordinates[0]].len());
            squares.push(square);
        }
        Ok(GridSquares { lengths, squares })
    }

    pub(super) fn define_square(
        &mut self,
        name: &str,
        span: &zrf_base::diagnostic::Span,
        looks: &mut Table<Square, SquareAppearance>,
    ) -> Result<Square> {
        let square = intern_within(&mut self.names.squares, name, span, limits::POSITIONS, "positions")?;
        if looks.len() < self.names.squares.len() {
            looks.push(SquareAppearance::default());
        }
        Ok(square)
    }
}

/// The number of labels in each dimension, checked before anything of that size is made.
fn lengths(grid: &ast::Grid, cells_before: usize) -> Result<Vec<usize>> {
    if !(1..=limits::DIMENSIONS).contains(&grid.dimensions.len()) {
        let message = format!("a grid has from 1 to {} dimensions", limits::DIMENSIONS);
        return Err(Error::invalid(message).at(&grid.span, format!("this one has {}", grid.dimensions.len())));
    }
    let lengths: Vec<_> =
        grid.dimensions.iter().map(|dimension| dimension.labels.as_str().split('/').count()).collect();
    let cells = lengths.iter().fold(1_u128, |cells, &length| cells.saturating_mul(length as u128));
    if cells > (limits::POSITIONS - cells_before) as u128 {
        return Err(Error::limit(format!(
            "the board has more than {} positions",
            grouped(limits::POSITIONS)
        ))
        .at(&grid.span, format!("this grid has {}", grouped(cells))));
    }
    Ok(lengths)
}

/// A rectangle moved by a step in pixels, so many times.
pub(crate) fn shifted(start: Rectangle, (dx, dy): (i32, i32), times: usize) -> Rectangle {
    let (dx, dy) = (dx.saturating_mul(times as i32), dy.saturating_mul(times as i32));
    Rectangle {
        left: start.left.saturating_add(dx),
        top: start.top.saturating_add(dy),
        right: start.right.saturating_add(dx),
        bottom: start.bottom.saturating_add(dy),
    }
}
