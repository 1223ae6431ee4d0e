//! Reads the board, and the squares and zones that other parts name.

use zrf_base::diagnostic::{Result, Span, shortened};

use super::{Reader, checked_name, span_in_string, unknown};
use crate::{
    Board, Cell, Cells, SEATS, Seat, Zone,
    formats::native::{
        ANYWHERE,
        model::{self, Lines},
        value::{Located, Map, ScalarOrTable},
    },
};

/// How the files or the ranks may be labelled.
struct LabelRule {
    key: &'static str,
    is_allowed: fn(&char) -> bool,
    description: &'static str,
}

const FILE_LABELS: LabelRule =
    LabelRule { key: "files", is_allowed: char::is_ascii_alphabetic, description: "words of letters" };
const RANK_LABELS: LabelRule =
    LabelRule { key: "ranks", is_allowed: char::is_ascii_digit, description: "numbers" };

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
    pub(super) fn read_board(&mut self, board: &Located<model::Board>) -> Result<()> {
        let largest = Board::new(Board::MAX_LINES, Board::MAX_LINES);
        self.definition.board.files = self.labels(&board.files, &largest.files, &FILE_LABELS)?;
        self.definition.board.ranks = self.labels(&board.ranks, &largest.ranks, &RANK_LABELS)?;
        if let Some(holes) = &board.holes {
            self.definition.board.holes = self.cells(holes, Seat::South)?;
        }
        if self.definition.board.grid().next().is_none() {
            return Err(self.error(board, "the board has no square"));
        }
        board.extra.as_ref().map_or(Ok(()), |names| self.read_extra_squares(names))
    }

    fn labels(&self, lines: &Located<Lines>, defaults: &[String], rule: &LabelRule) -> Result<Vec<String>> {
        let labels: Vec<_> = match &**lines {
            Lines::Count(count) => return Ok(defaults[..count.0 as usize].to_vec()),
            Lines::Labels(text) => text.split_whitespace().map(String::from).collect(),
        };
        let is_valid = |(index, label): (usize, &String)| {
            label.chars().all(|c| (rule.is_allowed)(&c)) && !labels[..index].contains(label)
        };
        if (1..=Board::MAX_LINES).contains(&labels.len()) && labels.iter().enumerate().all(is_valid) {
            return Ok(labels);
        }
        let LabelRule { key, description, .. } = rule;
        Err(self.error(
            lines,
            format!("`{key}` must be a number, or up to {} different {description}", Board::MAX_LINES),
        ))
    }

    fn read_extra_squares(&mut self, names: &Located<String>) -> Result<()> {
        for name in names.split_whitespace() {
            let board = &mut self.definition.board;
            if !board.is_valid_extra_name(name) || board.extra.len() == Board::MAX_LINES {
                let help = format!("there may be {}, each with a new name such as `x1`", Board::MAX_LINES);
                return Err(self
                    .error(names, format!("`{}` cannot be an extra square", shortened(name)))
                    .advice(help));
            }
            board.extra.push(name.into());
        }
        Ok(())
    }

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

    /// A text is for the first player, and its squares are mirrored for the second. A table gives each their own.
    pub(super) fn zone(&self, zone: &Located<model::Zone>) -> Result<Zone> {
        match &**zone {
            ScalarOrTable::Table(table) => self.zone_by_seat(table, &[]),
            ScalarOrTable::Scalar(text) => {
                let named = self.named_squares(text, &self.span(zone))?;
                let mirrored = self.definition.board.zone(named.cells.clone());
                Ok(SEATS.map(|seat| named.with_zones(mirrored[seat].clone(), seat)))
            }
        }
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
        for (seat, text) in SEATS.into_iter().zip(self.by_seat(table, other_keys)?) {
            if let Some(text) = text {
                zone[seat] = self.cells(text, seat)?;
            }
        }
        Ok(zone)
    }

    fn named_cell(&self, name: &str) -> Option<Cell> {
        let board = &self.definition.board;
        board.named(name).filter(|cell| !board.holes.contains(cell))
    }

    fn named_squares(&self, text: &str, span: &Span) -> Result<NamedSquares<'_>> {
        let board = &self.definition.board;
        let corner = |name| board.coordinates(board.named(name)?);
        let mut named = NamedSquares::default();
        for word in text.split_whitespace() {
            if let Some((_, zone)) = self.zones.iter().find(|(name, _)| name == word) {
                named.zones.push(zone);
            } else if let Some((from, to)) =
                word.split_once('-').and_then(|(from, to)| corner(from).zip(corner(to)))
            {
                named.cells.extend(board.rectangle(from, to).filter(|cell| !board.holes.contains(cell)));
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
