//! Reads the squares and zones that the other parts name.

use zrf_base::{
    diagnostic::{Error, Result, Span, grouped, shortened},
    limits,
};

use super::{Reader, checked_name, span_in_string, unknown};
use crate::{
    Cell, Cells, Seat, Zone,
    formats::native::{
        ALL, ANYWHERE, model,
        value::{Located, Map, ScalarOrTable},
    },
};

/// What a text such as `a1 c2-f3 palace` names.
#[derive(Default)]
struct NamedSquares<'z> {
    cells: Cells,
    zones: Vec<&'z Zone>,
}

impl NamedSquares<'_> {
    /// `cells`, and each zone as `seat` has it.
    fn with_zones(&self, mut cells: Cells, seat: Seat) -> Cells {
        cells.extend(self.zones.iter().flat_map(|zone| &zone[seat]));
        cells
    }
}

impl Reader<'_> {
    /// A zone may use those before it.
    pub(super) fn read_zones(&mut self, zones: &Map<model::Zone>) -> Result<()> {
        for (key, zone) in &zones.0 {
            let name = checked_name(key, &self.span(key))?;
            if self.definition.board.named(&name).is_some() || name == ANYWHERE {
                return Err(self.error(key, format!("`{name}` already means squares")));
            }
            let zone = self.zone(zone)?;
            self.zones.push((name, zone));
        }
        Ok(())
    }

    pub(super) fn cell(&self, name: &Located<String>) -> Result<Cell> {
        self.named_cell(name)
            .ok_or_else(|| self.error(name, format!("there is no square `{}`", shortened(name))))
    }

    /// Squares are taken as written, and a named zone as `seat` has it.
    pub(super) fn cells(&self, text: &Located<String>, seat: Seat) -> Result<Cells> {
        let named = self.named_squares(text, &self.span(text))?;
        Ok(named.with_zones(named.cells.clone(), seat))
    }

    /// A text is for the first player, and its squares are mapped to the others. A table gives each their own.
    pub(super) fn zone(&self, zone: &Located<model::Zone>) -> Result<Zone> {
        match &**zone {
            ScalarOrTable::Table(table) => self.zone_by_seat(table, &[]),
            ScalarOrTable::Scalar(text) => self.zone_of_text(text, &self.span(zone)),
        }
    }

    pub(super) fn zone_of_text(&self, text: &str, span: &Span) -> Result<Zone> {
        let named = self.named_squares(text, span)?;
        let for_seat = |seat| {
            let images = named.cells.iter().map(|&cell| self.image(cell, seat, span));
            let mut cells = images.collect::<Result<Cells>>()?;
            cells.retain(|cell| !self.definition.board.holes.contains(cell));
            Ok(named.with_zones(cells, seat))
        };
        self.definition.seats().map(for_seat).collect()
    }

    /// The cell or hole that is to a player what this cell is to the first.
    pub(super) fn image(&self, cell: Cell, seat: Seat, span: &Span) -> Result<Cell> {
        let (board, players) = (&self.definition.board, &self.definition.players);
        board.image(cell, seat).ok_or_else(|| {
            Error::invalid(format!("{} has no counterpart for {}", board.name(cell), players[seat]))
                .at(span, "")
                .advice(format!(
                    "the board is not symmetric: write `{{ {} = \"…\", {} = \"…\" }}` or `{{ {ALL} = \"…\" }}`, \
                     or set `symmetry` in `[board]`",
                    players[Seat::South], players[seat]
                ))
        })
    }

    /// `None` for `anywhere`.
    pub(super) fn zone_or_anywhere(&self, zone: &Located<model::Zone>) -> Result<Option<Zone>> {
        match &**zone {
            ScalarOrTable::Scalar(text) if text == ANYWHERE => Ok(None),
            _ => self.zone(zone).map(Some),
        }
    }

    pub(super) fn zone_by_seat(&self, table: &Map<String>, other_keys: &[&str]) -> Result<Zone> {
        let mut zone = Zone::default();
        for (seat, text) in self.definition.seats().zip(self.by_seat(table, other_keys)?) {
            if let Some(text) = text {
                zone[seat] = self.cells(text, seat)?;
            }
        }
        Ok(zone)
    }

    pub(super) fn named_cell(&self, name: &str) -> Option<Cell> {
        let board = &self.definition.board;
        board.named(name).filter(|cell| !board.holes.contains(cell))
    }

    /// A few bytes can name a whole large board, so the size of the file does not bound the work.
    fn charge_squares(&self, count: usize, span: &Span) -> Result<()> {
        self.squares_named.set(self.squares_named.get() + count);
        if self.squares_named.get() <= limits::NAMED_SQUARES {
            return Ok(());
        }
        let error =
            Error::limit(format!("the zones may name {} squares in all", grouped(limits::NAMED_SQUARES)));
        Err(error.at(span, "the limit is reached here"))
    }

    fn named_squares(&self, text: &str, span: &Span) -> Result<NamedSquares<'_>> {
        let board = &self.definition.board;
        let corner = |name| board.coordinates(board.named(name)?);
        let mut named = NamedSquares::default();
        for word in text.split_whitespace() {
            if let Some((_, zone)) = self.zones.iter().find(|(name, _)| name == word) {
                self.charge_squares(zone.iter().map(Cells::len).sum(), span)?;
                named.zones.push(zone);
            } else if let Some((from, to)) =
                word.split_once('-').and_then(|(from, to)| corner(from).zip(corner(to)))
            {
                let cells: Vec<_> = board.rectangle(from, to).collect();
                self.charge_squares(cells.len() * board.seats().len(), span)?;
                named.cells.extend(cells.into_iter().filter(|cell| !board.holes.contains(cell)));
            } else if let Some(cell) = self.named_cell(word) {
                named.cells.insert(cell);
            } else {
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                let span = span_in_string(span, text, start..start + word.len());
                let zone_names: Vec<_> = self.zones.iter().map(|(name, _)| name.as_str()).collect();
                let error = unknown("square or zone", word, &span, &zone_names);
                return Err(if zone_names.is_empty() {
                    error.hint("squares are written as in `a1 c2-f2`")
                } else {
                    error
                });
            }
        }
        Ok(named)
    }
}
