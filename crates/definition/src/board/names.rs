//! The names of squares, and of sets of them.

use super::Board;
use crate::{Cell, Cells, Vector};

/// `a` to `z`, and then `aa`, `ab` and so on.
pub(super) fn file_label(index: usize) -> String {
    let letter = char::from(b'a' + (index % Board::LETTERS) as u8);
    match index / Board::LETTERS {
        0 => letter.into(),
        round => format!("{}{letter}", file_label(round - 1)),
    }
}

impl Board {
    /// What the names of a level's squares start with. It is empty on a board with one level.
    pub fn level_label(&self, level: i32) -> String {
        if self.levels == 1 { String::new() } else { char::from(b'A' + level as u8).into() }
    }

    pub fn name(&self, cell: Cell) -> String {
        match self.coordinates(cell) {
            Some(Vector { north, east, up }) => {
                self.level_label(up) + &self.files[east as usize] + &self.ranks[north as usize]
            }
            None if self.is_extra(cell) => self.extra[usize::from(cell.0 - self.extra_cell(0).0)].clone(),
            None => self.points[usize::from(cell.0)].clone(),
        }
    }

    /// The cell with this name, which may be a hole.
    pub fn named(&self, name: &str) -> Option<Cell> {
        let index = |labels: &[String], label: &str| labels.iter().position(|own| own == label);
        if let Some(number) = index(&self.extra, name) {
            return Some(self.extra_cell(number));
        }
        if let Some(number) = index(&self.points, name) {
            return Some(Cell(number as u16));
        }
        let (up, name) =
            (0..self.levels as i32).find_map(|up| Some((up, name.strip_prefix(&self.level_label(up))?)))?;
        let (file, rank) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let (east, north) = (index(&self.files, file)? as i32, index(&self.ranks, rank)? as i32);
        self.cell_or_hole_at(Vector { north, east, up })
    }

    /// Whether a new extra square may have this name. It needs a digit, so that it cannot be taken for a direction.
    pub fn is_valid_extra_name(&self, name: &str) -> bool {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(char::is_alphanumeric)
            && name.contains(|c: char| c.is_ascii_digit())
            && self.named(name).is_none()
    }

    /// A cell's name in standard algebraic notation, whatever the board's own labels are.
    pub fn algebraic_name(&self, cell: Cell) -> String {
        let Some(Vector { north, east, up }) = self.coordinates(cell) else { return self.name(cell) };
        format!("{}{}{}", self.level_label(up), file_label(east as usize), north + 1)
    }

    /// A set of cells as squares and rectangles, such as `a1-h2 e4`. A rectangle may include holes.
    pub fn text(&self, cells: &Cells) -> String {
        let (mut remaining, mut words) = (cells.clone(), Vec::new());
        while let Some(&first) = remaining.first() {
            let rectangle = self.largest_rectangle(first, &remaining);
            // Two squares are no longer to write than their rectangle.
            let covered = if rectangle.len() > 2 { rectangle } else { vec![first] };
            words.push(match covered[..] {
                [_, .., last] => format!("{}-{}", self.name(first), self.name(last)),
                _ => self.name(first),
            });
            for cell in covered {
                remaining.remove(&cell);
            }
        }
        words.join(" ")
    }

    /// The most of `cells` that form a rectangle on one level, apart from holes, with `south_west` and another of them as corners.
    fn largest_rectangle(&self, south_west: Cell, cells: &Cells) -> Vec<Cell> {
        let Some(corner) = self.coordinates(south_west) else { return Vec::new() };
        let is_member = |place: &Vector| self.at(*place).is_some_and(|cell| cells.contains(&cell));
        let is_filled = |place: &Vector| is_member(place) || self.at(*place).is_none();
        // For each rank that the rectangle can still reach, how many of `cells` it has in the files so far.
        let mut counts = vec![0; (self.height() - corner.north) as usize];
        let (mut most, mut best) = (0, corner);
        for east in corner.east..self.width() {
            let file = (corner.north..).map(|north| Vector { north, east, ..corner });
            counts.truncate(file.clone().take(counts.len()).take_while(is_filled).count());
            let mut members = 0;
            for (far, count) in file.zip(&mut counts) {
                *count += usize::from(is_member(&far));
                members += *count;
                if is_member(&far) && members >= most {
                    (most, best) = (members, far);
                }
            }
        }
        self.rectangle(corner, best).filter(|cell| cells.contains(cell)).collect()
    }
}
