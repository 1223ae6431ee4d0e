//! Whether any goal holds.
//!
//! If none held a move ago, only those that read a changed square can hold now.

use std::ops::Range;

use zrf_rules::{
    Goal, Id, Occupant, Pattern, PieceType, Player, Region, Rules, Square, Table,
    interpreter::{Ending, Situation},
};

use super::{Engine, Try, pieces::tally};

/// Full tests that are made before it seems worth building the index.
const TESTS_BEFORE_INDEX: usize = 8;
/// Beyond this many squares and watchers, further goals are tested in full each time.
const LARGEST_INDEX: usize = 4_000_000;

pub(super) struct Goals<'r> {
    /// Each operand of an outermost `or`, for each player. Those about moves and repetition are left out.
    all: Vec<(Player, &'r Goal)>,
    full_tests: usize,
    index: Option<Index<'r>>,
}

#[derive(Default)]
struct Index<'r> {
    clauses: Vec<(Player, Clause<'r>)>,
    occupants: Vec<(Square, Occupant)>,
    /// The clauses that read each square.
    watchers: Table<Square, Vec<u32>>,
    size: usize,
    /// The goals that read only what the players have, or have lost.
    material: Vec<(Player, &'r Goal)>,
    /// The goals that read more than some squares.
    unwatched: Vec<(Player, &'r Goal)>,
}

enum Clause<'r> {
    /// Each of these entries of `occupants` must fit.
    All(Range<usize>),
    Goal(&'r Goal),
}

impl<'r> Goals<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        fn split<'r>(goal: &'r Goal, player: Player, all: &mut Vec<(Player, &'r Goal)>) {
            match goal {
                Goal::Or(goals) => goals.iter().for_each(|goal| split(goal, player, all)),
                Goal::Stalemated | Goal::Checkmated(_) | Goal::Repetition => {}
                _ => all.push((player, goal)),
            }
        }
        let mut all = Vec::new();
        for condition in &rules.end_conditions {
            condition.players.iter().for_each(|&player| split(&condition.goal, player, &mut all));
        }
        Self { all, full_tests: 0, index: None }
    }
}

impl<'r> Index<'r> {
    fn new(rules: &'r Rules, all: &[(Player, &'r Goal)]) -> Self {
        let mut index = Self { watchers: Table::filled(rules.board.size(), Vec::new()), ..Self::default() };
        all.iter().for_each(|&(player, goal)| index.add(rules, player, goal));
        index
    }

    fn add(&mut self, rules: &Rules, player: Player, goal: &'r Goal) {
        let mut is_about_squares = true;
        goal.for_each_leaf(&mut |leaf| is_about_squares &= matches!(leaf, Goal::AbsoluteConfig(..)));
        match goal {
            Goal::Captured(_) | Goal::PiecesRemaining(..) | Goal::TotalPieceCount(..) => {
                self.material.push((player, goal))
            }
            _ if self.size > LARGEST_INDEX => self.unwatched.push((player, goal)),
            Goal::RelativeConfig(patterns) if patterns.len() * rules.board.size() < LARGEST_INDEX => {
                self.size += patterns.len() * rules.board.size() / 2;
                for start in rules.board.live_squares() {
                    if let Some(occupants) =
                        laid_out(rules, patterns, start, player).collect::<Option<Vec<_>>>()
                    {
                        self.add_all(player, &occupants);
                    }
                }
            }
            Goal::AbsoluteConfig(occupants, regions) if occupants.len() == 1 && regions.len() == 1 => {
                rules
                    .board
                    .squares_in(regions[0], player)
                    .for_each(|square| self.add_all(player, &[(square, occupants[0])]));
            }
            _ if is_about_squares => {
                let mut regions: Vec<Region> = Vec::new();
                goal.for_each_leaf(&mut |leaf| {
                    if let Goal::AbsoluteConfig(_, named) = leaf {
                        regions.extend(named);
                    }
                });
                let squares = regions.into_iter().flat_map(|region| rules.board.squares_in(region, player));
                self.watch(player, Clause::Goal(goal), squares);
            }
            _ => self.unwatched.push((player, goal)),
        }
    }

    fn add_all(&mut self, player: Player, occupants: &[(Square, Occupant)]) {
        let first = self.occupants.len();
        self.occupants.extend(occupants);
        self.watch(
            player,
            Clause::All(first..self.occupants.len()),
            occupants.iter().map(|&(square, _)| square),
        );
    }

    fn watch(&mut self, player: Player, clause: Clause<'r>, squares: impl Iterator<Item = Square>) {
        let number = self.clauses.len() as u32;
        self.clauses.push((player, clause));
        for square in squares {
            if self.watchers[square].last() != Some(&number) {
                self.watchers[square].push(number);
            }
            self.size += 1;
        }
    }
}

