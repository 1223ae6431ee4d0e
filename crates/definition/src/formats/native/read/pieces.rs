//! Reads the pieces: their names, hands and setup.

use zrf_base::diagnostic::Result;

use super::{Reader, checked_name, optional};
use crate::{
    Cells, MAX_PIECES, MAX_PLAYERS, Piece, PieceId, Seat,
    formats::native::{
        NEUTRAL,
        model::{self, PerPlayer, PieceCount},
        value::{Located, ScalarOrTable},
    },
};

impl Reader<'_> {
    /// All names and starting squares are read first, since moves refer to them.
    pub(super) fn read_pieces(&mut self, document: &model::Document) -> Result<()> {
        let pieces = &document.pieces;
        if !(1..=MAX_PIECES).contains(&pieces.0.len()) {
            return Err(self.error(pieces, format!("there must be from 1 to {MAX_PIECES} pieces")));
        }
        for (id, (name, table)) in pieces.0.iter().enumerate() {
            let piece = Piece {
                name: checked_name(name, &self.span(name))?,
                letter: optional(&table.letter, |letter| self.letter(letter))?,
                is_royal: table.royal == Some(true),
                is_shared: table.shared == Some(true),
                is_immune: table.immune == Some(true),
                in_hand: optional(&table.hand, |hand| self.hand(hand))?.unwrap_or_default(),
                span: Some(self.span(name)),
                ..Piece::default()
            };
            self.definition.pieces.push(piece);
            if let Some(start) = &table.start {
                self.read_start(id, start)?;
            }
        }
        self.read_marks(document)?;
        for (id, (_, table)) in pieces.0.iter().enumerate() {
            let promotions = self.promotions(id, table)?;
            let moves = self.moves(id, table, &self.shared_moves(document, id)?)?;
            let castlings = self.castlings(id, table)?;
            let piece = &mut self.definition.pieces[id];
            (piece.paths, piece.en_passant) = (moves.paths, moves.en_passant);
            (piece.promotions, piece.castlings) = (promotions, castlings);
        }
        Ok(())
    }

    fn letter(&self, text: &Located<model::Letter>) -> Result<char> {
        let Some(letter) = text.0.parse().ok().filter(char::is_ascii_uppercase) else {
            return Err(self.error(text, "it must be one capital letter, from A to Z"));
        };
        match self.definition.pieces.iter().find(|piece| piece.letter == Some(letter)) {
            Some(other) => Err(self.error(text, format!("`{}` has this letter already", other.name))),
            None => Ok(letter),
        }
    }

    fn hand(&self, hand: &PerPlayer<PieceCount>) -> Result<[u32; MAX_PLAYERS]> {
        let mut counts = [0; MAX_PLAYERS];
        for seat in self.definition.seats() {
            counts[seat] = match hand {
                ScalarOrTable::Scalar(count) => count.0,
                ScalarOrTable::Table(table) => self.by_seat(table, &[])?[seat].map_or(0, |count| count.0),
            };
        }
        Ok(counts)
    }

    fn read_start(&mut self, piece: PieceId, start: &Located<model::Zone>) -> Result<()> {
        let (owned, neutral) = match &**start {
            ScalarOrTable::Scalar(_) => (self.zone(start)?, Cells::new()),
            ScalarOrTable::Table(table) => (
                self.zone_by_seat(table, &[NEUTRAL])?,
                table.get(NEUTRAL).map(|text| self.cells(text, Seat::South)).transpose()?.unwrap_or_default(),
            ),
        };
        let owned = self.definition.seats().map(|seat| (Some(seat), &owned[seat]));
        for (owner, cells) in owned.chain([(None, &neutral)]) {
            for &cell in cells {
                let Some((_, other)) = self.definition.setup.insert(cell, (owner, piece)) else { continue };
                let (square, other) = (self.definition.board.name(cell), &self.definition.pieces[other].name);
                let own: Vec<_> =
                    self.definition.players.iter().map(|name| format!("{name} = \"…\"")).collect();
                let help = format!(
                    "squares are mapped to the other players, unless each has their own: `{{ {} }}`",
                    own.join(", ")
                );
                return Err(self
                    .error(start, format!("a `{other}` already starts on {square}"))
                    .advice(help));
            }
        }
        Ok(())
    }
}
