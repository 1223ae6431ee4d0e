//! Writes the castlings of a piece.

use super::{Writer, name, unless_default};
use crate::{Castling, Definition, PieceId, Seat, formats::native::model};

impl Writer<'_> {
    /// A castling that every player has is written once.
    pub(super) fn castlings(&mut self, piece: PieceId) -> Vec<model::Castling> {
        let castlings = &self.definition.pieces[piece].castlings;
        let board = &self.definition.board;
        let images = |castling: &Castling| -> Vec<_> {
            board.seats().filter_map(|seat| castling.image(board, seat)).collect()
        };
        let families = castlings.iter().filter(|castling| castling.seat == Seat::South).map(images);
        let common: Vec<_> = families
            .filter(|family| family.iter().all(|image| castlings.contains(image)))
            .flatten()
            .collect();
        let mut written = Vec::new();
        for castling in castlings {
            if !common.contains(castling) {
                written.push(model::Castling {
                    side: Some(self.player(castling.seat)),
                    ..self.castling(piece, castling)
                });
            } else if castling.seat == Seat::South {
                written.push(self.castling(piece, castling));
            }
        }
        written
    }

    fn castling(&mut self, piece: PieceId, castling: &Castling) -> model::Castling {
        let Definition { board, pieces, setup, .. } = self.definition;
        let default = castling.usual(board, pieces[piece].is_royal);
        let is_from_start = self.definition.starts(Some(castling.seat), piece) == [castling.from].into();
        let is_with_starter =
            setup.get(&castling.partner).is_some_and(|&(_, starter)| castling.with == [starter]);
        model::Castling {
            side: None,
            requires: castling.requires.as_ref().map(|condition| self.condition(condition).into()),
            then: castling.then.as_ref().map(|kind| name(kind).into()),
            from: (!is_from_start).then(|| self.square(castling.from)),
            to: self.square(castling.to),
            partner: self.square(castling.partner),
            partner_to: unless_default(castling.partner_to, default.partner_to).map(|cell| self.square(cell)),
            with: self.piece_list(&castling.with).non_empty().filter(|_| !is_with_starter),
            safe: unless_default(&castling.safe, &default.safe).map(|cells| board.text(cells).into()),
        }
    }
}
