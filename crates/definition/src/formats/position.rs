//! What a FEN means for a definition: its letters as pieces, and its places as cells.

use std::collections::BTreeMap;

use zrf_rules::geometry::Coordinates;

use super::{
    HandNotation, Letters,
    fen::{Colour, Fen, FenError, HOLE, PiecePlacement, PromotionMark},
    legalize::is_kingside,
};
use crate::{Board, Captures, Castling, Cell, Cells, Definition, PieceId, SEATS, Seat, Vector};

/// No board has room for more pieces of one type, so a larger hand is written as this many.
const MAX_IN_HAND: u32 = (Board::LETTERS * Board::LETTERS) as u32;

/// A position of a definition, with all that a FEN records.
#[derive(Clone, Default)]
pub struct FenPosition {
    pub pieces: BTreeMap<Cell, (Seat, PieceId)>,
    /// The pieces that a pawn has become, where that matters.
    pub promoted: Cells,
    /// Holes and walls.
    pub holes: Cells,
    pub hands: BTreeMap<(Seat, PieceId), u32>,
    pub side_to_move: Seat,
    /// As in [`Fen::castling_rights`].
    pub castling_rights: String,
    /// The squares that the last move passed over.
    pub en_passant: Vec<Cell>,
    /// The piece that made that move, if the FEN lists its square too.
    pub en_passant_victim: Option<Cell>,
    pub counting_limit: Option<u32>,
    pub checks_left: Option<[u32; 2]>,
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
    /// The starting position, without any neutral pieces but walls.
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
            holes: definition
                .wall()
                .iter()
                .flat_map(|&wall| definition.starts(None, wall))
                .chain(definition.board.holes.clone())
                .collect(),
            hands: hands.filter(|&(_, count)| count > 0).collect(),
            side_to_move: definition.first_mover(),
            castling_rights: castling_rights(castlings),
            halfmove_clock: definition.move_limit.as_ref().map_or(0, |limit| limit.clock),
            fullmove_number: 1,
            ..Self::default()
        }
    }

    pub fn parse(text: &str, board: &Board, letters: &Letters) -> Result<Self, FenError> {
        let fen = Fen::parse(text, board.files.len(), board.ranks.len())?;
        let piece = |letter| letters.piece(letter).ok_or(FenError::UnknownPiece(letter));
        let mut position = Self {
            side_to_move: fen.side_to_move.into(),
            castling_rights: fen.castling_rights,
            counting_limit: fen.counting_limit,
            checks_left: fen.checks_left,
            halfmove_clock: fen.halfmove_clock,
            fullmove_number: fen.fullmove_number,
            ..Self::default()
        };
        for (&place, &symbol) in &fen.placement.symbols {
            let Some(cell) = cell_at(board, place) else { continue };
            if symbol == HOLE {
                position.holes.insert(cell);
                continue;
            }
            let (seat, mut id) = piece(symbol)?;
            match fen.placement.marks.get(&place) {
                Some(PromotionMark::Plus) => {
                    id = letters.promoted(id).ok_or(FenError::NoPromotedForm(symbol))?
                }
                Some(PromotionMark::Tilde) => _ = position.promoted.insert(cell),
                None => {}
            }
            position.pieces.insert(cell, (seat, id));
        }
        for letter in fen.hands.unwrap_or_default().chars() {
            *position.hands.entry(piece(letter)?).or_default() += 1;
        }
        for name in fen.en_passant {
            let cell = board.grid().find(|&cell| board.algebraic_name(cell) == name);
            let cell = cell.ok_or(FenError::EnPassantSquare(name))?;
            if position.pieces.contains_key(&cell) {
                position.en_passant_victim = Some(cell);
            } else if !position.holes.contains(&cell) {
                position.en_passant.push(cell);
            }
        }
        Ok(position)
    }

    pub fn to_fen(&self, definition: &Definition, letters: &Letters) -> Fen {
        Fen {
            placement: self.placement(&definition.board, letters),
            hands: self.hands(definition, letters),
            side_to_move: self.side_to_move.into(),
            castling_rights: self.castling_rights.clone(),
            en_passant: self.en_passant.iter().map(|&cell| definition.board.algebraic_name(cell)).collect(),
            counting_limit: self.counting_limit,
            checks_left: self.checks_left,
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number,
        }
    }

    fn placement(&self, board: &Board, letters: &Letters) -> PiecePlacement {
        let symbol = |place| {
            let cell = cell_at(board, place)?;
            match self.pieces.get(&cell) {
                Some(&(seat, piece)) => Some(letters.of(seat, piece)),
                None => self.holes.contains(&cell).then_some(HOLE),
            }
        };
        let mark = |&place: &Coordinates| {
            let cell = cell_at(board, place)?;
            let plus = letters.unpromoted(self.pieces.get(&cell)?.1).map(|_| PromotionMark::Plus);
            Some((place, plus.or(self.promoted.contains(&cell).then_some(PromotionMark::Tilde))?))
        };
        let placement = PiecePlacement::from_fn(board.files.len(), board.ranks.len(), symbol);
        PiecePlacement { marks: placement.symbols.keys().filter_map(mark).collect(), ..placement }
    }

    fn hands(&self, definition: &Definition, letters: &Letters) -> Option<String> {
        let is_shown = match definition.notation.hands {
            HandNotation::IfHeld => !self.hands.is_empty() || definition.hands.captures != Captures::Leave,
            HandNotation::Always => true,
            HandNotation::Unlimited => false,
        };
        let mut held: Vec<_> = self.hands.iter().collect();
        held.sort_by_key(|&(&(seat, piece), _)| {
            (seat, definition.notation.hand_order.iter().position(|&own| own == piece))
        });
        let letters = held.into_iter().flat_map(|(&(seat, piece), &count)| {
            std::iter::repeat_n(letters.of(seat, piece), count.min(MAX_IN_HAND) as usize)
        });
        is_shown.then(|| letters.collect())
    }
}
