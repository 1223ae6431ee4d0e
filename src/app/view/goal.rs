//! Finds the squares that won a game, such as the four in a row.

use crate::{
    ir::{Connection, Goal, Occupant, Pattern, Player, Region, Square, Verdict, Zone, interpreter::Piece},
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
    /// The squares that meet a goal, if it consists only of configurations and connections, and is met.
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
            Goal::Connected(connection) => self.connected_group(connection),
            _ => None,
        }
    }

    /// The group of pieces that reaches every zone of a connection.
    fn connected_group(&self, connection: &Connection) -> Option<Vec<Square>> {
        let (rules, position, winner) = (self.view.rules(), self.view.position(), self.winner);
        let weight = |piece: Piece| connection.pieces.material.weight(rules, winner, piece.owner, piece.kind);
        let is_member = |square: Square| position.squares[square].is_some_and(|piece| weight(piece) != 0);
        let mut starts = rules
            .board
            .squares_in(Region::Zone(*connection.zones.first()?), winner)
            .filter(|&square| is_member(square));
        starts.find_map(|start| {
            let group = rules.board.flood(start, &connection.steps, winner, &is_member);
            let reaches =
                |&zone: &Zone| group.iter().any(|&square| rules.board.is_in_zone(square, zone, winner));
            connection.zones.iter().all(reaches).then_some(group)
        })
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
