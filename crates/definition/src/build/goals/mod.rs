//! Builds the rules of ending and legality: end conditions, restrictions, counters, the score and repetition.

mod conditions;
mod counters;
mod history;
mod objectives;
mod sums;

use zrf_base::diagnostic::{Result, Span};
use zrf_rules::{
    EndCondition, Goal, Id, PieceType, Predicate, PredicateId, RepetitionRule, Rules, Table, program,
};

use self::{
    conditions::{Moment, NEVER, not, of_opponent},
    counters::Counters,
};
use super::{RulesBuilder, player};
use crate::{Condition, Objective, Seat, Verdict};

/// The parts of the rules that conditions go into, as far as they have been built.
#[derive(Default)]
pub(super) struct GoalParts {
    counters: Counters,
    predicates: Vec<(Condition, Predicate)>,
    restrictions: Vec<Predicate>,
    repetition: RepetitionRule,
    score: Option<zrf_rules::Score>,
    check: Option<Predicate>,
}

impl GoalParts {
    /// Adds them to rules that are otherwise complete.
    pub fn add_to(self, rules: &mut Rules) {
        self.counters.add_to(rules);
        rules.predicates =
            self.predicates.into_iter().map(|(_, predicate)| predicate).collect::<Table<_, _>>();
        rules.restrictions.extend(self.restrictions);
        rules.repetition = self.repetition;
        rules.score = self.score;
        rules.check = self.check;
    }
}

