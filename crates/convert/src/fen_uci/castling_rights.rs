//! Translates between the castling field of a FEN and the pieces that are unmoved.
//!
//! The field has `K` and `Q` for the castlings on either wing, and the letters of files for the partners of Chess960
//! and for gates.

use zrf_definition::{
    Captures, Castling, Cell, Cells, PieceId, SEATS, Seat,
    formats::{FenPosition, fen::Colour},
};
use zrf_rules::interpreter::Position;

use super::FenUciCodec;

impl FenUciCodec {
    /// `fen` has the pieces and hands of the position.
    pub(super) fn castling_field(&self, position: &Position, fen: &FenPosition) -> String {
        let is_unmoved = |cell: Cell| {
            let occupant =
                self.correspondence.square(cell).and_then(|square| self.piece_on(position, square));
            occupant.is_some_and(|(_, state)| {
                state.is_unmoved || !self.correspondence.tracks_unmoved(state.piece)
            })
        };
        let notation = &self.definition.notation;
        let mut field = String::new();
        for seat in SEATS {
            let mut available = self.castlings_in_place(fen, seat);
            available.retain(|castling| is_unmoved(castling.from) && is_unmoved(castling.partner));
            let letter = |castling: &&Castling| {
                if notation.is_chess960 { self.file_letter(castling.partner) } else { wing_letter(castling) }
            };
            let mut letters: Vec<_> = available.iter().map(letter).collect();
            letters.dedup();

            let is_implied = |cell: Cell| available.iter().any(|own| own.partner == cell || own.from == cell);
            let is_open = |&&cell: &&Cell| {
                // A gate is of no use to a type whose rules never ask whether it has moved.
                let can_use = |&(owner, piece): &(Seat, PieceId)| {
                    owner == seat && self.correspondence.tracks_unmoved(piece)
                };
                fen.pieces.get(&cell).is_some_and(can_use) && is_unmoved(cell) && !is_implied(cell)
            };
            if self.has_use_for_gates(fen, seat) {
                letters
                    .extend(notation.gates[seat].iter().filter(is_open).map(|&cell| self.file_letter(cell)));
            }
            field.extend(letters.into_iter().map(|letter| Colour::from(seat).cased(letter)));
        }
        field
    }

    /// Gates that bring pieces from the hand close for good when that is empty.
    fn has_use_for_gates(&self, fen: &FenPosition, seat: Seat) -> bool {
        self.definition.pieces.iter().all(|piece| !piece.starts_in_hand())
            || self.definition.hands.captures != Captures::Leave
            || fen.hands.keys().any(|&(owner, _)| owner == seat)
    }

    /// The cells of a side whose pieces the field makes unmoved.
    pub(super) fn cells_with_rights(&self, fen: &FenPosition, seat: Seat) -> Cells {
        let (castlings, gates) = (self.castlings_in_place(fen, seat), &self.definition.notation.gates[seat]);
        let rights = fen.castling_rights.chars().filter(|&right| Colour::of_letter(right) == seat.into());
        let mut cells = Cells::new();
        for right in rights.map(|right| right.to_ascii_uppercase()) {
            // A `K` always means the king's side, even on a board that has a file k.
            let is_wing = "KQ".contains(right);
            if let Some(&gate) = gates.iter().find(|&&gate| !is_wing && self.file_letter(gate) == right) {
                cells.insert(gate);
                continue;
            }
            let named = castlings.iter().filter(|castling| {
                right == if is_wing { wing_letter(castling) } else { self.file_letter(castling.partner) }
            });
            let named: Vec<_> = named.collect();
            // In Chess960 a wing stands for its outermost partner only.
            let granted = if self.definition.notation.is_chess960 { named.len().min(1) } else { named.len() };
            cells.extend(named[..granted].iter().flat_map(|castling| [castling.from, castling.partner]));
        }
        cells.extend(self.cells_awaiting_drops(fen, seat));
        cells
    }

    /// Whether the field says anything about a piece on this cell.
    pub(super) fn can_have_right(&self, cell: Cell, seat: Seat) -> bool {
        let is_involved = |own: &Castling| own.seat == seat && [own.from, own.partner].contains(&cell);
        self.definition.notation.gates[seat].contains(&cell)
            || self.castlings().any(|(_, own)| is_involved(own))
    }

    /// While a side sets up its pieces, one of them may have no right yet because the other is still in hand.
    fn cells_awaiting_drops(&self, fen: &FenPosition, seat: Seat) -> Cells {
        let will_be_unmoved = |&piece: &PieceId| {
            let keeps_unmoved =
                self.definition.pieces[piece].paths.iter().any(|path| path.is_drop && path.keeps_unmoved);
            keeps_unmoved && fen.hands.contains_key(&(seat, piece))
        };
        let mut cells = Cells::new();
        for (king, castling) in self.castlings().filter(|(_, castling)| castling.seat == seat) {
            cells.extend(will_be_unmoved(&king).then_some(castling.partner));
            cells.extend(castling.with.iter().any(will_be_unmoved).then_some(castling.from));
        }
        cells
    }

    /// A side's castlings whose two pieces are on their squares: the king's side first, and each wing from the edge.
    fn castlings_in_place(&self, fen: &FenPosition, seat: Seat) -> Vec<&Castling> {
        let holds = |cell: Cell, pieces: &[PieceId]| {
            fen.pieces.get(&cell).is_some_and(|(owner, piece)| *owner == seat && pieces.contains(piece))
        };
        let in_place = self.castlings().filter(|&(king, castling)| {
            castling.seat == seat && holds(castling.from, &[king]) && holds(castling.partner, &castling.with)
        });
        let mut castlings: Vec<_> = in_place.map(|(_, castling)| castling).collect();
        castlings
            .sort_by_key(|own| (wing_letter(own), std::cmp::Reverse(own.partner.0.abs_diff(own.from.0))));
        castlings
    }

    fn file_letter(&self, cell: Cell) -> char {
        self.definition.board.algebraic_name(cell).chars().next().unwrap_or_default().to_ascii_uppercase()
    }
}

fn wing_letter(castling: &Castling) -> char {
    if castling.partner > castling.from { 'K' } else { 'Q' }
}
