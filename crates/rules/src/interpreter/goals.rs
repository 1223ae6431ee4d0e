//! Whether the game is over, and how.

use zrf_base::diagnostic::{Error, Result};

use super::{Ending, GoalContext, Interpreter, Move, Outcome, Position};
use crate::{Cycle, EndCondition, Table, Verdict};

/// The legal moves of a position, or how the game has ended there.
#[derive(Clone)]
pub struct PositionStatus {
    /// The legal steps. There are none once the game is over.
    pub moves: Vec<Move>,
    /// `None` while the game goes on.
    pub outcome: Option<Outcome>,
}

impl<'r> Interpreter<'r> {
    /// The legal moves or the outcome. The caller knows the history, and so whether the position is repeated.
    pub fn status(&self, position: &Position, cycle: Option<Cycle>) -> Result<PositionStatus> {
        let moves =
            if self.rules.options.selection_screen { Ok(Vec::new()) } else { self.legal_moves(position) };
        self.status_given_moves(position, moves, cycle)
    }

    /// [`status`](Self::status), given the moves that are legal unless the game is over.
    pub fn status_given_moves(
        &self,
        position: &Position,
        moves: Result<Vec<Move>>,
        cycle: Option<Cycle>,
    ) -> Result<PositionStatus> {
        if position.chain.is_none() && !self.rules.options.selection_screen {
            let has_no_move = moves.as_ref().is_ok_and(Vec::is_empty);
            let context = GoalContext::of(self.rules, position, has_no_move, cycle);
            // Move code may loop for ever once the game is over, so its error counts only if play goes on.
            if let Some(outcome) = Interpreter::new(self.rules).outcome(position, context)? {
                return Ok(PositionStatus { moves: Vec::new(), outcome: Some(outcome) });
            }
        }
        Ok(PositionStatus { moves: moves?, outcome: None })
    }

    fn outcome(&self, position: &Position, context: GoalContext) -> Result<Option<Outcome>> {
        let verdict = context.decide(self.rules, |id, player| {
            let condition = self.rules.end_condition(id);
            self.work.enter(&condition.span);
            self.is_met(&condition.goal, player, position, context)
        })?;
        let Some(verdict) = verdict else { return Ok(None) };
        let mut scores = Table::filled(self.rules.roles.len(), 0);
        if verdict.0 == Verdict::Count {
            for side in self.rules.sides() {
                scores[side] = self.score(side, position)?;
            }
        }
        Ok(Some(Outcome::new(self.rules, Ending::new(self.rules, verdict, |side| scores[side]))))
    }

    /// The condition that ends the game. `None` if it goes on, or ends by a default rule.
    pub fn deciding_condition(
        &self,
        position: &Position,
        context: GoalContext,
    ) -> Result<Option<&'r EndCondition>> {
        let mut deciding = None;
        context.decide(self.rules, |id, player| {
            let condition = self.rules.end_condition(id);
            let is_met = self.is_met(&condition.goal, player, position, context)?;
            deciding = is_met.then_some(condition);
            Ok::<_, Error>(is_met)
        })?;
        Ok(deciding)
    }
}
