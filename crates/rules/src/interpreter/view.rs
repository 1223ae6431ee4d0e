//! A [`Position`] as goals see it.

use zrf_base::diagnostic::{Error, Result};

use super::{GoalContext, Interpreter, Piece, Position};
use crate::{
    Goal, MoveFacts, PieceType, Player, Square, Sum,
    evaluate::{Evaluator, PositionView},
};

/// From where a goal is asked, which limits what it may ask in turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Asker {
    Game,
    Block,
    AttackTest,
}

pub(super) struct View<'v, 'r> {
    interpreter: &'v Interpreter<'r>,
    position: &'v Position,
    asker: Asker,
}

impl<'r> Interpreter<'r> {
    /// Whether a goal holds for `player`.
    pub fn is_met(
        &self,
        goal: &Goal,
        player: Player,
        position: &Position,
        context: GoalContext,
    ) -> Result<bool> {
        self.evaluate(position, context, Asker::Game, |evaluator| evaluator.holds(goal, player))
    }

    /// The value of a sum for `player`.
    pub fn value(&self, sum: &Sum, player: Player, position: &Position, context: GoalContext) -> Result<i64> {
        self.evaluate(position, context, Asker::Game, |evaluator| evaluator.value(sum, player))
    }

    /// A side's [score](crate::Rules::score), or else the number of its pieces on the board.
    pub fn score(&self, side: Player, position: &Position) -> Result<i64> {
        self.evaluate(position, GoalContext::default(), Asker::Game, |evaluator| evaluator.score(side))
    }

    pub(super) fn evaluate<T>(
        &self,
        position: &Position,
        context: GoalContext,
        asker: Asker,
        ask: impl FnOnce(&mut Evaluator<View<'_, 'r>>) -> T,
    ) -> T {
        let view = &mut View { interpreter: self, position, asker };
        ask(&mut Evaluator { rules: self.rules, view, context })
    }
}

impl PositionView for View<'_, '_> {
    type Error = Error;

    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.position.squares[square]
    }

    fn in_store(&self, owner: Player, kind: PieceType) -> u32 {
        self.position.stores.get(&(owner, kind)).copied().unwrap_or(0)
    }

    fn counter(&self, slot: usize) -> i32 {
        self.position.counters[slot]
    }

    fn to_move(&self) -> Player {
        self.interpreter.rules.turns[self.position.turn].player
    }

    fn for_each_captured(&self, visit: &mut dyn FnMut(Piece)) {
        self.position.taken.iter().copied().for_each(visit);
    }

    fn charge(&mut self, work: usize) -> Result<()> {
        self.interpreter.work.charge(work)
    }

    fn is_in_check(&mut self, player: Player, kinds: &[PieceType]) -> Result<bool> {
        self.interpreter.is_in_check(self.position, player, kinds)
    }

    fn is_attacked(&mut self, target: Square, from: Option<Square>) -> Result<bool> {
        Ok(self.asker != Asker::AttackTest
            && self.interpreter.is_piece_attacked(self.position, target, from)?)
    }

    fn legal_steps(&mut self) -> Result<Option<Vec<MoveFacts>>> {
        let Self { interpreter, position, asker } = *self;
        if asker != Asker::Game || interpreter.is_looking_ahead.replace(true) {
            return Ok(None);
        }
        let steps = interpreter.legal_moves(position);
        interpreter.is_looking_ahead.set(false);
        Ok(Some(steps?.iter().map(|step| position.facts_of(step)).collect()))
    }
}
