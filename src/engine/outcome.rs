use std::fmt;

use crate::rules::{Player, Rules};

/// How a game has ended. It displays as `draw`, `White wins` or `White loses`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Nobody has won.
    Draw,
    /// The named player has won.
    Win(String),
    /// The named player has lost. With exactly two playing sides, it is given as the other's win.
    Loss(String),
}

impl Outcome {
    pub(super) fn win(rules: &Rules, player: Player) -> Self {
        Self::Win(rules.names.players[player].into())
    }

    pub(super) fn loss(rules: &Rules, player: Player) -> Self {
        match rules.sides().collect::<Vec<_>>()[..] {
            [loser, winner] | [winner, loser] if loser == player => Self::win(rules, winner),
            _ => Self::Loss(rules.names.players[player].into()),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Draw => f.write_str("draw"),
            Self::Win(player) => write!(f, "{player} wins"),
            Self::Loss(player) => write!(f, "{player} loses"),
        }
    }
}
