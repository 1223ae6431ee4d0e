//! The end rules.

use zrf_rules::{
    EndCondition, Goal, Player, Verdict,
    interpreter::{Ending, GoalContext, Interpreter, Position},
};

use super::goals::{Goals, Moment};
use crate::{
    Writer,
    equipment::{Seats, View},
    text::expression::{FALSE, TRUE, and, list, not},
};

/// A condition, and the result that it brings.
#[derive(Clone, PartialEq)]
struct EndRule {
    condition: String,
    result: String,
}

impl Writer<'_> {
    pub fn end(&self) -> String {
        let rules = if self.seats.alternates {
            self.rules_by_mover()
        } else {
            self.end_rules(View::absolute(self.seats.sides[0]))
        };
        let mut kept: Vec<EndRule> = Vec::new();
        for rule in rules.into_iter().filter(|rule| rule.condition != FALSE) {
            if kept.iter().all(|earlier| earlier.condition != rule.condition) {
                kept.push(rule);
            }
        }
        let texts = list(kept.iter().map(|rule| format!("(if {} {})", rule.condition, rule.result)));
        // Ludii applies every rule of a list, and of those within one rule only the first. With two players the later
        // ones change nothing.
        let is_harmless = kept.len() == 1
            || self.seats.sides.len() == 2 && kept.iter().all(|rule| rule.result.starts_with("(result"));
        match &*not(&self.is_in_chain()) {
            _ if kept.is_empty() => "(end (if False (result All Draw)))".into(),
            TRUE if is_harmless => format!("(end {texts})"),
            is_whole => format!("(end (if {is_whole} {texts}))"),
        }
    }

    /// The rules in terms of `Mover` and `Next`.
    fn rules_by_mover(&self) -> Vec<EndRule> {
        let [first, second] = [0, 1].map(|index| View { player: self.seats.sides[index], is_relative: true });
        let mut rules = Vec::new();
        for (own, other) in self.end_rules(first).into_iter().zip(self.end_rules(second)) {
            if own == other {
                rules.push(own);
                continue;
            }
            let only_for = |rule: EndRule, view: View| EndRule {
                condition: and([self.seats.is_mover(&[view.player]), rule.condition]),
                ..rule
            };
            rules.extend([only_for(own, first), only_for(other, second)]);
        }
        rules
    }

    /// With a relative view, the lists for both movers are equally long.
    fn end_rules(&self, view: View) -> Vec<EndRule> {
        let rules = self.rules;
        let (stalemates, others): (Vec<_>, Vec<_>) =
            rules.end_conditions.iter().partition(|condition| condition.goal == Goal::Stalemated);
        let mut list: Vec<_> =
            others.into_iter().flat_map(|condition| self.rules_of(view, condition)).collect();
        let goals = Goals { writer: self, view, moment: Moment::AtEnd, span: None };
        let sole_side = self.seats.sides.first().filter(|_| self.seats.sides.len() == 1);
        if sole_side.is_none() {
            list.push(EndRule { condition: self.is_repeated(), result: self.result(view, Ending::Draw) });
        }
        list.extend(stalemates.into_iter().flat_map(|condition| self.rules_of(goals.view, condition)));
        let by_default = sole_side.map_or(Ending::Draw, |&side| Ending::Loss(side));
        list.push(EndRule { condition: "(no Moves Next)".into(), result: self.result(view, by_default) });
        list
    }

    /// Of several players for whom a condition holds, it falls on the one who has just moved, or else on the first.
    fn rules_of(&self, view: View, condition: &EndCondition) -> Vec<EndRule> {
        let goals = self.goals(view, Moment::AtEnd, &condition.span);
        let is_about_one =
            |goal: &Goal| matches!(goal, Goal::Stalemated | Goal::Checkmated(_) | Goal::Repetition);
        let order_matters = condition.players.len() > 1
            && matches!(condition.verdict, Verdict::Win | Verdict::Loss)
            && !is_about_one(&condition.goal);
        let tests: Vec<(Player, String)> = if view.is_relative {
            let next = self.seats.sides.iter().copied().filter(|&side| side != view.player);
            let others = self.rules.roles.ids().filter(|&player| !self.rules.is_side(player));
            let mut order: Vec<_> = next.chain(others).collect();
            order.sort_by_key(|player| condition.players.iter().position(|listed| listed == player));
            let is_tested = |player| {
                condition.players.contains(&player)
                    && (player == view.player || !self.cannot_be_met_by_others(condition, player))
            };
            std::iter::once(view.player)
                .chain(order)
                .map(|player| (player, if is_tested(player) { TRUE } else { FALSE }.into()))
                .collect()
        } else {
            let as_mover = condition
                .players
                .iter()
                .skip(1)
                .filter(|_| order_matters)
                .map(|&player| (player, self.has_just_moved(player)));
            as_mover.chain(condition.players.iter().map(|&player| (player, TRUE.into()))).collect()
        };
        let mut rules = Vec::new();
        for (player, applies) in tests {
            let holds =
                if applies == FALSE { applies } else { and([applies, goals.goal(&condition.goal, player)]) };
            let with = |(further, result)| EndRule { condition: and([holds.clone(), further]), result };
            rules.extend(self.results_of(&goals, condition, player).into_iter().map(with));
        }
        rules
    }

    /// Whether a goal is a line or a connection of a player's own pieces, in a game in which only that player adds any.
    fn cannot_be_met_by_others(&self, condition: &EndCondition, player: Player) -> bool {
        let is_own_shape = |part: &Goal| match part {
            Goal::Or(_) => true,
            Goal::RelativeConfig(pattern) => pattern.iter().all(|item| match item {
                zrf_rules::Pattern::Occupant(occupant) => {
                    occupant.owner == zrf_rules::Owner::Own && !occupant.is_negated
                }
                zrf_rules::Pattern::Step(_) => true,
            }),
            Goal::Connected(connection) => {
                connection.pieces.material.whose == zrf_rules::Whose::Own
                    && connection.pieces.attack.is_none()
            }
            _ => false,
        };
        let is_met_at_start = || {
            Interpreter::new(self.rules).is_met(
                &condition.goal,
                player,
                &Position::start(self.rules),
                GoalContext::default(),
            )
        };
        self.only_places_pieces
            && !condition.goal.has_part(&|part| !is_own_shape(part))
            && is_met_at_start().is_ok_and(|is_met| !is_met)
    }

    /// Each result that a verdict on a player can bring, with its further condition.
    fn results_of(&self, goals: &Goals, condition: &EndCondition, player: Player) -> Vec<(String, String)> {
        let (rules, view) = (self.rules, goals.view);
        let ending = |player| Ending::new(rules, (condition.verdict, player), |_| 0);
        match condition.verdict {
            Verdict::Draw if self.seats.sides.len() == 1 => {
                self.refuse_sole_draw(&condition.span);
                Vec::new()
            }
            Verdict::Count => self.results_by_score(goals),
            _ if rules.is_side(player) => vec![(TRUE.into(), self.result(view, ending(player)))],
            // The goal of a neutral player whose pieces the sides share counts for the side that has moved them.
            _ => {
                let credited = |mover| GoalContext::after_move(mover, None).credited(rules, player);
                let movers: Vec<_> = rules.roles.ids().filter(|&mover| rules.roles[mover].has_turn).collect();
                let by_mover =
                    |&mover| (goals.has_just_moved(mover), self.result(view, ending(credited(mover))));
                match movers.iter().all(|&mover| credited(mover) == player) {
                    true => vec![(TRUE.into(), self.result(view, ending(player)))],
                    false => movers.iter().map(by_mover).collect(),
                }
            }
        }
    }

    fn results_by_score(&self, goals: &Goals) -> Vec<(String, String)> {
        let Seats { sides, .. } = &self.seats;
        let absolute = Goals { view: View::absolute(goals.view.player), ..*goals };
        if sides.len() == 2 && self.rules.teams.is_empty() {
            let scores = sides
                .iter()
                .map(|&side| format!("(score {} {})", self.seats.fixed_role(side), absolute.score(side)));
            return vec![(TRUE.into(), format!("(byScore {})", list(scores)))];
        }
        let wins = sides.iter().map(|&side| {
            let rivals = sides.iter().filter(|&&other| !self.rules.are_allies(side, other));
            (
                and(rivals.map(|&other| format!("(> {} {})", absolute.score(side), absolute.score(other)))),
                self.result(goals.view, Ending::Win(side)),
            )
        });
        wins.chain([(TRUE.into(), self.result(goals.view, Ending::Draw))]).collect()
    }

    fn result(&self, view: View, ending: Ending) -> String {
        let Seats { sides, .. } = &self.seats;
        let signs: Vec<_> = sides.iter().map(|&side| ending.sign_for(self.rules, side)).collect();
        match (ending, &signs[..]) {
            (_, [sign]) => format!("(result P1 {})", if *sign > 0 { "Win" } else { "Loss" }),
            (Ending::Draw, _) => "(result All Draw)".into(),
            (Ending::Win(side), [one, other]) if one != other => {
                format!("(result {} Win)", self.seats.role(view, side))
            }
            (Ending::Loss(side), [one, other]) if one != other => {
                format!("(result {} Loss)", self.seats.role(view, side))
            }
            // With `result`, the others would play on.
            _ => format!(
                "(payoffs {})",
                list(
                    sides
                        .iter()
                        .zip(signs)
                        .map(|(&side, sign)| format!("(payoff {} {sign})", self.seats.fixed_role(side)))
                )
            ),
        }
    }
}
