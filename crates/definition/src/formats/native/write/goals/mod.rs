//! Writes the rules of ending and legality: goals, the score, counters, the move limit and repetition.

mod conditions;
mod texts;

use super::{Writer, flag, unless_default};
use crate::{
    Chase, Compared, Condition, Counter, CounterId, Goal, MoveLimit, PieceCount, PieceSet, Quantity,
    Repetition, Score, Seat, Sum, Update, Verdict, Whose,
    formats::native::{
        model::{self, Optional, RepetitionResult},
        value::{Amount, Bounded, Decimal, List, Located, Map, ScalarOrTable},
    },
};

impl Writer<'_> {
    pub(super) fn goals(&mut self) -> Optional<List<model::Condition>> {
        List::new(self.definition.goals.iter().map(|goal| self.goal(goal)).collect()).non_empty()
    }

    fn goal(&mut self, goal: &Goal) -> model::Condition {
        let mut table = self.condition(&goal.condition);
        // At the top of a goal, `side` is not part of the condition.
        if table.side.is_some() {
            table = model::Condition { and: Some(List::compact(vec![table]).into()), ..Default::default() };
        }
        let result = Some(model::Verdict::from(goal.verdict).into());
        model::Condition { result, side: goal.side.map(|seat| self.player(seat)), ..table }
    }

    pub(super) fn illegal(&mut self) -> Optional<List<model::Condition>> {
        let definition = self.definition;
        let drop_limits =
            Vec::from_iter((0..definition.pieces.len()).filter_map(|id| definition.ban_on_drop_mate(id)));
        let others = definition.illegal.iter().filter(|rule| !drop_limits.contains(&&rule.condition));
        List::new(others.map(|rule| self.condition(&rule.condition)).collect()).non_empty()
    }

    pub(super) fn check(&mut self) -> Optional<model::Condition> {
        self.optional_condition(self.definition.check.as_ref().map(|check| &check.condition))
    }

    fn optional_condition(&mut self, condition: Option<&Condition>) -> Optional<model::Condition> {
        condition.map(|condition| self.condition(condition).into())
    }

    pub(super) fn score(&mut self) -> Optional<String> {
        let Score { sum, komi, .. } = self.definition.score.as_ref()?;
        let is_implied = *sum == PieceCount::of(Whose::Own, PieceSet::ALL).into()
            && komi.iter().any(|&halves| halves != 0);
        (!is_implied).then(|| self.sum(sum).into())
    }

    pub(super) fn komi(&self) -> Optional<Map<Decimal>> {
        let (definition, komi) = (self.definition, self.definition.score.as_ref()?.komi);
        let seats = definition.seats().filter(|&seat| komi[seat] != 0);
        let table: Map<_> = seats
            .map(|seat| (definition.players[seat].clone(), Decimal(f64::from(komi[seat]) / 2.0)))
            .collect();
        (!table.0.is_empty()).then(|| table.into())
    }

    pub(super) fn counters(&mut self) -> Map<model::Counter> {
        let counters = self.definition.counters.iter().enumerate();
        counters.map(|(id, counter)| (counter.name.clone(), self.counter(id, counter))).collect()
    }

    fn counter(&mut self, id: CounterId, counter: &Counter) -> model::Counter {
        let (definition, first) = (self.definition, counter.start[Seat::South]);
        let number = |value: i32| Amount::Number(value.into());
        let start = if counter.is_shared || definition.seats().all(|seat| counter.start[seat] == first) {
            unless_default(first, 0).map(|value| ScalarOrTable::Scalar(number(value)))
        } else {
            Some(ScalarOrTable::Table(
                definition.players.iter().cloned().zip(counter.start.map(number)).collect(),
            ))
        };
        model::Counter {
            start: start.map(Located::from),
            shared: flag(counter.is_shared),
            shown: unless_default(counter.is_shown, true),
            compared: unless_default(counter.is_compared, true),
            updates: List::new(counter.updates.iter().map(|update| self.update(id, update)).collect())
                .non_empty(),
        }
    }

    fn update(&mut self, counter: CounterId, Update { when, value, whose }: &Update) -> model::Update {
        let when = self.optional_condition(unless_default(when, &Condition::ALWAYS));
        match value.terms.split_first() {
            Some(((1, Quantity::Counter(id, Whose::Own)), others))
                if *id == counter && *whose == Whose::Own =>
            {
                let add = self.amount(&Sum { terms: others.to_vec(), constant: value.constant });
                model::Update { when, add, set: None, whose: None }
            }
            _ => {
                let whose = unless_default(*whose, Whose::Own).map(|whose| model::Whose::from(whose).into());
                model::Update { when, add: None, set: self.amount(value), whose }
            }
        }
    }

    fn amount(&mut self, sum: &Sum) -> Optional<Amount> {
        Some(
            sum.only_constant()
                .map_or_else(|| Amount::Sum(self.sum(sum)), |number| Amount::Number(number.into()))
                .into(),
        )
    }

    pub(super) fn move_limit(&mut self) -> Optional<ScalarOrTable<model::Times, model::MoveLimit>> {
        let MoveLimit { moves, clock, reset, unless, verdict, .. } = self.definition.move_limit.as_ref()?;
        let table = model::MoveLimit {
            moves: Bounded(*moves),
            reset: self.optional_condition(
                Some(reset).filter(|&reset| *reset != self.definition.default_progress()),
            ),
            unless: self.optional_condition(unless.as_ref()),
            result: unless_default(*verdict, Verdict::Draw).map(Into::into),
            start: unless_default(*clock, 0).map(Bounded),
        };
        let is_plain =
            matches!(table, model::MoveLimit { reset: None, unless: None, result: None, start: None, .. });
        Some(if is_plain { ScalarOrTable::Scalar(table.moves) } else { ScalarOrTable::Table(table) }.into())
    }

    pub(super) fn repetition(&mut self) -> Optional<ScalarOrTable<RepetitionResult, model::Repetition>> {
        let (definition, rule) = (self.definition, &self.definition.repetition);
        let compares_usually =
            definition.position_identity(rule.compares) == definition.position_identity(Compared::Rights);
        if rule.times == 0 || !rule.is_unusual() && compares_usually && rule.since.is_none() {
            let word = if rule.times == 0 {
                RepetitionResult::None
            } else {
                RepetitionResult::of(rule.verdict.into())
            };
            let default =
                if definition.dice.is_some() { RepetitionResult::None } else { RepetitionResult::Draw };
            return unless_default(word, default).map(|word| ScalarOrTable::Scalar(word).into());
        }
        let table = model::Repetition {
            times: unless_default(rule.times, Repetition::THREEFOLD).map(Bounded),
            result: unless_default(rule.verdict, Verdict::Draw).map(Into::into),
            side: rule.side.map(|seat| self.player(seat)),
            perpetual_check: rule.perpetual_check.map(Into::into),
            perpetual_chase: rule.perpetual_chase.as_ref().map(|chase| self.chase(chase).into()),
            compares: (!compares_usually).then(|| rule.compares.into()),
            since: self.optional_condition(rule.since.as_ref()),
        };
        Some(ScalarOrTable::Table(table).into())
    }

    fn chase(&mut self, Chase { verdict, ranking, unranked, home }: &Chase) -> model::Chase {
        model::Chase {
            result: (*verdict).into(),
            ranking: List::new(ranking.iter().map(|class| self.names_of(class, " ")).collect()).into(),
            unranked: self.piece_list(unranked).non_empty(),
            home: (!home.is_empty()).then(|| self.zone(home)),
        }
    }
}
