//! Whether the game is over, and how.

use super::{Move, Outcome, Piece, Position, any, referee::Referee};
use crate::{
    diagnostic::Result,
    rules::{EndCondition, Goal, Occupant, Pattern, PieceType, Player, Square},
    syntax::ast::{Owner, Verdict},
};

/// Where a game stands. Once it has an outcome it has no moves.
#[derive(Clone)]
pub(crate) struct Standing {
    pub moves: Vec<Move>,
    pub outcome: Option<Outcome>,
}

/// What the goals need to know beyond the position.
#[derive(Clone, Copy)]
struct Situation<'p> {
    position: &'p Position,
    /// The player to move, if that player has no move and no pass.
    stalemated: Option<Player>,
    /// The player who has just moved, if that made a third repetition.
    repeated: Option<Player>,
}

impl<'r> Referee<'r> {
    pub fn judge(&self, position: &Position, is_third_repetition: bool) -> Result<Standing> {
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
    ) -> Result<Standing> {
        if position.chain.is_none() && !self.rules.options.selection_screen {
            let has_no_move = moves.as_ref().is_ok_and(Vec::is_empty);
            let situation = Situation {
                position,
                stalemated: has_no_move.then_some(self.rules.turns[position.turn].player),
                repeated: position.last_mover.filter(|_| is_third_repetition),
            };
            // Move code may well not end once the game has, so its fault counts only if play goes on.
            if let Some(outcome) = Referee::new(self.rules).outcome(situation)? {
                return Ok(Standing { moves: Vec::new(), outcome: Some(outcome) });
            }
        }
        Ok(Standing { moves: moves?, outcome: None })
    }

    fn outcome(&self, situation: Situation) -> Result<Option<Outcome>> {
        let rules = self.rules;
        let is_stalemate = |condition: &EndCondition| matches!(condition.goal, Goal::Stalemated);
        let has_begun = situation.position.last_mover.is_some();
        let is_tested = |condition: &EndCondition| {
            has_begun || situation.stalemated.is_some() && condition.goal.asks_for_moves()
        };
        let sole_side = rules.sides().next().filter(|_| rules.sides().count() == 1);

        if let Some(outcome) =
            self.first_met(situation, |condition| !is_stalemate(condition) && is_tested(condition))?
        {
            return Ok(Some(outcome));
        }
        if situation.repeated.is_some() && sole_side.is_none() {
            return Ok(Some(Outcome::Draw));
        }
        let default =
            situation.stalemated.map(|_| sole_side.map_or(Outcome::Draw, |side| Outcome::loss(rules, side)));
        Ok(self.first_met(situation, is_stalemate)?.or(default))
    }

    /// The first condition in the file decides, and within it the player who has just moved.
    fn first_met(
        &self,
        situation: Situation,
        counts: impl Fn(&EndCondition) -> bool,
    ) -> Result<Option<Outcome>> {
        for condition in self.rules.end_conditions.iter().filter(|condition| counts(condition)) {
            self.turn_to(&condition.span);
            let mover = situation.position.last_mover.filter(|mover| condition.players.contains(mover));
            let others = condition.players.iter().copied().filter(|&player| Some(player) != mover);
            for player in mover.into_iter().chain(others) {
                if self.is_met(&condition.goal, player, situation)? {
                    return Ok(Some(match condition.verdict {
                        Verdict::Win => Outcome::win(self.rules, player),
                        Verdict::Loss => Outcome::loss(self.rules, player),
                        Verdict::Draw => Outcome::Draw,
                        Verdict::Count => self.by_count(situation.position),
                    }));
                }
            }
        }
        Ok(None)
    }

    fn is_met(&self, goal: &Goal, player: Player, situation: Situation) -> Result<bool> {
        let Situation { position, stalemated, repeated } = situation;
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
            Goal::And(goals) => !any(goals, |goal| Ok(!self.is_met(goal, player, situation)?))?,
            Goal::Or(goals) => any(goals, |goal| self.is_met(goal, player, situation))?,
            Goal::Not(goal) => !self.is_met(goal, player, situation)?,
        })
    }

    fn count(&self, position: &Position, owner: Option<Player>, kind: Option<PieceType>) -> Result<u64> {
        self.charge(position.size())?;
        let on_board = position.pieces().map(|(_, piece)| ((piece.owner, piece.kind), 1));
        let in_store = position.stores.iter().map(|(&key, &count)| (key, count));
        let all = on_board.chain(in_store.filter(|_| self.rules.options.include_off_pieces));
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

    fn by_count(&self, position: &Position) -> Outcome {
        let pieces = |side: Player| position.pieces().filter(|(_, piece)| piece.owner == side).count();
        let most = self.rules.sides().map(pieces).max();
        match self.rules.sides().filter(|&side| Some(pieces(side)) == most).collect::<Vec<_>>()[..] {
            [winner] => Outcome::win(self.rules, winner),
            _ => Outcome::Draw,
        }
    }
}

#[inline]
pub(crate) fn fits(occupant: Occupant, piece: Option<Piece>, player: Player) -> bool {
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
