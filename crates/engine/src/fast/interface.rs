//! What a game or a search sees of the fast engine.

use std::ops::Range;

use fastrand::Rng;
use zrf_base::Budget;
use zrf_rules::{
    Cycle, Player, Square, Sum, Turn,
    interpreter::{Ending, Move, Piece, Position},
};

use super::{KeyHistory, Try};

/// A position with make/unmake, and a stack of move lists.
///
/// A step is known by its index on that stack, which stays valid until the step that led to its position is unmade.
/// The order of a list depends on which tables have been built, and so on all that the engine was asked before.
/// After [`LimitExceeded`](super::LimitExceeded), a position must be loaded anew.
pub trait FastEngine: Send {
    /// Sets up a position, and forgets all lists and all steps made.
    fn load(&mut self, position: &Position) -> Try<()>;
    /// The same for a position whose board differs from the current one only on some squares.
    fn reload(&mut self, position: &Position, changed: [&[Square]; 2]) -> Try<()>;
    /// The current position.
    fn position(&self) -> Position;
    /// The current entry of the turn order.
    fn turn(&self) -> Turn;
    /// Whether a chain of partial moves is in progress.
    fn is_in_chain(&self) -> bool;
    /// The number of pieces off the board, for each [piece index](super::piece_index).
    fn stores(&self) -> &[u32];

    /// A hash of what counts for repetition, other than rights. A position within a chain does not count.
    fn repetition_key(&self) -> Option<u64>;
    /// A hash of the [rights](zrf_rules::RepetitionRule::rights), which may take a move generation to work out.
    fn rights_key(&mut self) -> Try<u64>;
    /// The most whole moves that a cycle may have if this position is to count as repeated.
    fn repetition_horizon(&self) -> u32;
    /// A hash of the position, for a transposition table.
    fn hash(&mut self, detail: Detail) -> u64;

    /// Pushes the list of the steps that are legal unless the game is over, and gives their indices.
    fn generate(&mut self) -> Try<Range<usize>>;
    /// Pushes one legal step, which is chosen uniformly at random, and gives its index. It may push the others too.
    fn random_step(&mut self, random: &mut Rng) -> Try<Option<usize>>;
    /// Plays steps and takes them back. It gives the number of whole moves too. The current
    /// position must not be over, and counts as the first for repetition. Nobody is taken to have chased.
    fn play_out(&mut self, playout: &mut Playout) -> Try<(PlayoutEnd, u32)>;
    /// A step that was generated in the current position.
    fn move_at(&self, index: usize) -> Move;
    /// The ends of a step, if it is a whole move that takes one piece to an empty square or leaves it where it is, and
    /// changes nothing else but on ignored squares.
    fn shift(&self, index: usize, is_ignored: &dyn Fn(Square) -> bool) -> Option<(Square, Square)>;
    /// Appends a summary of each step. `values` has a value for each piece index, or is empty if no gains are wanted.
    fn summarise(&self, steps: Range<usize>, values: &[i32], summaries: &mut Vec<MoveSummary>);
    /// [`generate`](Self::generate) and [`summarise`](Self::summarise) at once.
    fn summaries(&mut self, values: &[i32]) -> Try<Vec<MoveSummary>> {
        let (steps, mut summaries) = (self.generate()?, Vec::new());
        self.summarise(steps, values, &mut summaries);
        Ok(summaries)
    }

    /// Makes a step. `None` is a null move, which passes whether or not the rules allow it.
    fn make(&mut self, step: Option<usize>) -> Try<()>;
    /// Takes back the last step made, and pops the lists generated since.
    fn unmake(&mut self);
    /// Makes a step for good, and forgets all lists.
    fn play(&mut self, step: usize) -> Try<()>;

    /// Whether the piece in a chain has a step to go on with, restrictions aside.
    fn can_continue(&mut self) -> Try<bool>;
    /// Whether the player to move has a royal piece attacked.
    fn is_in_check(&mut self) -> Try<bool>;
    /// Whether a goal holds, given that the player to move has a move and that the position is not repeated.
    fn is_goal_met(&mut self) -> Try<bool>;
    /// How the game has ended by a goal or by repetition. If it has not, it may still end for want of a move.
    fn ending(&mut self, cycle: Option<Cycle>) -> Try<Option<Ending>>;
    /// How the game ends, given that the player to move has no move.
    fn stalemate(&mut self) -> Try<Ending>;
    /// The value of a sum for a player.
    fn value(&mut self, sum: &Sum, player: Player) -> Try<i64>;

    /// Lists the pieces on the board with their mobility and danger, as far as the tables of simple moves tell.
    ///
    /// `is_light` tells for each piece index whether the type is so cheap that others should fear a trade with it.
    fn piece_activity(&mut self, is_light: &[bool], pieces: &mut Vec<PieceActivity>);
    /// The pseudo-legal moves that a piece would have in its turns if it stood on a square, priorities aside.
    fn moves_from(&mut self, piece: Piece, square: Square) -> Try<Vec<Move>>;
    /// Counts the sequences of `depth` whole moves. `depth` is at least 1.
    fn perft(&mut self, depth: u32) -> Try<u64>;
    /// The work of all move generation so far: a deterministic stand-in for time, in ops of the interpreter.
    fn work_done(&self) -> u64;
}

/// What one playout after another needs.
pub struct Playout<'p> {
    pub policy: Policy<'p>,
    pub most_moves: u32,
    pub budget: Budget<'p>,
    /// It is kept here for its allocation.
    pub keys: KeyHistory,
}

/// Picks one of the listed steps, or stops the playout.
pub type Chooser<'c> = &'c mut dyn FnMut(&dyn FastEngine, Range<usize>) -> Option<usize>;

/// How a playout comes by each step.
pub enum Policy<'p> {
    /// By [`FastEngine::random_step`].
    Uniform(&'p mut Rng),
    Listed(Chooser<'p>),
}

/// Why a playout has stopped.
#[derive(Clone, Copy)]
pub enum PlayoutEnd {
    Over(Ending),
    MoveLimit,
    /// By the budget or the policy.
    Stopped,
}

/// How much of a position a [hash](FastEngine::hash) covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// All that any rule can read.
    Exact,
    /// All but the last move and the counters of moves. They seldom matter, and would hide most transpositions.
    Coarse,
}

/// What a search needs to know of a step in order to sort it.
#[derive(Clone, Copy)]
pub struct MoveSummary {
    /// Its index on the stack of move lists.
    pub step: usize,
    /// A hash of what it does. It is the same in every position, however the step was generated, and never 0.
    pub id: u32,
    /// `None` in a drop or a pass.
    pub from: Option<Square>,
    /// `None` in a pass.
    pub to: Option<Square>,
    /// The material that the mover gains by captures, promotions and the like.
    pub gain: i32,
    /// The value of the moving piece, if the last [`FastEngine::piece_activity`] here found its target attacked.
    pub stake: i32,
}

/// A piece on the board, with what it can do and what threatens it.
#[derive(Clone, Copy)]
pub struct PieceActivity {
    /// The [piece index](super::piece_index) of its owner and type.
    pub piece_index: u32,
    pub square: Square,
    /// Its moves to squares that no light enemy attacks. `None` if the tables do not tell all its moves.
    pub mobility: Option<u16>,
    /// The number of squares on and around enemy royal pieces that it attacks.
    pub pressure: u16,
    pub danger: Danger,
}

/// How a piece is threatened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Danger {
    None,
    /// It is attacked, and no friend defends it.
    Hanging,
    /// A light piece attacks it, and it is not light itself.
    AttackedByLighter,
}
