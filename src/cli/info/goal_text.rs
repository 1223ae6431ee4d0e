//! End conditions in words.

use zrf::{
    Rules,
    ir::Owner,
    ir::Verdict,
    ir::{EndCondition, Goal, Occupant, Pattern, PieceType, Region, Step},
    wording::counted,
};

/// Items of a list that are spelt out. Connection games list thousands.
const SPELT_ITEMS: usize = 8;
/// Levels of `and` and `or` that are spelt out.
const SPELT_LEVELS: usize = 2;

pub(super) fn verdict(condition: &EndCondition) -> &'static str {
    match condition.verdict {
        Verdict::Win => "win",
        Verdict::Loss => "loss",
        Verdict::Draw => "draw",
        Verdict::Count => "count",
    }
}

pub(super) fn goal(rules: &Rules, condition: &EndCondition) -> String {
    Writer(rules).goal(&condition.goal, 0)
}

struct Writer<'r>(&'r Rules);

impl Writer<'_> {
    fn goal(&self, goal: &Goal, level: usize) -> String {
        let names = &self.0.names;
        let pieces = |kinds: &[PieceType]| joined(kinds, " or ", |&kind| names.pieces[kind].into());
        let amount = |count: u32, kind: Option<PieceType>| match kind {
            Some(kind) => format!("{count} of {}", &names.pieces[kind]),
            None => counted(count as usize, "piece"),
        };
        let nested = |goals: &[Goal], word: &str| match level {
            0 => joined(goals, word, |goal| self.goal(goal, 1)),
            SPELT_LEVELS.. => "(…)".into(),
            _ => format!("({})", joined(goals, word, |goal| self.goal(goal, level + 1))),
        };
        match goal {
            Goal::Stalemated => "stalemated".into(),
            Goal::Repetition => "repetition".into(),
            Goal::Checkmated(kinds) => format!("{} checkmated", pieces(kinds)),
            Goal::Captured(kinds) => format!("{} captured", pieces(kinds)),
            Goal::PiecesRemaining(count, kind) => format!("{} left", amount(*count, *kind)),
            Goal::TotalPieceCount(count, kind) => format!("{} in all", amount(*count, *kind)),
            Goal::AbsoluteConfig(occupants, regions) => {
                let region = |region: &Region| match *region {
                    Region::Square(square) => names.squares[square].into(),
                    Region::Zone(zone) => format!("zone {}", &names.zones[zone]),
                };
                format!(
                    "{} on {}",
                    joined(occupants, " or ", |&o| self.occupant(o)),
                    joined(regions, " ", region)
                )
            }
            Goal::RelativeConfig(patterns) => joined(patterns, " ", |pattern| match *pattern {
                Pattern::Occupant(occupant) => self.occupant(occupant),
                Pattern::Step(Step::Along(direction)) => format!("-{}-", &names.directions[direction]),
                Pattern::Step(Step::Against(direction)) => {
                    format!("-opposite {}-", &names.directions[direction])
                }
            }),
            Goal::Compare(..)
            | Goal::Connected(_)
            | Goal::Moved(_)
            | Goal::CanMove(_)
            | Goal::ToMove
            | Goal::Is(_)
            | Goal::Chasing
            | Goal::Opponent(_) => String::new(), // SHIM
            Goal::And(goals) => nested(goals, ", and "),
            Goal::Or(goals) => nested(goals, ", or "),
            Goal::Not(goal) => format!("not {}", self.goal(goal, level.max(1))),
        }
    }

    fn occupant(&self, occupant: Occupant) -> String {
        let owner = match occupant.owner {
            Owner::Own => "",
            Owner::Opponent => "opponent's ",
            Owner::Any => "anyone's ",
        };
        format!(
            "{}{owner}{}",
            if occupant.is_negated { "no " } else { "" },
            &self.0.names.pieces[occupant.piece]
        )
    }
}

fn joined<T>(items: &[T], separator: &str, spell: impl Fn(&T) -> String) -> String {
    let more = (items.len() > SPELT_ITEMS).then(|| format!("{} more", items.len() - SPELT_ITEMS));
    items.iter().take(SPELT_ITEMS).map(spell).chain(more).collect::<Vec<_>>().join(separator)
}
