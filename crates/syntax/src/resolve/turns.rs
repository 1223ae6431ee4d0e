//! Resolves the turn order.

use zrf_base::diagnostic::{Error, Result};
use zrf_rules::Turn;

use super::{Resolver, resolve_all};
use crate::ast;

impl Resolver<'_> {
    pub(super) fn turns(&mut self, order: &ast::TurnOrder) -> Result<Vec<Turn>> {
        if order.turns.is_empty() {
            return Err(Error::invalid("the turn order is empty").at(&order.span, "name at least one player"));
        }
        Ok(resolve_all(&order.turns, |turn| self.turn(turn)).unwrap_or_default())
    }

    fn turn(&mut self, turn: &ast::Turn) -> Option<Turn> {
        let player = self.player(&turn.player)?;
        let (owner, move_type) = match &turn.arguments[..] {
            [] => (player, None),
            [word] => {
                self.names.players.get(word.as_str()).map_or((player, Some(word)), |owner| (owner, None))
            }
            [owner, move_type, ..] => (self.player(owner)?, Some(move_type)),
        };
        Some(Turn {
            player,
            owner,
            move_type: move_type.map(|name| self.names.move_types.intern(name.as_str())),
        })
    }
}
