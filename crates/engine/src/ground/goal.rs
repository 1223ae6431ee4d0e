//! Goals for one player, with their zones, directions and patterns expanded into tests on squares.

use zrf_rules::{EndConditionId, Goal, Occupant, Pattern, PieceType, Player, Region, Rules, Square, Table};

use super::Fuel;

/// For all the goals of a game. It allows about two million tests, which take some 50 MB.
const GOAL_FUEL: usize = 4_000_000;
const TEST_COST: usize = 2;
/// A pattern has about two items for each test.
const PATTERN_ITEM_COST: usize = 1;

/// A [`Goal`] for one player, as a formula over squares and counts.
///
/// It keeps the shape of the goal, and nothing is simplified. An `absolute-config` is `All` of its regions, each
/// `Any` of some `Holds`. A `relative-config` is `Any` of the places where it fits, each `All` of some `Holds`.
#[derive(Clone)]
pub enum GroundGoal {
    /// The player is to move and has no legal move.
    Stalemated,
    /// The player has just brought about a repetition.
    Repetition,
    /// The player is stalemated, with a piece of one of these types attacked.
    Checkmated(Box<[PieceType]>),
    /// The last move captured one of the player's pieces of these types.
    Captured(Box<[PieceType]>),
    /// There are exactly so many pieces.
    Count(PieceCount),
    /// The content of a square matches, as the player sees it.
    Holds(Square, Occupant),
    /// All of these hold.
    All(Box<[GroundGoal]>),
    /// At least one of these holds.
    Any(Box<[GroundGoal]>),
    /// This does not hold.
    Not(Box<GroundGoal>),
}

/// A test of the number of some pieces.
#[derive(Clone, Copy)]
pub struct PieceCount {
    /// Whose pieces count. `None` is everyone's.
    pub owner: Option<Player>,
    /// Which type counts. `None` is every type.
    pub kind: Option<PieceType>,
    /// Whether pieces off the board count too.
    pub with_stores: bool,
    /// The number that meets the goal.
    pub equals: u32,
}

impl GroundGoal {
    /// Grounds a goal, or any part of one. `None` if it has more than about two million tests of squares, or is
    /// [extended](Goal::is_extended).
    pub fn new(rules: &Rules, goal: &Goal, player: Player) -> Option<Self> {
        GoalGrounder { rules, player, fuel: &mut Fuel(GOAL_FUEL) }.ground(goal)
    }

    /// The goals of which one must hold for this one to: the operands of its outermost `Any`s, or else itself.
    pub fn alternatives(&self) -> Vec<&Self> {
        let (mut pending, mut alternatives) = (vec![self], Vec::new());
        while let Some(goal) = pending.pop() {
            match goal {
                Self::Any(goals) => pending.extend(goals.iter().rev()),
                Self::All(goals) if goals.len() == 1 => pending.push(&goals[0]),
                _ => alternatives.push(goal),
            }
        }
        alternatives
    }

    /// Calls `visit` on every goal in this one that is not `All`, `Any` or `Not`.
    pub fn for_each_leaf<'g>(&'g self, visit: &mut dyn FnMut(&'g Self)) {
        match self {
            Self::All(goals) | Self::Any(goals) => goals.iter().for_each(|goal| goal.for_each_leaf(visit)),
            Self::Not(goal) => goal.for_each_leaf(visit),
            leaf => visit(leaf),
        }
    }
}

/// The goal of each end condition for each of its players, where the fuel sufficed.
pub(super) struct GroundGoals(Table<EndConditionId, Vec<(Player, GroundGoal)>>);

impl GroundGoals {
    pub fn new(rules: &Rules) -> Self {
        let (mut goals, mut fuel) = (Table::default(), Fuel(GOAL_FUEL));
        for condition in &rules.end_conditions {
            let for_player = |&player: &Player| {
                Some((player, GoalGrounder { rules, player, fuel: &mut fuel }.ground(&condition.goal)?))
            };
            goals.push(condition.players.iter().filter_map(for_player).collect());
        }
        Self(goals)
    }

    pub fn get(&self, condition: EndConditionId, player: Player) -> Option<&GroundGoal> {
        self.0[condition].iter().find(|(own, _)| *own == player).map(|(_, goal)| goal)
    }
}

struct GoalGrounder<'g> {
    rules: &'g Rules,
    player: Player,
    fuel: &'g mut Fuel,
}

impl GoalGrounder<'_> {
    fn ground(&mut self, goal: &Goal) -> Option<GroundGoal> {
        Some(match *goal {
            Goal::Stalemated => GroundGoal::Stalemated,
            Goal::Repetition => GroundGoal::Repetition,
            Goal::Checkmated(ref kinds) => GroundGoal::Checkmated(kinds[..].into()),
            Goal::Captured(ref kinds) => GroundGoal::Captured(kinds[..].into()),
            Goal::PiecesRemaining(equals, kind) => {
                let with_stores = self.rules.options.include_off_pieces;
                GroundGoal::Count(PieceCount { owner: Some(self.player), kind, with_stores, equals })
            }
            Goal::TotalPieceCount(equals, kind) => {
                GroundGoal::Count(PieceCount { owner: None, kind, with_stores: false, equals })
            }
            Goal::AbsoluteConfig(ref occupants, ref regions) => GroundGoal::All(
                regions.iter().map(|&region| self.region(region, occupants)).collect::<Option<_>>()?,
            ),
            Goal::RelativeConfig(ref pattern) => {
                self.fuel.spend(PATTERN_ITEM_COST * pattern.len() * self.rules.board.size())?;
                let starts = self.rules.board.live_squares();
                GroundGoal::Any(starts.filter_map(|start| self.pattern_at(start, pattern)).collect())
            }
            Goal::Compare(..)
            | Goal::Connected(_)
            | Goal::Moved(_)
            | Goal::CanMove(_)
            | Goal::ToMove
            | Goal::Is(_)
            | Goal::Chasing
            | Goal::Opponent(_) => return None,
            Goal::And(ref goals) => GroundGoal::All(self.ground_each(goals)?),
            Goal::Or(ref goals) => GroundGoal::Any(self.ground_each(goals)?),
            Goal::Not(ref goal) => GroundGoal::Not(Box::new(self.ground(goal)?)),
        })
    }

    fn ground_each(&mut self, goals: &[Goal]) -> Option<Box<[GroundGoal]>> {
        goals.iter().map(|goal| self.ground(goal)).collect()
    }

    fn region(&mut self, region: Region, occupants: &[Occupant]) -> Option<GroundGoal> {
        let mut tests = Vec::new();
        for square in self.rules.board.squares_in(region, self.player) {
            self.fuel.spend(TEST_COST * occupants.len())?;
            tests.extend(occupants.iter().map(|&occupant| GroundGoal::Holds(square, occupant)));
        }
        Some(GroundGoal::Any(tests.into()))
    }

    /// `None` if the pattern leaves the board.
    fn pattern_at(&self, start: Square, pattern: &[Pattern]) -> Option<GroundGoal> {
        let (mut square, mut tests) = (start, Vec::new());
        for item in pattern {
            match *item {
                Pattern::Occupant(occupant) => tests.push(GroundGoal::Holds(square, occupant)),
                Pattern::Step(step) => square = self.rules.board.step(square, step, self.player)?,
            }
        }
        Some(GroundGoal::All(tests.into()))
    }
}
