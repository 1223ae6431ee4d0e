//! The result of a game, by name.

use std::fmt;

use super::Ending;
use crate::{Player, Rules};

/// How a game has ended. It displays as `draw`, `White wins` or `White loses`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Nobody has won.
    Draw,
    /// The named player or team has won.
    Win(String),
    /// The named player or team has lost. With exactly two playing sides or teams, it is given as the other's win.
    Loss(String),
}

impl Outcome {
    /// Puts a name to an ending.
    pub fn new(rules: &Rules, ending: Ending) -> Self {
        let name = |player: Player| rules.team_name(player).into();
        match (ending, &rules.rivals().collect::<Vec<_>>()[..]) {
            (Ending::Draw, _) => Self::Draw,
            (Ending::Win(winner), _) => Self::Win(name(winner)),
            (Ending::Loss(player), &[loser, winner] | &[winner, loser])
                if rules.are_allies(loser, player) =>
            {
                Self::Win(name(winner))
            }
            (Ending::Loss(loser), _) => Self::Loss(name(loser)),
        }
    }

    /// 1 if it is good for `player`, -1 if bad, and 0 for a draw. An opponent's loss is good.
    pub fn sign_for(&self, rules: &Rules, player: Player) -> i32 {
        match self {
            Self::Draw => 0,
            Self::Win(winner) if winner == rules.team_name(player) => 1,
            Self::Loss(loser) if loser != rules.team_name(player) => 1,
            Self::Win(_) | Self::Loss(_) => -1,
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
