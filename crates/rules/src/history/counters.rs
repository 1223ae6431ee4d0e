//! Counters: integers that belong to the position, and that rules update after each move.

use zrf_base::diagnostic::Span;

use crate::{Counter, Goal, Id, Player, Rules, Sum, Table, Whose};

/// The declaration of a counter.
#[derive(Clone)]
pub struct CounterRules {
    /// Where it was written.
    pub span: Span,
    /// Whether it has one value for the whole game, and not one for each player.
    pub is_shared: bool,
    /// Its value at the start, for each player. A shared counter uses the first.
    pub start: Table<Player, i32>,
    /// What it is for. No rule depends on that.
    pub purpose: CounterPurpose,
}

/// What a counter is for, which decides how it is shown, and where it stands in a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CounterPurpose {
    /// The author has declared it, and the players see it.
    Declared,
    /// The halfmove clock. An end condition that reads it is a [move limit](crate::RuleKind::MoveLimit).
    MoveClock,
    /// The checks that a player has given.
    Checks,
    /// A front end has made it up to express another rule.
    Internal,
}

/// An assignment to a counter. After each whole move of a side the updates run in order, for the mover, once the turn
/// has passed on.
#[derive(Clone)]
pub struct Update {
    /// Where it was written.
    pub span: Span,
    /// When it applies.
    pub when: Goal,
    /// The counter that is assigned to.
    pub counter: Counter,
    /// The players whose values are assigned to. It does not matter for a shared counter.
    pub whose: Whose,
    /// The new value. It saturates at the limits of an `i32`.
    pub value: Sum,
}

impl Rules {
    /// The index of a player's value of a counter in [`Position::counters`](crate::interpreter::Position::counters).
    #[inline]
    pub fn counter_slot(&self, counter: Counter, player: Player) -> usize {
        let column = if self.counters[counter].is_shared { 0 } else { player.index() };
        counter.index() * self.roles.len() + column
    }

    /// The distinct slots of a counter for some players, as `player` sees them.
    #[inline]
    pub fn counter_slots(
        &self,
        counter: Counter,
        whose: Whose,
        player: Player,
    ) -> impl Iterator<Item = usize> {
        let whose = if self.counters[counter].is_shared { Whose::Own } else { whose };
        whose.players(self, player).map(move |owner| self.counter_slot(counter, owner))
    }

    /// The value in each slot at the start.
    pub fn counters_at_start(&self) -> Vec<i32> {
        let slots = self.counters.values().flat_map(|counter| {
            self.roles.ids().map(|player| counter.start.get(player).copied().unwrap_or(0))
        });
        slots.collect()
    }

    /// The first counter with this purpose.
    pub fn counter_for(&self, purpose: CounterPurpose) -> Option<Counter> {
        self.counters.ids().find(|&counter| self.counters[counter].purpose == purpose)
    }
}
