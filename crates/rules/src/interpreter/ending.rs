//! Which end condition decides a game. Both engines and the prover use this, each with its own test of a goal.

use super::Position;
use crate::{Cycle, EndCondition, EndConditionId, Goal, MoveFacts, Player, Rules, Verdict};

/// How a game has ended. Unlike an [`Outcome`](super::Outcome), it gives the player by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Nobody has won.
    Draw,
    /// This player has won.
    Win(Player),
    /// This player has lost.
    Loss(Player),
}

/// What goals need to know beyond the pieces.
#[derive(Clone, Copy, Default)]
pub struct GoalContext {
    /// Who made the last whole move, if one has been made.
    pub last_mover: Option<Player>,
    /// The player to move, if that player has no move and no pass.
    pub stalemated: Option<Player>,
    /// The player who has just moved, if that made a repetition.
    pub repeated: Option<Player>,
    /// How that repetition came about. It is empty if there is none.
    pub cycle: Cycle,
    /// The move that [`Goal::Moved`] is about.
    pub step: Option<MoveFacts>,
}

impl GoalContext {
    /// The context of a position.
    pub fn of(rules: &Rules, position: &Position, has_no_move: bool, cycle: Option<Cycle>) -> Self {
        Self {
            last_mover: position.last_mover,
            stalemated: has_no_move.then_some(rules.turns[position.turn].player),
            repeated: position.last_mover.filter(|_| cycle.is_some()),
            cycle: cycle.unwrap_or_default(),
            step: None,
        }
    }

    /// The context in which updates and restrictions are tested.
    #[inline]
    pub fn after_move(mover: Player, step: Option<MoveFacts>) -> Self {
        Self { last_mover: Some(mover), step, ..Self::default() }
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

    /// The verdict that ends the game and the player that it falls on, if the game is over.
    ///
    /// `is_met` tells whether the goal of a condition holds for a player. It is called in the order of precedence,
    /// until it first says yes.
    pub fn decide<E>(
        self,
        rules: &Rules,
        mut is_met: impl FnMut(EndConditionId, Player) -> Result<bool, E>,
    ) -> Result<Option<(Verdict, Player)>, E> {
        // The first condition decides, and within it the player who has just moved.
        let mut first_met = |is_tested: &dyn Fn(&EndCondition) -> bool| {
            for id in rules.end_condition_ids().filter(|&id| is_tested(rules.end_condition(id))) {
                let condition = rules.end_condition(id);
                let mover = self.last_mover.filter(|mover| condition.players.contains(mover));
                let others = condition.players.iter().copied().filter(|&player| Some(player) != mover);
                for player in mover.into_iter().chain(others) {
                    if is_met(id, player)? {
                        return Ok(Some((condition.verdict, self.credited(rules, player))));
                    }
                }
            }
            Ok(None)
        };
        let is_stalemate = |condition: &EndCondition| matches!(condition.goal, Goal::Stalemated);
        // Before the first move, only having no move can end the game.
        let applies = |condition: &EndCondition| {
            self.last_mover.is_some() || self.stalemated.is_some() && condition.goal.depends_on_legal_moves()
        };
        if let Some(verdict) = first_met(&|condition| !is_stalemate(condition) && applies(condition))? {
            return Ok(Some(verdict));
        }
        // By default repetition and stalemate draw. In a puzzle, repetition is allowed and stalemate loses.
        let sole_side = rules.sides().next().filter(|_| rules.sides().count() == 1);
        if let (Some(player), None) = (self.repeated, sole_side) {
            return Ok(Some((Verdict::Draw, player)));
        }
        let default = |player| sole_side.map_or((Verdict::Draw, player), |side| (Verdict::Loss, side));
        Ok(first_met(&is_stalemate)?.or(self.stalemated.map(default)))
    }
}

impl Ending {
    /// The ending that a verdict on a player brings. `score` is asked only for [`Verdict::Count`].
    pub fn new(rules: &Rules, (verdict, player): (Verdict, Player), score: impl Fn(Player) -> i64) -> Self {
        match verdict {
            Verdict::Win => Self::Win(player),
            Verdict::Loss => Self::Loss(player),
            Verdict::Draw => Self::Draw,
            Verdict::Count => {
                let highest = rules.sides().map(&score).max();
                let mut best = rules.sides().filter(|&side| Some(score(side)) == highest);
                match best.next() {
                    Some(winner) if best.all(|other| rules.are_allies(winner, other)) => Self::Win(winner),
                    _ => Self::Draw,
                }
            }
        }
    }

    /// 1 if it is good for `player`, -1 if bad, and 0 for a draw. An opponent's loss is good.
    pub fn sign_for(self, rules: &Rules, player: Player) -> i32 {
        match self {
            Self::Draw => 0,
            Self::Win(winner) if rules.are_allies(winner, player) => 1,
            Self::Loss(loser) if !rules.are_allies(loser, player) => 1,
            Self::Win(_) | Self::Loss(_) => -1,
        }
    }
}
