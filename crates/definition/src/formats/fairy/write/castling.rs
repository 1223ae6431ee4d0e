//! Writes castling. The program has one castling to each side, on the same files for both players.

use super::Writer;
use crate::{
    Board, Castling, Cell, Definition, PieceId, Seat, Vector,
    formats::legalize::{is_kingside, moves_towards_partner},
};

impl Writer {
    pub(super) fn write_castling(&mut self, king: Option<PieceId>) {
        self.legalizer.retain_castlings("castles only with the royal piece", &|_, id, _| {
            king.is_none_or(|king| king == id)
        });
        let reason = "castles once to each side, towards the partner, and to the same files for both players";
        self.legalizer.retain_castlings(reason, &agrees_with_earlier_castlings);

        let definition = self.definition().clone();
        let board = &definition.board;
        let Some((castler, first)) = castlings(&definition).next() else {
            return self.set("castling", false);
        };
        let file = |castling: &Castling, cell| &board.files[own_view(board, castling, cell).east as usize];
        self.set("castlingRank", own_view(board, first, first.from).north + 1);
        self.set("castlingKingPiece", self.letters(&[castler]));
        self.set("castlingKingFile", file(first, first.from));
        let mut rooks: Vec<_> =
            castlings(&definition).map(|(_, castling)| definition.setup[&castling.partner].1).collect();
        rooks.sort_unstable();
        rooks.dedup();
        self.set("castlingRookPieces", self.letters(&rooks));

        for (side, kingside, corner_file) in [("Kingside", true, board.width() - 1), ("Queenside", false, 0)]
        {
            let Some(castling) = first_to_side(&definition, kingside) else { continue };
            self.set(&format!("castling{side}File"), file(castling, castling.to));
            if own_view(board, castling, castling.partner).east != corner_file {
                self.set(&format!("castlingRook{side}File"), file(castling, castling.partner));
            }
        }
    }
}

fn castlings(definition: &Definition) -> impl Iterator<Item = (PieceId, &Castling)> {
    let pieces = definition.pieces.iter().enumerate();
    pieces.flat_map(|(id, piece)| piece.castlings.iter().map(move |castling| (id, castling)))
}

fn first_to_side(definition: &Definition, kingside: bool) -> Option<&Castling> {
    castlings(definition).map(|(_, castling)| castling).find(|castling| is_kingside(castling) == kingside)
}

/// The place of a cell, with ranks counted from the edge of the side that castles.
fn own_view(board: &Board, castling: &Castling, cell: Cell) -> Vector {
    let cell = if castling.seat == Seat::South { cell } else { board.mirror(cell) };
    board.coordinates(cell).unwrap_or_default()
}

/// The first castling of all fixes the piece and the rank, and the first to each side fixes the files there.
fn agrees_with_earlier_castlings(definition: &Definition, id: PieceId, castling: &Castling) -> bool {
    let (Some((castler, first)), Some(to_same_side)) =
        (castlings(definition).next(), first_to_side(definition, is_kingside(castling)))
    else {
        return false;
    };
    let rank = |castling: &Castling| own_view(&definition.board, castling, castling.from).north;
    let places = |castling: &Castling| {
        [castling.to, castling.partner].map(|cell| own_view(&definition.board, castling, cell))
    };
    id == castler
        && rank(castling) == rank(first)
        && places(castling) == places(to_same_side)
        && moves_towards_partner(castling)
}
