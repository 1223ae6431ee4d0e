//! Guesses `chess960`, with which the king and its rooks castle from wherever they start.

use super::Guesses;
use crate::{
    Castling, Cell, Seat,
    formats::{
        fen::Colour,
        legalize::{is_kingside, moves_towards_partner},
    },
};

impl Guesses {
    pub(super) fn guess_chess960(&mut self) {
        let Some(king) = self.rest.pieces.iter().position(|piece| !piece.castlings.is_empty()) else {
            return;
        };
        let castlings = self.rest.pieces[king].castlings.clone();
        let is_irregular = |own: &Castling| own.to == own.from || !moves_towards_partner(own);
        let has_rival =
            |own: &Castling| castlings.iter().any(|other| other.seat == own.seat && other.from != own.from);
        let is_whole_move = |own: &Castling| own.then.is_none() && own.requires.is_none();
        if !castlings.iter().any(|own| is_irregular(own) || has_rival(own))
            || !castlings.iter().all(is_whole_move)
        {
            return;
        }
        let (board, setup) = (self.rest.board.clone(), self.rest.setup.clone());
        let file = |cell: Cell| board.coordinates(cell).map_or(0, |place| place.east);
        let letter = |cell| ('a'..='z').nth(file(cell) as usize).unwrap_or('a');
        let is_set_up = |own: &&Castling| {
            let is_partner = |&(owner, piece): &_| owner == Some(own.seat) && own.with.contains(&piece);
            setup.get(&own.from) == Some(&(Some(own.seat), king))
                && setup.get(&own.partner).is_some_and(is_partner)
        };
        let mut granted: Vec<_> = castlings.iter().filter(is_set_up).collect();
        granted.sort_by_key(|own| (own.seat, !is_kingside(own)));
        let Some(first) = granted.first().filter(|first| first.seat == Seat::South) else { return };

        self.set("chess960", true);
        self.set("castling", true);
        self.set("castlingRank", board.coordinates(first.from).map_or(0, |place| place.north) + 1);
        self.set_pieces("castlingKingPiece", &[king]);
        self.set_pieces("castlingRookPieces", &first.with);
        for (side, kingside) in [("Kingside", true), ("Queenside", false)] {
            if let Some(own) = castlings.iter().find(|own| is_kingside(own) == kingside) {
                self.set(&format!("castling{side}File"), letter(own.to));
            }
        }
        self.castling_field =
            Some(granted.iter().map(|own| Colour::from(own.seat).cased(letter(own.partner))).collect());
        self.rest.pieces[king].castlings.clear();
    }
}
