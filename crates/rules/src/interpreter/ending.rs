//! Which goal decides a game. Both engines go by this, each with its own test of a goal.

use super::Position;
use crate::{EndCondition, Goal, Player, Rules, Verdict};

/// An outcome, with its player by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Draw,
    Win(Player),
    Loss(Player),
}

/// What the goals need to know beyond the pieces.
#[derive(Clone, Copy)]
pub struct Situation {
    pub last_mover: Option<Player>,
    /// The player to move, if that player has no move and no pass.
    pub stalemated: Option<Player>,
    /// The player who has just moved, if that made a third repetition.
    pub repeated: Option<Player>,
}

impl Situation {
    pub fn of(rules: &Rules, position: &Position, has_no_move: bool, is_third_repetition: bool) -> Self {
        Self {
            last_mover: position.last_mover,
            stalemated: has_no_move.then_some(rules.turns[position.turn].player),
            repeated: position.last_mover.filter(|_| is_third_repetition),
        }
    }

    /// Who wins or loses when a goal holds for `player`. For a neutral player whose pieces the sides share, it is
    /// the side that has just moved them.
    pub fn credited(self, rules: &Rules, player: Player) -> Player {
        let moves_its_pieces = |&mover: &Player| {
            !rules.roles[player].has_turn
                && rules.is_side(mover)
                && rules.turns.iter().any(|turn| (turn.player, turn.owner) == (mover, player))
        };
        self.last_mover.filter(moves_its_pieces).unwrap_or(player)
    }

    /// The verdict that ends the game and the player that it falls on, if one does.
    pub fn verdict<'r, Fault>(
        self,
        rules: &'r Rules,
        mut is_met: impl FnMut(&'r EndCondition, Player) -> Result<bool, Fault>,
    ) -> Result<Option<(Verdict, Player)>, Fault> {
        // The first condition in the file decides, and within it the player who has just moved.
        let mut first_met = |counts: &dyn Fn(&EndCondition) -> bool| {
            for condition in rules.end_conditions.iter().filter(|condition| counts(condition)) {
                let mover = self.last_mover.filter(|mover| condition.players.contains(mover));
                let others = condition.players.iter().copied().filter(|&player| Some(player) != mover);
                for player in mover.into_iter().chain(others) {
                    if is_met(condition, player)? {
                        return Ok(Some((condition.verdict, self.credited(rules, player))));
                    }
                }
            }
            Ok(None)
        };
        let is_stalemate = |condition: &EndCondition| matches!(condition.goal, Goal::Stalemated);
        let is_tested = |condition: &EndCondition| {
            self.last_mover.is_some() || self.stalemated.is_some() && condition.goal.asks_for_moves()
        };
        if let Some(verdict) = first_met(&|condition| !is_stalemate(condition) && is_tested(condition))? {
            return Ok(Some(verdict));
        }
        let sole_side = rules.sides().next().filter(|_| rules.sides().count() == 1);
        if let (Some(player), None) = (self.repeated, sole_side) {
            return Ok(Some((Verdict::Draw, player)));
        }
        let default = |player| sole_side.map_or((Verdict::Draw, player), |side| (Verdict::Loss, side));
        Ok(first_met(&is_stalemate)?.or(self.stalemated.map(default)))
    }
}

impl Ending {
    /// `pieces` counts a side's pieces on the board.
    pub fn new(
        rules: &Rules,
        (verdict, player): (Verdict, Player),
        pieces: impl Fn(Player) -> usize,
    ) -> Self {
        match verdict {
            Verdict::Win => Self::Win(player),
            Verdict::Loss => Self::Loss(player),
            Verdict::Draw => Self::Draw,
            Verdict::Count => {
                let most = rules.sides().map(&pieces).max();
                match rules.sides().filter(|&side| Some(pieces(side)) == most).collect::<Vec<_>>()[..] {
                    [winner] => Self::Win(winner),
                    _ => Self::Draw,
                }
            }
        }
    }

    /// 1 if it is good for `player`, -1 if bad, and 0 for a draw. Another's loss is good.
    pub fn sign_for(self, player: Player) -> i32 {
        match self {
            Self::Draw => 0,
            Self::Win(winner) if winner == player => 1,
            Self::Loss(loser) if loser != player => 1,
            Self::Win(_) | Self::Loss(_) => -1,
        }
    }
}
