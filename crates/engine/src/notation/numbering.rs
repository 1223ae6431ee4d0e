//! Move numbers.

use zrf_rules::{Rules, interpreter::Position};

use crate::game::{Event, Game};

impl Game {
    /// The history with move numbers, which rise each time play arrives at the repeat point.
    pub fn numbered_history(&self) -> impl Iterator<Item = (usize, &Position, &Event)> + Clone {
        let (mut number, mut follows_step) = (1, false);
        self.history().map(move |(position, event)| {
            if follows_step && begins_round(self.rules(), position) {
                number += 1;
            }
            follows_step = matches!(event, Event::Step(_));
            (number, position, event)
        })
    }
}

/// Whether play stands at the repeat point of the turn order.
pub fn begins_round(rules: &Rules, position: &Position) -> bool {
    position.turn == rules.repeat_from && position.chain.is_none()
}
