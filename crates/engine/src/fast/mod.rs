//! The fast engine: a bitboard move generator with make/unmake, which builds its tables from the rules as it plays.
//!
//! It works like a JIT compiler. Every block starts out in a bytecode interpreter. Once a piece has moved from a
//! square a few times, its blocks are unrolled for that square, and the moves that only leap and ride become bitboard
//! masks. Blocks that are over budget stay with the interpreter.
//!
//! | part | what it owns |
//! |---|---|
//! | `board` | The position as a mailbox and as bitboards, with make and unmake |
//! | `moves` | The stack of move lists |
//! | `blocks` | The ground rules and bytecode, and the runner of both |
//! | `tables` | What each piece can do from each square |
//! | `attacks` | When each piece attacks each square, and the test for check |
//! | `restrictions` | Which moves a restriction could forbid |
//! | `generate` | Legal move generation, from all of the above, and the updates after a move |
//! | `goal_view` | The position as the shared evaluator of goals and sums sees it |
//! | `goals`, `shapes`, `connection` | The incremental tests of the goals |
//! | `endings` | Whether the game is over, and how |
//! | `key_history` | Repetition, for a search or a playout |
//! | `activity` | Mobility and threats, for an evaluation |
//! | `engine` | Joins them behind [`FastEngine`] |
//!
//! Types with a parameter `N` hold bitboards of `N` words. They are compiled once for each width, so whatever can do
//! without the parameter does: tables are worked out at the greatest width and then narrowed. On a board too large for
//! any width `N` is 0, every bitboard is empty, and the engine uses only the mailbox, diagrams and bytecode.

mod activity;
mod attacks;
mod bitboard;
mod blocks;
mod board;
mod connection;
mod endings;
mod engine;
mod generate;
mod goal_view;
mod goals;
mod hash;
mod interface;
mod key_history;
mod moves;
mod partial;
mod reads;
mod restrictions;
mod shapes;
mod tables;

use std::sync::Arc;

use zrf_base::limits;
use zrf_rules::Rules;

use self::{bitboard::WIDEST, engine::Engine};
pub use self::{
    board::{piece_index, piece_index_count},
    hash::hash_u64,
    interface::{Danger, Detail, FastEngine, MoveSummary, PieceActivity, Playout, PlayoutEnd, Policy},
    key_history::KeyHistory,
    partial::partial_truth,
};

/// The fast engine has reached one of its limits. The reference interpreter then gives the answer, or the error.
pub struct LimitExceeded;

/// An answer of the fast engine, unless it declines.
pub type Try<T> = Result<T, LimitExceeded>;

/// The work on one position after which the engine declines. It is less than the reference interpreter's limit, so
/// that faulty rules do not wait long for their error.
const MOST_WORK: usize = limits::WORK / 2;

/// The tables have an entry for each owner and type, and for each move type. No real game comes near these limits.
const MOST_PIECE_INDICES: usize = 1 << 17;
const MOST_MOVE_TYPES: usize = 1 << 10;

/// The steps that a recursive search may hold on the call stack.
const MOST_RECURSION: usize = 400;

/// When the fast engine unrolls a block and builds tables from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grounding {
    /// When the block has been interpreted often enough to pay for it.
    Lazy,
    /// At its first use, so that a short test exercises the tables and not the interpreter.
    Eager,
}

/// Makes an engine with the narrowest bitboards that fit the board. It builds no table yet.
pub fn new_engine(rules: Arc<Rules>, grounding: Grounding) -> Try<Box<dyn FastEngine>> {
    ensure(piece_index_count(&rules) <= MOST_PIECE_INDICES)?;
    ensure(rules.names.move_types.len().max(rules.priorities.len()) <= MOST_MOVE_TYPES)?;
    Ok(match rules.board.size().div_ceil(u64::BITS as usize) {
        1 => Box::new(Engine::<1>::new(rules, grounding)),
        2 => Box::new(Engine::<2>::new(rules, grounding)),
        3 => Box::new(Engine::<3>::new(rules, grounding)),
        4..=WIDEST => Box::new(Engine::<WIDEST>::new(rules, grounding)),
        _ => Box::new(Engine::<0>::new(rules, grounding)),
    })
}

#[inline(always)]
fn ensure(is_within_limit: bool) -> Try<()> {
    if is_within_limit { Ok(()) } else { Err(LimitExceeded) }
}

/// The work done on the current position, in ops of the bytecode interpreter.
#[derive(Default)]
pub(crate) struct Work(usize);

impl Work {
    #[inline]
    fn charge(&mut self, work: usize) -> Try<()> {
        self.0 += work;
        ensure(self.0 <= MOST_WORK)
    }

    /// Starts the count for a new position, and gives that of the last.
    #[inline]
    fn reset(&mut self) -> usize {
        std::mem::take(&mut self.0)
    }
}
