//! What a FEN means for a definition: its letters as pieces, and its places as cells.

use std::collections::BTreeMap;

use zrf_rules::geometry::Coordinates;

use super::{
    Letters,
    fen::{Colour, Fen, FenError, HOLE, PiecePlacement},
    legalize::is_kingside,
};
use crate::{Board, Castling, Cell, Cells, Definition, PieceId, SEATS, Seat, Vector};

/// No board has room for more pieces of one type, so a larger hand is written as this many.
const MAX_IN_HAND: u32 = (Board::LETTERS * Board::LETTERS) as u32;

/// A position of a definition, with all that a FEN records.
#[derive(Clone, Default)]
pub struct FenPosition {
    pub pieces: BTreeMap<Cell, (Seat, PieceId)>,
    pub holes: Cells,
    pub hands: BTreeMap<(Seat, PieceId), u32>,
    pub side_to_move: Seat,
    /// As in [`Fen::castling_rights`].
    pub castling_rights: String,
    /// The squares that the last move passed over.
    pub en_passant: Vec<Cell>,
    pub halfmove_clock: u32,
    pub fullmove_number: usize,
}

impl From<Seat> for Colour {
    fn from(seat: Seat) -> Self {
        Self::BOTH[seat]
    }
}

impl From<Colour> for Seat {
    fn from(colour: Colour) -> Self {
        SEATS[colour]
    }
}

/// The castling field that grants these castlings.
pub fn castling_rights<'c>(castlings: impl IntoIterator<Item = &'c Castling>) -> String {
    let granted: Vec<_> = castlings.into_iter().map(castling_right).collect();
    "KQkq".chars().filter(|right| granted.contains(right)).collect()
}

fn castling_right(castling: &Castling) -> char {
    Colour::from(castling.seat).cased(if is_kingside(castling) { 'K' } else { 'Q' })
}

/// The names that FEN gives some cells, separated by commas.
pub(super) fn square_list(board: &Board, cells: &Cells) -> String {
    cells.iter().map(|&cell| board.algebraic_name(cell)).collect::<Vec<_>>().join(",")
}

fn cell_at(board: &Board, place: Coordinates) -> Option<Cell> {
    board.cell_or_hole_at(Vector::new(place.file as i32, place.rank as i32))
}

impl FenPosition {
    /// The starting position, without any neutral pieces.
    pub fn start(definition: &Definition) -> Self {
        let pieces = || definition.pieces.iter().enumerate();
        let owned = definition.setup.iter().filter_map(|(&cell, &(owner, id))| Some((cell, (owner?, id))));
        let hands = pieces().flat_map(|(id, piece)| SEATS.map(|seat| ((seat, id), piece.in_hand[seat])));
        let castlings = pieces().flat_map(|(id, piece)| {
            let starts_there = move |castling: &&Castling| {
                definition.setup.get(&castling.from) == Some(&(Some(castling.seat), id))
            };
            piece.castlings.iter().filter(starts_there)
        });
        Self {
            pieces: owned.collect(),
            holes: definition.board.holes.clone(),
            hands: hands.filter(|&(_, count)| count > 0).collect(),
            side_to_move: definition.first_mover(),
            castling_rights: castling_rights(castlings),
            en_passant: Vec::new(),
            halfmove_clock: definition.move_limit.as_ref().map_or(0, |limit| limit.clock),
            fullmove_number: 1,
        }
    }

    pub fn parse(text: &str, board: &Board, letters: &Letters) -> Result<Self, FenError> {
        let fen = Fen::parse(text, board.files.len(), board.ranks.len())?;
        let piece = |letter| letters.piece(letter).ok_or(FenError::UnknownPiece(letter));
        let mut position = Self {
            side_to_move: fen.side_to_move.into(),
            castling_rights: fen.castling_rights,
            halfmove_clock: fen.halfmove_clock,
            fullmove_number: fen.fullmove_number,
            ..Self::default()
        };
        for (place, symbol) in fen.placement.symbols {
            let Some(cell) = cell_at(board, place) else { continue };
            if symbol == HOLE {
                position.holes.insert(cell);
            } else {
                position.pieces.insert(cell, piece(symbol)?);
            }
        }
        for letter in fen.hands.unwrap_or_default().chars() {
            *position.hands.entry(piece(letter)?).or_default() += 1;
        }
        for name in fen.en_passant {
            let cell = board.grid().find(|&cell| board.algebraic_name(cell) == name);
            let cell = cell.ok_or(FenError::EnPassantSquare(name))?;
            // Fairy-Stockfish may also list the square of the piece that has just moved.
            if !position.pieces.contains_key(&cell) {
                position.en_passant.push(cell);
            }
        }
        Ok(position)
    }

    pub fn to_fen(&self, board: &Board, letters: &Letters) -> Fen {
        let symbol = |place| {
            let cell = cell_at(board, place)?;
            match self.pieces.get(&cell) {
                Some(&(seat, piece)) => Some(letters.of(seat, piece)),
                None => self.holes.contains(&cell).then_some(HOLE),
            }
        };
        let hands = self.hands.iter().flat_map(|(&(seat, piece), &count)| {
            std::iter::repeat_n(letters.of(seat, piece), count.min(MAX_IN_HAND) as usize)
        });
        Fen {
            placement: PiecePlacement::from_fn(board.files.len(), board.ranks.len(), symbol),
            hands: (!self.hands.is_empty()).then(|| hands.collect()),
            side_to_move: self.side_to_move.into(),
            castling_rights: self.castling_rights.clone(),
            en_passant: self.en_passant.iter().map(|&cell| board.algebraic_name(cell)).collect(),
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number,
        }
    }

    /// Whether a castling right names this castling, by its side of the board or by its partner's file.
    pub fn allows(&self, castling: &Castling, board: &Board) -> bool {
        let partner_file = board.algebraic_name(castling.partner).chars().next();
        // A `K` always means the king's side, even on a board that has a file k.
        let by_file =
            partner_file.filter(|&file| file != 'k').map(|file| Colour::from(castling.seat).cased(file));
        self.castling_rights.chars().any(|right| right == castling_right(castling) || Some(right) == by_file)
    }
}
