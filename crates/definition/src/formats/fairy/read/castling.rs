//! Reads the castlings that the rights in the starting position grant, and those that drops or a shuffle can bring.

use zrf_base::diagnostic::Result;

use super::Reader;
use crate::{
    Castling, Cell, Cells, Contents, Effect, Leg, Motion, Path, PieceId, PieceSet, SEATS, Seat, SideEffect,
    SourceSpan, Start, Zone,
    formats::{
        FenPosition,
        fairy::{
            MAX_LINES,
            built_in::{KING, ROOK},
        },
        fen::Colour,
    },
};

/// The rank on which one side castles.
pub(super) struct CastlingRank<'r> {
    reader: &'r Reader<'r>,
    seat: Seat,
    cells: Cells,
}

/// Where the two pieces of a castling stand.
struct Pair {
    king: Cell,
    rook: Cell,
}

impl Reader<'_> {
    pub(super) fn read_castlings(&mut self, start: &FenPosition) -> Result<()> {
        self.definition.notation.is_chess960 = self.flag("chess960", false)?;
        if !self.flag("castling", true)? {
            return Ok(());
        }
        for seat in SEATS {
            let rights: Vec<_> = rights_of(start, seat).collect();
            if rights.is_empty() && !self.flag("castlingDroppedPiece", false)? {
                continue;
            }
            if let Some((king, castlings)) = self.castling_rank(seat)?.castlings(&rights)? {
                self.definition.pieces[king].castlings.extend(castlings);
            }
        }
        if self.flag("oppositeCastling", false)? { self.read_opposite_castling() } else { Ok(()) }
    }

    pub(super) fn castling_rank(&self, seat: Seat) -> Result<CastlingRank<'_>> {
        let rank = self.file_or_rank("castlingRank")?.unwrap_or(0);
        Ok(CastlingRank { reader: self, seat, cells: self.ranks(rank..=rank)[seat].clone() })
    }

    /// To castle disturbs the opponent's partner on the same wing, which ends its right.
    fn read_opposite_castling(&mut self) -> Result<()> {
        let pieces = self.definition.pieces.iter().enumerate();
        let all: Vec<_> =
            pieces.flat_map(|(id, piece)| piece.castlings.iter().map(move |own| (id, own))).collect();
        let mut effects = Vec::new();
        for &(king, own) in &all {
            let offset = self.definition.board.offset(own.from, own.to).unwrap_or_default().seen_by(own.seat);
            if self.definition.notation.is_chess960 || self.quiet_offsets(king, None)?.contains(&offset) {
                return Err(
                    self.not_modelled("oppositeCastling", "with a castling that looks like a king's move")
                );
            }
            let only = |cell: Cell| {
                let mut zone = Zone::default();
                zone[own.seat].insert(cell);
                Some(zone)
            };
            let is_on_same_wing = |other: &Castling| (other.partner > other.from) == (own.partner > own.from);
            for (_, other) in all.iter().filter(|(_, other)| other.seat != own.seat && is_on_same_wing(other))
            {
                let origin = Leg {
                    start: Start::Origin,
                    zone: only(own.from),
                    ..Leg::new(Motion::Stay, Contents::ANY)
                };
                let partner = Contents::enemy(PieceSet::any_of(other.with.iter().copied()));
                let disturb = Leg {
                    zone: only(other.partner),
                    effects: vec![Effect::Disturb],
                    ..Leg::new(Motion::Jump, partner)
                };
                effects.push(SideEffect {
                    by: vec![king],
                    zone: only(own.to),
                    source: SourceSpan(Some(self.span_or_name("oppositeCastling"))),
                    ..SideEffect::new(vec![Path::route(vec![origin, disturb])])
                });
            }
        }
        self.definition.side_effects.extend(effects);
        Ok(())
    }
}

/// One side's letters in the castling field, in upper case.
pub(super) fn rights_of(start: &FenPosition, seat: Seat) -> impl Iterator<Item = char> {
    let own = start.castling_rights.chars().filter(move |&right| Colour::of_letter(right) == seat.into());
    own.map(|right| right.to_ascii_uppercase())
}

