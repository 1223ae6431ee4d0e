//! A record of the way that one run takes through a block. It can also be made to take another.

use crate::{
    Square,
    program::{Instruction, Test},
};

/// A part of a condition, with its value.
#[derive(Clone, Copy)]
pub enum Fact {
    Constant(bool),
    Flag(bool),
    /// A step from this square leaves the board.
    OffBoard(Square),
    Test(Test, Square, bool),
}

/// A condition that was asked, or an `add`.
pub struct Stop<'r> {
    pub instruction: &'r Instruction,
    pub cursor: Square,
    /// The parts that settle the condition.
    pub facts: Vec<Fact>,
}

#[derive(Default)]
pub struct Trail<'r> {
    /// The stops at which the run goes on as if the condition had the other value, in rising order.
    pub overruled: Vec<usize>,
    pub stops: Vec<Stop<'r>>,
}

impl<'r> Trail<'r> {
    /// Records a stop, and tells whether it is overruled.
    pub(super) fn note(&mut self, stop: Stop<'r>) -> bool {
        self.stops.push(stop);
        self.overruled.contains(&(self.stops.len() - 1))
    }
}

impl Stop<'_> {
    /// Whether its condition could have come out otherwise.
    pub fn is_open(&self) -> bool {
        self.facts.iter().any(|fact| {
            !matches!(fact, Fact::Constant(_) | Fact::OffBoard(_) | Fact::Test(Test::OnBoard, ..))
        })
    }
}
