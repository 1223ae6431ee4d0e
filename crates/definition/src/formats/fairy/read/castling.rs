//! Reads the castlings that the rights in the starting position grant.

use zrf_base::diagnostic::Result;

use super::Reader;
use crate::{
    Castling, Cell, Cells, PieceId, Seat,
    formats::{
        FenPosition,
        fairy::{MAX_FILES, MAX_RANKS, built_in::KING},
        fen::Colour,
    },
};

/// The rank on which one side castles.
struct CastlingRank<'r> {
    reader: &'r Reader<'r>,
    seat: Seat,
    cells: Cells,
}

impl Reader<'_> {
    pub(super) fn read_castlings(&mut self, start: &FenPosition) -> Result<()> {
        for right in start.castling_rights.chars() {
            if let Some((king, castling)) =
                self.castling(Colour::of_letter(right).into(), right.to_ascii_uppercase())?
                && !self.definition.pieces[king].castlings.contains(&castling)
            {
                self.definition.pieces[king].castlings.push(castling);
            }
        }
        Ok(())
    }

    /// The piece that castles and its castling, or `None` if the right cannot be used.
    fn castling(&self, seat: Seat, right: char) -> Result<Option<(PieceId, Castling)>> {
        let rank = self.file_or_rank("castlingRank", MAX_RANKS)?.unwrap_or(0);
        if !self.flag("castling", true)? {
            return Ok(None);
        }
        let rank = CastlingRank { reader: self, seat, cells: self.ranks(rank..=rank)[seat].clone() };
        let king = self.single_piece("castlingKingPiece", seat, Some(KING))?;
        let rooks = self.pieces_without_wildcard("castlingRookPieces", seat, Some("rook"))?;
        let (from, partner) = (rank.king_cell(king.as_slice())?, rank.partner_cell(right, &rooks)?);
        let (Some(king), Some(from), Some(partner)) = (king, from, partner) else { return Ok(None) };
        if self.piece_of_type(KING).is_some_and(|royal| royal != king) {
            return Err(self.not_modelled("castlingKingPiece", "for another piece than the royal king"));
        }

        let is_kingside = partner > from;
        let key = if is_kingside { "castlingKingsideFile" } else { "castlingQueensideFile" };
        let target = rank.file(key)?.and_then(|file| rank.cell(file));
        let Some(to) = target.filter(|&to| to != from && (to > from) == is_kingside) else {
            return Err(self.not_modelled(key, "with a king that does not move towards its rook"));
        };
        let definition = &self.definition;
        let (_, rook) = definition.setup[&partner];
        let is_royal = definition.pieces[king].is_royal;
        let mut castling = Castling::new(&definition.board, seat, [from, to, partner], vec![rook], is_royal);
        castling.source.0 = Some(self.span_or_name(key));
        Ok(Some((king, castling)))
    }
}

impl CastlingRank<'_> {
    fn file(&self, key: &str) -> Result<Option<i32>> {
        self.reader.file_or_rank(key, MAX_FILES)
    }

    fn cell(&self, file: i32) -> Option<Cell> {
        let board = &self.reader.definition.board;
        self.cells
            .iter()
            .copied()
            .find(|&cell| board.coordinates(cell).is_some_and(|place| place.east == file))
    }

    fn holds(&self, cell: Cell, pieces: &[PieceId]) -> bool {
        let occupant = self.reader.definition.setup.get(&cell);
        occupant.is_some_and(|(owner, piece)| *owner == Some(self.seat) && pieces.contains(piece))
    }

    /// `castlingKingFile` is used only to choose among several kings.
    fn king_cell(&self, king: &[PieceId]) -> Result<Option<Cell>> {
        let candidates: Vec<_> = self.cells.iter().copied().filter(|&cell| self.holds(cell, king)).collect();
        if let [only] = candidates[..] {
            return Ok(Some(only));
        }
        Ok(self
            .file("castlingKingFile")?
            .and_then(|file| self.cell(file))
            .filter(|cell| candidates.contains(cell)))
    }

    /// `K` and `Q` mean the first rook when going inwards from the edge, or from the file that an option gives.
    fn partner_cell(&self, right: char, rooks: &[PieceId]) -> Result<Option<Cell>> {
        let rook_on = |file: i32| self.cell(file).filter(|&cell| self.holds(cell, rooks));
        Ok(match right {
            'K' => (0..=self.file("castlingRookKingsideFile")?.unwrap_or(MAX_FILES)).rev().find_map(rook_on),
            'Q' => (self.file("castlingRookQueensideFile")?.unwrap_or(0)..MAX_FILES).find_map(rook_on),
            file => rook_on(file as i32 - 'A' as i32),
        })
    }
}
