//! Reads how the game and its pieces are drawn.

use std::collections::BTreeMap;

use zrf_base::diagnostic::Result;

use super::{Reader, look_up, optional, safe_text};
use crate::{
    Cell, Cells, Look, PieceId, Seat,
    formats::native::{
        NEUTRAL, model,
        value::{List, Located, Map, ScalarOrTable, items},
    },
    look::{COLOURS, FIGURES, NamedMark},
};

impl Reader<'_> {
    /// The pieces must have been read, since one may look like another.
    pub(super) fn read_look(&mut self, document: &model::Document) -> Result<()> {
        if let Some(look) = &document.look {
            self.definition.look = self.look(look)?;
        }
        let pieces = || document.pieces.0.iter().map(|(_, piece)| piece).enumerate();
        pieces().try_for_each(|(id, piece)| self.read_piece_look(id, piece))?;
        pieces().try_for_each(|(id, piece)| self.check_secret(id, piece))
    }

    fn look(&self, look: &model::Look) -> Result<Look> {
        Ok(Look {
            board: look.board.map(Into::into),
            pieces: look.pieces.map(Into::into).unwrap_or_default(),
            colours: look.colours.as_ref().map(|table| self.colours(table)).transpose()?.unwrap_or_default(),
            shades: optional(&look.shade, |shade| self.shades(shade))?.unwrap_or_default(),
            stars: optional(&look.stars, |text| self.cells_of_all(text))?.unwrap_or_default(),
            river: optional(&look.river, |text| self.cells_of_all(text))?.unwrap_or_default(),
            lines: items(&look.lines).iter().map(|line| self.drawn_line(line)).collect::<Result<_>>()?,
            marks: items(&look.marks).iter().map(|mark| self.named_mark(mark)).collect::<Result<_>>()?,
        })
    }

    fn named_mark(&self, named: &model::NamedMark) -> Result<NamedMark> {
        let marks: Vec<_> = self.definition.marks.iter().map(|mark| mark.name.as_str()).collect();
        look_up("mark", &named.mark, &self.span(&named.mark), &marks)?;
        let pieces = |names: &model::Optional<List<model::Name>>| {
            let known = self.definition.piece_names();
            let id = |name: &Located<model::Name>| look_up("piece", &name.0, &self.span(name), &known);
            items(names).iter().map(id).collect::<Result<_>>()
        };
        Ok(NamedMark {
            mark: named.mark.to_string(),
            name: safe_text(&named.name),
            on: pieces(&named.on)?,
            while_present: pieces(&named.while_present)?,
        })
    }

    fn check_secret(&self, id: PieceId, piece: &model::Piece) -> Result<()> {
        let Some(key) = piece.secret.as_ref().filter(|is_secret| ***is_secret) else { return Ok(()) };
        let pieces = &self.definition.pieces;
        if pieces.iter().any(|cover| Some(&cover.name) == pieces[id].look.as_ref() && !cover.is_secret) {
            return Ok(());
        }
        Err(self
            .error(key, "a secret piece must look like a piece that is not secret")
            .hint("name that piece, as in `look = \"Pawn\"`"))
    }

    fn read_piece_look(&mut self, id: PieceId, piece: &model::Piece) -> Result<()> {
        if let Some(look) = &piece.look {
            let mut known = self.definition.piece_names();
            known.remove(id);
            known.extend(FIGURES.split(' '));
            look_up("figure or piece", look, &self.span(look), &known)?;
            self.definition.pieces[id].look = Some(look.to_string());
        }
        self.definition.pieces[id].is_secret = piece.secret.as_deref() == Some(&true);
        self.definition.pieces[id].help = piece.help.as_deref().map(safe_text);
        Ok(())
    }

    fn colours(&self, table: &Map<String>) -> Result<BTreeMap<Seat, &'static str>> {
        let known: Vec<_> = COLOURS.split(' ').collect();
        let mut colours = BTreeMap::new();
        for (seat, colour) in self.definition.seats().zip(self.by_seat(table, &[])?) {
            if let Some(colour) = colour {
                colours.insert(seat, known[look_up("colour", colour, &self.span(colour), &known)?]);
            }
        }
        Ok(colours)
    }

    fn shades(&self, shade: &Located<model::Zone>) -> Result<BTreeMap<Option<Seat>, Cells>> {
        let mut shades = BTreeMap::new();
        match &**shade {
            ScalarOrTable::Scalar(text) => {
                shades.insert(None, self.cells_of_all(&shade.with(text.clone()))?);
            }
            ScalarOrTable::Table(table) => {
                let zone = self.zone_by_seat(table, &[NEUTRAL])?;
                shades.extend(self.definition.seats().map(|seat| (Some(seat), zone[seat].clone())));
                shades.extend(
                    table
                        .get(NEUTRAL)
                        .map(|text| self.cells_of_all(text))
                        .transpose()?
                        .map(|cells| (None, cells)),
                );
            }
        }
        shades.retain(|_, cells| !cells.is_empty());
        Ok(shades)
    }

    /// Squares as they are written, and named zones as any player has them.
    fn cells_of_all(&self, text: &Located<String>) -> Result<Cells> {
        let mut cells = Cells::new();
        for seat in self.definition.seats() {
            cells.extend(self.cells(text, seat)?);
        }
        Ok(cells)
    }

    fn drawn_line(&self, line: &Located<String>) -> Result<Vec<Cell>> {
        let squares = line.split_whitespace().map(|name| self.cell(&line.with(name.to_owned())));
        let cells: Vec<_> = squares.collect::<Result<_>>()?;
        if cells.len() < 2 {
            return Err(self.error(line, "a line needs two squares").hint("write its ends, as in \"d1 f3\""));
        }
        Ok(cells)
    }
}
