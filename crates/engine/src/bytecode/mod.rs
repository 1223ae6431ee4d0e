//! Move blocks as flat code with jumps, specialised for one owner.
//!
//! Symbolic execution, the fast engine's interpreter and the static analyses of other crates all work on this form,
//! since an address is simpler to track than a place in a tree.

mod compiler;
pub mod liveness;

use std::sync::Arc;

use zrf_rules::{
    BlockId, Board, Flag, Player, Rules, Square, Step,
    interpreter::Effect,
    program::{Add, Block, GoTarget, Test},
};

use self::compiler::{BranchPath, Compiler, Mode};

/// The index of an op in its [`Code`].
pub type Address = u32;

/// The operands of an [`Op::Add`]. [`Code::add`] looks them up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AddId(u32);

/// The branch that an [`Op::Stub`] stands for.
#[derive(Clone, Copy)]
pub struct StubId(u32);

/// The square that an op refers to.
#[derive(Clone, Copy)]
pub enum Place {
    /// The cursor's square.
    Cursor,
    /// A neighbour of the cursor. The owner's symmetry has been applied to the step.
    Step(Step),
    /// A fixed square.
    Square(Square),
}

impl Place {
    /// `None` if the place is off the board.
    #[inline]
    pub fn locate(self, board: &Board, cursor: Square) -> Option<Square> {
        match self {
            Self::Cursor => Some(cursor),
            Self::Step(step) => board.links_of(step)[cursor],
            Self::Square(square) => Some(square),
        }
    }
}

/// One instruction. Those without a comment do what the [`Instruction`](zrf_rules::program::Instruction) of the same
/// name does.
#[derive(Clone, Copy)]
pub enum Op {
    /// Moves the cursor. Leaving the board ends the run.
    Move(Place),
    Go(GoTarget),
    Mark(Place),
    From,
    To,
    Cascade,
    /// Queues an effect for the next `Add`.
    Queue(Place, Effect),
    SetFlag(Flag, bool),
    SetPositionFlag(Flag, bool, Place),
    Add(AddId),
    /// Jumps if the test comes out as `when`.
    Branch {
        test: Test,
        place: Place,
        when: bool,
        target: Address,
    },
    /// Jumps if the flag equals `when`.
    BranchOnFlag {
        flag: Flag,
        when: bool,
        target: Address,
    },
    Jump(Address),
    /// A long branch that has not been compiled yet. [`Code::compile`] emits none.
    Stub(StubId),
    End,
}

/// The flat code of one or more blocks.
#[derive(Default)]
pub struct Code {
    ops: Vec<Op>,
    adds: Vec<Arc<Add>>,
    stubs: Vec<(BlockId, BranchPath)>,
}

impl Code {
    /// The whole of one block. It starts at address 0, and ends in its only [`Op::End`].
    pub fn compile(rules: &Rules, block: &Block, owner: Player) -> Self {
        let mut code = Self::default();
        Compiler::new(&mut code, rules, block.id, owner, Mode::Whole).compile(BranchPath::default(), None);
        code
    }

    pub fn ops(&self) -> &[Op] {
        &self.ops
    }

    pub fn add(&self, id: AddId) -> &Arc<Add> {
        &self.adds[id.0 as usize]
    }

    /// Appends a block with its long branches left as stubs, and gives its address.
    ///
    /// Macros make branches of thousands of instructions, of which most never run.
    pub(crate) fn append_lazily(&mut self, rules: &Rules, block: BlockId, owner: Player) -> Address {
        Compiler::new(self, rules, block, owner, Mode::Lazy).compile(BranchPath::default(), None)
    }

    /// Appends the branch that a stub stands for, and gives its address. It ends with a jump to `resume_at`.
    pub(crate) fn expand_stub(
        &mut self,
        rules: &Rules,
        stub: StubId,
        owner: Player,
        resume_at: Address,
    ) -> Address {
        let (block, path) = self.stubs[stub.0 as usize].clone();
        Compiler::new(self, rules, block, owner, Mode::Lazy).compile(path, Some(resume_at))
    }
}
