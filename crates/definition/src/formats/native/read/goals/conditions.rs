//! Reads the table of a condition.

use zrf_base::diagnostic::{Error, Result, Span};

use super::super::{Key, Reader, key, optional, unknown};
use crate::{
    Condition, Connection, Contents, Heading, Objective, Pattern, PieceCount, PieceId, PieceSet, Quantity,
    Relation, Test, Whose,
    formats::native::{
        HERE,
        model::{self, Optional},
        value::{List, Located, Map, ScalarOrTable, items},
        words::ALL_PIECES,
    },
};

/// The rule that a condition is for, which limits what it may ask.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Goal,
    Check,
    /// It is tested while moves are generated.
    Requirement,
    AfterMove,
}

/// The conditions of the keys of one table, in the order in which they are tested: the quickest first.
struct Parts<'r, 'o> {
    reader: &'r Reader<'o>,
    conditions: Vec<Condition>,
    /// The value of the first.
    span: Option<Span>,
}

impl Parts<'_, '_> {
    fn add<T>(
        &mut self,
        value: &Optional<T>,
        read: impl FnOnce(&Located<T>) -> Result<Condition>,
    ) -> Result<()> {
        if let Some(value) = value {
            self.push(read(value)?, self.reader.span(value));
        }
        Ok(())
    }

    fn add_flag(&mut self, flag: &Optional<bool>, condition: Condition) {
        if let Some(flag) = flag {
            self.push(if **flag { condition } else { condition.negated() }, self.reader.span(flag));
        }
    }

    fn push(&mut self, condition: Condition, span: Span) {
        self.conditions.push(condition);
        self.span.get_or_insert(span);
    }
}

