//! Whether the game is over, and how: by the ground goals where there are any, and else by the shared evaluator.

use zrf_rules::{
    Cycle, EndConditionId, Goal, Player, Rules, Table, Verdict,
    interpreter::{Ending, GoalContext, Piece},
};

use super::{
    Try,
    board::PieceCounter,
    connection::ConnectionFilter,
    generate::MoveGenerator,
    goal_view::GoalView,
    goals::{GoalEvaluator, GoalTester, is_positional},
};
use crate::ground::GroundRules;

/// A goal with no ground form that can hold for a player who has a move and has not repeated the position.
struct UngroundGoal {
    condition: EndConditionId,
    player: Player,
    connection: Option<ConnectionFilter>,
}

pub struct EndingTester {
    ground_goals: GoalTester,
    /// They are listed at the first test, which also grounds the others.
    unground_goals: Option<Vec<UngroundGoal>>,
}

impl EndingTester {
    pub fn new(rules: &Rules) -> Self {
        Self { ground_goals: GoalTester::new(rules), unground_goals: None }
    }

    /// Whether a goal holds, given that the player to move has a move and that the position is not repeated.
    #[inline(always)]
    pub fn is_goal_met<const N: usize>(&mut self, generator: &mut MoveGenerator<N>) -> Try<bool> {
        let mailbox = &generator.board.mailbox;
        if !self.ground_goals.has_positional_goals
            || mailbox.state.chain.is_some()
            || mailbox.state.last_mover.is_none()
        {
            return Ok(false);
        }
        let has_unground_goals = self.unground_goals.as_ref().is_none_or(|goals| !goals.is_empty());
        Ok((has_unground_goals || self.ground_goals.may_be_met(mailbox)) && self.test_goals(generator)?)
    }

    #[inline(never)]
    fn test_goals<const N: usize>(&mut self, generator: &mut MoveGenerator<N>) -> Try<bool> {
        let context = generator.board.mailbox.goal_context(true, None);
        let mut is_met = self.ground_goals.is_any_met(&mut ground_evaluator(generator, context, &[]))?;
        for goal in
            self.unground_goals.get_or_insert_with(|| unground_goals(&generator.runner.cache.ground, N > 0))
        {
            is_met = is_met
                || goal.may_be_met(generator) && evaluate(generator, goal.condition, goal.player, context)?;
        }
        let mailbox = &mut generator.board.mailbox;
        mailbox.state.goals_tested_at = if is_met { None } else { Some(mailbox.journal.len() as u32) };
        mailbox.state.has_material_changed = false;
        Ok(is_met)
    }
}

impl UngroundGoal {
    fn may_be_met<const N: usize>(&self, generator: &MoveGenerator<N>) -> bool {
        let (board, mailbox) = (&generator.board, &generator.board.mailbox);
        match (
            &self.connection,
            &mailbox.rules.end_condition(self.condition).goal,
            mailbox.state.goals_tested_at,
        ) {
            (Some(filter), Goal::Connected(connection), Some(tested_at)) => {
                let members = board.pieces_in(&connection.pieces.material, self.player);
                filter.passes(mailbox, tested_at as usize, members.resized())
            }
            _ => true,
        }
    }
}

fn unground_goals(ground: &GroundRules, has_bitboards: bool) -> Vec<UngroundGoal> {
    let (rules, mut goals) = (ground.rules(), Vec::new());
    for condition in rules.end_condition_ids().filter(|&id| is_positional(&rules.end_condition(id).goal)) {
        let source = rules.end_condition(condition);
        for &player in source.players.iter().filter(|&&player| ground.goal(condition, player).is_none()) {
            let connection = match &source.goal {
                Goal::Connected(connection) if has_bitboards => {
                    ConnectionFilter::new(rules, connection, player)
                }
                _ => None,
            };
            goals.push(UngroundGoal { condition, player, connection });
        }
    }
    goals
}

/// How the game has ended, if it has.
pub fn decide<const N: usize>(
    generator: &mut MoveGenerator<N>,
    has_move: bool,
    cycle: Option<Cycle>,
) -> Try<Option<Ending>> {
    let checked = if has_move { Vec::new() } else { generator.checked_pieces()? };
    let (rules, context) =
        (generator.board.mailbox.rules_handle(), generator.board.mailbox.goal_context(has_move, cycle));
    let verdict = context.decide(&rules, |condition, player| {
        match ground_evaluator(generator, context, &checked).is_met(condition, player)? {
            Some(is_met) => Ok(is_met),
            None => evaluate(generator, condition, player, context),
        }
    })?;
    let Some(verdict) = verdict else { return Ok(None) };
    let mut scores = Table::default();
    if verdict.0 == Verdict::Count {
        for player in rules.roles.ids() {
            scores.push(if rules.is_side(player) { score(generator, player)? } else { 0 });
        }
    }
    Ok(Some(Ending::new(&rules, verdict, |side| scores[side])))
}

/// A side's score, or else the number of its pieces on the board.
fn score<const N: usize>(generator: &mut MoveGenerator<N>, side: Player) -> Try<i64> {
    let rules = generator.board.mailbox.rules_handle();
    match rules.score {
        Some(_) => GoalView::Game(generator).evaluator(&rules, GoalContext::default()).score(side),
        None => Ok(generator.board.count_on_board(side, None).into()),
    }
}

fn evaluate<const N: usize>(
    generator: &mut MoveGenerator<N>,
    condition: EndConditionId,
    player: Player,
    context: GoalContext,
) -> Try<bool> {
    let rules = generator.board.mailbox.rules_handle();
    GoalView::Game(generator).evaluator(&rules, context).holds(&rules.end_condition(condition).goal, player)
}

#[inline(always)]
fn ground_evaluator<'e, const N: usize>(
    generator: &'e mut MoveGenerator<N>,
    context: GoalContext,
    checked: &'e [Piece],
) -> GoalEvaluator<'e> {
    let MoveGenerator { board, runner, .. } = generator;
    GoalEvaluator {
        ground: &runner.cache.ground,
        mailbox: &board.mailbox,
        counter: board,
        context,
        checked,
        work: &mut runner.work,
    }
}
