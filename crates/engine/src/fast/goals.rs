//! Tests the ground goals, incrementally where it can.
//!
//! If no goal held a move ago, only those that read a changed square can hold now. So each square has a watch list,
//! as in a SAT solver. The goals that have no ground form are left to the shared evaluator.

use std::ops::Range;

use zrf_rules::{
    EndConditionId, Goal, Id, Occupant, Player, Rules, Square, Table,
    interpreter::{GoalContext, Piece},
};

use super::{
    Try, Work,
    board::{Mailbox, PieceCounter},
    partial::partial_truth,
    piece_index,
};
use crate::ground::{GroundGoal, GroundRules, PieceCount};

/// The full tests in a row after which it seems worth building the watch lists.
const TESTS_BEFORE_INDEX: usize = 8;

/// A position as the goals see it.
pub struct GoalEvaluator<'e> {
    pub ground: &'e GroundRules,
    pub mailbox: &'e Mailbox,
    pub counter: &'e dyn PieceCounter,
    pub context: GoalContext,
    /// If a player is stalemated, that player's royal pieces that are in check.
    pub checked: &'e [Piece],
    pub work: &'e mut Work,
}

impl GoalEvaluator<'_> {
    /// `None` if the goal has no ground form.
    pub fn is_met(&mut self, condition: EndConditionId, player: Player) -> Try<Option<bool>> {
        self.ground.goal(condition, player).map(|goal| self.holds(goal, player)).transpose()
    }

    fn holds(&mut self, goal: &GroundGoal, player: Player) -> Try<bool> {
        self.work.charge(1)?;
        Ok(match *goal {
            GroundGoal::Stalemated => self.context.stalemated == Some(player),
            GroundGoal::Repetition => self.context.repeated == Some(player),
            GroundGoal::Checkmated(ref kinds) => {
                self.checked.iter().any(|piece| piece.owner == player && kinds.contains(&piece.kind))
            }
            GroundGoal::Captured(ref kinds) => {
                self.mailbox.last_captures().any(|piece| piece.owner == player && kinds.contains(&piece.kind))
            }
            GroundGoal::Count(count) => self.count(count)? == u64::from(count.equals),
            GroundGoal::Holds(square, occupant) => occupant.matches(self.mailbox.piece_at(square), player),
            GroundGoal::All(ref goals) => !self.is_any(goals, player, false)?,
            GroundGoal::Any(ref goals) => self.is_any(goals, player, true)?,
            GroundGoal::Not(ref goal) => !self.holds(goal, player)?,
        })
    }

    /// Whether any of the goals has this value.
    fn is_any(&mut self, goals: &[GroundGoal], player: Player, value: bool) -> Try<bool> {
        for goal in goals {
            if self.holds(goal, player)? == value {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn count(&mut self, PieceCount { owner, kind, with_stores, .. }: PieceCount) -> Try<u64> {
        let rules = &*self.mailbox.rules;
        let owners = owner.map_or(0..rules.roles.len(), |owner| owner.index()..owner.index() + 1);
        let mut total = 0;
        for owner in owners.map(Player::from_index) {
            self.work.charge(if kind.is_some() { 1 } else { rules.pieces.len() })?;
            total += u64::from(self.counter.count_on_board(owner, kind));
            if with_stores {
                let kinds = rules.pieces.ids().filter(|&own| kind.is_none_or(|kind| kind == own));
                total += kinds
                    .map(|kind| u64::from(self.mailbox.stores[piece_index(rules, owner, kind)]))
                    .sum::<u64>();
            }
        }
        Ok(total)
    }
}

/// Tells whether any ground goal holds for a player who has a move and has not repeated the position.
pub struct GoalTester {
    /// Whether there are any goals but stalemate, checkmate and repetition.
    pub has_positional_goals: bool,
    full_tests: usize,
    index: Option<GoalIndex>,
}

impl GoalTester {
    pub fn new(rules: &Rules) -> Self {
        let has_positional_goals =
            rules.end_conditions.iter().any(|condition| is_positional(&condition.goal));
        Self { has_positional_goals, full_tests: 0, index: None }
    }

    /// A quick test that spares most calls of [`Self::is_any_met`].
    #[inline(always)]
    pub fn may_be_met(&self, mailbox: &Mailbox) -> bool {
        let state = &mailbox.state;
        state.has_material_changed
            || state.goals_tested_at.is_none()
            || !self.index.as_ref().is_some_and(|index| index.reads_only_material)
    }

    /// The caller then records the result in the position's state.
    pub fn is_any_met(&mut self, evaluator: &mut GoalEvaluator) -> Try<bool> {
        if let Some(tested_at) = evaluator.mailbox.state.goals_tested_at {
            if let Some(index) = &self.index {
                return index.is_any_met(evaluator, tested_at as usize);
            }
            self.full_tests += 1;
            if self.full_tests == TESTS_BEFORE_INDEX {
                self.index = Some(GoalIndex::new(evaluator.ground));
            }
        }
        let rules = evaluator.ground.rules();
        for condition in rules.end_condition_ids() {
            for &player in &rules.end_condition(condition).players {
                if evaluator.is_met(condition, player)? == Some(true) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Whether a goal could hold for a player who has a move and has not repeated the position.
pub fn is_positional(goal: &Goal) -> bool {
    fn truth(leaf: &Goal) -> Option<bool> {
        match leaf {
            Goal::Stalemated | Goal::Checkmated(_) | Goal::Repetition | Goal::Chasing => Some(false),
            Goal::Opponent(goal) if !is_positional(goal) => Some(false),
            _ => None,
        }
    }
    partial_truth(goal, &truth) != Some(false)
}

/// The alternatives of all goals, sorted by what can make them hold.
#[derive(Default)]
struct GoalIndex {
    /// Those that read only squares.
    clauses: Vec<(Player, Clause)>,
    /// For each square, the indices of the clauses that read it.
    watch_lists: Table<Square, Vec<u32>>,
    tests: Vec<(Square, Occupant)>,
    /// Those that read only what the players have, or have lost.
    material: Vec<(Player, GroundGoal)>,
    /// Those that read both, and are tested after every move.
    mixed: Vec<(Player, GroundGoal)>,
    reads_only_material: bool,
}

enum Clause {
    /// All these entries of `tests` must pass. Nearly every clause is of this form.
    Conjunction(Range<usize>),
    Formula(GroundGoal),
}

impl GoalIndex {
    fn new(ground: &GroundRules) -> Self {
        let rules = ground.rules();
        let mut index =
            Self { watch_lists: Table::filled(rules.board.size(), Vec::new()), ..Self::default() };
        for condition in rules.end_condition_ids() {
            for &player in &rules.end_condition(condition).players {
                let alternatives = ground.goal(condition, player).map(GroundGoal::alternatives);
                alternatives.into_iter().flatten().for_each(|goal| index.add(player, goal));
            }
        }
        index.reads_only_material = index.clauses.is_empty() && index.mixed.is_empty();
        index
    }

    fn add(&mut self, player: Player, goal: &GroundGoal) {
        let is_test = |goal: &GroundGoal| matches!(goal, GroundGoal::Holds(..));
        let (first_test, mut reads_only_squares) = (self.tests.len(), true);
        goal.for_each_leaf(&mut |leaf| reads_only_squares &= is_test(leaf));
        let is_conjunction = match goal {
            GroundGoal::Stalemated | GroundGoal::Checkmated(_) | GroundGoal::Repetition => return,
            GroundGoal::Captured(_) | GroundGoal::Count(_) => {
                return self.material.push((player, goal.clone()));
            }
            _ if !reads_only_squares => return self.mixed.push((player, goal.clone())),
            GroundGoal::All(goals) => goals.iter().all(is_test),
            _ => is_test(goal),
        };
        let number = self.clauses.len() as u32;
        goal.for_each_leaf(&mut |leaf| {
            let GroundGoal::Holds(square, occupant) = *leaf else { return };
            if self.watch_lists[square].last() != Some(&number) {
                self.watch_lists[square].push(number);
            }
            if is_conjunction {
                self.tests.push((square, occupant));
            }
        });
        let clause = if is_conjunction {
            Clause::Conjunction(first_test..self.tests.len())
        } else {
            Clause::Formula(goal.clone())
        };
        self.clauses.push((player, clause));
    }

    /// Tests what the entries of the journal from `tested_at` on may have changed.
    fn is_any_met(&self, evaluator: &mut GoalEvaluator, tested_at: usize) -> Try<bool> {
        let mailbox = evaluator.mailbox;
        for &(square, _) in &mailbox.journal[tested_at..] {
            for &clause in &self.watch_lists[square] {
                let holds = match self.clauses[clause as usize] {
                    (player, Clause::Conjunction(ref tests)) => self.tests[tests.clone()]
                        .iter()
                        .all(|&(square, occupant)| occupant.matches(mailbox.piece_at(square), player)),
                    (player, Clause::Formula(ref goal)) => evaluator.holds(goal, player)?,
                };
                if holds {
                    return Ok(true);
                }
            }
        }
        let material = if mailbox.state.has_material_changed { &self.material[..] } else { &[] };
        for goals in [&self.mixed[..], material] {
            for (player, goal) in goals {
                if evaluator.holds(goal, *player)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
