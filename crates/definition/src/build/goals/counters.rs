//! Builds the counters: those that the definition declares, and those that its other rules need.

use zrf_base::diagnostic::{Result, Span};
use zrf_rules::{
    Counter, CounterPurpose, CounterRules, Goal, Id, Names, Rules, Sum, Table, Term, Update, Whose,
};

use super::{
    super::{RulesBuilder, player},
    conditions::not,
};
use crate::{Condition, CounterId, MoveTest};

#[derive(Default)]
pub(super) struct Counters {
    names: Names<Counter>,
    rules: Table<Counter, CounterRules>,
    /// Those of the counters that are not declared. They run first, since a declared counter may read them.
    implied_updates: Vec<Update>,
    declared_updates: Vec<Update>,
    passes: Option<Counter>,
    /// For each test of the last move, the counter that is 1 for the player whose last move passed it.
    move_flags: Vec<(MoveTest, Counter)>,
}

impl Counters {
    pub fn add_to(self, rules: &mut Rules) {
        (rules.names.counters, rules.counters) = (self.names, self.rules);
        rules.updates = [self.implied_updates, self.declared_updates].concat();
    }

    pub fn named(&self, name: &str) -> Option<Counter> {
        self.names.get(name)
    }

    /// One for each player, which starts at 0.
    fn add(&mut self, name: &str, purpose: CounterPurpose, span: &Span) -> Counter {
        self.names.push(name);
        self.rules.push(CounterRules {
            span: span.clone(),
            is_shared: false,
            start: Table::default(),
            purpose,
        });
        Counter::from_index(self.rules.len() - 1)
    }

    fn set(&mut self, counter: Counter, whose: Whose, when: Goal, value: Sum) {
        self.implied_updates.push(Update {
            span: self.rules[counter].span.clone(),
            when,
            counter,
            whose,
            value,
        });
    }

    fn increment(&mut self, counter: Counter, whose: Whose, when: Goal) {
        self.set(counter, whose, when, Sum::of(Term::Counter(whose, counter)).plus(1));
    }

    /// Makes it one number for the whole game: the moves since the last of which `reset` held.
    fn count_moves_since(&mut self, counter: Counter, reset: Goal) {
        self.rules[counter].is_shared = true;
        self.increment(counter, Whose::Own, Goal::ALWAYS);
        self.set(counter, Whose::Own, reset, Sum::default());
    }
}