impl Reader<'_> {
    /// The condition, with the value of its first key as its place. The `side` of a goal is not part of it.
    pub(super) fn condition_for(
        &self,
        usage: Usage,
        table: &Located<model::Condition>,
    ) -> Result<(Condition, Span)> {
        self.condition_table(usage, table, &self.span(table), usage == Usage::Goal)
    }

    fn condition_table(
        &self,
        usage: Usage,
        table: &model::Condition,
        span: &Span,
        is_goal: bool,
    ) -> Result<(Condition, Span)> {
        self.check_keys(usage, table, is_goal)?;
        let nested = |table: &model::Condition, span| Ok(self.condition_table(usage, table, &span, false)?.0);
        let each = |list: &List<model::Condition>| -> Result<Vec<_>> {
            list.iter().map(|table| nested(table, self.span(table))).collect()
        };
        let at_least = |quantity, times: &model::Times| {
            Ok(Condition::compare(quantity, Relation::AtLeast, times.0 as i32))
        };

        let mut parts = Parts { reader: self, conditions: Vec::new(), span: None };
        if !is_goal {
            parts.add(&table.side, |name| self.seat(name).map(Condition::Is))?;
        }
        parts.add_flag(&table.to_move, Condition::ToMove);
        parts.add(&table.last_move, |texts| self.move_tests(texts))?;
        parts.add_flag(&table.repeated, Condition::Repeated);
        parts.add(&table.passes, |times| at_least(Quantity::Passes, times))?;
        parts.add(&table.checks, |times| at_least(Quantity::Checks(Whose::Own), times))?;
        self.add_objectives(table, &mut parts)?;
        for text in items(&table.count) {
            let comparison = self.comparison(text, &self.span(text), usage == Usage::AfterMove)?;
            parts.push(Condition::Compare(comparison), self.span(text));
        }
        parts.add(&table.pattern, |patterns| self.patterns(patterns, &table.symmetry))?;
        parts.add(&table.attacked, |names| {
            Ok(Condition::exists(PieceCount::own(self.piece_list(names)?).attacked()))
        })?;
        parts.add_flag(&table.no_move, Condition::NoMove);
        parts.add_flag(&table.in_check, Condition::InCheck);
        parts.add_flag(&table.gives_check, Condition::gives_check());
        parts.add_flag(&table.checkmated, Condition::checkmated());
        parts.add_flag(&table.stalemated, Condition::stalemated());
        parts.add(&table.can_move, |wanted| {
            let wanted = match &**wanted {
                ScalarOrTable::Scalar(texts) => self.move_tests(texts)?,
                ScalarOrTable::Table(table) => {
                    self.condition_table(Usage::AfterMove, table, &self.span(wanted), false)?.0
                }
            };
            Ok(Condition::CanMove(Box::new(wanted)))
        })?;
        parts.add(&table.opponent, |table| nested(table, self.span(table)).map(Condition::of_opponent))?;
        parts.add(&table.not, |list| Ok(Condition::all(each(list)?.into_iter().map(Condition::negated))))?;
        parts.add(&table.or, |list| each(list).map(Condition::any))?;
        parts.add(&table.and, |list| each(list).map(Condition::all))?;

        let Some(first) = parts.span else {
            let message = format!(
                "a {} needs a key that says when it holds",
                if is_goal { "goal" } else { "condition" }
            );
            let help = "such as left, captured, reach, fill, line, connect, count, move or checkmated";
            return Err(Error::invalid(message).at(span, "").hint(help));
        };
        let condition = Condition::all(parts.conditions);
        if usage == Usage::Check && reads_checks(&condition) {
            return Err(Error::invalid("`check` cannot depend on the number of checks").at(&first, ""));
        }
        Ok((condition, first))
    }

    /// Rejects a key that has no meaning in this rule, or beside the other keys.
    fn check_keys(&self, usage: Usage, table: &model::Condition, is_goal: bool) -> Result<()> {
        let reject = |keys: &[Key], why: &str| {
            let Some((name, bytes)) = keys.iter().find_map(|Key(name, bytes)| Some((name, bytes.clone()?)))
            else {
                return Ok(());
            };
            Err(Error::invalid(format!("`{name}` {why}")).at(&Span::new(self.origin, bytes), ""))
        };
        if !is_goal {
            reject(&[key("result", &table.result)], "belongs at the top of a goal")?;
        }
        if usage != Usage::Goal {
            reject(&[key("repeated", &table.repeated)], "can be tested only in a goal")?;
        }
        let about_moves = [
            key("no-move", &table.no_move),
            key("checkmated", &table.checkmated),
            key("stalemated", &table.stalemated),
            key("can-move", &table.can_move),
        ];
        if usage == Usage::Check {
            let why = "depends on check, and so cannot be part of `check`";
            reject(&about_moves, why)?;
            reject(&[key("in-check", &table.in_check), key("gives-check", &table.gives_check)], why)?;
        }
        if usage == Usage::Requirement {
            reject(&about_moves, "depends on the legal moves, and so a move cannot require it")?;
        }
        let (has_line, has_connect) = (table.line.is_some(), table.connect.is_some());
        let has_types =
            has_line || has_connect || table.left.is_some() || table.reach.is_some() || table.fill.is_some();
        let modifiers = [
            (key("along", &table.along), has_line || has_connect, "needs `line` or `connect`"),
            (key("one-way", &table.one_way), has_connect, "needs `connect`"),
            (key("mixed", &table.mixed), has_line, "needs `line`"),
            (key("of", &table.of), has_types, "needs `left`, `reach`, `fill`, `line` or `connect`"),
            (key("symmetry", &table.symmetry), table.pattern.is_some(), "needs `pattern`"),
        ];
        modifiers
            .into_iter()
            .filter(|(_, is_used, _)| !is_used)
            .try_for_each(|(key, _, why)| reject(&[key], why))
    }

    fn add_objectives(&self, table: &model::Condition, parts: &mut Parts) -> Result<()> {
        let of = optional(&table.of, |names| self.piece_list(names))?.unwrap_or_default();
        let along =
            items(&table.along).iter().map(|text| self.direction(text)).collect::<Result<Vec<_>>>()?;
        let meets = |objective| Ok(Condition::Meets(objective, of.clone()));
        parts.add(&table.left, |count| meets(Objective::Left(count.0)))?;
        parts.add(&table.captured, |names| {
            Ok(Condition::Meets(Objective::Captured, self.piece_list(names)?))
        })?;
        parts.add(&table.reach, |zone| meets(Objective::Reach(self.zone(zone)?)))?;
        parts.add(&table.fill, |zone| meets(Objective::Fill(self.zone(zone)?)))?;
        parts.add(&table.line, |length| {
            let along = if along.is_empty() { self.definition.board.line_headings() } else { along.clone() };
            if table.mixed.as_deref() == Some(&true) {
                Ok(Condition::mixed_line(length.0 as usize, &along, &of))
            } else {
                meets(Objective::Line { length: length.0 as usize, along })
            }
        })?;
        parts.add(&table.connect, |zones| self.connection(zones, &along, &table.one_way, &of))
    }

    fn connection(
        &self,
        zones: &Located<List<model::Zone>>,
        along: &[Heading],
        one_way: &Optional<bool>,
        of: &[PieceId],
    ) -> Result<Condition> {
        let is_one_way = one_way.as_deref() == Some(&true);
        let zones = match &zones[..] {
            [only] if matches!(&**only, ScalarOrTable::Scalar(word) if word == ALL_PIECES) && !is_one_way => {
                Vec::new()
            }
            [_, _, ..] => zones.iter().map(|zone| self.zone(zone)).collect::<Result<_>>()?,
            _ => {
                let help = format!(
                    "as in `[\"a1-h1\", \"a8-h8\"]`; `\"{ALL_PIECES}\"` asks for one group of all the pieces"
                );
                return Err(self.error(zones, "`connect` needs at least two zones").advice(help));
            }
        };
        let mut steps = if along.is_empty() { self.definition.board.adjacent() } else { along.to_vec() };
        for opposite in along.iter().map(|&heading| -heading).filter(|_| !is_one_way) {
            if !steps.contains(&opposite) {
                steps.push(opposite);
            }
        }
        Ok(Condition::Connected(Connection { zones, along: steps, of: of.to_vec() }))
    }

    fn patterns(
        &self,
        tables: &List<Map<String>>,
        symmetry: &Optional<model::Symmetry>,
    ) -> Result<Condition> {
        let wanted = symmetry.as_deref().copied().unwrap_or(model::Symmetry::None);
        let symmetries = self.definition.board.symmetries(wanted.into());
        let mut patterns = Vec::new();
        for table in tables.iter() {
            if table.0.is_empty() {
                return Err(self
                    .error(table, "a pattern needs a square")
                    .hint("as in `{ here = \"King\", n = \"enemy\" }`"));
            }
            let pattern = table
                .0
                .iter()
                .map(|(place, test)| self.pattern_square(place, test))
                .collect::<Result<Pattern>>()?;
            patterns.extend(symmetries.iter().map(|&symmetry| {
                pattern
                    .iter()
                    .map(|&(heading, contents)| (heading.under(symmetry), contents))
                    .collect::<Pattern>()
            }));
        }
        Ok(Condition::Patterns(patterns))
    }

    fn pattern_square(&self, place: &Located<String>, text: &Located<String>) -> Result<(Heading, Contents)> {
        let board = &self.definition.board;
        let heading = if **place == HERE { Some(Heading::ZERO) } else { board.parse_heading(place) };
        let heading = heading.ok_or_else(|| {
            unknown("place", place, &self.span(place), &[])
                .advice(format!("it must be a direction, or `{HERE}`"))
        })?;
        let test = self.test(text)?;
        let tells_apart =
            |set: PieceSet| (0..self.definition.pieces.len()).any(|piece| set.tells_apart(piece));
        if test != Test::of(test.contents)
            || tells_apart(test.contents.friends)
            || tells_apart(test.contents.enemies)
        {
            return Err(self.error(text, "a pattern can ask only for the owner and the type of a piece"));
        }
        Ok((heading, test.contents))
    }
}

fn reads_checks(condition: &Condition) -> bool {
    condition.contains(&|part| {
        matches!(part, Condition::Compare(comparison)
            if comparison.quantities().any(|quantity| matches!(quantity, Quantity::Checks(_))))
    })
}
