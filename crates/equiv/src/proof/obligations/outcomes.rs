//! The ways in which the game of one side may end or go on at one moment, each with its condition.

use std::convert::Infallible;

use zrf_engine::ground::GroundRules;
use zrf_rules::{
    Player, Verdict,
    interpreter::{Ending, Outcome},
};

use crate::{
    Rule,
    matching::{Group, MatchedOutcome},
    proof::{
        StopReason,
        conditions::{GoalEncoder, Linear},
        symbolic::Bit,
    },
};

/// How a game ends or goes on, in terms that both sides share.
#[derive(PartialEq)]
pub enum SymbolicOutcome {
    Ongoing,
    Fixed(MatchedOutcome),
    /// Of these players, the one with the highest of these scores wins.
    ByScore(Vec<Group<Player>>, Vec<Linear>),
}

pub struct OutcomeCase {
    pub condition: Bit,
    pub outcome: SymbolicOutcome,
    /// The end condition that decides it. `None` for the default.
    pub rule: Option<Rule>,
}

/// Exactly one of the conditions is true.
pub fn outcome_cases(
    encoder: &mut GoalEncoder,
    ground: &GroundRules,
) -> Result<Vec<OutcomeCase>, StopReason> {
    let (rules, context) = (encoder.rules, encoder.moment.context);
    // Telling the interpreter that no goal is met reveals the order in which it tests them, and the default.
    let mut tested = Vec::new();
    let Ok(default) = context.decide(rules, |id, player| {
        tested.push((id, player));
        Ok::<_, Infallible>(false)
    });
    let (mut none_met, mut cases) = (Bit::TRUE, Vec::new());
    for (id, player) in tested {
        let end_condition = rules.end_condition(id);
        let is_met = if end_condition.goal.is_extended() {
            encoder.goal(&end_condition.goal, player)?
        } else {
            encoder.ground_goal(ground.goal(id, player).ok_or(StopReason::OutOfMemory)?, player)
        };
        cases.push(OutcomeCase {
            condition: encoder.state.circuit.and(none_met, is_met),
            outcome: outcome(encoder, end_condition.verdict, context.credited(rules, player))?,
            rule: Some(Rule::of_end_condition(rules, encoder.side, end_condition)),
        });
        none_met = encoder.state.circuit.and(none_met, !is_met);
    }
    let outcome = match default {
        Some((verdict, player)) => outcome(encoder, verdict, player)?,
        None => SymbolicOutcome::Ongoing,
    };
    cases.push(OutcomeCase { condition: none_met, outcome, rule: None });
    Ok(cases)
}

fn outcome(
    encoder: &mut GoalEncoder,
    verdict: Verdict,
    player: Player,
) -> Result<SymbolicOutcome, StopReason> {
    let (side, rules, matching) = (encoder.side, encoder.rules, encoder.state.matching);
    if verdict != Verdict::Count {
        let outcome = Outcome::new(rules, Ending::new(rules, (verdict, player), |_| 0));
        return Ok(SymbolicOutcome::Fixed(matching.matched_outcome(side, rules, &outcome)));
    }
    let mut players: Vec<_> = rules.sides().collect();
    players.sort_by_key(|&player| matching.players.of(side, player));
    let mut scores = players.iter().map(|&player| score(encoder, player)).collect::<Result<Vec<_>, _>>()?;
    Linear::keep_only_order(&mut scores);
    let players = players.into_iter().map(|player| matching.players.of(side, player));
    Ok(SymbolicOutcome::ByScore(players.collect(), scores))
}

fn score(encoder: &mut GoalEncoder, player: Player) -> Result<Linear, StopReason> {
    let Some(score) = &encoder.rules.score else {
        return Ok(encoder.weight_on_board(&|piece| (piece.owner == player).into()));
    };
    let context = std::mem::take(&mut encoder.moment.context);
    let cases = encoder.sum(&score.sum, player);
    encoder.moment.context = context;
    let (_, value) = cases?.pop().expect("between moves, each counter has just one value");
    Ok(value)
}
