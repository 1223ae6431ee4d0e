//! Summarises the goals, as far as the evaluation can use them.

use zrf_base::limits;
use zrf_rules::{Goal, Owner, PieceType, Player, Rules, Square, Verdict};

#[derive(Default)]
pub(super) struct GoalProfile {
    /// Whether it is losing pieces or moves that wins.
    pub is_misere: bool,
    /// Whether a piece can be mated, or is lost with the game.
    pub has_royal_goal: bool,
    /// Whether being left without a move, or with too few pieces, loses.
    pub has_attrition: bool,
    /// Whether a pattern of pieces decides.
    pub has_pattern: bool,
    /// Whether the side with the most pieces wins.
    pub has_count: bool,
    /// The squares that pieces should reach.
    pub destinations: Vec<(Player, PieceType, Square)>,
}

impl GoalProfile {
    pub fn new(rules: &Rules) -> Self {
        let mut goal_profile = Self::default();
        for condition in &rules.end_conditions {
            goal_profile.has_count |= condition.verdict == Verdict::Count;
            if matches!(condition.verdict, Verdict::Win | Verdict::Loss) {
                for &player in &condition.players {
                    goal_profile.add(rules, &condition.goal, player, condition.verdict == Verdict::Win);
                }
            }
        }
        goal_profile.is_misere &= !goal_profile.has_attrition && !goal_profile.has_royal_goal;
        goal_profile
    }

    fn add(&mut self, rules: &Rules, goal: &Goal, player: Player, is_wanted: bool) {
        match goal {
            Goal::And(goals) | Goal::Or(goals) => {
                goals.iter().for_each(|goal| self.add(rules, goal, player, is_wanted));
            }
            Goal::Compare(..)
            | Goal::Connected(_)
            | Goal::Moved(_)
            | Goal::CanMove(_)
            | Goal::ToMove
            | Goal::Is(_)
            | Goal::Chasing
            | Goal::Opponent(_) => {}
            Goal::Not(_) | Goal::Repetition | Goal::TotalPieceCount(..) => {}
            Goal::Stalemated | Goal::PiecesRemaining(0..=1, None) if is_wanted => self.is_misere = true,
            Goal::Stalemated | Goal::PiecesRemaining(_, None) => self.has_attrition |= !is_wanted,
            Goal::Checkmated(_) | Goal::Captured(_) | Goal::PiecesRemaining(..) => {
                self.has_royal_goal |= !is_wanted
            }
            Goal::RelativeConfig(_) => self.has_pattern = true,
            Goal::AbsoluteConfig(occupants, regions) => {
                for occupant in occupants.iter().filter(|occupant| !occupant.is_negated) {
                    let benefits = |&side: &Player| match occupant.owner {
                        Owner::Own => is_wanted && side == player,
                        Owner::Opponent => !is_wanted && side != player,
                        Owner::Any => is_wanted == (side == player),
                    };
                    for side in rules.sides().filter(benefits) {
                        let squares =
                            regions.iter().flat_map(|&region| rules.board.squares_in(region, player));
                        let room = limits::POSITIONS.saturating_sub(self.destinations.len());
                        self.destinations
                            .extend(squares.take(room).map(|square| (side, occupant.piece, square)));
                    }
                }
            }
        }
    }
}
