//! When two positions count as the same, and when one counts as repeated.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use zrf_base::diagnostic::{Result, Span};

use crate::{
    ChaseRule, Counter, Goal, PieceType, Player, Rules,
    interpreter::{GoalContext, Interpreter, Position, Squares},
};

/// What [`Goal::Repetition`] means. The default is ZRF's: the third time that a board stands at one turn.
#[derive(Clone)]
pub struct RepetitionRule {
    /// Where it was written.
    pub span: Option<Span>,
    /// The occurrence of a position that counts as a repetition, which is at least 2. With `None`, none does.
    pub times: Option<u32>,
    /// Whether the stores must be the same too.
    pub compares_stores: bool,
    /// One bit for each attribute that may differ.
    pub ignored_attributes: u64,
    /// Goals that must have the same truth for each side, such as the right to castle.
    pub rights: Vec<Goal>,
    /// Counters that must have the same values.
    pub counters: Vec<Counter>,
    /// A shared counter that tells how many moves back an occurrence may lie.
    pub horizon: Option<Counter>,
    /// What [`Goal::Chasing`] means. Without it, that never holds.
    pub chase: Option<ChaseRule>,
}

impl Default for RepetitionRule {
    fn default() -> Self {
        Self {
            span: None,
            times: Some(Self::THREEFOLD),
            compares_stores: false,
            ignored_attributes: 0,
            rights: Vec::new(),
            counters: Vec::new(),
            horizon: None,
            chase: None,
        }
    }
}

impl RepetitionRule {
    /// The usual number of occurrences.
    pub const THREEFOLD: u32 = 3;

    /// Whether positions are the same exactly when their boards and turns are.
    pub fn compares_only_boards(&self) -> bool {
        !self.compares_stores
            && self.ignored_attributes == 0
            && self.rights.is_empty()
            && self.counters.is_empty()
    }

    /// Whether it is the rule of ZRF.
    pub fn is_default(&self) -> bool {
        self.times == Some(Self::THREEFOLD)
            && self.compares_only_boards()
            && self.horizon.is_none()
            && self.chase.is_none()
    }
}

/// The course of play from the first to the last of the occurrences that make a repetition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cycle {
    /// The number of whole moves, by all players together.
    pub moves: u32,
    /// One bit for each player who has [chased](Goal::Chasing) a piece throughout.
    pub chasers: u64,
}

/// All of a position that counts for repetition.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RepetitionKey {
    turn: usize,
    squares: Squares,
    stores: BTreeMap<(Player, PieceType), u32>,
    rights: Vec<bool>,
    counters: Vec<i32>,
}

impl RepetitionKey {
    /// The key of a position that is not within a chain. It fails only if a right runs into a limit.
    pub fn of(rules: &Rules, position: &Position) -> Result<Self> {
        let rule = &rules.repetition;
        let mut squares = position.squares.clone();
        for piece in squares.values_mut().flatten() {
            piece.attributes &= !rule.ignored_attributes;
        }
        let (interpreter, mut rights) = (Interpreter::new(rules), Vec::new());
        for right in &rule.rights {
            for side in rules.sides() {
                rights.push(interpreter.is_met(right, side, position, GoalContext::default())?);
            }
        }
        let slots = rule
            .counters
            .iter()
            .flat_map(|&counter| rules.sides().map(move |side| rules.counter_slot(counter, side)));
        Ok(Self {
            turn: position.turn,
            squares,
            stores: if rule.compares_stores { position.stores.clone() } else { BTreeMap::new() },
            rights,
            counters: slots.map(|slot| position.counters[slot]).collect(),
        })
    }
}

/// Follows one line of play, and tells when a position counts as repeated.
#[derive(Clone, Default)]
pub struct RepetitionTracker {
    /// For each key, the numbers of the positions that had it, in rising order.
    occurrences: FxHashMap<RepetitionKey, Vec<u32>>,
    /// The number of positions recorded.
    length: u32,
}

impl RepetitionTracker {
    /// Records the position at the start, or after the next whole move, and gives the cycle if it is repeated.
    /// [`Cycle::chasers`] is left empty, since that takes the moves.
    pub fn push(&mut self, rules: &Rules, position: &Position) -> Result<Option<Cycle>> {
        let (rule, number) = (&rules.repetition, self.length);
        let earlier = self.occurrences.entry(RepetitionKey::of(rules, position)?).or_default();
        earlier.push(number);
        self.length += 1;

        let first = rule.times.and_then(|times| earlier.len().checked_sub(times as usize));
        let horizon = rule.horizon.map_or(i64::MAX, |counter| {
            position.counters[rules.counter_slot(counter, rules.turns[position.turn].player)].into()
        });
        let moves = first.map(|first| number - earlier[first]).filter(|&moves| i64::from(moves) <= horizon);
        Ok(moves.map(|moves| Cycle { moves, chasers: 0 }))
    }

    /// Forgets the last position recorded, which must be `position`.
    pub fn pop(&mut self, rules: &Rules, position: &Position) -> Result<()> {
        if let Some(earlier) = self.occurrences.get_mut(&RepetitionKey::of(rules, position)?) {
            earlier.pop();
            self.length -= 1;
        }
        Ok(())
    }
}
