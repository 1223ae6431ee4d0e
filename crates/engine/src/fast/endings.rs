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
    goals::{GoalEvaluator, GoalIndex, is_any_met, is_positional},
    shapes::{PlayerGoal, Shapes},
};
use crate::ground::GroundRules;

/// The full tests in a row after which it seems worth building the index.
const TESTS_BEFORE_INDEX: usize = 8;

/// A goal with no ground form that can hold for a player who has a move and has not repeated the position.
struct UngroundGoal {
    condition: EndConditionId,
    player: Player,
    connection: Option<ConnectionFilter>,
}

pub struct EndingTester<const N: usize> {
    /// Whether there are any goals but stalemate, checkmate and repetition.
    has_positional_goals: bool,
    /// Whether any goal asks if the player to move has a move.
    pub reads_legal_moves: bool,
    full_tests: usize,
    index: Option<(GoalIndex, Shapes<N>)>,
    /// They are listed at the first test, which also grounds the others.
    unground_goals: Option<Vec<UngroundGoal>>,
}

impl<const N: usize> EndingTester<N> {
    pub fn new(rules: &Rules) -> Self {
        let goals = || rules.end_conditions.iter().map(|condition| &condition.goal);
        Self {
            has_positional_goals: goals().any(is_positional),
            reads_legal_moves: goals().any(Goal::depends_on_legal_moves),
            full_tests: 0,
            index: None,
            unground_goals: None,
        }
    }

    /// Whether a goal holds, given that the player to move has a move and that the position is not repeated.
    #[inline(always)]
    pub fn is_goal_met(&mut self, generator: &mut MoveGenerator<N>) -> Try<bool> {
        let state = &generator.board.mailbox.state;
        if !self.has_positional_goals || state.chain.is_some() || state.last_mover.is_none() {
            return Ok(false);
        }
        let is_met = match (&self.index, state.goals_tested_at, self.unground_goals.as_deref()) {
            (Some((index, shapes)), Some(tested_at), Some([]))
                if !index.may_be_met(&generator.board.mailbox) =>
            {
                shapes.is_any_complete(&generator.board, tested_at as usize, |_| true)
            }
            _ => self.test_goals(generator)?,
        };
        if !is_met {
            generator.board.mailbox.note_goals_tested();
        }
        Ok(is_met)
    }

    /// Tests the goals in a position from which many games start, so that the first move of each needs no full test.
    #[inline]
    pub fn test_at_root(&mut self, generator: &mut MoveGenerator<N>) -> Try<()> {
        let state = &generator.board.mailbox.state;
        if self.has_positional_goals && state.goals_tested_at.is_none() && !self.test_goals(generator)? {
            generator.board.mailbox.note_goals_tested();
        }
        Ok(())
    }

    #[inline(never)]
    fn test_goals(&mut self, generator: &mut MoveGenerator<N>) -> Try<bool> {
        let context = generator.board.mailbox.goal_context(true, None);
        let mut is_met = match self.by_index(generator, context, &[], None)? {
            Some(is_met) => is_met,
            None => {
                self.count_full_test(generator);
                is_any_met(&mut ground_evaluator(generator, context, &[]))?
            }
        };
        for goal in
            self.unground_goals.get_or_insert_with(|| unground_goals(&generator.runner.cache.ground, N > 0))
        {
            is_met = is_met
                || goal.may_be_met(generator) && evaluate(generator, goal.condition, goal.player, context)?;
        }
        Ok(is_met)
    }

    fn count_full_test(&mut self, generator: &MoveGenerator<N>) {
        self.full_tests += usize::from(generator.board.mailbox.state.goals_tested_at.is_some());
        if self.full_tests == TESTS_BEFORE_INDEX && self.index.is_none() {
            let ground = &generator.runner.cache.ground;
            let (index, shapes) = GoalIndex::new(ground, N > 0);
            self.index = Some((index, Shapes::new(ground.rules(), shapes)));
        }
    }

    /// Whether one ground goal holds, or else any, from what has changed since none did. `None` if that is not known.
    fn by_index(
        &self,
        generator: &mut MoveGenerator<N>,
        context: GoalContext,
        checked: &[Piece],
        only: Option<PlayerGoal>,
    ) -> Try<Option<bool>> {
        let Some(((index, shapes), tested_at)) =
            self.index.as_ref().zip(generator.board.mailbox.state.goals_tested_at)
        else {
            return Ok(None);
        };
        let is_wanted = |goal| only.is_none_or(|only| only == goal);
        Ok(Some(
            shapes.is_any_complete(&generator.board, tested_at as usize, is_wanted)
                || index.is_any_met(
                    &mut ground_evaluator(generator, context, checked),
                    tested_at as usize,
                    only,
                )?,
        ))
    }

    /// How the game has ended, if it has.
    pub fn decide(
        &self,
        generator: &mut MoveGenerator<N>,
        has_move: bool,
        cycle: Option<Cycle>,
    ) -> Try<Option<Ending>> {
        let checked = if has_move { Vec::new() } else { generator.checked_pieces()? };
        let (rules, context) =
            (generator.board.mailbox.rules_handle(), generator.board.mailbox.goal_context(has_move, cycle));
        let verdict =
            context.decide(&rules, |condition, player| {
                if generator.runner.cache.ground.goal(condition, player).is_none() {
                    return evaluate(generator, condition, player, context);
                }
                match self.by_index(generator, context, &checked, Some((condition, player)))? {
                    Some(is_met) => Ok(is_met),
                    None => Ok(ground_evaluator(generator, context, &checked).is_met(condition, player)?
                        == Some(true)),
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
