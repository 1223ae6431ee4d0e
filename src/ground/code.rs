//! Move blocks as flat code with jumps, for one owner. Both unrolling and the fast engine run it.

use super::liveness::{self, Live};
use crate::{
    engine::Effect,
    rules::{
        Flag, Player, Rules, Square, Table,
        program::{self, Add, Block, Condition, Instruction, Landmark, Test},
    },
};

pub(crate) type Address = u32;

#[derive(Clone, Copy)]
pub(crate) enum Place<'r> {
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
pub(crate) enum Op<'r> {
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
    End,
}

/// The code of every block compiled so far. Each ends in its only `End`.
#[derive(Default)]
pub(crate) struct Programs<'r> {
    pub ops: Vec<Op<'r>>,
    /// What may still be read at each address. It is worked out for a block when it is first unrolled.
    live: Vec<Option<Live>>,
}

impl<'r> Programs<'r> {
    pub fn compile(&mut self, rules: &'r Rules, block: &'r Block, owner: Player) -> Address {
        let start = self.ops.len() as Address;
        let mut compiler = Compiler { rules, owner, ops: &mut self.ops, exits: Jumps::NONE };
        compiler.instructions(&block.body);
        compiler.land(compiler.exits);
        self.ops.push(Op::End);
        start
    }

    pub(super) fn analyse(&mut self, start: Address) {
        self.live.resize(self.ops.len(), None);
        if self.live[start as usize].is_none() {
            let found = liveness::of_block(&self.ops, start as usize);
            self.live[start as usize..].iter_mut().zip(found).for_each(|(slot, live)| *slot = Some(live));
        }
    }

    pub(super) fn live(&self, address: Address) -> Live {
        self.live[address as usize].unwrap_or(Live::ALL)
    }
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
}

impl<'r> Compiler<'_, 'r> {
    fn instructions(&mut self, instructions: &'r [Instruction]) {
        instructions.iter().for_each(|instruction| self.instruction(instruction));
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
                self.instructions(&branches.then);
                if !branches.otherwise.is_empty() {
                    skips = self.otherwise(skips);
                    self.instructions(&branches.otherwise);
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
