//! Tells from a drop block's code whether it adds at most one move, which lands on the square where the block starts.
//!
//! Then the first square that has a drop, of all squares in a random order, gives each drop the same chance. So a
//! playout need not run the block on the others.

use zrf_rules::program::{Block, GoTarget, Instruction, Place};

/// What holds on every path to some point of the code. Each register is `true` if it is on the start square.
#[derive(Clone, Copy, PartialEq)]
struct State {
    cursor: bool,
    mark: bool,
    from: bool,
    to: To,
    may_have_added: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum To {
    Unset,
    Start,
    UnsetOrStart,
    Unknown,
}

impl State {
    /// Whether the leg that is open ends on the start square.
    fn lands_on_start(self) -> bool {
        self.to == To::Start || self.to != To::Unknown && self.cursor
    }

    fn join(self, other: Self) -> Self {
        Self {
            cursor: self.cursor && other.cursor,
            mark: self.mark && other.mark,
            from: self.from && other.from,
            to: match (self.to, other.to) {
                (own, other) if own == other => own,
                (To::Unknown, _) | (_, To::Unknown) => To::Unknown,
                _ => To::UnsetOrStart,
            },
            may_have_added: self.may_have_added || other.may_have_added,
        }
    }

    /// `None` if the code may add any other move.
    fn after(self, instructions: &[Instruction], fuel: &mut usize) -> Option<Self> {
        instructions.iter().try_fold(self, |state, instruction| {
            *fuel = fuel.checked_sub(1)?;
            state.after_one(instruction, fuel)
        })
    }

    fn after_one(mut self, instruction: &Instruction, fuel: &mut usize) -> Option<Self> {
        match instruction {
            Instruction::MoveCursor(place) => self.cursor &= *place == Place::Cursor,
            Instruction::Mark(place) => self.mark = self.cursor && *place == Place::Cursor,
            Instruction::Go(GoTarget::Mark) => self.cursor = self.mark,
            Instruction::Go(GoTarget::From) => self.cursor = self.from,
            Instruction::Go(GoTarget::To) => self.cursor = self.lands_on_start(),
            Instruction::Go(GoTarget::LastFrom | GoTarget::LastTo) => self.cursor = false,
            Instruction::From => self.from = self.cursor,
            Instruction::To => self.to = if self.cursor { To::Start } else { To::Unknown },
            Instruction::Cascade => return None,
            Instruction::Add(add) => {
                let is_single = !self.may_have_added && add.promotions.len() <= 1 && self.lands_on_start();
                return is_single.then_some(Self { from: true, to: To::Unset, may_have_added: true, ..self });
            }
            Instruction::If(branches) => {
                return Some(self.after(&branches.then, fuel)?.join(self.after(&branches.otherwise, fuel)?));
            }
            Instruction::While(repeated) => loop {
                let joined = self.join(self.after(&repeated.body, fuel)?);
                if std::mem::replace(&mut self, joined) == joined {
                    break;
                }
            },
            Instruction::Verify(_)
            | Instruction::Capture(_)
            | Instruction::Flip(_)
            | Instruction::ChangeOwner(_)
            | Instruction::ChangeType(..)
            | Instruction::Create(..)
            | Instruction::SetAttribute(..)
            | Instruction::SetFlag(..)
            | Instruction::SetPositionFlag(..) => {}
        }
        Some(self)
    }
}

/// Loops within loops are gone through several times each, so the work has to be bounded.
const MOST_INSTRUCTIONS: usize = 1_000_000;

pub fn is_single_drop(block: &Block) -> bool {
    let start = State { cursor: true, mark: true, from: true, to: To::Unset, may_have_added: false };
    start.after(&block.body, &mut { MOST_INSTRUCTIONS }).is_some()
}
