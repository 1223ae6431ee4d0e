//! Builds the move limit and the rule of repetition.

use zrf_base::diagnostic::{Result, Span};
use zrf_rules::{ChaseRule, EndCondition, Goal, Id, RepetitionRule, Sum, Term, Whose};

use super::{
    super::{RulesBuilder, UNMOVED},
    conditions::{Moment, of_opponent},
};
use crate::{Chase, Condition, Counter, MoveTest, Quantity, Relation, Repetition, Verdict};

impl RulesBuilder<'_> {
    pub(super) fn move_limit(&mut self) -> Result<Option<EndCondition>> {
        let definition = self.definition;
        let Some(limit) = &definition.move_limit else { return Ok(None) };
        let span = self.span_or_default(Some(&limit.span));
        let round = if definition.turns.order.is_empty() {
            definition.players.len()
        } else {
            definition.turns.order.len()
        };
        let plies = i32::try_from(u64::from(limit.moves) * round as u64).unwrap_or(i32::MAX);
        let mut condition = Condition::compare(Quantity::Clock, Relation::AtLeast, plies);
        if let Some(unless) = &limit.unless {
            // A goal is tested for every side, and this one is to be about the mover.
            condition =
                Condition::all([condition, Condition::Moved(MoveTest::Any), unless.clone().negated()]);
        }
        let goal = self.goal(&condition, Moment::End, &span)?;
        Ok(Some(self.end_condition(limit.verdict, None, goal, span)))
    }

    /// Sets the rule of repetition, and returns the end conditions that depend on it.
    pub(super) fn repetition(&mut self) -> Result<Vec<EndCondition>> {
        let Repetition { times, verdict, side, perpetual_check, perpetual_chase, .. } =
            &self.definition.repetition;
        let span = self.span_or_default(self.definition.spans.repetition.as_ref());
        self.goals.repetition = self.repetition_rule(&span)?;
        if *times == 0 {
            return Ok(Vec::new());
        }
        let is_repeated = Goal::Or(vec![Goal::Repetition, of_opponent(Goal::Repetition)]);
        let mut offences = Vec::new();
        if let Some(verdict) = perpetual_check {
            let streak = Term::Counter(Whose::Own, self.checking_streak(&span)?);
            let spans_cycle =
                Goal::not_negative(Sum { constant: 0, terms: vec![(1, streak), (-1, Term::CycleLength)] });
            offences.push((*verdict, Goal::And(vec![is_repeated.clone(), spans_cycle])));
        }
        offences.extend(perpetual_chase.as_ref().map(|chase| (chase.verdict, Goal::Chasing)));

        let mut conditions = Vec::new();
        let tie = if *verdict == Verdict::Score { Verdict::Score } else { Verdict::Draw };
        for (verdict, offence) in offences {
            let is_mutual = Goal::And(vec![offence.clone(), of_opponent(offence.clone())]);
            conditions.push(self.end_condition(tie, None, is_mutual, span.clone()));
            conditions.push(self.end_condition(verdict, None, offence, span.clone()));
        }
        // Repetition is a draw unless a condition says otherwise.
        if *verdict != Verdict::Draw {
            let goal = if side.is_some() { is_repeated } else { Goal::Repetition };
            conditions.push(self.end_condition(*verdict, *side, goal, span));
        }
        Ok(conditions)
    }

    fn repetition_rule(&mut self, span: &Span) -> Result<RepetitionRule> {
        let definition = self.definition;
        let repetition = &definition.repetition;
        let mut rule = RepetitionRule { span: Some(span.clone()), times: None, ..RepetitionRule::default() };
        if repetition.times == 0 {
            return Ok(rule);
        }
        rule.times = Some(repetition.times);
        let identity = definition.position_identity(repetition.compares);
        rule.compares_stores = identity.compares_hands;
        for attribute in self.attributes.ids() {
            let is_unmoved = &self.attributes[attribute] == UNMOVED;
            let is_ignored = if is_unmoved { identity.ignores_unmoved } else { identity.ignores_marks };
            rule.ignored_attributes |= u64::from(is_ignored) << attribute.index();
        }
        for right in &identity.rights {
            rule.rights.push(self.goal(right, Moment::BeforeMove, span)?);
        }
        let compared =
            definition.counters.iter().filter(|counter| counter.is_compared).map(|counter| &*counter.name);
        rule.counters =
            compared.chain([Counter::CHECKS]).filter_map(|name| self.goals.counters.named(name)).collect();
        rule.horizon = repetition.since.as_ref().map(|reset| self.moves_since(reset, span)).transpose()?;
        rule.chase = repetition.perpetual_chase.as_ref().map(|chase| self.chase_rule(chase));
        Ok(rule)
    }

    fn chase_rule(&mut self, Chase { ranking, unranked, home, .. }: &Chase) -> ChaseRule {
        let class = |piece| {
            let rank =
                ranking.iter().rev().position(|class| class.contains(&piece)).map(|lower| lower as u32 + 1);
            rank.or(unranked.contains(&piece).then_some(ChaseRule::UNRANKED))
        };
        ChaseRule {
            classes: (0..self.definition.pieces.len()).map(class).collect(),
            home: self.board.zone(home, "home"),
        }
    }
}
