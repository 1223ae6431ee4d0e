use zrf_base::diagnostic::{Error, Result};
use zrf_rules::{EndCondition, Goal, Player, Role, Table, Turn};

use super::{Resolver, all};
use crate::ast;

impl Resolver<'_> {
    pub(super) fn turns(&mut self, order: &ast::TurnOrder) -> Result<Vec<Turn>> {
        if order.turns.is_empty() {
            return Err(Error::invalid("the turn order is empty").at(&order.span, "name at least one player"));
        }
        Ok(all(&order.turns, |turn| self.turn(turn)).unwrap_or_default())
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

pub(super) fn roles(players: usize, turns: &[Turn], end_conditions: &[EndCondition]) -> Table<Player, Role> {
    let mut roles = Table::filled(players, Role::default());
    for turn in turns {
        roles[turn.player].has_turn = true;
        roles[turn.owner].pieces_move = true;
    }
    for condition in end_conditions {
        condition.goal.for_each_leaf(&mut |goal| {
            if let Goal::Checkmated(pieces) = goal {
                condition.players.iter().for_each(|&player| roles[player].royal.extend(pieces));
            }
        });
    }
    for role in roles.values_mut() {
        role.royal.sort_unstable();
        role.royal.dedup();
    }
    roles
}
