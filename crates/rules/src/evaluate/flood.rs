//! The questions that take a flood fill: connection and territory.

use super::{Evaluator, PositionView};
use crate::{Connection, Player, Region, Square, Step, Table, Whose};

impl<V: PositionView + ?Sized> Evaluator<'_, V> {
    pub(super) fn is_connected(&mut self, connection: &Connection, player: Player) -> Result<bool, V::Error> {
        let Connection { pieces, steps, zones } = connection;
        let board = &self.rules.board;
        self.view.charge(board.size() * (steps.len() + 1))?;
        let mut is_member = Table::filled(board.size(), false);
        for square in self.view.candidates(self.rules, &pieces.material, player) {
            is_member[square] = self.weight_on(square, pieces, player)? != 0;
        }
        let group_of = |start| board.flood(start, steps, player, &|square| is_member[square]);
        let members = || is_member.ids().filter(|&square| is_member[square]);

        let Some((&first, others)) = zones.split_first() else {
            return Ok(members().next().is_some_and(|start| group_of(start).len() == members().count()));
        };
        // What a square reaches is part of what the group that it was found in reaches.
        let mut is_tried = Table::filled(board.size(), false);
        for start in board.squares_in(Region::Zone(first), player) {
            if !is_member[start] || is_tried[start] {
                continue;
            }
            let group = group_of(start);
            if others.iter().all(|&zone| group.iter().any(|&square| board.is_in_zone(square, zone, player))) {
                return Ok(true);
            }
            group.into_iter().for_each(|square| is_tried[square] = true);
        }
        Ok(false)
    }

    pub(super) fn territory(
        &mut self,
        whose: Whose,
        steps: &[Step],
        player: Player,
    ) -> Result<usize, V::Error> {
        let (rules, board) = (self.rules, &self.rules.board);
        self.view.charge(board.size() * (steps.len() + 1))?;
        let is_empty = |square: Square| self.view.piece_at(square).is_none();
        let (mut is_seen, mut territory) = (Table::filled(board.size(), false), 0);
        for start in board.live_squares() {
            if is_seen[start] || !is_empty(start) {
                continue;
            }
            let region = board.flood(start, steps, player, &is_empty);
            region.iter().for_each(|&square| is_seen[square] = true);
            let neighbours = region.iter().flat_map(|&square| board.adjacent(square, steps, player));
            let mut border = neighbours.filter_map(|square| self.view.piece_at(square)).peekable();
            if border.peek().is_some() && border.all(|piece| whose.includes(rules, player, piece.owner)) {
                territory += region.len();
            }
        }
        Ok(territory)
    }
}
