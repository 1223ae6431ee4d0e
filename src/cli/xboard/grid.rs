//! The squares as files and ranks.

use std::collections::BTreeSet;

use zrf::{
    Error, Result, Rules,
    ir::Rectangle,
    ir::{Square, Table},
    wording::shortened,
};

/// The most files and ranks that XBoard has room for.
const MOST_LINES: usize = 16;

/// A file and a rank, from 0 at the bottom left.
pub(super) type Cell = (usize, usize);

pub(super) struct Grid {
    pub files: usize,
    pub ranks: usize,
    /// Rank by rank. A hole has no square.
    squares: Vec<Option<Square>>,
    cells: Table<Square, Option<Cell>>,
}

impl Grid {
    /// The lines are those that play takes place on, which leaves out the squares that authors keep state in.
    pub fn new(rules: &Rules, arena: &[Square]) -> Result<Self> {
        let look = &rules.presentation;
        let centre = |square: Square| {
            let Rectangle { left, top, right, bottom } = look.squares[square].rectangle;
            (i64::from(left) + i64::from(right), -i64::from(top) - i64::from(bottom))
        };
        let shown = || rules.board.live_squares().filter(|&square| !look.is_hidden(square));
        let mut played: Vec<_> = shown().filter(|square| arena.binary_search(square).is_ok()).collect();
        // A button, or a square to which captured pieces go, is no part of a grid.
        if played.iter().any(|&square| look.squares[square].first_label.is_some()) {
            played.retain(|&square| look.squares[square].first_label.is_some());
        }
        let lines = |axis: fn((i64, i64)) -> i64| -> Vec<_> {
            played.iter().map(|&square| axis(centre(square))).collect::<BTreeSet<_>>().into_iter().collect()
        };
        let (columns, rows) = (lines(|centre| centre.0), lines(|centre| centre.1));
        let (files, ranks) = (columns.len(), rows.len());
        let unfit = |why: String| {
            Error::usage(format!("the board of `{}` does not fit XBoard: {why}", shortened(rules.title())))
                .hint("`zrf play` plays it")
        };
        if !(1..=MOST_LINES).contains(&files.max(ranks)) {
            return Err(unfit(format!(
                "its squares lie in {files} columns and {ranks} rows, and the most is {MOST_LINES}"
            )));
        }

        let mut grid = Self {
            files,
            ranks,
            squares: vec![None; files * ranks],
            cells: Table::filled(rules.board.size(), None),
        };
        for square in played.iter().copied().chain(shown().filter(|square| !played.contains(square))) {
            let (x, y) = centre(square);
            let (Ok(file), Ok(rank)) = (columns.binary_search(&x), rows.binary_search(&y)) else { continue };
            match grid.square((file, rank)) {
                None => {
                    (grid.squares[rank * files + file], grid.cells[square]) =
                        (Some(square), Some((file, rank)))
                }
                Some(other) if played.contains(&square) => {
                    let [first, second] =
                        [other, square].map(|square| shortened(&rules.names.squares[square]));
                    return Err(unfit(format!("`{first}` and `{second}` lie in one place")));
                }
                Some(_) => {}
            }
        }
        Ok(grid)
    }

    pub fn square(&self, (file, rank): Cell) -> Option<Square> {
        self.squares.get(rank * self.files + file).copied().flatten().filter(|_| file < self.files)
    }

    pub fn cell(&self, square: Square) -> Option<Cell> {
        self.cells[square]
    }

    pub fn squares(&self) -> impl Iterator<Item = (Cell, Square)> {
        self.squares.iter().flatten().filter_map(|&square| Some((self.cell(square)?, square)))
    }

    /// On a board of exactly ten ranks, the protocol counts them from 0.
    pub fn name(&self, (file, rank): Cell) -> String {
        format!("{}{}", char::from(b'a' + file as u8), rank + usize::from(self.ranks != 10))
    }

    pub fn named(&self, name: &str) -> Option<Cell> {
        self.squares().map(|(cell, _)| cell).find(|&cell| self.name(cell) == name)
    }

    /// The board as in a FEN, with a character or nothing on each cell.
    pub fn rows(&self, mark: impl Fn(Cell) -> Option<char>) -> String {
        let row = |rank| {
            let marks: Vec<_> = (0..self.files).map(|file| mark((file, rank))).collect();
            let runs = marks.chunk_by(|a, b| a.is_none() && b.is_none());
            runs.map(|run| run[0].map_or(run.len().to_string(), String::from)).collect::<String>()
        };
        (0..self.ranks).rev().map(row).collect::<Vec<_>>().join("/")
    }
}
