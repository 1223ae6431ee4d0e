//! Reads end conditions.

use zrf_base::diagnostic::Result;

use super::{
    Reader,
    form::{self, Form},
};
use crate::{
    ast::{EndCondition, Goal, Name, Occupant, Owner, RelativeItem, Verdict},
    node::Node,
};

#[rustfmt::skip]
pub(super) const GOAL_KEYWORDS: &[&str] = &[
    "stalemated", "repetition", "checkmated", "captured", "pieces-remaining", "total-piece-count",
    "absolute-config", "relative-config", "and", "or", "not",
];

impl Reader<'_> {
    pub(super) fn end_condition(&mut self, verdict: Verdict, form: &mut Form) -> Result<EndCondition> {
        let players =
            (form.peek().len() > 1).then(|| form::names(form.next("players")?, "a player")).transpose()?;
        let goal = self.goal(form.next("players and a goal")?)?;
        Ok(EndCondition { span: form.span.clone(), verdict, players, goal })
    }

    fn goal(&mut self, node: &Node) -> Result<Goal> {
        let mut form = Form::of(node, "a goal")?;
        let goal = match form.keyword() {
            "and" => Goal::And(self.read_each(form.rest(), Self::goal)),
            "or" => Goal::Or(self.read_each(form.rest(), Self::goal)),
            "not" => Goal::Not(Box::new(self.goal(form.next("a goal")?)?)),
            _ => self.simple_goal(&mut form)?,
        };
        form.end().map(|()| goal)
    }

    #[inline(never)]
    fn simple_goal(&mut self, form: &mut Form) -> Result<Goal> {
        Ok(match form.keyword() {
            "stalemated" => Goal::Stalemated,
            "repetition" => Goal::Repetition,
            "checkmated" => Goal::Checkmated(pieces(form)?),
            "captured" => Goal::Captured(pieces(form)?),
            "pieces-remaining" => Goal::PiecesRemaining(form.count()?, form.optional_name("a piece")?),
            "total-piece-count" => Goal::TotalPieceCount(form.count()?, form.optional_name("a piece")?),
            "absolute-config" => {
                let what = "pieces and positions";
                let places = form::names(form.last(what)?, "a position or zone")?;
                if form.is_done() {
                    return Err(form.missing(what));
                }
                Goal::AbsoluteConfig(self.read_each(form.rest(), Self::occupant), places)
            }
            "relative-config" if form.is_done() => return Err(form.missing("a piece")),
            "relative-config" => Goal::RelativeConfig(self.read_each(form.rest(), |reader, node| {
                match form::unwrapped(node).head() {
                    None | Some("opposite") => form::place(node).map(RelativeItem::Word),
                    Some(_) => reader.occupant(node).map(RelativeItem::Occupant),
                }
            })),
            _ => return Err(self.unknown("goal", form, GOAL_KEYWORDS)),
        })
    }

    fn occupant(&mut self, node: &Node) -> Result<Occupant> {
        let mut form = Form::of(node, "a piece")?;
        let owner = match form.keyword() {
            _ if form.is_done() => {
                return Ok(Occupant { is_negated: false, owner: Owner::Own, piece: form.head });
            }
            "not" => None,
            "opponent" => Some(Owner::Opponent),
            "any-owner" => Some(Owner::Any),
            _ => return Err(self.unknown("occupant", &form, &["not", "opponent", "any-owner"])),
        };
        let inner = self.occupant(form.next("a piece")?)?;
        form.end()?;
        Ok(match owner {
            Some(owner) => Occupant { owner, ..inner },
            None => Occupant { is_negated: !inner.is_negated, ..inner },
        })
    }
}

fn pieces(form: &mut Form) -> Result<Vec<Name>> {
    if form.is_done() { Err(form.missing("a piece")) } else { form.names("a piece") }
}