/// The squares and occupants of a pattern from `start`, and then a `None` if it leaves the board.
fn laid_out(
    rules: &Rules,
    patterns: &[Pattern],
    start: Square,
    player: Player,
) -> impl Iterator<Item = Option<(Square, Occupant)>> {
    let mut cursor = Some(start);
    patterns.iter().filter_map(move |pattern| match *pattern {
        Pattern::Occupant(occupant) => Some(cursor.map(|square| (square, occupant))),
        Pattern::Step(step) => {
            cursor = cursor.and_then(|square| rules.board.step(square, step, player));
            cursor.is_none().then_some(None)
        }
    })
}

impl<const N: usize> Engine<'_, N> {
    #[inline(always)]
    pub(super) fn meets_goal(&mut self) -> Try<bool> {
        let state = &self.board.state;
        if self.goals.all.is_empty() || state.chain.is_some() || state.last_mover.is_none() {
            return Ok(false);
        }
        let is_untouched = |index: &Index| index.clauses.is_empty() && index.unwatched.is_empty();
        if !state.has_changed_material
            && state.goals_tested_at.is_some()
            && self.goals.index.as_ref().is_some_and(is_untouched)
        {
            return Ok(false);
        }
        self.test_goals()
    }

    #[inline(never)]
    fn test_goals(&mut self) -> Try<bool> {
        let mut work = 0;
        let is_met = match (&self.goals.index, self.board.state.goals_tested_at) {
            (Some(index), Some(tested_at)) => {
                let changed = self.board.journal[tested_at as usize..].iter();
                changed.flat_map(|&(square, _)| &index.watchers[square]).any(|&clause| {
                    match &index.clauses[clause as usize] {
                        (player, Clause::All(range)) => index.occupants[range.clone()]
                            .iter()
                            .all(|&(square, occupant)| self.fits(square, occupant, *player)),
                        (player, Clause::Goal(goal)) => self.is_met(goal, *player, &mut work),
                    }
                }) || index
                    .unwatched
                    .iter()
                    .chain(index.material.iter().filter(|_| self.board.state.has_changed_material))
                    .any(|&(player, goal)| self.is_met(goal, player, &mut work))
            }
            (index, tested_at) => {
                self.goals.full_tests += usize::from(index.is_none() && tested_at.is_some());
                if self.goals.index.is_none() && self.goals.full_tests == TESTS_BEFORE_INDEX {
                    self.goals.index = Some(Index::new(self.rules, &self.goals.all));
                }
                self.goals.all.iter().any(|&(player, goal)| self.is_met(goal, player, &mut work))
            }
        };
        self.board.state.goals_tested_at = (!is_met).then_some(self.board.journal.len() as u32);
        self.board.state.has_changed_material = false;
        self.charge(work).map(|()| is_met)
    }

    /// How the game has ended, if it has.
    pub(super) fn ending_in(&mut self, situation: Situation) -> Try<Option<Ending>> {
        let rules = self.rules;
        let verdict = situation
            .verdict(rules, |condition, player| self.holds_in(&condition.goal, player, situation))?;
        let pieces = |side: Player| {
            self.board.holders.iter().filter(|&&holder| usize::from(holder) == side.index()).count()
        };
        Ok(verdict.map(|verdict| Ending::new(rules, verdict, pieces)))
    }

    fn holds_in(&mut self, goal: &Goal, player: Player, situation: Situation) -> Try<bool> {
        match goal {
            Goal::Stalemated => Ok(situation.stalemated == Some(player)),
            Goal::Repetition => Ok(situation.repeated == Some(player)),
            Goal::Checkmated(_) if situation.stalemated != Some(player) => Ok(false),
            Goal::Checkmated(kinds) => {
                let mut attacked = false;
                for square in self.board.cells.ids() {
                    let piece = self.pieces[self.board.cells[square]].piece;
                    let is_named =
                        piece.is_some_and(|piece| piece.owner == player && kinds.contains(&piece.kind));
                    attacked = attacked || is_named && self.is_checked_on(square, player)?;
                }
                Ok(attacked)
            }
            Goal::Not(goal) => self.holds_in(goal, player, situation).map(|holds| !holds),
            Goal::And(goals) | Goal::Or(goals) => {
                let decisive = matches!(goal, Goal::Or(_));
                for goal in goals {
                    if self.holds_in(goal, player, situation)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
            _ => {
                let mut work = 0;
                let is_met = self.is_met(goal, player, &mut work);
                self.charge(work).map(|()| is_met)
            }
        }
    }

    /// The answer means nothing once `work` is beyond the limit.
    fn is_met(&self, goal: &Goal, player: Player, work: &mut usize) -> bool {
        let (rules, board) = (self.rules, &self.board);
        *work += 1;
        match goal {
            _ if *work > super::MOST_WORK => false,
            Goal::Stalemated | Goal::Checkmated(_) | Goal::Repetition => false,
            Goal::Captured(kinds) => {
                let mut taken = board.taken[board.state.taken_from as usize..]
                    .iter()
                    .filter_map(|&code| self.pieces[code].piece);
                taken.any(|piece| piece.owner == player && kinds.contains(&piece.kind))
            }
            Goal::PiecesRemaining(count, kind) => {
                self.count(player, *kind, rules.options.include_off_pieces, work) == u64::from(*count)
            }
            Goal::TotalPieceCount(count, kind) => {
                rules.roles.ids().map(|owner| self.count(owner, *kind, false, work)).sum::<u64>()
                    == u64::from(*count)
            }
            Goal::AbsoluteConfig(occupants, regions) => regions.iter().all(|&region| {
                rules.board.squares_in(region, player).any(|square| {
                    *work += occupants.len();
                    *work > super::MOST_WORK
                        || occupants.iter().any(|&occupant| self.fits(square, occupant, player))
                })
            }),
            Goal::RelativeConfig(patterns) => rules.board.live_squares().any(|start| {
                laid_out(rules, patterns, start, player).all(|entry| {
                    *work += 2;
                    *work <= super::MOST_WORK
                        && entry.is_some_and(|(square, occupant)| self.fits(square, occupant, player))
                })
            }),
            Goal::And(goals) => goals.iter().all(|goal| self.is_met(goal, player, work)),
            Goal::Or(goals) => goals.iter().any(|goal| self.is_met(goal, player, work)),
            Goal::Not(goal) => !self.is_met(goal, player, work),
        }
    }

    #[inline(always)]
    fn fits(&self, square: Square, occupant: Occupant, player: Player) -> bool {
        zrf_rules::interpreter::fits(occupant, self.pieces[self.board.cells[square]].piece, player)
    }

    fn count(&self, owner: Player, kind: Option<PieceType>, with_store: bool, work: &mut usize) -> u64 {
        let first = tally(self.rules, owner, kind.unwrap_or(PieceType::from_index(0)));
        let tallies = first..first + if kind.is_some() { 1 } else { self.rules.pieces.len() };
        *work += tallies.len();
        let sum = |counts: &[u32]| counts[tallies.clone()].iter().copied().map(u64::from).sum::<u64>();
        let on_board = match kind {
            _ if N == 0 => sum(&self.board.counts),
            Some(_) => self.board.by_type[first].len().into(),
            None => self.board.owned(owner).len().into(),
        };
        on_board + if with_store { sum(&self.board.stores) } else { 0 }
    }
}
