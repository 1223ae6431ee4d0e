//! Reads the goals.

use zrf_base::diagnostic::Result;

use super::{Reader, key, optional};
use crate::{
    Goal, Objective, Vector,
    formats::native::{
        model,
        value::{Located, items},
    },
};

impl Reader<'_> {
    /// Its span is the value of its objective.
    pub(super) fn goal(&self, goal: &Located<model::Goal>) -> Result<Goal> {
        // `along` belongs to `line`, and so excludes the same keys.
        let line = if goal.line.is_some() { key("line", &goal.line) } else { key("along", &goal.along) };
        self.at_most_one_of(&[
            key("left", &goal.left),
            key("captured", &goal.captured),
            key("reach", &goal.reach),
            key("fill", &goal.fill),
            line,
        ])?;
        self.at_most_one_of(&[key("captured", &goal.captured), key("of", &goal.of)])?;

        let (objective, span) = if let Some(count) = &goal.left {
            (Objective::Left(count.0), self.span(count))
        } else if let Some(names) = &goal.captured {
            (Objective::Captured, self.span(names))
        } else if let Some(zone) = &goal.reach {
            (Objective::Reach(self.zone(zone)?), self.span(zone))
        } else if let Some(zone) = &goal.fill {
            (Objective::Fill(self.zone(zone)?), self.span(zone))
        } else if let Some(length) = &goal.line {
            (
                Objective::Line { length: length.0 as usize, along: self.line_directions(goal)? },
                self.span(length),
            )
        } else {
            let keys = model::Goal::OBJECTIVES.join(", ");
            return Err(self.error(goal, format!("a goal needs one of the keys {keys}")));
        };
        let pieces = if goal.captured.is_some() { &goal.captured } else { &goal.of };
        Ok(Goal {
            verdict: goal.result.into(),
            side: optional(&goal.side, |name| self.seat(name))?,
            aim: objective,
            of: optional(pieces, |names| self.piece_list(names))?.unwrap_or_default(),
            span: Some(span),
        })
    }

    fn line_directions(&self, goal: &model::Goal) -> Result<Vec<Vector>> {
        match items(&goal.along) {
            [] => Ok(Objective::ALL_LINES.into()),
            directions => {
                let offset = |text| {
                    self.direction(text)?.vector().ok_or_else(|| self.error(text, "it must be an offset"))
                };
                directions.iter().map(offset).collect()
            }
        }
    }
}
