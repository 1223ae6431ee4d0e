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
        let mut compiler = Compiler { rules, owner, ops: &mut self.ops, exits: Vec::new() };
        compiler.instructions(&block.body);
        let exits = std::mem::take(&mut compiler.exits);
        compiler.land(exits);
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

/// The addresses of jumps whose target is still to come.
type Jumps = Vec<usize>;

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
                let failures = self.jumps(condition, false);
                return self.exits.extend(failures);
            }
            Instruction::If(ref branches) => {
                let mut skips = self.jumps(&branches.condition, false);
                self.instructions(&branches.then);
                if !branches.otherwise.is_empty() {
                    skips = self.otherwise(skips);
                    self.instructions(&branches.otherwise);
                }
                return self.land(skips);
            }
            Instruction::While(ref repeated) => {
                let top = self.ops.len() as Address;
                let exits = self.jumps(&repeated.condition, false);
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
        let failures = self.jumps(value, false);
        self.ops.push(op(true));
        let skips = self.otherwise(failures);
        self.ops.push(op(false));
        self.land(skips);
    }

    /// Ends one branch and starts the other, at which `failures` land. Gives the jump over it.
    fn otherwise(&mut self, failures: Jumps) -> Jumps {
        let skip = self.pending(Op::Jump(0));
        self.land(failures);
        skip
    }

    /// Code that jumps if the condition comes out as `when`, and else falls through.
    fn jumps(&mut self, condition: &Condition, when: bool) -> Jumps {
        match *condition {
            Condition::Constant(value) if value == when => self.pending(Op::Jump(0)),
            Condition::Constant(_) => Vec::new(),
            Condition::Not(ref inner) => self.jumps(inner, !when),
            Condition::Flag(flag) => self.pending(Op::BranchOnFlag { flag, when, target: 0 }),
            Condition::Test(test, place) => {
                self.pending(Op::Branch { test, place: self.place(place), when, target: 0 })
            }
            Condition::And(ref operands) => self.short_circuit(operands, false, when),
            Condition::Or(ref operands) => self.short_circuit(operands, true, when),
        }
    }

    /// The first operand that comes out as `decisive` makes the whole come out so.
    fn short_circuit(&mut self, operands: &[Condition], decisive: bool, when: bool) -> Jumps {
        let Some((last, others)) = operands.split_last() else {
            return self.jumps(&Condition::Constant(!decisive), when);
        };
        let mut early: Jumps = others.iter().flat_map(|operand| self.jumps(operand, decisive)).collect();
        let mut jumps = self.jumps(last, when);
        if decisive == when {
            jumps.append(&mut early);
        }
        self.land(early);
        jumps
    }

    fn pending(&mut self, op: Op<'r>) -> Jumps {
        self.ops.push(op);
        vec![self.ops.len() - 1]
    }

    fn land(&mut self, jumps: Jumps) {
        let here = self.ops.len() as Address;
        for jump in jumps {
            if let Op::Branch { target, .. } | Op::BranchOnFlag { target, .. } | Op::Jump(target) =
                &mut self.ops[jump]
            {
                *target = here;
            }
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
