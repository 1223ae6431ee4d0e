//! Prints end conditions.

use zrf_rules::{EndCondition, Goal, Occupant, Owner, Pattern, PieceType, Verdict};

use super::{Printer, list, step_text};

impl Printer<'_> {
    pub(super) fn end_condition(&mut self, condition: &EndCondition) -> String {
        let keyword = match condition.verdict {
            Verdict::Win => "win-condition",
            Verdict::Loss => "loss-condition",
            Verdict::Draw => "draw-condition",
            Verdict::Count => "count-condition",
        };
        let names = &self.rules.names;
        let players: Vec<_> = condition.players.iter().map(|&player| &names.players[player]).collect();
        let goal = self.goal(&condition.goal);
        // A count is for nobody in particular, and is written without players.
        if condition.verdict == Verdict::Count && condition.players.iter().copied().eq(names.players.ids()) {
            return list(keyword, [goal]);
        }
        format!("({keyword} ({}) {goal})", players.join(" "))
    }

    fn goal(&mut self, goal: &Goal) -> String {
        let names = &self.rules.names;
        let piece = |&piece: &PieceType| &names.pieces[piece];
        match goal {
            Goal::Stalemated => "stalemated".into(),
            Goal::Repetition => "repetition".into(),
            Goal::Checkmated(pieces) => list("checkmated", pieces.iter().map(piece)),
            Goal::Captured(pieces) => list("captured", pieces.iter().map(piece)),
            Goal::PiecesRemaining(count, of) => {
                list(&format!("pieces-remaining {count}"), of.iter().map(piece))
            }
            Goal::TotalPieceCount(count, of) => {
                list(&format!("total-piece-count {count}"), of.iter().map(piece))
            }
            Goal::AbsoluteConfig(occupants, regions) => {
                let regions: Vec<_> = regions.iter().map(|&region| self.region(region)).collect();
                let occupants = occupants.iter().map(|&occupant| self.occupant(occupant));
                list("absolute-config", occupants.chain([format!("({})", regions.join(" "))]))
            }
            Goal::RelativeConfig(patterns) => {
                list("relative-config", patterns.iter().map(|&pattern| self.pattern(pattern)))
            }
            Goal::Compare(..)
            | Goal::Connected(_)
            | Goal::Moved(_)
            | Goal::CanMove(_)
            | Goal::ToMove
            | Goal::Is(_)
            | Goal::Chasing
            | Goal::Opponent(_) => unreachable!("`print_rules` refuses the goals that ZRF lacks"),
            Goal::And(goals) => list("and", goals.iter().map(|goal| self.goal(goal))),
            Goal::Or(goals) => list("or", goals.iter().map(|goal| self.goal(goal))),
            Goal::Not(goal) => list("not", [self.goal(goal)]),
        }
    }

    fn pattern(&mut self, pattern: Pattern) -> String {
        match pattern {
            Pattern::Occupant(occupant) => self.occupant(occupant),
            Pattern::Step(step) => step_text(step, self.use_direction(step)),
        }
    }

    fn occupant(&self, occupant: Occupant) -> String {
        let piece = &self.rules.names.pieces[occupant.piece];
        let owned = match occupant.owner {
            Owner::Own => piece.into(),
            Owner::Opponent => list("opponent", [piece]),
            Owner::Any => list("any-owner", [piece]),
        };
        if occupant.is_negated { list("not", [owned]) } else { owned }
    }
}
