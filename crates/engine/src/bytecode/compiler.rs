//! Compiles the tree of a block to flat code. Conditions become short-circuit jumps, which are backpatched.

use std::sync::Arc;

use zrf_rules::{
    BlockId, Player, Rules,
    interpreter::Effect,
    program::{self, Block, Condition, Instruction},
};

use super::{AddId, Address, Code, Op, Place, StubId};

/// In lazy mode, a branch of more instructions than this becomes a stub.
const LONGEST_INLINE_BRANCH: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Whole,
    /// Long branches become stubs.
    Lazy,
}

/// The way from the top of a block to a nested list of instructions: at each level, an index and an arm.
#[derive(Clone, Default)]
pub(super) struct BranchPath(Vec<(usize, Arm)>);

#[derive(Clone, Copy)]
enum Arm {
    /// The first branch of an `if`, or the body of a loop.
    Body,
    Else,
}

impl BranchPath {
    fn follow<'b>(&self, block: &'b Block) -> &'b [Instruction] {
        self.0.iter().fold(&block.body, |instructions, &(index, arm)| match (&instructions[index], arm) {
            (Instruction::If(branches), Arm::Body) => &branches.then,
            (Instruction::If(branches), Arm::Else) => &branches.otherwise,
            (Instruction::While(repeated), _) => &repeated.body,
            _ => &[],
        })
    }
}

/// A linked list of jumps whose target is not known yet. Each holds the address of the one before it.
#[derive(Clone, Copy)]
struct PatchList(Address);

impl PatchList {
    const EMPTY: Self = Self(Address::MAX);
}

pub(super) struct Compiler<'c> {
    code: &'c mut Code,
    rules: &'c Rules,
    block: BlockId,
    owner: Player,
    mode: Mode,
    /// Leads to the instructions being compiled.
    path: BranchPath,
    /// The jumps of failed `verify` instructions.
    exits: PatchList,
}

impl<'c> Compiler<'c> {
    pub fn new(code: &'c mut Code, rules: &'c Rules, block: BlockId, owner: Player, mode: Mode) -> Self {
        Self { code, rules, block, owner, mode, path: BranchPath::default(), exits: PatchList::EMPTY }
    }

    /// Appends the instructions at `path`, and gives their address. After them the run ends, or jumps to `resume_at`.
    pub fn compile(mut self, path: BranchPath, resume_at: Option<Address>) -> Address {
        let (start, instructions) = (self.here(), path.follow(self.rules.block(self.block)));
        self.path = path;
        self.instructions(instructions);
        self.code.ops.extend(resume_at.map(Op::Jump));
        self.patch(self.exits);
        self.emit(Op::End);
        start
    }

    fn instructions(&mut self, instructions: &[Instruction]) {
        for (index, instruction) in instructions.iter().enumerate() {
            self.instruction(index, instruction);
        }
    }

    fn instruction(&mut self, index: usize, instruction: &Instruction) {
        match *instruction {
            Instruction::MoveCursor(place) => self.emit(Op::Move(self.place(place))),
            Instruction::Go(target) => self.emit(Op::Go(target)),
            Instruction::Mark(place) => self.emit(Op::Mark(self.place(place))),
            Instruction::From => self.emit(Op::From),
            Instruction::To => self.emit(Op::To),
            Instruction::Cascade => self.emit(Op::Cascade),
            Instruction::Capture(place) => self.queue(place, Effect::Capture),
            Instruction::Flip(place) => self.queue(place, Effect::Flip),
            Instruction::ChangeOwner(place) => self.queue(place, Effect::ChangeOwner(self.owner)),
            Instruction::ChangeType(kind, place) => self.queue(place, Effect::ChangeType(kind)),
            Instruction::Create(owner, kind, place) => {
                self.queue(place, Effect::Create(owner.unwrap_or(self.owner), kind));
            }
            Instruction::Add(ref add) => {
                self.emit(Op::Add(AddId(self.code.adds.len() as u32)));
                self.code.adds.push(Arc::new((**add).clone()));
            }
            Instruction::SetAttribute(attribute, ref value) => {
                self.assign(value, &|value| Op::Queue(Place::Cursor, Effect::SetAttribute(attribute, value)));
            }
            Instruction::SetFlag(flag, ref value) => self.assign(value, &|value| Op::SetFlag(flag, value)),
            Instruction::SetPositionFlag(flag, ref value, place) => {
                let place = self.place(place);
                self.assign(value, &|value| Op::SetPositionFlag(flag, value, place));
            }
            Instruction::Verify(ref condition) => self.exits = self.jump_if(condition, false, self.exits),
            Instruction::If(ref branches) => {
                let mut skips = self.jump_if(&branches.condition, false, PatchList::EMPTY);
                self.branch(index, Arm::Body, &branches.then);
                if !branches.otherwise.is_empty() {
                    skips = self.begin_else(skips);
                    self.branch(index, Arm::Else, &branches.otherwise);
                }
                self.patch(skips);
            }
            Instruction::While(ref repeated) => {
                let top = self.here();
                let exits = self.jump_if(&repeated.condition, false, PatchList::EMPTY);
                self.path.0.push((index, Arm::Body));
                self.instructions(&repeated.body);
                self.path.0.pop();
                self.emit(Op::Jump(top));
                self.patch(exits);
            }
        }
    }

