//! Positions as XBoard writes them.

use std::collections::BTreeMap;

use zrf::{
    Rules,
    ir::interpreter::{Piece, Position},
};

use super::{
    dialect::Dialect,
    grid::Cell,
    letters,
    view::{HOLE, View},
};

/// More pieces of one type than this are not worth listing in the holdings.
const MOST_HELD: usize = 24;
/// XBoard has 512 bytes for a whole FEN.
const MOST_IN_HOLDINGS: usize = 240;
/// XBoard draws the holdings in four more files.
const WIDEST_WITH_HOLDINGS: usize = 12;

impl Dialect {
    pub fn mark(&self, position: &Position, cell: Cell) -> Option<char> {
        match self.grid.square(cell) {
            Some(square) => self.letter(position.squares[square]?),
            None => Some(HOLE),
        }
    }

    pub fn board_text(&self, position: &Position) -> String {
        self.grid.rows(|cell| self.mark(position, cell))
    }

    /// The letters of the pieces in hand, if there are any and XBoard has room to show them.
    pub fn holdings(&self, rules: &Rules, position: &Position) -> Option<String> {
        let droppable = position
            .stores
            .iter()
            .filter(|((owner, kind), _)| self.sides.contains(owner) && !rules.pieces[*kind].drops.is_empty());
        let most = MOST_HELD.min(MOST_IN_HOLDINGS / droppable.clone().count().max(1));
        let held: String = droppable
            .filter_map(|(&(owner, kind), &count)| {
                Some((self.letter(Piece::new(rules, owner, kind))?, count))
            })
            .map(|(letter, count)| letter.to_string().repeat(most.min(count as usize)))
            .collect();
        let fits = self.grid.files <= WIDEST_WITH_HOLDINGS && self.letters.all().count() <= self.grid.ranks;
        Some(held).filter(|held| fits && !held.is_empty())
    }

    /// The command that defines the variant, with `position` as its start.
    pub fn setup(&self, rules: &Rules, position: &Position) -> String {
        let table = self.letters.table();
        let (files, ranks, board) = (self.grid.files, self.grid.ranks, self.board_text(position));
        let (room, holdings) = match self.holdings(rules, position) {
            Some(held) => (self.letters.all().count(), format!("[{held}]")),
            None => (0, String::new()),
        };
        // Only in bughouse does XBoard take a drop without asking whether the piece is in the holdings.
        format!("setup ({table}) {files}x{ranks}+{room}_bughouse {board}{holdings} w KQkq - 0 1")
    }

    /// The pieces' sides in a FEN, and the side to move.
    pub fn read_view(&self, fen: &str) -> Option<(View, usize)> {
        self.read_start(fen).map(|(marks, side)| (View::of_marks(marks), side))
    }

    fn read_start(&self, fen: &str) -> Option<(BTreeMap<Cell, char>, usize)> {
        let mut fields = fen.split_whitespace();
        let (marks, side) = (self.read_board(fields.next()?.split('[').next()?)?, fields.next()?);
        Some((marks, ["w", "b"].iter().position(|&known| known == side)?))
    }

    /// The position that a FEN gives, with all that it does not tell as in `start`, and the side to move.
    pub fn read_fen(&self, rules: &Rules, start: &Position, fen: &str) -> Option<(Position, usize)> {
        let ((marks, side), mut fields) = (self.read_start(fen)?, fen.split_whitespace().skip(2));
        let (castling, passed) =
            (fields.next().unwrap_or("-"), fields.next().and_then(|name| self.grid.named(name)));
        let shown = |square| start.squares[square].and_then(|piece| self.letter(piece));
        let is_start =
            side == 0 && self.grid.squares().all(|(cell, square)| marks.get(&cell).copied() == shown(square));
        let mut position = start.clone();
        if self.letters.are_shared {
            return is_start.then_some((position, side));
        }
        if let Some((_, held)) = fen.split_once('[') {
            self.read_holdings(rules, &mut position, held.split_once(']')?.0);
        }
        for (cell, square) in self.grid.squares() {
            position.squares[square] = match (marks.get(&cell), start.squares[square]) {
                (None, _) => None,
                (Some(&letter), Some(piece))
                    if shown(square) == Some(letter) && !self.has_moved(letter, cell, castling) =>
                {
                    Some(piece)
                }
                (Some(&letter), _) => Some(self.moved_piece(rules, letter)?),
            };
        }
        if is_start && position.stores == start.stores {
            return Some((position, side));
        }
        position.turn = (rules.repeat_from..rules.turns.len())
            .find(|&turn| rules.turns[turn].player == self.sides[side])?;
        let ends = passed.and_then(|(file, rank)| {
            Some([rank.checked_sub(1)?, rank + 1].map(|rank| self.grid.square((file, rank))))
        });
        let ends = ends.unwrap_or_default();
        (position.last_from, position.last_to) = (ends[1 - side], ends[side]);
        Some((position, side))
    }

    /// A count that is as XBoard was told it stays as it is, since it may have been cut short.
    fn read_holdings(&self, rules: &Rules, position: &mut Position, held: &str) {
        let Some(shown) = self.holdings(rules, position) else { return };
        let kinds = rules.pieces.ids().filter(|&kind| !rules.pieces[kind].drops.is_empty());
        for (owner, kind) in kinds.flat_map(|kind| self.sides.map(|owner| (owner, kind))) {
            let Some(letter) = self.letter(Piece::new(rules, owner, kind)) else { continue };
            match held.matches(letter).count() {
                count if count == shown.matches(letter).count() => {}
                0 => _ = position.stores.remove(&(owner, kind)),
                count => _ = position.stores.insert((owner, kind), count as u32),
            }
        }
    }

    fn read_board(&self, board: &str) -> Option<BTreeMap<Cell, char>> {
        let mut marks = BTreeMap::new();
        (board.split('/').count() == self.grid.ranks).then_some(())?;
        for (rank, row) in board.rsplit('/').enumerate() {
            let (mut file, mut gap) = (0_usize, 0_usize);
            for mark in row.chars() {
                match mark.to_digit(10) {
                    Some(digit) => gap = gap.checked_mul(10)?.checked_add(digit as usize)?,
                    None => {
                        file = file.checked_add(std::mem::take(&mut gap))?.checked_add(1)?;
                        marks.extend((mark != HOLE).then_some(((file - 1, rank), mark)));
                    }
                }
            }
            (file.checked_add(gap)? == self.grid.files).then_some(())?;
        }
        Some(marks)
    }

    /// Whether the castling rights show that a king or rook on its starting square has been away.
    fn has_moved(&self, letter: char, (file, _): Cell, castling: &str) -> bool {
        let has_right = |right: char| {
            castling.contains(if letter.is_ascii_uppercase() { right } else { right.to_ascii_lowercase() })
        };
        match letter.to_ascii_uppercase() {
            'K' => !has_right('K') && !has_right('Q'),
            'R' => !has_right(if 2 * file < self.grid.files { 'Q' } else { 'K' }),
            _ => false,
        }
    }

    fn moved_piece(&self, rules: &Rules, letter: char) -> Option<Piece> {
        let (owner, upper) =
            (self.sides[usize::from(letter.is_ascii_lowercase())], letter.to_ascii_uppercase());
        let piece = Piece::new(rules, owner, self.letters.kinds(upper).next()?);
        Some(
            letters::moved(rules, &self.grid, piece)
                .filter(|&moved| self.letter(moved) == Some(letter))
                .unwrap_or(piece),
        )
    }
}
