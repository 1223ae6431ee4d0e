//! Reads the castlings of a piece.

use zrf_base::diagnostic::Result;

use super::{Reader, optional};
use crate::{
    Castling, Cell, PieceId, Seat, SourceSpan, Vector,
    formats::native::{
        model,
        value::{Located, items},
    },
};

type Entry = Located<model::Castling>;

impl Reader<'_> {
    /// An entry gives one castling for each square of the piece, each square of its partner, and each player.
    pub(super) fn castlings(&self, piece: PieceId, table: &model::Piece) -> Result<Vec<Castling>> {
        let (board, mut castlings) = (&self.definition.board, Vec::new());
        for entry in items(&table.castling) {
            let seat = optional(&entry.side, |name| self.seat(name))?.unwrap_or(Seat::South);
            for from in self.castling_origins(piece, seat, entry)? {
                for partner in self.castling_partners(from, entry)? {
                    let castling = self.castling(piece, seat, [from, partner], entry)?;
                    match entry.side {
                        Some(_) => castlings.push(castling),
                        None => {
                            castlings.extend(board.seats().filter_map(|seat| castling.image(board, seat)))
                        }
                    }
                }
            }
        }
        Ok(castlings)
    }

    fn castling_origins(&self, piece: PieceId, seat: Seat, entry: &Entry) -> Result<Vec<Cell>> {
        let starts = self.definition.starts(Some(seat), piece);
        match &entry.from {
            Some(squares) => Ok(Vec::from_iter(self.cells(squares, seat)?)),
            None if starts.len() == 1 => Ok(Vec::from_iter(starts)),
            None => Err(self.error(entry, "`from` is needed, since the piece has no single starting square")),
        }
    }

    fn castling_partners(&self, from: Cell, entry: &Entry) -> Result<Vec<Cell>> {
        let board = &self.definition.board;
        Ok(match entry.partner.as_str() {
            "east" => board.ray(from, Vector::EAST).collect(),
            "west" => board.ray(from, -Vector::EAST).collect(),
            _ => vec![self.cell(&entry.partner)?],
        })
    }

    fn castling(
        &self,
        piece: PieceId,
        seat: Seat,
        [from, partner]: [Cell; 2],
        entry: &Entry,
    ) -> Result<Castling> {
        let (definition, board) = (&self.definition, &self.definition.board);
        let with = match (&entry.with, definition.setup.get(&partner)) {
            (Some(names), _) => self.piece_list(names)?,
            (None, Some(&(_, starter))) => vec![starter],
            (None, None) => {
                return Err(
                    self.error(entry, "`with` is needed, since nothing starts on the partner's square")
                );
            }
        };
        let to = self.cell(&entry.to)?;
        let usual = Castling::new(board, seat, [from, to, partner], with, definition.pieces[piece].is_royal);
        let castling = Castling {
            partner_to: optional(&entry.partner_to, |name| self.cell(name))?.unwrap_or(usual.partner_to),
            safe: optional(&entry.safe, |text| self.cells(text, seat))?.unwrap_or(usual.safe),
            then: optional(&entry.then, |name| self.move_kind(name))?,
            requires: optional(&entry.requires, |condition| self.requirement(condition))?,
            source: SourceSpan(Some(self.span(entry))),
            ..usual
        };

        let mut cells = [to, partner, castling.partner_to].into_iter().chain(castling.safe.iter().copied());
        let is_on_rank =
            |cell| board.offset(from, cell).is_some_and(|offset| board.as_seen_by(offset, seat).north == 0);
        let is_standstill = from == to && partner == castling.partner_to;
        if cells.all(is_on_rank) && from != partner && to != castling.partner_to && !is_standstill {
            Ok(castling)
        } else {
            Err(self.error(
                entry,
                "the two pieces must go along one rank, to different squares, and one must move",
            ))
        }
    }
}
