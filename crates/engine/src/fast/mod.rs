//! The fast engine. It plays exactly the reference interpreter's moves, in any game.
//!
//! It starts by interpreting flat code. Once a piece has moved from a square a few times, its blocks
//! are unrolled for that square, and those that only leap and ride become bit sets. Blocks over
//! budget stay with the interpreter. No table assumes how a position came about, so edits are safe.

mod attack;
mod board;
mod chains;
mod collect;
mod convert;
mod drops;
mod explore;
mod gate;
mod goals;
mod herd;
mod interpret;
mod jumps;
mod legal;
mod lower;
mod make;
mod mover;
mod outline;
mod perft;
mod pieces;
mod safety;
mod set;
mod simple;
mod steps;
mod summary;
mod survey;
mod sweep;
mod tables;
mod threats;
mod walk;

use zrf_base::limits;
use zrf_rules::{
    Rules, Square,
    interpreter::{Move, Position},
};

use self::{
    board::Board, explore::Trail, goals::Goals, interpret::Scratch, pieces::Pieces, set::Set, steps::Steps,
    survey::Watch, tables::Tables,
};
pub use self::{
    explore::Explore,
    pieces::{scrambled, tallies, tally},
    summary::Summary,
    survey::{Peril, Placed},
};

/// The engine has met one of its bounds. The reference interpreter then gives the answer, or the error.
pub struct LimitExceeded;

pub type Try<T> = Result<T, LimitExceeded>;

/// The work on one position after which the engine gives up. It is less than the reference's, whose units are dearer.
const MOST_WORK: usize = limits::WORK / 2;

/// The tables have an entry for each owner and type, and for each move type. No real game comes near these.
const MOST_TALLIES: usize = 1 << 17;
const MOST_MOVE_TYPES: usize = 1 << 10;

/// Steps that a search may hold on the call stack.
const DEEPEST: usize = 400;

/// When blocks are unrolled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grounding {
    /// When they have been run often enough to pay for it.
    Lazy,
    /// At their first use, so that a short comparison tries the tables and not the interpreter.
    Eager,
}

/// An engine with a position. After [`LimitExceeded`], it must be given one anew.
pub trait Fast: Explore + Send {
    fn load(&mut self, position: &Position) -> Try<()>;
    fn position(&self) -> Position;
    /// A hash of what counts for repetition. A position within a chain does not count.
    fn key(&self) -> Option<u64>;
    /// Lists the steps that are legal unless the game is over, and gives their number.
    fn list(&mut self) -> Try<usize>;
    fn listed(&self, index: usize) -> Move;
    fn play_listed(&mut self, index: usize) -> Try<()>;
    /// Whether the piece in a chain has a step to go on with.
    fn can_continue(&mut self) -> Try<bool>;
    /// Whether a goal holds, for a player who has moves and has not repeated.
    fn is_goal_met(&mut self) -> Try<bool>;
    /// `depth` is at least 1.
    fn perft(&mut self, depth: u32) -> Try<u64>;
}

/// Builds no table yet, and costs about as much as a position.
pub fn engine(rules: &Rules, grounding: Grounding) -> Try<Box<dyn Fast + '_>> {
    if tallies(rules) > MOST_TALLIES
        || rules.names.move_types.len().max(rules.priorities.len()) > MOST_MOVE_TYPES
    {
        return Err(LimitExceeded);
    }
    Ok(match rules.board.size().div_ceil(u64::BITS as usize) {
        1 => Box::new(Engine::<1>::new(rules, grounding)),
        2 => Box::new(Engine::<2>::new(rules, grounding)),
        3 => Box::new(Engine::<3>::new(rules, grounding)),
        4..=6 => Box::new(Engine::<6>::new(rules, grounding)),
        _ => Box::new(Engine::<0>::new(rules, grounding)),
    })
}

/// `N` is the words in a set of squares. On a larger board it is 0, and the engine does without sets.
struct Engine<'r, const N: usize> {
    rules: &'r Rules,
    pieces: Pieces,
    board: Board<N>,
    tables: Tables<'r, N>,
    goals: Goals<'r>,
    steps: Steps,
    scratch: Scratch<N>,
    /// Each pinned piece, with the squares to which it may go.
    pins: Vec<(Square, Set<N>)>,
    /// What the current position has cost so far.
    work: usize,
    trail: Trail<N>,
    watch: Watch<N>,
}

impl<'r, const N: usize> Engine<'r, N> {
    fn new(rules: &'r Rules, grounding: Grounding) -> Self {
        Self {
            rules,
            pieces: Pieces::new(rules),
            board: Board::new(rules),
            tables: Tables::new(rules, grounding),
            goals: Goals::new(rules),
            steps: Steps::default(),
            scratch: Scratch::new(),
            pins: Vec::new(),
            work: 0,
            trail: Trail::new(rules),
            watch: Watch::new(rules),
        }
    }

    #[inline]
    fn charge(&mut self, work: usize) -> Try<()> {
        self.work += work;
        if self.work > MOST_WORK { Err(LimitExceeded) } else { Ok(()) }
    }
}

impl<const N: usize> Fast for Engine<'_, N> {
    fn load(&mut self, position: &Position) -> Try<()> {
        self.work = 0;
        self.steps.clear();
        self.scratch.clear();
        self.trail.clear();
        self.set_up(position)
    }

    fn position(&self) -> Position {
        self.to_position()
    }

    fn key(&self) -> Option<u64> {
        self.board.state.chain.is_none().then(|| self.board.key())
    }

    fn list(&mut self) -> Try<usize> {
        self.work = 0;
        self.steps.clear();
        self.legal_steps::<false>()?;
        Ok(self.steps.list.len())
    }

    fn listed(&self, index: usize) -> Move {
        self.to_move(self.steps.list[index])
    }

    fn play_listed(&mut self, index: usize) -> Try<()> {
        self.play(self.steps.list[index]).map(drop)
    }

    fn can_continue(&mut self) -> Try<bool> {
        self.has_safe_step()
    }

    fn is_goal_met(&mut self) -> Try<bool> {
        self.meets_goal()
    }

    fn perft(&mut self, depth: u32) -> Try<u64> {
        self.count_sequences(depth, 0)
    }
}
