//! Parses the value of an option as a word, a number, a region or a set of pieces.

use std::ops::RangeInclusive;

use zrf_base::diagnostic::{Error, Result, Span, shortened};

use super::Reader;
use crate::{
    Cells, Condition, Illegal, PieceId, SEATS, Seat, Vector, Zone,
    formats::fairy::{
        MAX_LINES, built_in,
        ini::Token,
        options::OFF_WORDS,
        settings::{Setting, not_modelled},
    },
};

impl Reader<'_> {
    /// The error for an option that is modelled in general, but not `how` this variant uses it.
    pub(super) fn not_modelled(&self, key: &str, how: &str) -> Error {
        let own = self.settings.for_any_side(key).filter(|setting| !built_in::contains(&setting.key.span));
        not_modelled(own.map_or(self.name, |setting| &setting.key), &format!("`{key}` {how}"))
    }

    /// Makes the moves after which the condition holds illegal, because of an option.
    pub(super) fn forbid(&mut self, key: &str, condition: Condition) {
        self.definition.illegal.push(Illegal { condition, span: Some(self.span_or_name(key)) });
    }

    /// The key of an option, if the user's file sets it.
    pub(super) fn own_span(&self, key: &str) -> Option<Span> {
        let of_sides = SEATS.map(|seat| self.settings.for_side(key, seat));
        let settings = self.settings.get(key).into_iter().chain(of_sides.into_iter().flatten());
        settings.map(|setting| &setting.key.span).find(|span| !built_in::contains(span)).cloned()
    }

    /// The key of an option, or the variant's name if the option is inherited from a built-in variant.
    pub(super) fn span_or_name(&self, key: &str) -> Span {
        self.own_span(key).unwrap_or_else(|| self.name.span.clone())
    }

    pub(super) fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)], default: T) -> Result<T> {
        let Some(Setting { value, .. }) = self.settings.get(key) else { return Ok(default) };
        let is_off = |word: &str| OFF_WORDS.contains(&word);
        let is_meant = |word: &str| word == value.text || is_off(word) && is_off(&value.text);
        choices.iter().find(|(word, _)| is_meant(word)).map(|&(_, choice)| choice).ok_or_else(|| {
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
        if OFF_WORDS.contains(&&*value.text) {
            return Ok(0);
        }
        value.text.parse().map_err(|_| value.error(format!("`{key}` must be a whole number")))
    }

    /// The result counts from 0. The value is a number from 1 to [`MAX_LINES`], or for a file also a small letter.
    pub(super) fn file_or_rank(&self, key: &str) -> Result<Option<i32>> {
        let Some(Setting { value, .. }) = self.settings.get(key) else { return Ok(None) };
        let is_file = key.ends_with("File");
        let number = match value.text.as_bytes() {
            &[letter @ b'a'..=b'z'] if is_file => Some(i32::from(letter - b'a') + 1),
            _ => value.text.parse().ok(),
        };
        match number {
            Some(number) if (1..=MAX_LINES).contains(&number) => Ok(Some(number - 1)),
            _ => {
                let or_letter = if is_file { ", or a letter in lower case" } else { "" };
                Err(value.error(format!("`{key}` must be from 1 to {MAX_LINES}{or_letter}")))
            }
        }
    }

    /// The squares of a region. Those beyond this variant's board are ignored.
    pub(super) fn cells(&self, value: &Token) -> Result<Cells> {
        let (board, mut cells) = (&self.definition.board, Cells::new());
        // An ini has no words for the whole board or for a gap in a region, but the built-in variants need them.
        let (is_built_in, mut is_gap) = (built_in::contains(&value.span), false);
        for word in value.text.split_whitespace().take_while(|&word| word != "-").map(str::to_lowercase) {
            let named: Cells = match &*word {
                "except" if is_built_in => {
                    is_gap = true;
                    continue;
                }
                "*" if is_built_in => board.grid().collect(),
                _ => {
                    let corners = corners(&word).ok_or_else(|| {
                        let error = value.error(format!("`{}` is not a square", shortened(&word)));
                        error.hint("write `e4`, `*4` for a rank, or `e*` for a file")
                    })?;
                    board
                        .rectangle(corners[0], corners[1])
                        .filter(|cell| !board.holes.contains(cell))
                        .collect()
                }
            };
            if is_gap { cells.retain(|cell| !named.contains(cell)) } else { cells.extend(named) }
        }
        Ok(cells)
    }

    /// A region that is the same for both sides. The default is empty.
    pub(super) fn shared_zone(&self, key: &str) -> Result<Zone> {
        let cells = self.settings.get(key).map(|setting| self.cells(&setting.value)).transpose()?;
        Ok(self.definition.board.common_zone(cells.unwrap_or_default()))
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

    /// The pieces of a set that is the same for both sides, and empty by default.
    pub(super) fn listed_pieces(&self, key: &str) -> Vec<PieceId> {
        self.pieces(self.settings.get(key), None)
    }

    /// The pieces of a set, or else the piece of the default type. A `*` is a member of the set like any other, and
    /// no piece is of that type.
    pub(super) fn pieces(&self, setting: Option<&Setting>, default_type: Option<&str>) -> Vec<PieceId> {
        match setting {
            Some(setting) => setting.type_names.iter().flat_map(|name| self.pieces_of_type(name)).collect(),
            None => default_type.map(|name| self.pieces_of_type(name)).unwrap_or_default(),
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

    /// For an option that holds exactly one type. It gives the piece that is declared with it.
    pub(super) fn single_piece(
        &self,
        key: &str,
        seat: Seat,
        default_type: Option<&str>,
    ) -> Result<Option<PieceId>> {
        let setting = self.settings.for_side(key, seat);
        let pieces = self.pieces(setting, default_type);
        match setting {
            Some(setting) if setting.value.text.len() > 1 || pieces.is_empty() => Err(not_modelled(
                &setting.key,
                &format!("`{key}`, with other than one of the variant's pieces,"),
            )),
            _ => Ok(pieces.first().copied()),
        }
    }
}

/// The corners of the rectangle that a word such as `e4`, `*4` or `e*` names.
fn corners(word: &str) -> Option<[Vector; 2]> {
    let (file, rank) = word.split_at_checked(1)?;
    let every_line = (0, MAX_LINES - 1);
    let (west, east) = match file.as_bytes() {
        b"*" if rank != "*" => every_line,
        &[letter @ b'a'..=b'z'] => (i32::from(letter - b'a'), i32::from(letter - b'a')),
        _ => return None,
    };
    let (south, north) = match rank.parse::<i32>() {
        Ok(number @ 1..=MAX_LINES) => (number - 1, number - 1),
        _ if rank == "*" => every_line,
        _ => return None,
    };
    Some([Vector::new(west, south), Vector::new(east, north)])
}

pub(super) fn intersection(one: &Zone, other: &Zone) -> Zone {
    SEATS.map(|seat| &one[seat] & &other[seat]).into()
}

pub(super) fn difference(one: &Zone, other: &Zone) -> Zone {
    SEATS.map(|seat| &one[seat] - &other[seat]).into()
}

/// A number as the constant of a sum. No count comes near the limit at which it is cut off.
pub(super) fn as_constant(number: u32) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}
