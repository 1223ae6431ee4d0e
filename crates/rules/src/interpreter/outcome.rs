//! The result of a game, by name.

use std::fmt;

use super::Ending;
use crate::{Player, Rules};

/// How a game has ended. It displays as `draw`, `White wins` or `White loses`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Nobody has won.
    Draw,
    /// The named player has won.
    Win(String),
    /// The named player has lost. With exactly two playing sides, it is given as the other's win.
    Loss(String),
}

impl Outcome {
    /// Puts a name to an ending.
    pub fn new(rules: &Rules, ending: Ending) -> Self {
        let name = |player: Player| rules.names.players[player].into();
        match (ending, &rules.sides().collect::<Vec<_>>()[..]) {
            (Ending::Draw, _) => Self::Draw,
            (Ending::Win(winner), _) => Self::Win(name(winner)),
            (Ending::Loss(player), &[loser, winner] | &[winner, loser]) if loser == player => {
                Self::Win(name(winner))
            }
            (Ending::Loss(loser), _) => Self::Loss(name(loser)),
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