impl CastlingRank<'_> {
    /// The piece that castles and its castlings, or `None` if the side has no such piece.
    fn castlings(&self, rights: &[char]) -> Result<Option<(PieceId, Vec<Castling>)>> {
        let reader = self.reader;
        let Some(king) = reader.single_piece("castlingKingPiece", self.seat, Some(KING))? else {
            return Ok(None);
        };
        let rooks = reader.pieces_without_wildcard("castlingRookPieces", self.seat, Some(ROOK))?;
        let mut pairs = self.granted_pairs(king, &rooks, rights)?;
        let mut with_any_rook = false;
        if reader.definition.notation.is_chess960
            && !reader.flag("gating", false)?
            && self.has_every_right(&pairs, &rooks)
        {
            (pairs, with_any_rook) = (self.all_pairs(), true);
        } else if reader.flag("castlingDroppedPiece", false)? && reader.flag("pieceDrops", false)? {
            pairs.extend(self.dropped_pairs()?);
            with_any_rook = true;
        }
        if !pairs.is_empty() && reader.piece_of_type(KING).is_some_and(|royal| royal != king) {
            return Err(reader.not_modelled("castlingKingPiece", "for another piece than the royal king"));
        }

        let mut castlings = Vec::new();
        for pair in pairs {
            let with =
                if with_any_rook { rooks.clone() } else { vec![reader.definition.setup[&pair.rook].1] };
            let castling = self.castling(&pair, with, reader.definition.pieces[king].is_royal)?;
            if !castlings.contains(&castling) {
                castlings.push(castling);
            }
        }
        Ok(Some((king, castlings)))
    }

    fn granted_pairs(&self, king: PieceId, rooks: &[PieceId], rights: &[char]) -> Result<Vec<Pair>> {
        let Some(king) = self.king_cell(king)? else { return Ok(Vec::new()) };
        let mut rights = rights.to_vec();
        // Where there are gates, a file's letter is a gate. It is a right too only if the king's file is among them.
        if self.reader.flag("gating", false)? {
            let is_gate = |right: &char| !"KQ".contains(*right);
            let has_king_gate = rights.iter().any(|&right| self.cell_of_letter(right) == Some(king));
            if !(has_king_gate && rights.iter().all(is_gate)) {
                rights.retain(|right| !is_gate(right));
            }
        }
        let mut pairs = Vec::new();
        for right in rights {
            pairs.extend(self.partner_cell(right, rooks)?.map(|rook| Pair { king, rook }));
        }
        Ok(pairs)
    }

    /// Whether just the rooks with a right are on the rank, so that being unmoved can stand for having one.
    fn has_every_right(&self, pairs: &[Pair], rooks: &[PieceId]) -> bool {
        let mut rook_cells = self.cells.iter().filter(|&&cell| self.holds(cell, rooks));
        !pairs.is_empty() && rook_cells.all(|&cell| pairs.iter().any(|pair| pair.rook == cell))
    }

    /// In Chess960 a FEN may put the king and its rooks on any files.
    fn all_pairs(&self) -> Vec<Pair> {
        let with_king = |&king: &Cell| self.cells.iter().map(move |&rook| Pair { king, rook });
        self.cells.iter().flat_map(with_king).filter(|pair| pair.king != pair.rook).collect()
    }

    /// A king that is dropped on its file castles with the rooks in the corners.
    fn dropped_pairs(&self) -> Result<Vec<Pair>> {
        let reader = self.reader;
        // A later drop would give the right back to a piece that has moved.
        if !reader.flag("mustDrop", false)? || reader.flag("capturesToHand", false)? {
            return Err(
                reader.not_modelled("castlingDroppedPiece", "with drops after the pieces have begun to move")
            );
        }
        let king = self.file("castlingKingFile")?.and_then(|file| self.cell(file));
        let corners = [reader.definition.board.width() - 1, 0].into_iter().filter_map(|file| self.cell(file));
        Ok(corners.filter_map(|rook| Some(Pair { king: king.filter(|&king| king != rook)?, rook })).collect())
    }

    /// The king goes to a file that an option gives, and the rook to the next one towards the middle.
    fn castling(&self, &Pair { king, rook }: &Pair, with: Vec<PieceId>, is_royal: bool) -> Result<Castling> {
        let (key, inwards) =
            if rook > king { ("castlingKingsideFile", -1) } else { ("castlingQueensideFile", 1) };
        let ends = self.file(key)?.and_then(|file| self.cell(file).zip(self.cell(file + inwards)));
        let Some((to, partner_to)) = ends else {
            return Err(self.reader.not_modelled(key, "with a castling that leaves the board"));
        };
        let crossed =
            self.cells.range(king.min(to)..=king.max(to)).filter(|&&cell| cell == king || cell != to);
        Ok(Castling {
            seat: self.seat,
            from: king,
            to,
            partner: rook,
            partner_to,
            with,
            safe: crossed.copied().filter(|_| is_royal).collect(),
            then: None,
            requires: None,
            source: SourceSpan(Some(self.reader.span_or_name(key))),
        })
    }

    fn file(&self, key: &str) -> Result<Option<i32>> {
        self.reader.file_or_rank(key)
    }

    fn cell(&self, file: i32) -> Option<Cell> {
        let board = &self.reader.definition.board;
        self.cells
            .iter()
            .copied()
            .find(|&cell| board.coordinates(cell).is_some_and(|place| place.east == file))
    }

    /// The square on the file that a capital letter names.
    pub fn cell_of_letter(&self, letter: char) -> Option<Cell> {
        self.cell(letter as i32 - 'A' as i32)
    }

    fn holds(&self, cell: Cell, pieces: &[PieceId]) -> bool {
        let occupant = self.reader.definition.setup.get(&cell);
        occupant.is_some_and(|(owner, piece)| *owner == Some(self.seat) && pieces.contains(piece))
    }

    /// `castlingKingFile` is used only to choose among several kings.
    fn king_cell(&self, king: PieceId) -> Result<Option<Cell>> {
        let candidates: Vec<_> =
            self.cells.iter().copied().filter(|&cell| self.holds(cell, &[king])).collect();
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
            'K' => (0..=self.file("castlingRookKingsideFile")?.unwrap_or(MAX_LINES)).rev().find_map(rook_on),
            'Q' => (self.file("castlingRookQueensideFile")?.unwrap_or(0)..MAX_LINES).find_map(rook_on),
            file => self.cell_of_letter(file).filter(|&cell| self.holds(cell, rooks)),
        })
    }
}
