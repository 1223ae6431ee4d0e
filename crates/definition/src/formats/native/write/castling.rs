//! Writes the castlings of a piece.

use super::{Writer, name, unless_default};
use crate::{Castling, Cells, Definition, PieceId, Seat, Vector, formats::native::model};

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
        let mut of_wings = Vec::new();
        for (word, way) in [("east", Vector::EAST), ("west", -Vector::EAST)] {
            if let Some((entry, wing)) = self.whole_wing(piece, &common, way) {
                written.push(model::Castling { partner: word.to_owned().into(), ..entry });
                of_wings.extend(wing.iter().flat_map(images));
            }
        }
        for castling in castlings.iter().filter(|castling| !of_wings.contains(castling)) {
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

    /// One entry for the first player's castlings to one side, with those castlings, if any square there may be the partner's.
    fn whole_wing(
        &mut self,
        piece: PieceId,
        common: &[Castling],
        way: Vector,
    ) -> Option<(model::Castling, Vec<Castling>)> {
        let Definition { board, pieces, .. } = self.definition;
        let is_of_wing = |own: &&Castling| {
            own.seat == Seat::South && board.ray(own.from, way).any(|cell| cell == own.partner)
        };
        let wing: Vec<_> = common.iter().filter(is_of_wing).cloned().collect();
        let (first, origins) = (wing.first()?, wing.iter().map(|own| own.from).collect::<Cells>());
        let like_first = |from, partner| {
            let moved = Castling { from, partner, ..first.clone() };
            Castling { safe: moved.usual(board, pieces[piece].is_royal).safe, ..moved }
        };
        let all: Vec<_> = origins
            .iter()
            .flat_map(|&from| board.ray(from, way).map(move |partner| like_first(from, partner)))
            .collect();
        if origins.len() == 1 || all.len() != wing.len() || !all.iter().all(|own| wing.contains(own)) {
            return None;
        }
        let entry = model::Castling {
            from: Some(board.text(&origins).into()),
            partner_to: Some(self.square(first.partner_to)),
            with: self.piece_list(&first.with).non_empty(),
            ..self.castling(piece, first)
        };
        Some((entry, wing))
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