impl RulesBuilder<'_> {
    /// One that no author can refer to. A number is added to its name if that is taken.
    fn internal_counter(&mut self, name: &str, span: &Span) -> Counter {
        let (declared, counters) = (&self.definition.counters, &mut self.goals.counters);
        let (mut unique, mut number) = (name.to_owned(), 1);
        while counters.named(&unique).is_some() || declared.iter().any(|counter| counter.name == unique) {
            number += 1;
            unique = format!("{name}-{number}");
        }
        counters.add(&unique, CounterPurpose::Internal, span)
    }

    pub(super) fn add_declared_counters(&mut self) -> Result<()> {
        for (id, declared) in self.definition.counters.iter().enumerate() {
            let (counter, span) = (self.declared_counter(id), self.span_or_default(declared.span.as_ref()));
            for update in &declared.updates {
                let (when, value) =
                    (self.goal_after_move(&update.when, &span)?, self.sum(&update.value, &span)?);
                let update =
                    Update { span: span.clone(), when, counter, whose: self.whose(update.whose), value };
                self.goals.counters.declared_updates.push(update);
            }
        }
        Ok(())
    }

    pub(super) fn declared_counter(&mut self, id: CounterId) -> Counter {
        let declared = &self.definition.counters[id];
        self.goals.counters.named(&declared.name).unwrap_or_else(|| {
            let span = self.span_or_default(declared.span.as_ref());
            let purpose = if declared.is_shown { CounterPurpose::Declared } else { CounterPurpose::Internal };
            let counter = self.goals.counters.add(&declared.name, purpose, &span);
            let rules = &mut self.goals.counters.rules[counter];
            rules.is_shared = declared.is_shared;
            rules.start = self.definition.seats().map(|seat| declared.start[seat]).collect();
            counter
        })
    }

    pub(super) fn checks_counter(&mut self, span: &Span) -> Result<Counter> {
        if let Some(counter) = self.goals.counters.named(crate::Counter::CHECKS) {
            return Ok(counter);
        }
        let counter = self.goals.counters.add(crate::Counter::CHECKS, CounterPurpose::Checks, span);
        let gives_check = self.goal_after_move(&Condition::gives_check(), span)?;
        self.goals.counters.increment(counter, Whose::Own, gives_check);
        Ok(counter)
    }

    pub(super) fn passes_counter(&mut self, span: &Span) -> Counter {
        self.goals.counters.passes.unwrap_or_else(|| {
            let is_pass = self.move_test(&MoveTest::Pass);
            let counter = self.internal_counter("passes-in-a-row", span);
            self.goals.counters.passes = Some(counter);
            self.goals.counters.count_moves_since(counter, not(is_pass));
            counter
        })
    }

    /// In a game without a move limit it is never reset.
    pub(super) fn clock_counter(&mut self) -> Result<Counter> {
        if let Some(counter) = self.goals.counters.named(crate::Counter::CLOCK) {
            return Ok(counter);
        }
        let limit = self.definition.move_limit.as_ref();
        let span = self.span_or_default(limit.map(|limit| &limit.span));
        let counter = self.goals.counters.add(crate::Counter::CLOCK, CounterPurpose::MoveClock, &span);
        let start = limit.map_or(0, |limit| i32::try_from(limit.clock).unwrap_or(i32::MAX));
        self.goals.counters.rules[counter].start = self.definition.seats().map(|_| start).collect();
        let reset = self.goal_after_move(limit.map_or(&Condition::NEVER, |limit| &limit.reset), &span)?;
        self.goals.counters.count_moves_since(counter, reset);
        Ok(counter)
    }

    /// The moves since the last of which `reset` held.
    pub(super) fn moves_since(&mut self, reset: &Condition, span: &Span) -> Result<Counter> {
        let reset = self.goal_after_move(reset, span)?;
        let counter = self.internal_counter("moves-open-to-repetition", span);
        self.goals.counters.count_moves_since(counter, reset);
        Ok(counter)
    }

    /// For each player, the moves that anyone has made since that player last moved without giving check.
    pub(super) fn checking_streak(&mut self, span: &Span) -> Result<Counter> {
        let gives_check = self.goal_after_move(&Condition::gives_check(), span)?;
        let counter = self.internal_counter("moves-of-perpetual-check", span);
        let counters = &mut self.goals.counters;
        for seat in self.definition.seats() {
            counters.increment(counter, Whose::Player(player(seat)), Goal::ALWAYS);
        }
        counters.set(counter, Whose::Own, not(gives_check), Sum::default());
        Ok(counter)
    }

    /// 1 if the player has made the last move and it passed the test, for rules that are not told that move.
    pub(super) fn last_move_flag(&mut self, test: &MoveTest, span: &Span) -> Term {
        let known =
            self.goals.counters.move_flags.iter().find(|(known, _)| known == test).map(|&(_, flag)| flag);
        let flag = known.unwrap_or_else(|| {
            let passes = self.move_test(test);
            let flag = self.internal_counter("such-last-move", span);
            let counters = &mut self.goals.counters;
            counters.set(flag, Whose::Anyone, Goal::ALWAYS, Sum::default());
            counters.set(flag, Whose::Own, passes, Sum::default().plus(1));
            counters.move_flags.push((test.clone(), flag));
            flag
        });
        Term::Counter(Whose::Own, flag)
    }

    /// One that keeps these values, which are for each seat in order.
    pub(super) fn constant_counter(&mut self, name: &str, values: &[i32], span: &Span) -> Counter {
        let counter = self.internal_counter(name, span);
        self.goals.counters.rules[counter].start = values.iter().copied().collect();
        counter
    }
}
