//! A record of the path that one run takes through a block. The run can also be forced down another path.

use smallvec::SmallVec;
use zrf_base::diagnostic::Span;

use crate::{
    Square,
    program::{Block, Instruction, Test},
};

/// A leaf of a condition, with its value.
#[derive(Clone, Copy)]
pub enum Operand {
    /// `true` or `false`.
    Constant(bool),
    /// A flag that had this value.
    Flag(bool),
    /// A step from this square leaves the board.
    OffBoard(Square),
    /// A test of a square that had this value.
    Test(Test, Square, bool),
}

/// A condition that was evaluated, or an `add` that was reached.
pub struct TraceEntry<'r> {
    /// The instruction.
    pub instruction: &'r Instruction,
    /// Where the cursor stood.
    pub cursor: Square,
    /// The operands that decided the condition.
    pub operands: Vec<Operand>,
    /// The way to the instruction from the top of its block, as `Block::span_at` takes it.
    pub(super) path: SmallVec<[u32; 4]>,
}

/// The path of one run.
#[derive(Default)]
pub struct Trace<'r> {
    /// The indices of the entries at which the run goes on as if the condition had the other value, in rising order.
    pub overruled: Vec<usize>,
    /// The entries, in the order of execution.
    pub entries: Vec<TraceEntry<'r>>,
}

impl<'r> Trace<'r> {
    /// Appends an entry, and tells whether it is overruled.
    pub(super) fn record(&mut self, entry: TraceEntry<'r>) -> bool {
        self.entries.push(entry);
        self.overruled.contains(&(self.entries.len() - 1))
    }
}

impl TraceEntry<'_> {
    /// Where the instruction was written, given the block that was traced.
    pub fn span<'b>(&self, block: &'b Block) -> &'b Span {
        block.span_at(&self.path)
    }

    /// Whether its condition could have had the other value in another position.
    pub fn is_open(&self) -> bool {
        self.operands.iter().any(|fact| {
            !matches!(fact, Operand::Constant(_) | Operand::OffBoard(_) | Operand::Test(Test::OnBoard, ..))
        })
    }
}
