//! Writes zones: as the first player's squares where the others' follow from those, and long ones under a name.

use super::Writer;
use crate::{
    Seat, Zone,
    formats::native::{
        ALL, ANYWHERE, model,
        print::inline_width,
        value::{Located, ScalarOrTable},
    },
    is_name,
};

/// A zone that takes more characters is written once, under a name.
const MAX_INLINE_ZONE_WIDTH: usize = 30;

/// What the names of the other long zones start with.
const NUMBERED_PREFIX: &str = "zone-";

impl<'d> Writer<'d> {
    /// Each player who has any squares, with those squares.
    pub(super) fn squares_by_player(&self, zone: &Zone) -> impl Iterator<Item = (String, String)> {
        let (players, board) = (&self.definition.players, &self.definition.board);
        let seats = board.seats().filter(|&seat| !zone[seat].is_empty());
        seats.map(|seat| (players[seat].clone(), board.text(&zone[seat])))
    }

    pub(super) fn inline_zone(&self, zone: &Zone) -> model::Zone {
        let (board, first) = (&self.definition.board, &zone[Seat::South]);
        let has_images =
            board.seats().all(|seat| first.iter().all(|&cell| board.image(cell, seat).is_some()));
        if has_images && board.zone(first.clone()) == *zone {
            ScalarOrTable::Scalar(board.text(first))
        } else if board.is_common(zone) && self.may_write_all() {
            ScalarOrTable::Table([(ALL.into(), board.text(first))].into_iter().collect())
        } else {
            ScalarOrTable::Table(self.squares_by_player(zone).collect())
        }
    }

    /// Whether the key `all` means every player, as it does unless one has that name.
    pub(super) fn may_write_all(&self) -> bool {
        self.definition.players.iter().all(|name| name != ALL)
    }

    /// The squares of a short zone, or the name of a long one.
    pub(super) fn zone(&mut self, zone: &Zone) -> Located<model::Zone> {
        let squares = Located::from(self.inline_zone(zone));
        if let Some(name) = self.given_name(zone) {
            if self.zones.get(name).is_none() {
                self.zones.0.push((name.to_owned().into(), squares));
            }
            return ScalarOrTable::Scalar(name.into()).into();
        }
        if inline_width(&squares) <= MAX_INLINE_ZONE_WIDTH {
            return squares;
        }
        ScalarOrTable::Scalar(self.zone_name(squares)).into()
    }

    /// The definition's own name for a zone, unless it could be read as something else.
    fn given_name(&self, zone: &Zone) -> Option<&'d str> {
        let definition = self.definition;
        let is_square = |word: &str| definition.board.named(word).is_some();
        let is_usable = |name: &str| {
            is_name(name)
                && ![ANYWHERE, "hand", "in"].contains(&name)
                && !name.starts_with(NUMBERED_PREFIX)
                && !name.split('-').all(is_square)
        };
        let named = definition.zone_names.iter().filter(|(_, known)| known == zone);
        named.map(|(name, _)| name.as_str()).find(|name| is_usable(name))
    }

    /// A zone within a longer text, where it can be neither a table nor empty.
    pub(super) fn zone_text(&mut self, zone: &Zone) -> String {
        match self.zone(zone).into_inner() {
            ScalarOrTable::Scalar(text) if !text.is_empty() => text,
            squares => self.zone_name(squares.into()),
        }
    }

    fn zone_name(&mut self, squares: Located<model::Zone>) -> String {
        let named = &mut self.zones.0;
        let index = named.iter().position(|(_, known)| *known == squares).unwrap_or_else(|| {
            named.push((format!("{NUMBERED_PREFIX}{}", named.len() + 1).into(), squares));
            named.len() - 1
        });
        named[index].0.to_string()
    }
}
