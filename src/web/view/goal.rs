//! Finds the squares that won a game, such as the four in a row.

use zrf::{
    ir::{Goal, Occupant, Pattern, Player, Square, Verdict},
    session::View,
};

use super::option_is_on;

/// The search gives up after this many tests. Its result is only a highlight.
const MAX_WORK: usize = 5_000_000;

pub(super) fn winning_squares(view: View, winner: Player) -> Vec<Square> {
    let rules = view.rules();
    if option_is_on(rules, "highlight goals") == Some(false) {
        return Vec::new();
    }
    let mut matcher = GoalMatcher { view, winner, work_left: MAX_WORK };
    let conditions = rules.end_conditions.iter();
    let mut wins = conditions
        .filter(|condition| condition.verdict == Verdict::Win && condition.players.contains(&winner));
    wins.find_map(|win| matcher.squares_meeting(&win.goal)).unwrap_or_default()
}

struct GoalMatcher<'s> {
    view: View<'s>,
    winner: Player,
    work_left: usize,
}

impl GoalMatcher<'_> {
    /// The squares that meet a goal, if it consists only of configurations and is met.
    fn squares_meeting(&mut self, goal: &Goal) -> Option<Vec<Square>> {
        let board = &self.view.rules().board;
        self.count_work()?;
        match goal {
            Goal::Or(goals) => goals.iter().find_map(|goal| self.squares_meeting(goal)),
            Goal::And(goals) => {
                let parts: Option<Vec<_>> = goals.iter().map(|goal| self.squares_meeting(goal)).collect();
                Some(parts?.concat())
            }
            Goal::RelativeConfig(patterns) => {
                board.live_squares().find_map(|start| self.match_from(start, patterns))
            }
            Goal::AbsoluteConfig(occupants, regions) => {
                let squares = regions.iter().map(|&region| {
                    let mut candidates = board.squares_in(region, self.winner);
                    candidates.find(|&square| occupants.iter().any(|&occupant| self.holds(square, occupant)))
                });
                squares.collect()
            }
            _ => None,
        }
    }

    /// The squares on which a `relative-config` that starts on `square` requires a piece, if it matches there.
    fn match_from(&mut self, mut square: Square, patterns: &[Pattern]) -> Option<Vec<Square>> {
        let mut squares = Vec::new();
        for pattern in patterns {
            self.count_work()?;
            match *pattern {
                Pattern::Step(step) => square = self.view.rules().board.step(square, step, self.winner)?,
                Pattern::Occupant(occupant) if !self.holds(square, occupant) => return None,
                Pattern::Occupant(occupant) if occupant.is_negated => {}
                Pattern::Occupant(_) => squares.push(square),
            }
        }
        Some(squares)
    }

    fn holds(&mut self, square: Square, occupant: Occupant) -> bool {
        self.count_work().is_some() && occupant.matches(self.view.position().squares[square], self.winner)
    }

    /// `None` once the limit is reached.
    fn count_work(&mut self) -> Option<()> {
        self.work_left = self.work_left.checked_sub(1)?;
        Some(())
    }
}
