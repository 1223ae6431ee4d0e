//! Sorts the source's players by the part that they have in a definition.

use zrf_definition::MAX_PLAYERS;
use zrf_rules::{Player, Rules};

use crate::Feature;

/// The players who get a seat. One whose pieces only stand on the board is the definition's neutral player.
pub(super) struct Players {
    /// Those who can win or lose, in the order of their first turns.
    pub sides: Vec<Player>,
    /// Random players, and those whose pieces are moved by others.
    pub others: Vec<Player>,
}

impl Players {
    pub fn of(rules: &Rules) -> Result<Self, Feature> {
        let mut seated = Vec::new();
        for player in
            rules.turns.iter().map(|turn| turn.player).chain(rules.turns.iter().map(|turn| turn.owner))
        {
            if !seated.contains(&player) {
                seated.push(player);
            }
        }
        let count = seated.len();
        let (sides, others): (Vec<_>, Vec<_>) = seated.into_iter().partition(|&player| rules.is_side(player));
        if sides.is_empty() || count > MAX_PLAYERS {
            return Err(Feature::PlayerCount(if sides.is_empty() { 0 } else { count }));
        }
        Ok(Self { sides, others })
    }
}
