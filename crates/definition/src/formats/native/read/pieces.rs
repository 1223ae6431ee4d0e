//! Reads the pieces: their setup, promotions and castlings.

use zrf_base::diagnostic::Result;

use super::{Reader, checked_name, optional};
use crate::{
    Castling, Cells, MAX_PIECES, MAX_PLAYERS, Piece, PieceId, Seat,
    formats::native::{
        NEUTRAL,
        model::{self, PerPlayer, PieceCount},
        value::{Located, ScalarOrTable, items},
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
            let mut castlings = Vec::new();
            for entry in items(&table.castling) {
                let castling = self.castling(id, entry)?;
                let board = &self.definition.board;
                match entry.side {
                    Some(_) => castlings.push(castling),
                    None => castlings.extend(board.seats().filter_map(|seat| castling.image(board, seat))),
                }
            }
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

    /// The castling of the side that the entry names, or else of the first player.
    fn castling(&self, piece: PieceId, entry: &Located<model::Castling>) -> Result<Castling> {
        let (definition, board) = (&self.definition, &self.definition.board);
        let seat = optional(&entry.side, |name| self.seat(name))?.unwrap_or(Seat::South);
        let from = match (&entry.from, &Vec::from_iter(definition.starts(Some(seat), piece))[..]) {
            (Some(name), _) => self.cell(name)?,
            (None, &[only]) => only,
            (None, _) => {
                return Err(
                    self.error(entry, "`from` is needed, since the piece has no single starting square")
                );
            }
        };
        let (to, partner) = (self.cell(&entry.to)?, self.cell(&entry.partner)?);
        let with = match (&entry.with, definition.setup.get(&partner)) {
            (Some(names), _) => self.piece_list(names)?,
            (None, Some(&(_, starter))) => vec![starter],
            (None, None) => {
                return Err(
                    self.error(entry, "`with` is needed, since nothing starts on the partner's square")
                );
            }
        };

        let impossible = || {
            self.error(
                entry,
                "the two pieces must move along one rank, to different squares, and the first must move",
            )
        };
        if from == to || from == partner {
            return Err(impossible());
        }
        let mut castling =
            Castling::new(board, seat, [from, to, partner], with, definition.pieces[piece].is_royal);
        castling.source.0 = Some(self.span(entry));
        if let Some(name) = &entry.partner_to {
            castling.partner_to = self.cell(name)?;
        }
        if let Some(text) = &entry.safe {
            castling.safe = self.cells(text, seat)?;
        }
        let mut cells = [to, partner, castling.partner_to].into_iter().chain(castling.safe.iter().copied());
        let is_on_one_rank =
            cells.all(|cell| board.offset(from, cell).is_some_and(|offset| offset.north == 0));
        if is_on_one_rank && castling.partner_to != to { Ok(castling) } else { Err(impossible()) }
    }
}
