//! Writes a condition as a table.
//!
//! The reader joins the keys of a table in a fixed order. So that a conjunction reads back with its parts in their
//! order, each gets a key of its own only while the keys follow that order, and the rest go under `and`.

use super::super::Writer;
use crate::{
    Attack, Comparison, Condition, Connection, CountedPlace, Heading, Objective, Pattern, PieceCount,
    PieceId, PieceSet, Quantity, Relation, Test, Whose,
    formats::native::{
        HERE,
        model::{self, MAX_COUNT, Optional},
        value::{Bounded, List, Map, ScalarOrTable},
        words::ALL_PIECES,
    },
};

/// The keys of a table, in the order in which the reader joins them.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Key {
    Side,
    ToMove,
    Move,
    Repeated,
    Passes,
    Checks,
    /// Any of those that share `of` and `along`.
    Objective,
    Count,
    Pattern,
    Attacked,
    NoMove,
    InCheck,
    GivesCheck,
    Mate,
    CanMove,
    Opponent,
    Not,
    Or,
}

impl Writer<'_> {
    pub(in super::super) fn condition(&mut self, condition: &Condition) -> model::Condition {
        let mut table = model::Condition::default();
        let mut parts =
            if let Condition::And(parts) = condition { parts } else { std::slice::from_ref(condition) };
        let mut last = None;
        while let Some((key, length)) = self.next_key(parts).filter(|&(key, _)| Some(key) > last) {
            self.write_key(key, &parts[..length], &mut table);
            (parts, last) = (&parts[length..], Some(key));
        }
        if last.is_none() || !parts.is_empty() {
            table.and = Some(List::compact(self.conjunction(parts)).into());
        }
        table
    }

    /// Tables whose conjunction is that of the parts. Each has as many of them as can share one.
    fn conjunction(&mut self, mut parts: &[Condition]) -> Vec<model::Condition> {
        let mut tables = Vec::new();
        while !parts.is_empty() {
            let (mut taken, mut last) = (0, None);
            while let Some((key, length)) =
                self.next_key(&parts[taken..]).filter(|&(key, _)| Some(key) > last)
            {
                (taken, last) = (taken + length, Some(key));
            }
            let (first, rest) = parts.split_at(taken.max(1));
            tables.push(self.condition(&Condition::all(first.iter().cloned())));
            parts = rest;
        }
        tables
    }

    /// The key for the first of the parts, and how many of them it holds.
    fn next_key(&self, parts: &[Condition]) -> Option<(Key, usize)> {
        let run = |key| (key, parts.iter().take_while(|part| self.key_of(part) == Some(key)).count());
        Some(match (self.key_of(parts.first()?)?, parts) {
            (Key::NoMove, [Condition::NoMove, next, ..]) if self.key_of(next) == Some(Key::InCheck) => {
                (Key::Mate, 2)
            }
            (Key::Move, [Condition::Moved(_), ..]) => (Key::Move, self.move_text_length(parts)),
            (key @ (Key::Count | Key::Not), _) => run(key),
            (key, _) => (key, 1),
        })
    }

    /// `None` for a conjunction.
    fn key_of(&self, condition: &Condition) -> Option<Key> {
        Some(match condition {
            Condition::And(_) => return None,
            Condition::Or(_) if self.is_list_of_moves(condition) => Key::Move,
            Condition::Or(_) => Key::Or,
            Condition::Not(inner) => match self.key_of(inner) {
                Some(key @ (Key::ToMove | Key::Repeated | Key::NoMove | Key::InCheck | Key::GivesCheck)) => {
                    key
                }
                _ => Key::Not,
            },
            Condition::Opponent(inner) if **inner == Condition::InCheck => Key::GivesCheck,
            Condition::Opponent(_) => Key::Opponent,
            Condition::Meets(..) | Condition::Connected(_) => Key::Objective,
            Condition::Compare(comparison) if times(comparison, &Quantity::Passes).is_some() => Key::Passes,
            Condition::Compare(comparison) if times(comparison, &Quantity::Checks(Whose::Own)).is_some() => {
                Key::Checks
            }
            Condition::Compare(comparison) if self.attacked_types(comparison).is_some() => Key::Attacked,
            Condition::Compare(_) => Key::Count,
            Condition::Patterns(_) => Key::Pattern,
            Condition::InCheck => Key::InCheck,
            Condition::NoMove => Key::NoMove,
            Condition::Repeated => Key::Repeated,
            Condition::ToMove => Key::ToMove,
            Condition::Is(_) => Key::Side,
            Condition::Moved(_) => Key::Move,
            Condition::CanMove(_) => Key::CanMove,
        })
    }

    /// `parts` are those that [`next_key`](Self::next_key) has found for the key.
    fn write_key(&mut self, key: Key, parts: &[Condition], table: &mut model::Condition) {
        let truth = Some((!matches!(parts[0], Condition::Not(_))).into());
        match (key, &parts[0]) {
            (Key::ToMove, _) => table.to_move = truth,
            (Key::Repeated, _) => table.repeated = truth,
            (Key::NoMove, _) => table.no_move = truth,
            (Key::InCheck, _) => table.in_check = truth,
            (Key::GivesCheck, _) => table.gives_check = truth,
            (Key::Mate, _) if parts[1] == Condition::InCheck => table.checkmated = truth,
            (Key::Mate, _) => table.stalemated = truth,
            (Key::Move, _) => table.last_move = Some(self.move_texts(&Condition::all(parts.to_vec())).into()),
            (Key::Passes, Condition::Compare(comparison)) => {
                table.passes = times(comparison, &Quantity::Passes)
            }
            (Key::Checks, Condition::Compare(comparison)) => {
                table.checks = times(comparison, &Quantity::Checks(Whose::Own))
            }
            (Key::Attacked, Condition::Compare(comparison)) => {
                table.attacked = self.attacked_types(comparison).map(|types| self.piece_list(&types).into());
            }
            (_, Condition::Compare(_)) => {
                let texts = parts.iter().filter_map(|part| match part {
                    Condition::Compare(comparison) => Some(self.comparison(comparison)),
                    _ => None,
                });
                table.count = List::compact(texts.collect()).non_empty();
            }
            (_, Condition::Not(_)) => {
                let tables = parts.iter().map(|part| self.condition(&part.clone().negated()));
                table.not = List::compact(tables.collect()).non_empty();
            }
            (_, Condition::Is(seat)) => table.side = Some(self.player(*seat)),
            (_, Condition::Meets(objective, of)) => self.write_objective(objective, of, table),
            (_, Condition::Connected(connection)) => self.write_connection(connection, table),
            (_, Condition::Patterns(patterns)) => {
                table.pattern = Some(
                    List::compact(patterns.iter().map(|pattern| self.pattern(pattern)).collect()).into(),
                );
            }
            (_, Condition::CanMove(wanted)) if self.is_list_of_moves(wanted) => {
                table.can_move = Some(ScalarOrTable::Scalar(self.move_texts(wanted)).into());
            }
            (_, Condition::CanMove(wanted)) => {
                table.can_move = Some(ScalarOrTable::Table(Box::new(self.condition(wanted))).into());
            }
            (_, Condition::Opponent(inner)) => table.opponent = Some(Box::new(self.condition(inner)).into()),
            (_, Condition::Or(alternatives)) => {
                table.or =
                    Some(List::new(alternatives.iter().map(|part| self.condition(part)).collect()).into());
            }
            _ => unreachable!("`key_of` gives every other condition one of the keys above"),
        }
    }

    fn write_objective(&mut self, objective: &Objective, of: &[PieceId], table: &mut model::Condition) {
        table.of = self.piece_list(of).non_empty();
        match objective {
            Objective::Left(count) => table.left = Some(Bounded(*count).into()),
            Objective::Captured => table.captured = table.of.take(),
            Objective::Reach(zone) => table.reach = Some(self.zone(zone)),
            Objective::Fill(zone) => table.fill = Some(self.zone(zone)),
            Objective::Line { length, along } => {
                table.line = Some(Bounded(*length as u32).into());
                table.along = self.directions_unless(along, &self.definition.board.line_headings());
            }
        }
    }

    fn write_connection(
        &mut self,
        Connection { zones, along, of }: &Connection,
        table: &mut model::Condition,
    ) {
        let zones: Vec<_> = zones.iter().map(|zone| self.zone(zone).into_inner()).collect();
        let all = || vec![ScalarOrTable::Scalar(ALL_PIECES.into())];
        table.connect = Some(List::compact(if zones.is_empty() { all() } else { zones }).into());
        table.along = self.directions_unless(along, &self.definition.board.adjacent());
        table.one_way = along.iter().any(|&heading| !along.contains(&-heading)).then(|| true.into());
        table.of = self.piece_list(of).non_empty();
    }

    fn directions_unless(&self, along: &[Heading], default: &[Heading]) -> Optional<List<model::Direction>> {
        (along != default)
            .then(|| List::new(along.iter().map(|&heading| self.direction(heading)).collect()).into())
    }

    fn pattern(&self, pattern: &Pattern) -> Map<String> {
        let place = |heading| if heading == Heading::ZERO { HERE.into() } else { self.direction(heading).0 };
        pattern.iter().map(|&(heading, contents)| (place(heading), self.test(Test::of(contents)))).collect()
    }

    /// The types, if the comparison only asks whether a piece of the side's of one of them is attacked.
    fn attacked_types(&self, Comparison { left, relation, right }: &Comparison) -> Option<Vec<PieceId>> {
        let Quantity::Pieces(PieceCount {
            whose: Whose::Own,
            pieces,
            place: CountedPlace::Board,
            attack: Some(Attack::AttackedBy(PieceSet::ALL)),
        }) = *left.only_quantity()?
        else {
            return None;
        };
        let members = pieces.members(self.definition.pieces.len());
        let types: Vec<_> =
            members.map(|(piece, state)| state.is_none().then_some(piece)).collect::<Option<_>>()?;
        (*relation == Relation::Greater && right.only_constant() == Some(0) && !types.is_empty())
            .then_some(types)
    }
}

/// The number, if the comparison only asks whether a quantity has reached it.
fn times(Comparison { left, relation, right }: &Comparison, quantity: &Quantity) -> Optional<model::Times> {
    let number =
        u32::try_from(right.only_constant()?).ok().filter(|number| (1..=MAX_COUNT).contains(number))?;
    (*relation == Relation::AtLeast && left.only_quantity() == Some(quantity)).then(|| Bounded(number).into())
}
