//! Estimates how far a puzzle is from its goal. It only orders the search, so it need not be admissible.

use zrf_rules::{
    Goal, Pattern, Player, Rules, Square, Verdict,
    interpreter::{GoalContext, Interpreter, Position},
};

use crate::params::Distances;

/// The cost of a square with the wrong contents, on top of the distance to the nearest piece that would fit.
const MISMATCH: u32 = 2;
/// A sum that is further than this from its goal counts as this far, so that distances do not overflow.
const MAX_SHORTFALL: u64 = 10_000;
/// A larger goal is not worth measuring in every position.
const MAX_WORK: usize = 200_000;

pub(super) struct Heuristic<'g> {
    pub rules: &'g Rules,
    pub distances: &'g Distances,
    pub player: Player,
}

impl Heuristic<'_> {
    pub fn distance(&self, position: &Position) -> u32 {
        let wins = self.rules.end_conditions.iter().filter(|condition| condition.verdict == Verdict::Win);
        let mut work = 0;
        wins.map(|condition| self.to_goal(&condition.goal, position, &mut work)).min().unwrap_or(0)
    }

    fn to_goal(&self, goal: &Goal, position: &Position, work: &mut usize) -> u32 {
        let Self { rules, distances, player } = *self;
        let count = |owner: Option<Player>, kind: Option<_>| {
            let pieces = position.pieces().map(|(_, piece)| piece);
            pieces
                .filter(|piece| {
                    owner.is_none_or(|o| o == piece.owner) && kind.is_none_or(|k| k == piece.kind)
                })
                .count()
        };
        *work += position.size();
        match goal {
            _ if *work > MAX_WORK => 0,
            Goal::And(goals) => goals.iter().map(|goal| self.to_goal(goal, position, work)).sum(),
            Goal::Or(goals) => goals.iter().map(|goal| self.to_goal(goal, position, work)).min().unwrap_or(0),
            Goal::PiecesRemaining(wanted, kind) => {
                MISMATCH * wanted.abs_diff(count(Some(player), *kind) as u32)
            }
            Goal::TotalPieceCount(wanted, kind) => MISMATCH * wanted.abs_diff(count(None, *kind) as u32),
            Goal::AbsoluteConfig(occupants, regions) => {
                let suits = |square: Square| {
                    occupants.iter().any(|&occupant| occupant.matches(position.squares[square], player))
                };
                let suitable: Vec<_> = position.squares.ids().filter(|&square| suits(square)).collect();
                let mut to_square = |square: Square| {
                    *work += suitable.len();
                    let path = suitable.iter().map(|&from| distances.distance(from, square) as u32).min();
                    if suits(square) { 0 } else { MISMATCH + path.unwrap_or(0) }
                };
                regions
                    .iter()
                    .filter_map(|&region| rules.board.squares_in(region, player).map(&mut to_square).min())
                    .sum()
            }
            Goal::RelativeConfig(patterns) => {
                *work += patterns.len() * position.size();
                let mismatches = |start: Square| {
                    patterns.iter().try_fold((start, 0), |(square, wrong), pattern| match *pattern {
                        Pattern::Step(step) => Some((rules.board.step(square, step, player)?, wrong)),
                        Pattern::Occupant(occupant) => Some((
                            square,
                            wrong + u32::from(!occupant.matches(position.squares[square], player)),
                        )),
                    })
                };
                MISMATCH
                    * rules
                        .board
                        .live_squares()
                        .filter_map(mismatches)
                        .map(|(_, wrong)| wrong)
                        .min()
                        .unwrap_or(0)
            }
            Goal::Compare(sum, ordering) => {
                let value =
                    Interpreter::new(rules).value(sum, player, position, GoalContext::default()).unwrap_or(0);
                let shortfall = if value.cmp(&0) == *ordering { 0 } else { value.abs_diff(*ordering as i64) };
                MISMATCH * shortfall.min(MAX_SHORTFALL) as u32
            }
            Goal::Connected(_)
            | Goal::Moved(_)
            | Goal::CanMove(_)
            | Goal::ToMove
            | Goal::Is(_)
            | Goal::Chasing
            | Goal::Opponent(_) => 0,
            Goal::Stalemated | Goal::Repetition | Goal::Checkmated(_) | Goal::Captured(_) | Goal::Not(_) => 0,
        }
    }
}
