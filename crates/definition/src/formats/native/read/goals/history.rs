//! Reads the counters, the move limit and the rule of repetition.

use zrf_base::diagnostic::{Error, Result, Span, grouped};

use super::super::{Reader, checked_name, key, look_up, optional};
use crate::{
    Chase, Compared, Condition, Counter, CounterId, MAX_PLAYERS, MoveLimit, Repetition, Sum, Update, Verdict,
    formats::native::{
        model::{self, Document, MAX_COUNT, PerPlayer},
        value::{Amount, Located, ScalarOrTable, items},
        words::sum_words,
    },
};

/// Each is copied with every position.
const MAX_COUNTERS: usize = 64;

impl Reader<'_> {
    /// Moves may refer to counters, so these are declared before the pieces are read.
    pub(in super::super) fn declare_counters(&mut self, document: &Document) -> Result<()> {
        for (key, table) in document.counters.iter().flat_map(|counters| &counters.0) {
            let name = checked_name(key, &self.span(key))?;
            if sum_words().any(|word| word == name) || document.pieces.get(&name).is_some() {
                return Err(self
                    .error(key, format!("`{name}` already has a meaning in a sum"))
                    .hint("choose another name"));
            }
            if !name.contains(char::is_alphabetic) {
                return Err(self.error(key, "the name of a counter needs a letter"));
            }
            if self.definition.counters.len() == MAX_COUNTERS {
                return Err(self.error(key, format!("there may be {MAX_COUNTERS} counters")));
            }
            let is_shared = table.shared == Some(true);
            self.definition.add_counter(Counter {
                start: optional(&table.start, |start| self.counter_start(start, is_shared))?
                    .unwrap_or_default(),
                is_shared,
                is_shown: table.shown != Some(false),
                is_compared: table.compared != Some(false),
                ..Counter::new(&name, Some(self.span(key)))
            });
        }
        Ok(())
    }

    fn counter_start(
        &self,
        start: &Located<PerPlayer<Amount>>,
        is_shared: bool,
    ) -> Result<[i32; MAX_PLAYERS]> {
        let number = |amount: &Amount, span: Span| {
            let constant = self.amount(amount, &span)?.only_constant();
            constant.ok_or_else(|| Error::invalid("a counter starts at a whole number").at(&span, ""))
        };
        let table = match &**start {
            ScalarOrTable::Scalar(amount) => return Ok([number(amount, self.span(start))?; MAX_PLAYERS]),
            ScalarOrTable::Table(_) if is_shared => {
                return Err(self.error(start, "a shared counter has one value"));
            }
            ScalarOrTable::Table(table) => table,
        };
        let mut values = [0; MAX_PLAYERS];
        for (seat, amount) in self.definition.seats().zip(self.by_seat(table, &[])?) {
            values[seat] = amount.map_or(Ok(0), |amount| number(amount, self.span(amount)))?;
        }
        Ok(values)
    }

    fn amount(&self, amount: &Amount, span: &Span) -> Result<Sum> {
        match *amount {
            Amount::Sum(ref text) => self.sum(text, span, true),
            Amount::Number(number) if number.unsigned_abs() <= u64::from(MAX_COUNT) => {
                Ok((number as i32).into())
            }
            Amount::Number(_) => {
                Err(Error::invalid(format!("a number may be at most {}", grouped(MAX_COUNT))).at(span, ""))
            }
        }
    }

    pub(super) fn read_history(&mut self, document: &Document) -> Result<()> {
        for (id, (_, table)) in document.counters.iter().flat_map(|counters| &counters.0).enumerate() {
            let updates = items(&table.updates).iter().map(|update| self.update(id, update));
            self.definition.counters[id].updates = updates.collect::<Result<_>>()?;
        }
        self.definition.move_limit = optional(&document.move_limit, |limit| self.move_limit(limit))?;
        self.definition.repetition = self.repetition(document.repetition.as_deref())?;
        Ok(())
    }

    fn update(&self, counter: CounterId, table: &Located<model::Update>) -> Result<Update> {
        self.at_most_one_of(&[key("add", &table.add), key("set", &table.set)])?;
        self.at_most_one_of(&[key("add", &table.add), key("for", &table.whose)])?;
        let when = optional(&table.when, |when| self.condition(when))?.unwrap_or(Condition::ALWAYS);
        match (&table.add, &table.set) {
            (Some(amount), _) => Ok(Update::add(when, counter, self.amount(amount, &self.span(amount))?)),
            (_, Some(value)) => Ok(Update {
                whose: table.whose.as_deref().copied().map(Into::into).unwrap_or_default(),
                ..Update::set(when, self.amount(value, &self.span(value))?)
            }),
            _ => Err(self.error(table, "an update needs `add` or `set`")),
        }
    }

    fn move_limit(
        &self,
        limit: &Located<ScalarOrTable<model::Times, model::MoveLimit>>,
    ) -> Result<MoveLimit> {
        let plain = |moves: &model::Times| MoveLimit {
            moves: moves.0,
            clock: 0,
            reset: self.definition.default_progress(),
            unless: None,
            verdict: Verdict::Draw,
            span: self.span(limit),
        };
        let table = match &**limit {
            ScalarOrTable::Scalar(moves) => return Ok(plain(moves)),
            ScalarOrTable::Table(table) => table,
        };
        let plain = plain(&table.moves);
        Ok(MoveLimit {
            clock: table.start.map_or(plain.clock, |start| start.0),
            reset: optional(&table.reset, |reset| self.condition(reset))?.unwrap_or(plain.reset),
            unless: optional(&table.unless, |unless| self.condition(unless))?,
            verdict: table.result.map_or(plain.verdict, Into::into),
            ..plain
        })
    }

    fn repetition(
        &self,
        given: Option<&ScalarOrTable<model::RepetitionResult, model::Repetition>>,
    ) -> Result<Repetition> {
        let usual = Repetition { compares: Compared::Rights, ..Repetition::default() };
        let table = match given {
            Some(ScalarOrTable::Table(table)) => table,
            Some(ScalarOrTable::Scalar(word)) => {
                return Ok(match word.verdict() {
                    Some(verdict) => Repetition { verdict: verdict.into(), ..usual },
                    None => Repetition { times: 0, ..usual },
                });
            }
            // Dice bring positions back by chance.
            None if self.definition.dice.is_some() => return Ok(Repetition { times: 0, ..usual }),
            None => return Ok(usual),
        };
        Ok(Repetition {
            times: table.times.map_or(usual.times, |times| times.0),
            verdict: table.result.map_or(usual.verdict, Into::into),
            side: optional(&table.side, |name| self.seat(name))?,
            perpetual_check: table.perpetual_check.map(Into::into),
            perpetual_chase: optional(&table.perpetual_chase, |chase| self.chase(chase))?,
            compares: table.compares.map_or(usual.compares, Into::into),
            since: optional(&table.since, |since| self.condition(since))?,
        })
    }

    fn chase(&self, table: &model::Chase) -> Result<Chase> {
        let names = self.definition.piece_names();
        let class = |text: &Located<String>| {
            text.split_whitespace().map(|name| look_up("piece", name, &self.span(text), &names)).collect()
        };
        Ok(Chase {
            verdict: table.result.into(),
            ranking: table.ranking.iter().map(class).collect::<Result<_>>()?,
            unranked: optional(&table.unranked, |names| self.piece_list(names))?.unwrap_or_default(),
            home: optional(&table.home, |zone| self.zone(zone))?.unwrap_or_default(),
        })
    }
}
