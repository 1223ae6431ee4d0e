//! Whether the game is over, and how.

use zrf_base::diagnostic::{Error, Result};

use super::{Ending, Move, Outcome, Piece, Position, Situation, any, context::Interpreter};
use crate::{EndCondition, Goal, Occupant, Owner, Pattern, PieceType, Player, Square};

/// Where a game stands. Once it has an outcome it has no moves.
#[derive(Clone)]
pub struct PositionStatus {
    pub moves: Vec<Move>,
    pub outcome: Option<Outcome>,
}

impl<'r> Interpreter<'r> {
    pub fn judge(&self, position: &Position, is_third_repetition: bool) -> Result<PositionStatus> {
        let moves =
            if self.rules.options.selection_screen { Ok(Vec::new()) } else { self.legal_moves(position) };
        self.standing(position, moves, is_third_repetition)
    }

    /// Where the game stands, given the moves that are legal unless it is over.
    pub fn standing(
        &self,
        position: &Position,
        moves: Result<Vec<Move>>,
        is_third_repetition: bool,
    ) -> Result<PositionStatus> {
        if position.chain.is_none() && !self.rules.options.selection_screen {
            let has_no_move = moves.as_ref().is_ok_and(Vec::is_empty);
            let situation = Situation::of(self.rules, position, has_no_move, is_third_repetition);
            // Move code may well not end once the game has, so its fault counts only if play goes on.
            if let Some(outcome) = Interpreter::new(self.rules).outcome(position, situation)? {
                return Ok(PositionStatus { moves: Vec::new(), outcome: Some(outcome) });
            }
        }
        Ok(PositionStatus { moves: moves?, outcome: None })
    }

    fn outcome(&self, position: &Position, situation: Situation) -> Result<Option<Outcome>> {
        let verdict = situation.verdict(self.rules, |condition, player| {
            self.turn_to(&condition.span);
            self.is_met(&condition.goal, player, position, situation)
        })?;
        let pieces = |side: Player| position.pieces().filter(|(_, piece)| piece.owner == side).count();
        Ok(verdict.map(|verdict| Outcome::new(self.rules, Ending::new(self.rules, verdict, pieces))))
    }

    /// The condition that ends the game, if one does and not a default.
    pub fn decisive(&self, position: &Position, situation: Situation) -> Result<Option<&'r EndCondition>> {
        let mut decisive = None;
        situation.verdict(self.rules, |condition, player| {
            let is_met = self.is_met(&condition.goal, player, position, situation)?;
            decisive = is_met.then_some(condition);
            Ok::<_, Error>(is_met)
        })?;
        Ok(decisive)
    }

    fn is_met(&self, goal: &Goal, player: Player, position: &Position, situation: Situation) -> Result<bool> {
        let Situation { stalemated, repeated, .. } = situation;
        self.charge(1)?;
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
                    self.charge(occupants.len())?;
                    Ok(occupants.iter().any(|&occupant| fits(occupant, position.squares[square], player)))
                })?;
                Ok(!is_held)
            })?,
            Goal::RelativeConfig(patterns) => any(self.rules.board.live_squares(), |square| {
                self.matches_at(position, square, patterns, player)
            })?,
            Goal::And(goals) => !any(goals, |goal| Ok(!self.is_met(goal, player, position, situation)?))?,
            Goal::Or(goals) => any(goals, |goal| self.is_met(goal, player, position, situation))?,
            Goal::Not(goal) => !self.is_met(goal, player, position, situation)?,
        })
    }

    fn count(&self, position: &Position, owner: Option<Player>, kind: Option<PieceType>) -> Result<u64> {
        self.charge(position.size())?;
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
            self.charge(1)?;
            square = match *pattern {
                Pattern::Occupant(occupant) => {
                    square.filter(|&square| fits(occupant, position.squares[square], player))
                }
                Pattern::Step(step) => square.and_then(|square| self.rules.board.step(square, step, player)),
            };
            Ok(square.is_none())
        })?;
        Ok(!fails)
    }
}

#[inline]
pub fn fits(occupant: Occupant, piece: Option<Piece>, player: Player) -> bool {
    let is_match = piece.is_some_and(|piece| {
        piece.kind == occupant.piece
            && match occupant.owner {
                Owner::Own => piece.owner == player,
                Owner::Opponent => piece.owner != player,
                Owner::Any => true,
            }
    });
    is_match != occupant.is_negated
}
