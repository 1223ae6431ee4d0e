//! Reads the conditions of move code.

use zrf_base::diagnostic::Result;

use super::{Reader, form::Form};
use crate::{
    ast::{Condition, Name, Test},
    node::Node,
};

/// Without their `not-` forms.
#[rustfmt::skip]
pub(crate) const CONDITION_KEYWORDS: &[&str] = &[
    "true", "false", "not", "and", "or", "flag?",
    "empty?", "friend?", "enemy?", "neutral?", "on-board?", "marked?", "last-from?", "last-to?",
    "goal-position?", "adjacent-to-enemy?", "piece?", "in-zone?", "position?", "position-flag?",
    "attacked?", "defended?",
];

impl Reader<'_> {
    pub(super) fn condition(&mut self, node: &Node) -> Result<Condition> {
        let mut form = Form::of(node, "a condition")?;
        let condition = match form.keyword() {
            "true" => Condition::Constant(true),
            "false" => Condition::Constant(false),
            "not" => Condition::Not(Box::new(self.condition(form.next("a condition")?)?)),
            "and" => Condition::And(self.read_each(form.rest(), Self::condition)),
            "or" => Condition::Or(self.read_each(form.rest(), Self::condition)),
            _ => self.test(&mut form)?,
        };
        form.end().map(|()| condition)
    }

    #[inline(never)]
    fn test(&mut self, form: &mut Form) -> Result<Condition> {
        let head = form.head.clone();
        let positive = head
            .as_str()
            .strip_prefix("not-")
            .filter(|rest| rest.ends_with('?') && CONDITION_KEYWORDS.contains(rest));
        let condition = match positive.unwrap_or(head.as_str()) {
            "flag?" => Condition::Flag(form.name("a flag")?),
            keyword => Condition::Test(self.square_test(keyword, form)?, form.optional_place()?),
        };
        Ok(if positive.is_some() { Condition::Not(Box::new(condition)) } else { condition })
    }

    fn square_test(&mut self, keyword: &str, form: &mut Form) -> Result<Test> {
        Ok(match keyword {
            "empty?" => Test::Empty,
            "friend?" => Test::Friend,
            "enemy?" => Test::Enemy,
            "neutral?" => Test::Neutral,
            "on-board?" => Test::OnBoard,
            "marked?" => Test::Marked,
            "last-from?" => Test::LastFrom,
            "last-to?" => Test::LastTo,
            "goal-position?" => Test::GoalPosition,
            "adjacent-to-enemy?" => Test::AdjacentToEnemy,
            "piece?" => Test::Piece(form.name("a piece")?),
            "in-zone?" => Test::InZone(form.name("a zone")?),
            "position?" => Test::Position(form.name("a position")?),
            "position-flag?" => Test::PositionFlag(form.name("a flag")?),
            "attacked?" => Test::Attacked(move_type_before_place(form)?),
            "defended?" => Test::Defended(move_type_before_place(form)?),
            _ if form.peek().len() <= 1 => Test::Attribute(form.head.clone()),
            _ => return Err(self.unknown("condition", form, CONDITION_KEYWORDS)),
        })
    }
}

fn move_type_before_place(form: &mut Form) -> Result<Option<Name>> {
    (form.peek().len() > 1).then(|| form.name("a move type")).transpose()
}
