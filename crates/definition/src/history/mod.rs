//! The rules that depend on the course of a game: counters, the move limit and repetition.

mod move_limit;
mod repetition;

use zrf_base::diagnostic::Span;

pub use self::{
    move_limit::MoveLimit,
    repetition::{Chase, Compared, PositionIdentity, Repetition},
};
use crate::{Comparison, Condition, Definition, MAX_PLAYERS, Quantity, Relation, Seat, Sum, Whose};

/// An index into [`Definition::counters`].
pub type CounterId = usize;

/// A whole number that belongs to the position.
#[derive(Clone)]
pub struct Counter {
    pub name: String,
    /// Its value at the start, for each player.
    pub start: [i32; MAX_PLAYERS],
    /// Whether it has one value for the whole game, and not one for each player.
    pub is_shared: bool,
    /// Whether the players see it.
    pub is_shown: bool,
    /// Whether positions in which it differs count as different for repetition.
    pub is_compared: bool,
    /// After each whole move the updates of all counters run in order, with the mover as the side.
    pub updates: Vec<Update>,
    pub span: Option<Span>,
}

impl Counter {
    /// Fairy-Stockfish's note that the last move was a double step. It only tells positions apart for repetition.
    pub const DOUBLE_STEP: &str = "after-double-step";
    /// The name in `Rules` of [`Quantity::Clock`].
    pub const CLOCK: &str = "clock";
    /// The name in `Rules` of [`Quantity::Checks`].
    pub const CHECKS: &str = "checks";
    /// Where Fairy-Stockfish's counting rule applies, the number of plies that the count may reach, or 0 until it begins.
    pub const COUNTING_LIMIT: &str = "counting-limit";
    /// The plies that have been counted towards that limit.
    pub const COUNTING_PLY: &str = "counting-ply";

    /// One for each player that starts at 0, and is shown and compared.
    pub fn new(name: &str, span: Option<Span>) -> Self {
        Self {
            name: name.into(),
            start: [0; MAX_PLAYERS],
            is_shared: false,
            is_shown: true,
            is_compared: true,
            updates: Vec::new(),
            span,
        }
    }
}

/// An assignment to a counter.
#[derive(Clone)]
pub struct Update {
    pub when: Condition,
    pub value: Sum,
    /// The players whose values are set.
    pub whose: Whose,
}

impl Update {
    /// Sets the mover's value.
    pub fn set(when: Condition, value: impl Into<Sum>) -> Self {
        Self { when, value: value.into(), whose: Whose::Own }
    }

    /// Adds to the mover's value.
    pub fn add(when: Condition, counter: CounterId, amount: impl Into<Sum>) -> Self {
        Self::set(when, Sum::from(Quantity::Counter(counter, Whose::Own)) + amount)
    }
}

impl Definition {
    /// Whether any piece can ever be in a hand.
    pub fn has_hands(&self) -> bool {
        (0..self.pieces.len()).any(|id| self.can_be_in_hand(id))
    }

    pub fn add_counter(&mut self, counter: Counter) -> CounterId {
        self.counters.push(counter);
        self.counters.len() - 1
    }

    /// The number of checks by a player that ends the game, if a goal asks for nothing else.
    pub fn checks_to_end(&self, seat: Seat) -> Option<u32> {
        let mut goals = self.goals.iter().filter(|goal| goal.side.is_none_or(|side| side == seat));
        goals.find_map(|goal| match &goal.condition {
            Condition::Compare(Comparison { left, relation: Relation::AtLeast, right })
                if left.only_quantity() == Some(&Quantity::Checks(Whose::Own)) =>
            {
                right.only_constant()?.try_into().ok()
            }
            _ => None,
        })
    }

    /// Whether so many passes in a row end the game. A side that is stuck then passes even if nobody can move.
    pub(crate) fn ends_after_passes(&self) -> bool {
        self.goals.iter().any(|goal| match &goal.condition {
            Condition::Compare(Comparison { left, relation: Relation::AtLeast, right }) => {
                left.only_quantity() == Some(&Quantity::Passes) && right.only_constant().is_some()
            }
            _ => false,
        })
    }
}
