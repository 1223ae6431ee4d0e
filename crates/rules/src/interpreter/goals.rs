//! Whether the game is over, and how.

use zrf_base::diagnostic::{Error, Result};

use super::{Ending, GoalContext, Interpreter, Move, Outcome, Position, any};
use crate::{EndCondition, Goal, Pattern, PieceType, Player, Square};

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
    pub fn status(&self, position: &Position, is_third_repetition: bool) -> Result<PositionStatus> {
        let moves =
            if self.rules.options.selection_screen { Ok(Vec::new()) } else { self.legal_moves(position) };
        self.status_given_moves(position, moves, is_third_repetition)
    }

    /// [`status`](Self::status), given the moves that are legal unless the game is over.
    pub fn status_given_moves(
        &self,
        position: &Position,
        moves: Result<Vec<Move>>,
        is_third_repetition: bool,
    ) -> Result<PositionStatus> {
        if position.chain.is_none() && !self.rules.options.selection_screen {
            let has_no_move = moves.as_ref().is_ok_and(Vec::is_empty);
            let context = GoalContext::of(self.rules, position, has_no_move, is_third_repetition);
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
        let pieces = |side: Player| position.pieces().filter(|(_, piece)| piece.owner == side).count();
        Ok(verdict.map(|verdict| Outcome::new(self.rules, Ending::new(self.rules, verdict, pieces))))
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

    /// Whether a goal holds for `player`.
    pub fn is_met(
        &self,
        goal: &Goal,
        player: Player,
        position: &Position,
        context: GoalContext,
    ) -> Result<bool> {
        let GoalContext { stalemated, repeated, .. } = context;
        self.work.charge(1)?;
        Ok(match goal {
            Goal::Stalemated => stalemated == Some(player),
            Goal::Repetition => repeated == Some(player),
            Goal::Checkmated(kinds) => {
                stalemated == Some(player) && self.is_in_check(position, player, kinds)?
            }
            Goal::Captured(kinds) => {
                position.taken.iter().any(|piece| piece.owner == player && kinds.contains(&piece.kind))
            }
            Goal::PiecesRemaining(count, kind) => {
                self.count(position, Some(player), *kind)? == u64::from(*count)
            }
            Goal::TotalPieceCount(count, kind) => self.count(position, None, *kind)? == u64::from(*count),
            Goal::AbsoluteConfig(occupants, regions) => !any(regions, |&region| {
                let is_held = any(self.rules.board.squares_in(region, player), |square| {
                    self.work.charge(occupants.len())?;
                    Ok(occupants.iter().any(|&occupant| occupant.matches(position.squares[square], player)))
                })?;
                Ok(!is_held)
            })?,
            Goal::RelativeConfig(patterns) => any(self.rules.board.live_squares(), |square| {
                self.matches_at(position, square, patterns, player)
            })?,
            Goal::And(goals) => !any(goals, |goal| Ok(!self.is_met(goal, player, position, context)?))?,
            Goal::Or(goals) => any(goals, |goal| self.is_met(goal, player, position, context))?,
            Goal::Not(goal) => !self.is_met(goal, player, position, context)?,
        })
    }

    fn count(&self, position: &Position, owner: Option<Player>, kind: Option<PieceType>) -> Result<u64> {
        self.work.charge(position.size())?;
        let on_board = position.pieces().map(|(_, piece)| ((piece.owner, piece.kind), 1));
        let in_store = position.stores.iter().map(|(&key, &count)| (key, count));
        // The option applies to one player's count, and not to the total.
        let counts_stores = self.rules.options.include_off_pieces && owner.is_some();
        let all = on_board.chain(in_store.filter(|_| counts_stores));
        let counted = all.filter(|((whose, which), _)| {
            owner.is_none_or(|o| o == *whose) && kind.is_none_or(|k| k == *which)
        });
        Ok(counted.map(|(_, count)| u64::from(count)).sum())
    }

    fn matches_at(
        &self,
        position: &Position,
        start: Square,
        patterns: &[Pattern],
        player: Player,
    ) -> Result<bool> {
        let mut square = Some(start);
        let fails = any(patterns, |pattern| {
            self.work.charge(1)?;
            square = match *pattern {
                Pattern::Occupant(occupant) => {
                    square.filter(|&square| occupant.matches(position.squares[square], player))
                }
                Pattern::Step(step) => square.and_then(|square| self.rules.board.step(square, step, player)),
            };
            Ok(square.is_none())
        })?;
        Ok(!fails)
    }
}
