//! A fluent way to write sequences of move instructions.

use zrf_base::diagnostic::Span;
use zrf_rules::{
    Attribute, Flag, GoTarget,
    program::{Branches, Condition, Instruction, Loop, Place},
};

/// A sequence of instructions. Each method appends to it.
#[derive(Default)]
#[must_use]
pub(super) struct Code(Vec<Instruction>);

#[derive(Default)]
pub(super) struct Size {
    /// Nested ones included.
    pub instructions: usize,
    /// Nodes in all the conditions.
    pub conditions: usize,
    /// Levels of conditionals and loops.
    pub depth: usize,
}

impl Code {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(mut self, instruction: Instruction) -> Self {
        self.0.push(instruction);
        self
    }

    pub fn append(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Moves the cursor. A step off the board ends the block.
    pub fn step(self, to: Place) -> Self {
        self.push(Instruction::MoveCursor(to))
    }

    pub fn mark(self) -> Self {
        self.push(Instruction::Mark(Place::Cursor))
    }

    /// Returns the cursor to the mark, which is on the origin until [`mark`](Self::mark) moves it.
    pub fn back(self) -> Self {
        self.push(Instruction::Go(GoTarget::Mark))
    }

    pub fn capture(self) -> Self {
        self.push(Instruction::Capture(Place::Cursor))
    }

    pub fn set_flag(self, flag: Flag, value: bool) -> Self {
        self.push(Instruction::SetFlag(flag, Condition::Constant(value)))
    }

    pub fn go(self, target: GoTarget) -> Self {
        self.push(Instruction::Go(target))
    }

    /// Sets or clears a flag on the cursor's square.
    pub fn set_position_flag(self, flag: Flag, value: bool) -> Self {
        self.push(Instruction::SetPositionFlag(flag, Condition::Constant(value), Place::Cursor))
    }

    pub fn set_attribute(self, attribute: Attribute, value: bool) -> Self {
        self.push(Instruction::SetAttribute(attribute, Condition::Constant(value)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Like [`if_else`](Self::if_else), but a constant condition leaves only its branch.
    pub fn choose(self, condition: Condition, then: Self, otherwise: Self) -> Self {
        match condition {
            Condition::Constant(value) => self.append(if value { then } else { otherwise }),
            _ => self.if_else(condition, then, otherwise),
        }
    }

    /// Ends the block unless the condition holds.
    pub fn verify(self, condition: Condition) -> Self {
        self.push(Instruction::Verify(condition))
    }

    pub fn if_then(self, condition: Condition, then: Self) -> Self {
        self.if_else(condition, then, Self::new())
    }

    pub fn if_else(self, condition: Condition, then: Self, otherwise: Self) -> Self {
        let branches = Branches { condition, then: then.into_body(), otherwise: otherwise.into_body() };
        self.push(Instruction::If(Box::new(branches)))
    }

    /// `span` is reported if the loop does not end.
    pub fn while_loop(self, span: &Span, condition: Condition, body: Self) -> Self {
        self.push(Instruction::While(Box::new(Loop {
            span: span.clone(),
            condition,
            body: body.into_body(),
        })))
    }

    pub fn into_body(self) -> Box<[Instruction]> {
        self.0.into()
    }

    pub fn size(&self) -> Size {
        let mut size = Size::default();
        size.add_instructions(&self.0, 0);
        size
    }
}

impl Size {
    fn add_instructions(&mut self, instructions: &[Instruction], depth: usize) {
        self.instructions += instructions.len();
        self.depth = self.depth.max(depth);
        for instruction in instructions {
            match instruction {
                Instruction::Verify(condition) | Instruction::SetFlag(_, condition) => {
                    self.add_condition(condition)
                }
                Instruction::If(branches) => {
                    self.add_condition(&branches.condition);
                    self.add_instructions(&branches.then, depth + 1);
                    self.add_instructions(&branches.otherwise, depth + 1);
                }
                Instruction::While(repeated) => {
                    self.add_condition(&repeated.condition);
                    self.add_instructions(&repeated.body, depth + 1);
                }
                _ => {}
            }
        }
    }

    fn add_condition(&mut self, condition: &Condition) {
        self.conditions += 1;
        match condition {
            Condition::Not(inner) => self.add_condition(inner),
            Condition::And(operands) | Condition::Or(operands) => {
                operands.iter().for_each(|operand| self.add_condition(operand));
            }
            Condition::Constant(_) | Condition::Flag(_) | Condition::Test(..) => {}
        }
    }
}
