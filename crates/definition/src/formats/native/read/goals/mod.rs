//! Reads the rules of ending and legality: goals, illegal moves, check and the score.

mod conditions;
mod history;
mod move_tests;
mod sums;
mod words;

use zrf_base::diagnostic::Result;

use self::conditions::Usage;
use super::{Reader, optional};
use crate::{
    Check, Condition, Goal, Illegal, MAX_PLAYERS, PieceCount, PieceSet, Score, Whose,
    formats::native::{
        model::{self, Document},
        value::{Decimal, Located, Map, items},
    },
};

impl Reader<'_> {
    /// They may refer to everything else, so they are read last.
    pub(super) fn read_endings(&mut self, document: &Document) -> Result<()> {
        self.definition.check = optional(&document.check, |table| {
            let (condition, span) = self.condition_for(Usage::Check, table)?;
            Ok(Check { condition, span: Some(span) })
        })?;
        self.definition.score = self.score(document)?;
        self.read_history(document)?;
        for table in items(&document.illegal) {
            let (condition, span) = self.condition_for(Usage::AfterMove, table)?;
            self.definition.illegal.push(Illegal { condition, span: Some(span) });
        }
        self.definition.goals =
            items(&document.goals).iter().map(|goal| self.goal(goal)).collect::<Result<_>>()?;
        Ok(())
    }

    fn goal(&self, table: &Located<model::Condition>) -> Result<Goal> {
        let result = table.result.as_ref().ok_or_else(|| self.error(table, "the key `result` is missing"))?;
        let (condition, span) = self.condition_for(Usage::Goal, table)?;
        let side = optional(&table.side, |name| self.seat(name))?;
        Ok(Goal { verdict: (**result).into(), side, condition, span: Some(span) })
    }

    fn score(&self, Document { score, komi, .. }: &Document) -> Result<Option<Score>> {
        let span = score.as_ref().map(|sum| self.span(sum)).or(komi.as_ref().map(|komi| self.span(komi)));
        if span.is_none() {
            return Ok(None);
        }
        let own_pieces = || PieceCount::of(Whose::Own, PieceSet::ALL).into();
        let sum = optional(score, |text| self.sum(text, &self.span(text), false))?.unwrap_or_else(own_pieces);
        Ok(Some(Score { sum, komi: optional(komi, |table| self.komi(table))?.unwrap_or_default(), span }))
    }

    /// In half points.
    fn komi(&self, table: &Map<Decimal>) -> Result<[i32; MAX_PLAYERS]> {
        let mut halves = [0; MAX_PLAYERS];
        for (seat, points) in self.definition.seats().zip(self.by_seat(table, &[])?) {
            let Some(points) = points else { continue };
            if (2.0 * points.0).fract() != 0.0 {
                return Err(self.error(points, "komi must be a whole number, or a whole number and a half"));
            }
            halves[seat] = (2.0 * points.0) as i32;
        }
        Ok(halves)
    }

    /// What a move `requires`.
    pub(super) fn requirement(&self, table: &Located<model::Condition>) -> Result<Condition> {
        Ok(self.condition_for(Usage::Requirement, table)?.0)
    }

    /// A condition that is tested right after a move, such as that of a counter.
    pub(super) fn condition(&self, table: &Located<model::Condition>) -> Result<Condition> {
        Ok(self.condition_for(Usage::AfterMove, table)?.0)
    }
}