    fn branch(&mut self, index: usize, arm: Arm, instructions: &[Instruction]) {
        self.path.0.push((index, arm));
        if self.mode == Mode::Lazy && room_after(instructions, LONGEST_INLINE_BRANCH).is_none() {
            self.emit(Op::Stub(StubId(self.code.stubs.len() as u32)));
            self.code.stubs.push((self.block, self.path.clone()));
        } else {
            self.instructions(instructions);
        }
        self.path.0.pop();
    }

    /// Ops take only constants, so an assignment becomes a branch between two of them.
    fn assign(&mut self, value: &Condition, op: &dyn Fn(bool) -> Op) {
        if let Condition::Constant(value) = *value {
            return self.emit(op(value));
        }
        let if_false = self.jump_if(value, false, PatchList::EMPTY);
        self.emit(op(true));
        let skip = self.begin_else(if_false);
        self.emit(op(false));
        self.patch(skip);
    }

    /// Ends one branch and starts the other, to which `if_false` jumps. Gives the jump over that other branch.
    fn begin_else(&mut self, if_false: PatchList) -> PatchList {
        let skip = self.emit_jump(Op::Jump(PatchList::EMPTY.0));
        self.patch(if_false);
        skip
    }

    /// Emits code that jumps if the condition comes out as `when`, and else falls through. Its jumps join `list`.
    fn jump_if(&mut self, condition: &Condition, when: bool, list: PatchList) -> PatchList {
        let target = list.0;
        match *condition {
            Condition::Constant(value) if value == when => self.emit_jump(Op::Jump(target)),
            Condition::Constant(_) => list,
            Condition::Not(ref inner) => self.jump_if(inner, !when, list),
            Condition::Flag(flag) => self.emit_jump(Op::BranchOnFlag { flag, when, target }),
            Condition::Test(test, place) => {
                self.emit_jump(Op::Branch { test, place: self.place(place), when, target })
            }
            Condition::And(ref operands) => self.short_circuit(operands, false, when, list),
            Condition::Or(ref operands) => self.short_circuit(operands, true, when, list),
        }
    }

    /// [`Self::jump_if`] for an `and` or `or`. The first operand that equals `decisive` gives the whole that value.
    fn short_circuit(
        &mut self,
        operands: &[Condition],
        decisive: bool,
        when: bool,
        list: PatchList,
    ) -> PatchList {
        if decisive == when {
            return operands.iter().fold(list, |list, operand| self.jump_if(operand, when, list));
        }
        let Some((last, others)) = operands.split_last() else { return self.emit_jump(Op::Jump(list.0)) };
        let decided =
            others.iter().fold(PatchList::EMPTY, |list, operand| self.jump_if(operand, decisive, list));
        let list = self.jump_if(last, when, list);
        self.patch(decided);
        list
    }

    fn queue(&mut self, place: program::Place, effect: Effect) {
        self.emit(Op::Queue(self.place(place), effect));
    }

    fn emit(&mut self, op: Op) {
        self.code.ops.push(op);
    }

    /// Emits a jump whose target links to a patch list, and gives the longer list.
    fn emit_jump(&mut self, op: Op) -> PatchList {
        self.emit(op);
        PatchList(self.here() - 1)
    }

    /// Makes every jump of a list go to the next op.
    fn patch(&mut self, PatchList(mut jump): PatchList) {
        let here = self.here();
        while let Some(Op::Branch { target, .. } | Op::BranchOnFlag { target, .. } | Op::Jump(target)) =
            self.code.ops.get_mut(jump as usize)
        {
            jump = std::mem::replace(target, here);
        }
    }

    fn here(&self) -> Address {
        self.code.ops.len() as Address
    }

    fn place(&self, place: program::Place) -> Place {
        match place {
            program::Place::Cursor => Place::Cursor,
            program::Place::Step(step) => Place::Step(self.rules.board.oriented(step, self.owner)),
            program::Place::Square(square) => Place::Square(square),
        }
    }
}

/// What is left of `room` after these instructions and those inside them, if they fit.
fn room_after(instructions: &[Instruction], room: usize) -> Option<usize> {
    let mut room = room.checked_sub(instructions.len())?;
    for instruction in instructions {
        room = match instruction {
            Instruction::If(branches) => room_after(&branches.otherwise, room_after(&branches.then, room)?)?,
            Instruction::While(repeated) => room_after(&repeated.body, room)?,
            _ => room,
        };
    }
    Some(room)
}
