//! Move blocks as flat code with jumps, for one owner. Both unrolling and the fast engine run it.

use rustc_hash::FxHashMap;
use zrf_rules::{
    Flag, Player, Rules, Square, Table,
    interpreter::Effect,
    program::{self, Add, Block, Condition, Instruction, Landmark, Test},
};

use super::liveness::{self, Live};

pub type Address = u32;

/// In a sketch, a branch of more instructions is a stub. Macros make branches of thousands, most never run.
const LONGEST_SKETCHED_BRANCH: usize = 40;

#[derive(Clone, Copy)]
pub enum Place<'r> {
    Cursor,
    /// A direction's links, with the owner's symmetry applied.
    Step(&'r Table<Square, Option<Square>>),
    Square(Square),
}

impl Place<'_> {
    #[inline]
    pub fn locate(self, cursor: Square) -> Option<Square> {
        match self {
            Self::Cursor => Some(cursor),
            Self::Step(targets) => targets[cursor],
            Self::Square(square) => Some(square),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Op<'r> {
    Move(Place<'r>),
    Go(Landmark),
    Mark(Place<'r>),
    From,
    To,
    Cascade,
    Queue(Place<'r>, Effect),
    SetFlag(Flag, bool),
    SetPositionFlag(Flag, bool, Place<'r>),
    Add(&'r Add),
    /// Jumps if the test comes out as `when`.
    Branch {
        test: Test,
        place: Place<'r>,
        when: bool,
        target: Address,
    },
    BranchOnFlag {
        flag: Flag,
        when: bool,
        target: Address,
    },
    Jump(Address),
    /// A branch that is compiled when it is first taken.
    Stub(&'r [Instruction]),
    End,
}

/// The code of every block compiled so far.
#[derive(Default)]
pub struct Programs<'r> {
    /// Sketches, for the interpreter. Their cost does not grow with the branches that are never taken.
    pub ops: Vec<Op<'r>>,
    /// The block that begins at each address, and its whole code once it has been unrolled.
    blocks: FxHashMap<Address, (&'r Block, Option<Whole<'r>>)>,
    /// The ops in all whole code.
    pub whole_ops: usize,
}

/// The flat code of one block.
pub(super) struct Whole<'r> {
    pub ops: Vec<Op<'r>>,
    /// What may still be read at each address.
    pub live: Vec<Live>,
}

impl<'r> Programs<'r> {
    pub fn sketch(&mut self, rules: &'r Rules, block: &'r Block, owner: Player) -> Address {
        let start = Compiler::new(rules, owner, &mut self.ops, true).append(&block.body, None);
        self.blocks.insert(start, (block, None));
        start
    }

    /// Sketches the branch that a stub stands for. Its code goes on after the stub.
    pub fn fill_in(&mut self, rules: &'r Rules, stub: Address, owner: Player) -> Address {
        let Op::Stub(branch) = self.ops[stub as usize] else { return stub + 1 };
        Compiler::new(rules, owner, &mut self.ops, true).append(branch, Some(stub + 1))
    }

    /// The whole code of the block that was sketched at `start`.
    pub(super) fn whole(&mut self, rules: &'r Rules, start: Address, owner: Player) -> Option<&Whole<'r>> {
        let (block, whole) = self.blocks.get_mut(&start)?;
        Some(whole.get_or_insert_with(|| {
            let ops = flat_code(rules, block, owner);
            self.whole_ops += ops.len();
            Whole { live: liveness::of_block(&ops), ops }
        }))
    }
}

/// One block with no stubs. It starts at address 0, and ends in its only `End`.
pub fn flat_code<'r>(rules: &'r Rules, block: &'r Block, owner: Player) -> Vec<Op<'r>> {
    let mut ops = Vec::new();
    Compiler::new(rules, owner, &mut ops, false).append(&block.body, None);
    ops
}

/// What is left of `room` after these instructions and those inside them, if they fit.
fn room_after(instructions: &[Instruction], room: usize) -> Option<usize> {
    instructions.iter().try_fold(room.checked_sub(instructions.len())?, |room, instruction| match instruction
    {
        Instruction::If(branches) => room_after(&branches.otherwise, room_after(&branches.then, room)?),
        Instruction::While(repeated) => room_after(&repeated.body, room),
        _ => Some(room),
    })
}

/// Jumps whose target is still to come. Until it does, each holds the address of the one before it.
#[derive(Clone, Copy)]
struct Jumps(Address);

impl Jumps {
    const NONE: Self = Self(Address::MAX);
}

struct Compiler<'c, 'r> {
    rules: &'r Rules,
    owner: Player,
    ops: &'c mut Vec<Op<'r>>,
    exits: Jumps,
    is_sketch: bool,
}

impl<'c, 'r> Compiler<'c, 'r> {
    fn new(rules: &'r Rules, owner: Player, ops: &'c mut Vec<Op<'r>>, is_sketch: bool) -> Self {
        Self { rules, owner, ops, exits: Jumps::NONE, is_sketch }
    }

    /// Gives the new code's address.
    fn append(mut self, instructions: &'r [Instruction], goes_on_at: Option<Address>) -> Address {
        let start = self.ops.len() as Address;
        self.instructions(instructions);
        self.ops.extend(goes_on_at.map(Op::Jump));
        self.land(self.exits);
        self.ops.push(Op::End);
        start
    }

    fn instructions(&mut self, instructions: &'r [Instruction]) {
        instructions.iter().for_each(|instruction| self.instruction(instruction));
    }

    fn branch(&mut self, instructions: &'r [Instruction]) {
        if self.is_sketch && room_after(instructions, LONGEST_SKETCHED_BRANCH).is_none() {
            self.ops.push(Op::Stub(instructions));
        } else {
            self.instructions(instructions);
        }
    }

    fn instruction(&mut self, instruction: &'r Instruction) {
        let op = match *instruction {
            Instruction::MoveCursor(place) => Op::Move(self.place(place)),
            Instruction::Go(landmark) => Op::Go(landmark),
            Instruction::Mark(place) => Op::Mark(self.place(place)),
            Instruction::From => Op::From,
            Instruction::To => Op::To,
            Instruction::Cascade => Op::Cascade,
            Instruction::Capture(place) => Op::Queue(self.place(place), Effect::Capture),
            Instruction::Flip(place) => Op::Queue(self.place(place), Effect::Flip),
            Instruction::ChangeOwner(place) => Op::Queue(self.place(place), Effect::ChangeOwner(self.owner)),
            Instruction::ChangeType(kind, place) => Op::Queue(self.place(place), Effect::ChangeType(kind)),
            Instruction::Create(owner, kind, place) => {
                Op::Queue(self.place(place), Effect::Create(owner.unwrap_or(self.owner), kind))
            }
            Instruction::Add(ref add) => Op::Add(add),
            Instruction::SetAttribute(attribute, ref value) => {
                return self
                    .assign(value, |value| Op::Queue(Place::Cursor, Effect::SetAttribute(attribute, value)));
            }
            Instruction::SetFlag(flag, ref value) => {
                return self.assign(value, |value| Op::SetFlag(flag, value));
            }
            Instruction::SetPositionFlag(flag, ref value, place) => {
                let place = self.place(place);
                return self.assign(value, |value| Op::SetPositionFlag(flag, value, place));
            }
            Instruction::Verify(ref condition) => {
                self.exits = self.jumps(condition, false, self.exits);
                return;
            }
            Instruction::If(ref branches) => {
                let mut skips = self.jumps(&branches.condition, false, Jumps::NONE);
                self.branch(&branches.then);
                if !branches.otherwise.is_empty() {
                    skips = self.otherwise(skips);
                    self.branch(&branches.otherwise);
                }
                return self.land(skips);
            }
            Instruction::While(ref repeated) => {
                let top = self.ops.len() as Address;
                let exits = self.jumps(&repeated.condition, false, Jumps::NONE);
                self.instructions(&repeated.body);
                self.ops.push(Op::Jump(top));
                return self.land(exits);
            }
        };
        self.ops.push(op);
    }

    fn assign(&mut self, value: &Condition, op: impl Fn(bool) -> Op<'r>) {
        if let Condition::Constant(value) = *value {
            return self.ops.push(op(value));
        }
        let failures = self.jumps(value, false, Jumps::NONE);
        self.ops.push(op(true));
        let skips = self.otherwise(failures);
        self.ops.push(op(false));
        self.land(skips);
    }

    /// Ends one branch and starts the other, at which `failures` land. Gives the jump over it.
    fn otherwise(&mut self, failures: Jumps) -> Jumps {
        let skip = self.pending(Op::Jump(Jumps::NONE.0));
        self.land(failures);
        skip
    }

    /// Code that joins `earlier` jumps if the condition comes out as `when`, and else falls through.
    fn jumps(&mut self, condition: &Condition, when: bool, earlier: Jumps) -> Jumps {
        let target = earlier.0;
        match *condition {
            Condition::Constant(value) if value == when => self.pending(Op::Jump(target)),
            Condition::Constant(_) => earlier,
            Condition::Not(ref inner) => self.jumps(inner, !when, earlier),
            Condition::Flag(flag) => self.pending(Op::BranchOnFlag { flag, when, target }),
            Condition::Test(test, place) => {
                self.pending(Op::Branch { test, place: self.place(place), when, target })
            }
            Condition::And(ref operands) => self.short_circuit(operands, false, when, earlier),
            Condition::Or(ref operands) => self.short_circuit(operands, true, when, earlier),
        }
    }

    /// The first operand that comes out as `decisive` makes the whole come out so.
    fn short_circuit(&mut self, operands: &[Condition], decisive: bool, when: bool, earlier: Jumps) -> Jumps {
        if decisive == when {
            return operands.iter().fold(earlier, |jumps, operand| self.jumps(operand, when, jumps));
        }
        let Some((last, others)) = operands.split_last() else { return self.pending(Op::Jump(earlier.0)) };
        let decided = others.iter().fold(Jumps::NONE, |jumps, operand| self.jumps(operand, decisive, jumps));
        let jumps = self.jumps(last, when, earlier);
        self.land(decided);
        jumps
    }

    fn pending(&mut self, op: Op<'r>) -> Jumps {
        self.ops.push(op);
        Jumps(self.ops.len() as Address - 1)
    }

    fn land(&mut self, Jumps(mut jump): Jumps) {
        let here = self.ops.len() as Address;
        while let Some(Op::Branch { target, .. } | Op::BranchOnFlag { target, .. } | Op::Jump(target)) =
            self.ops.get_mut(jump as usize)
        {
            jump = std::mem::replace(target, here);
        }
    }

    fn place(&self, place: program::Place) -> Place<'r> {
        match place {
            program::Place::Cursor => Place::Cursor,
            program::Place::Step(step) => Place::Step(self.rules.board.targets(step, self.owner)),
            program::Place::Square(square) => Place::Square(square),
        }
    }
}
