//! Positions in FEN, as Fairy-Stockfish writes them.

use std::collections::BTreeMap;

use zrf_base::diagnostic::shortened;

use super::Letters;
use crate::{Board, Castling, Cell, Cells, Definition, PieceId, SEATS, Seat, Vector};

pub const HOLE: char = '*';
/// More of one type in hand are never needed on a board of this size.
const MOST_HELD: u32 = (Board::MOST_LINES * Board::MOST_LINES) as u32;

#[derive(Clone, Default)]
pub struct Fen {
    pub men: BTreeMap<Cell, (Seat, PieceId)>,
    pub holes: Cells,
    pub hands: BTreeMap<(Seat, PieceId), u32>,
    pub to_move: Seat,
    /// As written: `K` and `Q` for the outermost partner on either side, or else its file.
    pub rights: String,
    /// The squares that the last move passed over.
    pub passed: Vec<Cell>,
    /// Halfmoves since the last that made progress.
    pub clock: u32,
    /// Counted from 1.
    pub move_number: usize,
}

/// The letter of a castling's right.
fn right(castling: &Castling) -> char {
    let letter = if castling.partner > castling.from { 'K' } else { 'Q' };
    if castling.seat == Seat::South { letter } else { letter.to_ascii_lowercase() }
}

pub fn rights<'c>(castlings: impl IntoIterator<Item = &'c Castling>) -> String {
    let held: Vec<_> = castlings.into_iter().map(right).collect();
    "KQkq".chars().filter(|letter| held.contains(letter)).collect()
}

impl Fen {
    pub fn start(definition: &Definition) -> Self {
        let pieces = || definition.pieces.iter().enumerate();
        let is_home = |id, castling: &Castling| {
            definition.setup.get(&castling.from) == Some(&(Some(castling.seat), id))
        };
        let hands = pieces().flat_map(|(id, piece)| SEATS.map(|seat| ((seat, id), piece.in_hand[seat])));
        Self {
            men: definition
                .setup
                .iter()
                .filter_map(|(&cell, &(owner, piece))| Some((cell, (owner?, piece))))
                .collect(),
            holes: definition.board.holes.clone(),
            hands: hands.filter(|&(_, count)| count > 0).collect(),
            to_move: definition.starter(),
            rights: rights(
                pieces().flat_map(|(id, piece)| piece.castlings.iter().filter(move |one| is_home(id, one))),
            ),
            passed: Vec::new(),
            clock: definition.unmodelled.move_limit.as_ref().map_or(0, |limit| limit.clock),
            move_number: 1,
        }
    }

    pub fn grants(&self, castling: &Castling, board: &Board) -> bool {
        let name = board.plain_name(castling.partner);
        let name = if castling.seat == Seat::South { name.to_ascii_uppercase() } else { name };
        self.rights
            .chars()
            .any(|letter| letter == right(castling) || !"Kk".contains(letter) && name.starts_with(letter))
    }

    pub fn text(&self, board: &Board, letters: &Letters) -> String {
        let mark = |cell: Cell| match self.men.get(&cell) {
            Some(&(seat, piece)) => Some(letters.of(seat, piece)),
            None => self.holes.contains(&cell).then_some(HOLE),
        };
        let row = |north| {
            let marks: Vec<_> =
                (0..board.width()).map(|east| mark(board.slot(Vector::new(east, north))?)).collect();
            let runs = marks.chunk_by(|one, other| one.is_none() && other.is_none());
            runs.map(|run| run[0].map_or(run.len().to_string(), String::from)).collect::<String>()
        };
        let held = |(&(seat, piece), &count): (&(Seat, PieceId), &u32)| {
            letters.of(seat, piece).to_string().repeat(count.min(MOST_HELD) as usize)
        };
        let hands = if self.hands.is_empty() {
            String::new()
        } else {
            format!("[{}]", self.hands.iter().map(held).collect::<String>())
        };
        let or_dash = |text: String| if text.is_empty() { "-".into() } else { text };
        format!(
            "{}{hands} {} {} {} {} {}",
            (0..board.height()).rev().map(row).collect::<Vec<_>>().join("/"),
            ["w", "b"][self.to_move],
            or_dash(self.rights.clone()),
            or_dash(self.passed.iter().map(|&cell| board.plain_name(cell)).collect()),
            self.clock,
            self.move_number,
        )
    }

    /// The halfmove clock is the first field that is a number.
    pub fn clock_in(text: &str) -> u32 {
        text.split_whitespace().skip(1).find_map(|field| field.parse().ok()).unwrap_or(0)
    }

    /// Every field but the first may be left out.
    pub fn read(text: &str, board: &Board, letters: &Letters) -> Result<Self, String> {
        let mut fields = text.split_whitespace().peekable();
        let placement = fields.next().ok_or("it is empty")?;
        let (rows, held) = placement
            .split_once('[')
            .map_or((placement, ""), |(rows, held)| (rows, held.trim_end_matches(']')));
        let piece =
            |letter| letters.piece(letter).ok_or_else(|| format!("no piece has the letter `{letter}`"));
        let mut fen = Self { move_number: 1, ..Self::default() };
        let rows: Vec<_> = rows.rsplit('/').collect();
        if rows.len() != board.ranks.len() {
            return Err(format!("it has {} ranks, and the board has {}", rows.len(), board.ranks.len()));
        }
        for (north, row) in (0..).zip(rows) {
            let (mut east, mut gap) = (0_i32, 0_i32);
            for mark in row.chars() {
                if let Some(digit) = mark.to_digit(10) {
                    gap = (gap * 10 + digit as i32).min(1_000);
                    continue;
                }
                east += std::mem::take(&mut gap) + 1;
                let Some(cell) = board.slot(Vector::new(east - 1, north)) else { break };
                match mark {
                    HOLE => _ = fen.holes.insert(cell),
                    letter => _ = fen.men.insert(cell, piece(letter)?),
                }
            }
            if east + gap != board.width() {
                return Err(format!("the rank `{}` does not have {} squares", shortened(row), board.width()));
            }
        }
        for letter in held.chars().filter(|&letter| letter != '-') {
            *fen.hands.entry(piece(letter)?).or_default() += 1;
        }
        fen.to_move = match fields.next() {
            None | Some("w") => Seat::South,
            Some("b") => Seat::North,
            Some(other) => {
                return Err(format!("the side to move is `w` or `b`, and not `{}`", shortened(other)));
            }
        };
        let mut word = || {
            fields
                .next_if(|field| field.parse::<usize>().is_err())
                .filter(|&field| field != "-")
                .unwrap_or_default()
        };
        (fen.rights, fen.passed) = (word().into(), passed(word(), board)?);
        // Fairy-Stockfish may add the square of the piece itself.
        fen.passed.retain(|cell| !fen.men.contains_key(cell));
        if let Some(letter) = fen.rights.chars().find(|letter| !letter.is_ascii_alphabetic()) {
            return Err(format!("`{letter}` is no castling right"));
        }
        fen.clock = Self::clock_in(text);
        fen.move_number = fields.nth(1).and_then(|number| number.parse().ok()).unwrap_or(1);
        Ok(fen)
    }
}

fn passed(mut text: &str, board: &Board) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    while !text.is_empty() {
        let next =
            text.char_indices().skip(1).find(|(_, c)| !c.is_ascii_digit()).map_or(text.len(), |(at, _)| at);
        let cell = board.grid().find(|&cell| board.plain_name(cell) == text[..next]);
        cells.push(cell.ok_or_else(|| {
            format!("there is no square `{}` to capture en passant on", shortened(&text[..next]))
        })?);
        text = &text[next..];
    }
    Ok(cells)
}
