//! Writes zones: as the first player's squares where the others' follow from those, and long ones under a name.

use super::Writer;
use crate::{
    Seat, Zone,
    formats::native::{
        ALL, model,
        print::inline_width,
        value::{Located, ScalarOrTable},
    },
};

/// A zone that takes more characters is written once, under a name.
const MAX_INLINE_ZONE_WIDTH: usize = 30;

impl Writer<'_> {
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
        if inline_width(&squares) <= MAX_INLINE_ZONE_WIDTH {
            return squares;
        }
        ScalarOrTable::Scalar(self.zone_name(squares)).into()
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
            named.push((format!("zone-{}", named.len() + 1).into(), squares));
            named.len() - 1
        });
        named[index].0.to_string()
    }
}
