//! Looks up the moves of a position, in the tables that are in memory or in the store.

use std::sync::Arc;

use zrf_base::diagnostic::Result;
use zrf_engine::game::Game;
use zrf_rules::{
    Player,
    interpreter::{Move, Position},
};

use super::{
    Tablebase,
    material::Material,
    table::{Entry, Value},
};

/// What the tables say of a position, for the player to move. They know neither move limits nor repetition.
#[derive(Clone, Debug)]
pub struct Probe {
    /// The result with best play.
    pub value: Value,
    /// The steps that keep it, and its distance.
    pub best_steps: Vec<Move>,
}

impl Probe {
    /// Whether a step is one of the best.
    pub fn is_best(&self, step: &Move) -> bool {
        self.best_steps.iter().any(|best| best.record() == step.record())
    }
}

/// Knows the results of some positions.
pub trait Oracle: Send + Sync {
    /// `None` if the game is over, or its position is not known.
    fn probe(&self, game: &Game) -> Option<Probe>;
    /// Best play to the end of the game, from a position that is known and is no draw.
    fn line(&self, game: &Game) -> Option<Vec<Move>>;
}

/// An answer, or the table that is missing for it.
type Known<T> = Result<Result<T, Box<Material>>>;

impl Oracle for Tablebase {
    fn probe(&self, game: &Game) -> Option<Probe> {
        let position = game.position();
        let is_own = Arc::ptr_eq(game.rules(), &self.original) && position.turn >= self.original.repeat_from;
        if !is_own || game.outcome().is_some() {
            return None;
        }
        if position.chain.is_none() {
            self.stored_value(position).ok()?;
        }
        let values = self.step_values(position).ok()?.ok()?;
        let value = values.iter().map(|&(_, value)| value).max()?;
        let best_steps = values.into_iter().filter(|&(_, own)| own == value).map(|(step, _)| step).collect();
        Some(Probe { value, best_steps })
    }

    fn line(&self, game: &Game) -> Option<Vec<Move>> {
        self.probe(game)?.value.distance()?;
        Some(self.best_line(game.position()).ok()?.ok()?.0)
    }
}

impl Tablebase {
    /// The steps from a position that is not a draw, and the number of whole moves of the player who starts.
    pub(super) fn best_line(&self, start: &Position) -> Known<(Vec<Move>, u32)> {
        let (mut position, mut steps, mut moves) = (start.clone(), Vec::new(), 0);
        let mut distance = u32::MAX;
        loop {
            let values = match self.step_values(&position)? {
                Ok(values) => values,
                Err(missing) => return Ok(Err(missing)),
            };
            // The distance must fall with each whole move, so the line ends whatever the store holds.
            let best = values.into_iter().rev().max_by_key(|&(_, value)| value);
            let Some((step, left)) = best
                .and_then(|(step, value)| Some((step, value.distance().filter(|&left| left <= distance)?)))
            else {
                return Ok(Ok((steps, moves)));
            };
            let next = self.engines.play(&position, &step)?;
            let is_whole = next.chain.is_none();
            moves += u32::from(is_whole && self.player(&position) == self.player(start));
            (position, distance) = (next, left - u32::from(is_whole));
            steps.push(step);
        }
    }

    fn player(&self, position: &Position) -> Player {
        self.engines.rules.turns[position.turn].player
    }

    /// The value of each legal step for its player.
    fn step_values(&self, position: &Position) -> Known<Vec<(Move, Value)>> {
        let (player, mut values) = (self.player(position), Vec::new());
        let steps = self.engines.status(position, None)?.moves;
        for step in steps.into_iter().filter(|step| position.chain.is_some() || self.allows(step)) {
            let next = self.engines.play(position, &step)?;
            let value = if next.chain.is_some() {
                self.step_values(&next)?
                    .map(|values| values.into_iter().map(|(_, value)| value).max().unwrap_or(Value::Draw))
            } else if let Some(outcome) = self.engines.status_unsorted(&next, None)?.outcome {
                Ok(Value::of_sign(outcome.sign_for(&self.engines.rules, player)).before_move(true))
            } else {
                self.stored_value(&next).map(|value| value.before_move(self.player(&next) == player))
            };
            match value {
                Ok(value) => values.push((step, value)),
                Err(missing) => return Ok(Err(missing)),
            }
        }
        Ok(Ok(values))
    }

    fn stored_value(&self, position: &Position) -> Result<Value, Box<Material>> {
        let (material, placement) = self.area().split(position);
        let turn = position.turn - self.engines.rules.repeat_from;
        let from_store = || {
            let (store, name) = (self.store.as_deref()?, material.table_name(self.fixed));
            // A layout takes some work.
            let layout = store.has(&name).then(|| self.layout(&material).ok())??;
            Entry::read(store, &name, &layout, layout.index(&placement, turn)?)
        };
        let entry = match self.table_ids.get(&material).map(|&id| &self.tables[id]) {
            Some(table) => table.layout.index(&placement, turn).map(|index| table.get(index)),
            None => from_store(),
        };
        entry.and_then(Entry::value).ok_or_else(|| Box::new(material))
    }
}