impl RulesBuilder<'_> {
    /// A condition as a move block tests it, before the move.
    pub(super) fn predicate(&mut self, condition: &Condition, span: &Span) -> Result<program::Condition> {
        let index = match self.goals.predicates.iter().position(|(known, _)| known == condition) {
            Some(index) => index,
            None => {
                let goal = self.goal(condition, Moment::BeforeMove, span)?;
                self.goals.predicates.push((condition.clone(), Predicate { span: span.clone(), goal }));
                self.goals.predicates.len() - 1
            }
        };
        let test = program::Test::Predicate(PredicateId::from_index(index));
        Ok(program::Condition::Test(test, program::Place::Cursor))
    }

    /// A condition as it is tested for the mover, right after a whole move.
    pub(super) fn goal_after_move(&mut self, condition: &Condition, span: &Span) -> Result<Goal> {
        self.goal(condition, Moment::AfterMove, span)
    }

    /// The definition's goals, then checkmate, the move limit, repetition and stalemate. It also builds the other
    /// [parts](GoalParts), and so must be called after the pieces, once all attributes are known.
    pub(super) fn end_conditions(&mut self) -> Result<Vec<EndCondition>> {
        let definition = self.definition;
        self.add_declared_counters()?;
        self.add_restrictions()?;
        self.add_score()?;

        let mut conditions = Vec::new();
        for goal in &definition.goals {
            conditions.extend(self.end_conditions_of(goal)?);
        }
        conditions.extend(self.royal_captured());
        conditions.extend(self.checkmate()?);
        conditions.extend(self.move_limit()?);
        conditions.extend(self.repetition()?);
        // Stalemate is a draw unless a condition says otherwise, and a loss in a game for one player. A game with no
        // other end condition states that, so that its rules say how it ends.
        if definition.stalemate != Verdict::Draw || conditions.is_empty() {
            let span = self.span_or_default(definition.spans.stalemate.as_ref());
            let is_lost_puzzle = definition.stalemate == Verdict::Draw && definition.players.len() == 1;
            let verdict = if is_lost_puzzle { Verdict::Loss } else { definition.stalemate };
            conditions.push(self.end_condition(verdict, None, Goal::Stalemated, span));
        }
        Ok(conditions)
    }

    fn end_conditions_of(&mut self, goal: &crate::Goal) -> Result<Vec<EndCondition>> {
        let span = self.span_or_default(goal.span.as_ref());
        let mut tests = Vec::new();
        if let Some((Objective::Fill(zone), of)) = goal.objective() {
            // A zone to fill is listed square by square, so in ZRF each side needs a condition of its own.
            for seat in self.tested_seats(goal.side) {
                tests.push((Some(seat), self.filled(&zone[seat], of, &span)?));
            }
        } else {
            tests.push((goal.side, self.goal(&goal.condition, Moment::End, &span)?));
        }
        let possible = tests.into_iter().filter(|(_, test)| *test != NEVER);
        Ok(possible.map(|(side, test)| self.end_condition(goal.verdict, side, test, span.clone())).collect())
    }

    fn checkmate(&mut self) -> Result<Option<EndCondition>> {
        let definition = self.definition;
        let royal_span = definition.pieces.iter().find(|piece| piece.is_royal).map(|piece| &piece.span);
        let Some(cause) = royal_span.or(definition.check.as_ref().map(|check| &check.span)) else {
            return Ok(None);
        };
        let span = self.span_or_default(definition.spans.checkmate.as_ref().or(cause.as_ref()));
        let test = self.goal(&Condition::checkmated(), Moment::End, &span)?;
        Ok(Some(self.end_condition(definition.checkmate, None, test, span)))
    }

    fn add_restrictions(&mut self) -> Result<()> {
        let definition = self.definition;
        let illegal = definition.illegal.iter().map(|rule| (&rule.condition, &rule.span));
        let check = definition.check.iter().map(|rule| (&rule.condition, &rule.span));
        for (condition, span) in illegal.chain(check) {
            let span = self.span_or_default(span.as_ref());
            let goal = self.restriction(condition, &span)?;
            self.goals.restrictions.push(Predicate { span, goal });
        }
        if let Some(check) = &definition.check {
            let span = self.span_or_default(check.span.as_ref());
            let goal = self.goal(&check.condition, Moment::BeforeMove, &span)?;
            self.goals.check = Some(Predicate { span, goal });
        }
        Ok(())
    }

    /// To find the legal answers to a move, the engines test the restrictions on those too, and there take every
    /// [`Goal::CanMove`] to hold. That lifts a restriction on leaving no answer. One on leaving some answer would
    /// forbid them all, so it is lifted wherever even an impossible move seems to be there.
    fn restriction(&mut self, condition: &Condition, span: &Span) -> Result<Goal> {
        let goal = self.goal_after_move(condition, span)?;
        let has_a_move = Condition::NoMove.negated();
        if !condition.contains(&|part| matches!(part, Condition::CanMove(_)) || *part == has_a_move) {
            return Ok(goal);
        }
        let can_do_anything = Goal::CanMove(Box::new(NEVER));
        let is_answer = Goal::Or(vec![can_do_anything.clone(), of_opponent(can_do_anything)]);
        Ok(Goal::And(vec![goal, not(is_answer)]))
    }

    fn royal_types(&self) -> Vec<PieceType> {
        let pieces = self.definition.pieces.iter().enumerate();
        pieces.filter(|(_, piece)| piece.is_royal).map(|(id, _)| PieceType::from_index(id)).collect()
    }

    /// The player that a goal names, or else every side.
    fn tested_seats(&self, side: Option<Seat>) -> Vec<Seat> {
        side.map_or_else(|| self.definition.sides().collect(), |side| vec![side])
    }

    /// It is tested for one side, or else for all.
    pub(super) fn end_condition(
        &self,
        verdict: Verdict,
        side: Option<Seat>,
        goal: Goal,
        span: Span,
    ) -> EndCondition {
        let seats = self.tested_seats(side);
        EndCondition {
            span,
            verdict: match verdict {
                Verdict::Win => zrf_rules::Verdict::Win,
                Verdict::Loss => zrf_rules::Verdict::Loss,
                Verdict::Draw => zrf_rules::Verdict::Draw,
                Verdict::Score => zrf_rules::Verdict::Count,
            },
            players: seats.into_iter().map(player).collect(),
            goal,
        }
    }
}
