//! The facts about end conditions, and about the other rules that are made of goals and sums.

use std::mem::discriminant;

use zrf_rules::{
    AttackRelation, Goal, Material, MoveTest, Occupant, Pattern, PieceFilter, Player, Region, Step, Sum,
    Term, Whose, Zone,
};

use super::facts::{FactBuilder, Sort, Vertex};
use crate::hash::hash;

/// The vertices that a goal mentions. Each has a label for what else tells the arguments apart, or 0.
type Arguments = Vec<(u64, Vertex)>;

impl FactBuilder<'_> {
    pub fn add_end_conditions(&mut self) {
        for condition in &self.rules.end_conditions {
            for &player in &condition.players {
                let goal = self.add_goal(&condition.goal, player);
                self.add(("ends", condition.verdict as u8), &[goal, self.player(player)]);
            }
        }
    }

    pub fn add_goal(&mut self, goal: &Goal, player: Player) -> Vertex {
        let vertex = self.new_auxiliary();
        let arguments = self.goal_arguments(goal, player);
        self.add(discriminant(goal), &[vertex]);
        for (label, argument) in arguments {
            self.add((discriminant(goal), label), &[vertex, argument]);
        }
        vertex
    }

    fn goal_arguments(&mut self, goal: &Goal, player: Player) -> Arguments {
        match goal {
            Goal::Stalemated | Goal::Repetition | Goal::ToMove | Goal::Chasing => Vec::new(),
            Goal::Compare(sum, _) => self.sum_arguments(sum, player),
            Goal::Connected(connection) => {
                let mut arguments = self.filter_arguments(&connection.pieces, player);
                arguments.extend(self.step_arguments(&connection.steps, player));
                arguments.extend(connection.zones.iter().map(|&zone| self.zone_argument(zone, player)));
                arguments
            }
            Goal::Moved(test) => self.move_test_arguments(test, player),
            Goal::Is(named) => vec![(0, self.player(*named))],
            Goal::Opponent(goal) => Whose::Opponents
                .players(self.rules, player)
                .map(|other| (0, self.add_goal(goal, other)))
                .collect(),
            Goal::Checkmated(kinds) | Goal::Captured(kinds) => {
                kinds.iter().map(|&kind| (0, self.piece(kind))).collect()
            }
            Goal::PiecesRemaining(count, kind) | Goal::TotalPieceCount(count, kind) => {
                kind.iter().map(|&kind| (u64::from(*count), self.piece(kind))).collect()
            }
            Goal::AbsoluteConfig(occupants, regions) => {
                let mut arguments: Vec<_> =
                    regions.iter().map(|&region| (0, self.region(region, player))).collect();
                arguments.extend(occupants.iter().map(|occupant| self.occupant_argument(occupant, 0)));
                arguments
            }
            Goal::RelativeConfig(pattern) => {
                let argument = |(index, item): (usize, &Pattern)| match item {
                    Pattern::Occupant(occupant) => self.occupant_argument(occupant, index),
                    Pattern::Step(step) => {
                        (index as u64, self.direction(self.rules.board.oriented(*step, player)))
                    }
                };
                pattern.iter().enumerate().map(argument).collect()
            }
            Goal::And(goals) | Goal::Or(goals) => {
                goals.iter().map(|goal| (0, self.add_goal(goal, player))).collect()
            }
            Goal::Not(goal) | Goal::CanMove(goal) => vec![(0, self.add_goal(goal, player))],
        }
    }

    fn occupant_argument(&self, occupant: &Occupant, index: usize) -> (u64, Vertex) {
        (hash((index, occupant.is_negated, discriminant(&occupant.owner))), self.piece(occupant.piece))
    }

    /// Updates, restrictions, the extra turn and the score.
    pub fn add_rules_after_moves(&mut self) {
        let rules = self.rules;
        for player in rules.sides() {
            let labelled = [
                ("forbids", Vec::from_iter(rules.restrictions.iter().map(|rule| &rule.goal))),
                ("gives an extra turn", Vec::from_iter(rules.extra_turn.iter().map(|rule| &rule.goal))),
                ("updates", Vec::from_iter(rules.updates.iter().map(|update| &update.when))),
            ];
            for (label, goals) in labelled {
                for goal in goals {
                    let goal = self.add_goal(goal, player);
                    self.add(label, &[goal, self.player(player)]);
                }
            }
            let values = rules.updates.iter().map(|update| &update.value);
            for sum in values.chain(rules.score.iter().map(|score| &score.sum)) {
                for (label, argument) in self.sum_arguments(sum, player) {
                    self.add(("summand", label), &[self.player(player), argument]);
                }
            }
        }
    }

    /// The sign of a term is left out, since a comparison can be written either way round.
    fn sum_arguments(&mut self, sum: &Sum, player: Player) -> Arguments {
        let mut arguments = Arguments::new();
        for (factor, term) in &sum.terms {
            let of_term = match term {
                Term::OnBoard(filter) => self.filter_arguments(filter, player),
                Term::InStore(material) | Term::Captured(material) => self.material_arguments(material),
                Term::Territory(_, steps) => self.step_arguments(steps, player),
                Term::Counter(..) | Term::CycleLength | Term::Origin | Term::Target => Vec::new(),
            };
            let relabel =
                |(label, vertex)| (hash((label, factor.unsigned_abs(), discriminant(term))), vertex);
            arguments.extend(of_term.into_iter().map(relabel));
        }
        arguments
    }

    fn filter_arguments(&mut self, filter: &PieceFilter, player: Player) -> Arguments {
        let mut arguments = self.material_arguments(&filter.material);
        arguments.extend(filter.zone.map(|zone| self.zone_argument(zone, player)));
        arguments.extend(
            filter
                .attribute
                .map(|(attribute, value)| (value.into(), self.vertex(Sort::Attribute, attribute))),
        );
        if let Some(relation @ (AttackRelation::AttackedBy(others) | AttackRelation::Attacks(others))) =
            &filter.attack
        {
            let relabel = |(label, vertex)| (hash((label, discriminant(relation))), vertex);
            arguments.extend(self.filter_arguments(others, player).into_iter().map(relabel));
        }
        arguments
    }

    fn material_arguments(&self, Material { whose, weights }: &Material) -> Arguments {
        let counted = weights.iter().filter(|&(_, &weight)| weight != 0);
        let mut arguments: Arguments =
            counted.map(|(kind, weight)| (hash((weight, discriminant(whose))), self.piece(kind))).collect();
        if let Whose::Player(named) = *whose {
            arguments.push((0, self.player(named)));
        }
        arguments
    }

    fn move_test_arguments(&mut self, test: &MoveTest, player: Player) -> Arguments {
        let arguments = match test {
            MoveTest::Piece(kinds) => kinds.iter().map(|&kind| (0, self.piece(kind))).collect(),
            MoveTest::From(zone) | MoveTest::To(zone) => vec![self.zone_argument(*zone, player)],
            MoveTest::Along(steps) => self.step_arguments(steps, player),
            MoveTest::Pass
            | MoveTest::Drop
            | MoveTest::Capture
            | MoveTest::EnPassant
            | MoveTest::Promotion
            | MoveTest::Castling => Vec::new(),
        };
        arguments.into_iter().map(|(_, vertex)| (hash(discriminant(test)), vertex)).collect()
    }

    fn step_arguments(&mut self, steps: &[Step], player: Player) -> Arguments {
        steps.iter().map(|&step| (0, self.direction(self.rules.board.oriented(step, player)))).collect()
    }

    fn zone_argument(&mut self, zone: Zone, player: Player) -> (u64, Vertex) {
        (0, self.region(Region::Zone(zone), player))
    }
}
