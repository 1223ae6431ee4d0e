//! Parses the value of an option as a word, a number, a region or a set of pieces.

use std::ops::RangeInclusive;

use zrf_base::diagnostic::{Error, Result, Span, shortened};

use super::Reader;
use crate::{
    Board, Cell, Cells, PieceId, Seat, Zone,
    formats::fairy::{
        MAX_FILES, MAX_RANKS, built_in,
        ini::Token,
        settings::{Setting, not_modelled},
    },
};

impl Reader<'_> {
    /// The error for an option that is modelled in general, but not `how` this variant uses it.
    pub(super) fn not_modelled(&self, key: &str, how: &str) -> Error {
        let token = self.settings.for_any_side(key).map_or(self.name, |setting| &setting.key);
        not_modelled(token, &format!("`{key}` {how}"))
    }

    /// The same for a piece.
    pub(super) fn piece_not_modelled(&self, id: PieceId, how: &str) -> Error {
        let declaration = &self.settings.pieces[id];
        not_modelled(&declaration.key, &format!("`{}`, {how},", declaration.type_name()))
    }

    /// The key of an option, if the user's file sets it.
    pub(super) fn own_span(&self, key: &str) -> Option<Span> {
        self.settings
            .get(key)
            .map(|setting| setting.key.span.clone())
            .filter(|span| !built_in::contains(span))
    }

    /// The key of an option, or the variant's name if the option is inherited from a built-in variant.
    pub(super) fn span_or_name(&self, key: &str) -> Span {
        self.own_span(key).unwrap_or_else(|| self.name.span.clone())
    }

    pub(super) fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)], default: T) -> Result<T> {
        let Some(Setting { value, .. }) = self.settings.get(key) else { return Ok(default) };
        choices.iter().find(|(word, _)| *word == value.text).map(|&(_, choice)| choice).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
            value.error(format!("of the values of `{key}`, only these are modelled: {}", words.join(", ")))
        })
    }

    pub(super) fn flag(&self, key: &str, default: bool) -> Result<bool> {
        self.choice(key, &[("true", true), ("false", false)], default)
    }

    /// The default is 0.
    pub(super) fn number(&self, key: &str) -> Result<u32> {
        let Some(Setting { value, .. }) = self.settings.get(key) else { return Ok(0) };
        value.text.parse().map_err(|_| value.error(format!("`{key}` must be a whole number")))
    }

    /// The result counts from 0. The value is a number from 1 to `max`, or for a file also a small letter.
    pub(super) fn file_or_rank(&self, key: &str, max: i32) -> Result<Option<i32>> {
        let Some(Setting { value, .. }) = self.settings.get(key) else { return Ok(None) };
        let is_file = key.ends_with("File");
        let number = match value.text.as_bytes() {
            &[letter @ b'a'..=b'z'] if is_file => Some(i32::from(letter - b'a') + 1),
            _ => value.text.parse().ok(),
        };
        match number {
            Some(number) if (1..=max).contains(&number) => Ok(Some(number - 1)),
            _ => {
                let or_letter = if is_file { ", or a letter in lower case" } else { "" };
                Err(value.error(format!("`{key}` must be from 1 to {max}{or_letter}")))
            }
        }
    }

    /// The squares of a region. Those beyond this variant's board are ignored.
    pub(super) fn cells(&self, value: &Token) -> Result<Cells> {
        let largest = Board::new(MAX_FILES as usize, MAX_RANKS as usize);
        let (board, mut cells) = (&self.definition.board, Cells::new());
        for word in value.text.split_whitespace().take_while(|&word| word != "-").map(str::to_lowercase) {
            // An ini has no word for the whole board, but the built-in variants need one.
            let is_whole_board = word == "*" && built_in::contains(&value.span);
            let matches = |board: &Board, cell: Cell| {
                let name = board.algebraic_name(cell);
                let (file, rank) = name.split_at(1);
                is_whole_board || word == name || word == format!("*{rank}") || word == format!("{file}*")
            };
            if !largest.grid().any(|cell| matches(&largest, cell)) {
                let error = value.error(format!("`{}` is not a square", shortened(&word)));
                return Err(error.hint("write `e4`, `*4` for a rank, or `e*` for a file"));
            }
            cells.extend(board.grid().filter(|&cell| matches(board, cell)));
        }
        Ok(cells)
    }

    /// The region of each side, or its part of `default`.
    pub(super) fn zone(&self, key: &str, default: Zone) -> Result<Zone> {
        let mut zone = default;
        for seat in [Seat::South, Seat::North] {
            if let Some(setting) = self.settings.for_side(key, seat) {
                zone[seat] = self.cells(&setting.value)?;
            }
        }
        Ok(zone)
    }

    pub(super) fn whole_board(&self) -> Zone {
        self.definition.board.common_zone(self.definition.board.grid().collect())
    }

    /// Each side counts the ranks from its own edge.
    pub(super) fn ranks(&self, ranks: RangeInclusive<i32>) -> Zone {
        let board = &self.definition.board;
        board.zone(ranks.flat_map(|rank| board.rank(rank)).collect())
    }

    pub(super) fn piece_of_type(&self, type_name: &str) -> Option<PieceId> {
        self.settings.pieces.iter().position(|piece| piece.type_name() == type_name)
    }

    /// The pieces of a set, or else the piece of the default type. A `*` is a member of the set like any other, and
    /// no piece is of that type.
    pub(super) fn pieces(&self, setting: Option<&Setting>, default_type: Option<&str>) -> Vec<PieceId> {
        match setting {
            Some(setting) => setting.type_names.iter().filter_map(|name| self.piece_of_type(name)).collect(),
            None => Vec::from_iter(default_type.and_then(|name| self.piece_of_type(name))),
        }
    }

    /// For a set in which the program would take `*` for an empty square.
    pub(super) fn pieces_without_wildcard(
        &self,
        key: &str,
        seat: Seat,
        default_type: Option<&str>,
    ) -> Result<Vec<PieceId>> {
        match self.settings.for_side(key, seat) {
            Some(setting) if setting.has_wildcard() => {
                Err(not_modelled(&setting.key, &format!("`{key}`, with `*`,")))
            }
            setting => Ok(self.pieces(setting, default_type)),
        }
    }

    /// For an option that holds exactly one piece.
    pub(super) fn single_piece(
        &self,
        key: &str,
        seat: Seat,
        default_type: Option<&str>,
    ) -> Result<Option<PieceId>> {
        let setting = self.settings.for_side(key, seat);
        let pieces = self.pieces(setting, default_type);
        match setting {
            Some(setting) if setting.value.text.len() > 1 || pieces.len() != 1 => Err(not_modelled(
                &setting.key,
                &format!("`{key}`, with other than one of the variant's pieces,"),
            )),
            _ => Ok(pieces.first().copied()),
        }
    }
}
