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
    bitboard::WideBitboard,
    board::{Mailbox, PieceCounter},
    partial::partial_truth,
    piece_index,
    shapes::{PlayerGoal, ShapeList},
};
use crate::ground::{GroundGoal, GroundRules, PieceCount};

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

/// Whether any ground goal holds, by testing them all in full.
pub fn is_any_met(evaluator: &mut GoalEvaluator) -> Try<bool> {
    for (condition, player) in player_goals(evaluator.ground.rules()) {
        if evaluator.is_met(condition, player)? == Some(true) {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn player_goals(rules: &Rules) -> impl Iterator<Item = PlayerGoal> {
    rules
        .end_condition_ids()
        .flat_map(|id| rules.end_condition(id).players.iter().map(move |&player| (id, player)))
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

/// The alternatives of all goals, sorted by what can make them hold. It lacks those that are [shapes](super::shapes).
#[derive(Default)]
pub struct GoalIndex {
    /// Those that read only squares.
    clauses: Vec<(PlayerGoal, Clause)>,
    /// For each square, the indices of the clauses that read it.
    watch_lists: Table<Square, Vec<u32>>,
    tests: Vec<(Square, Occupant)>,
    /// Those that read only what the players have, or have lost.
    material: Vec<(PlayerGoal, GroundGoal)>,
    /// Those that read both, and are tested after every move.
    mixed: Vec<(PlayerGoal, GroundGoal)>,
    /// Stalemate, checkmate and repetition.
    of_context: Vec<(PlayerGoal, GroundGoal)>,
}

enum Clause {
    /// All these entries of `tests` must pass.
    Conjunction(Range<usize>),
    Formula(GroundGoal),
}

impl GoalIndex {
    #[cold]
    pub fn new(ground: &GroundRules, has_bitboards: bool) -> (Self, ShapeList) {
        let (rules, mut shapes) = (ground.rules(), ShapeList::default());
        let mut index =
            Self { watch_lists: Table::filled(rules.board.size(), Vec::new()), ..Self::default() };
        for owner @ (condition, player) in player_goals(rules) {
            for goal in ground.goal(condition, player).map(GroundGoal::alternatives).into_iter().flatten() {
                match as_shape(goal).filter(|_| has_bitboards) {
                    Some((occupant, squares)) => shapes.entry((owner, occupant)).or_default().push(squares),
                    None => index.add(owner, goal),
                }
            }
        }
        (index, shapes)
    }

    fn add(&mut self, owner: PlayerGoal, goal: &GroundGoal) {
        let is_test = |goal: &GroundGoal| matches!(goal, GroundGoal::Holds(..));
        let (first_test, mut reads_only_squares) = (self.tests.len(), true);
        goal.for_each_leaf(&mut |leaf| reads_only_squares &= is_test(leaf));
        let is_conjunction = match goal {
            GroundGoal::Stalemated | GroundGoal::Checkmated(_) | GroundGoal::Repetition => {
                return self.of_context.push((owner, goal.clone()));
            }
            GroundGoal::Captured(_) | GroundGoal::Count(_) => {
                return self.material.push((owner, goal.clone()));
            }
            _ if !reads_only_squares => return self.mixed.push((owner, goal.clone())),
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
        self.clauses.push((owner, clause));
    }

    /// A quick test that spares most calls of [`Self::is_any_met`].
    #[inline(always)]
    pub fn may_be_met(&self, mailbox: &Mailbox) -> bool {
        !self.clauses.is_empty()
            || !self.mixed.is_empty()
            || !self.material.is_empty() && mailbox.state.has_material_changed
    }

    /// Tests what the entries of the journal from `tested_at` on may have changed: for one goal, or else for all.
    pub fn is_any_met(
        &self,
        evaluator: &mut GoalEvaluator,
        tested_at: usize,
        only: Option<PlayerGoal>,
    ) -> Try<bool> {
        let (mailbox, is_wanted) = (evaluator.mailbox, |owner| only.is_none_or(|only| only == owner));
        for &(square, _) in &mailbox.journal[tested_at..] {
            for &clause in &self.watch_lists[square] {
                let holds = match self.clauses[clause as usize] {
                    (owner, _) if !is_wanted(owner) => false,
                    ((_, player), Clause::Conjunction(ref tests)) => self.tests[tests.clone()]
                        .iter()
                        .all(|&(square, occupant)| occupant.matches(mailbox.piece_at(square), player)),
                    ((_, player), Clause::Formula(ref goal)) => evaluator.holds(goal, player)?,
                };
                if holds {
                    return Ok(true);
                }
            }
        }
        let material = if mailbox.state.has_material_changed { &self.material[..] } else { &[] };
        let of_context = if only.is_some() { &self.of_context[..] } else { &[] };
        for goals in [&self.mixed[..], material, of_context] {
            for &(owner @ (_, player), ref goal) in goals {
                if is_wanted(owner) && evaluator.holds(goal, player)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// The occupant and the squares of a goal that asks for one sort of piece on each.
fn as_shape(goal: &GroundGoal) -> Option<(Occupant, WideBitboard)> {
    let tests = if let GroundGoal::All(goals) = goal { &goals[..] } else { std::slice::from_ref(goal) };
    let &GroundGoal::Holds(_, occupant) = tests.first()? else { return None };
    let square = |test: &GroundGoal| match *test {
        GroundGoal::Holds(square, own) if own == occupant && !own.is_negated => Some(square),
        _ => None,
    };
    Some((occupant, tests.iter().map(square).collect::<Option<_>>()?))
}
