//! Summarises the goals, as far as the evaluation can use them.

use std::cmp::Ordering;

use zrf_base::limits;
use zrf_rules::{Goal, Owner, PieceType, Player, Region, Rules, Square, Sum, Term, Verdict, Whose};

use crate::history::needs_repetition;

#[derive(Default)]
pub(super) struct GoalProfile {
    /// Whether it is losing pieces or moves that wins.
    pub is_misere: bool,
    /// Whether a piece can be mated, or is lost with the game.
    pub has_royal_goal: bool,
    /// Whether a side can be mated although its check is a condition, and not an attack on a royal piece.
    pub has_conditional_mate: bool,
    /// Whether being left without a move, or with too few pieces, loses.
    pub has_attrition: bool,
    /// Whether a pattern or a connection of pieces decides.
    pub has_pattern: bool,
    /// Whether the side with the most pieces, or the highest score, wins.
    pub has_count: bool,
    /// The squares that pieces should reach.
    pub destinations: Vec<(Player, PieceType, Square)>,
}

impl GoalProfile {
    pub fn new(rules: &Rules) -> Self {
        let mut goal_profile = Self::default();
        for condition in &rules.end_conditions {
            goal_profile.has_count |= condition.verdict == Verdict::Count;
            // How a repetition is judged tells nothing of what to play for.
            if matches!(condition.verdict, Verdict::Win | Verdict::Loss) && !needs_repetition(&condition.goal)
            {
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
                self.has_conditional_mate |= !is_wanted && is_conditional_mate(rules, goal, player);
                goals.iter().for_each(|goal| self.add(rules, goal, player, is_wanted));
            }
            Goal::Opponent(goal) => {
                Whose::Opponents
                    .players(rules, player)
                    .for_each(|other| self.add(rules, goal, other, !is_wanted));
            }
            Goal::Compare(sum, ordering) => self.add_comparison(rules, sum, *ordering, player, is_wanted),
            Goal::Connected(_) => self.has_pattern = true,
            Goal::Moved(_) | Goal::CanMove(_) | Goal::ToMove | Goal::Is(_) | Goal::Chasing => {}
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

    /// A comparison of pieces on the board is a goal to reach a zone, or else one of material.
    fn add_comparison(
        &mut self,
        rules: &Rules,
        sum: &Sum,
        ordering: Ordering,
        player: Player,
        is_wanted: bool,
    ) {
        for (factor, term) in &sum.terms {
            let Term::OnBoard(filter) = term else { continue };
            // A count is equal to a number mostly by falling to it.
            let wants_more = ((*factor > 0) == (ordering == Ordering::Greater)) == is_wanted;
            let is_own = matches!(filter.material.whose, Whose::Own | Whose::Team);
            let mut kinds =
                filter.material.weights.iter().filter(|&(_, &weight)| weight > 0).map(|(kind, _)| kind);
            match filter.zone {
                _ if filter.attack.is_some() => {}
                Some(zone) if is_own && wants_more && ordering != Ordering::Equal => {
                    let squares = || rules.board.squares_in(Region::Zone(zone), player);
                    let goals = kinds.flat_map(|kind| squares().map(move |square| (player, kind, square)));
                    self.destinations
                        .extend(goals.take(limits::POSITIONS.saturating_sub(self.destinations.len())));
                }
                Some(_) => {}
                None if kinds.next().is_none() || filter.material.whose == Whose::Anyone => {}
                None if wants_more == is_own => self.has_attrition = true,
                None => self.is_misere = true,
            }
        }
    }
}

/// Whether a goal is to have no move while a piece is attacked, for a side with no royal piece.
fn is_conditional_mate(rules: &Rules, goal: &Goal, player: Player) -> bool {
    let is_of_attack = |term: &Term| matches!(term, Term::OnBoard(filter) if filter.attack.is_some());
    rules.roles[player].royal.is_empty() && goal.depends_on_legal_moves() && goal.has_term(&is_of_attack)
}
