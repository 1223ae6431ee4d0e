//! The source's moves, each with the tests under which it can be made.

mod branch;
mod effects;
mod formulas;
mod lister;
mod look_ahead;
mod prime_cover;

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;
use zrf_engine::ground::Usage;
use zrf_rules::{
    PieceType, Rules, Square,
    interpreter::Piece,
    program::{Block, Continuation},
};

use self::effects::Effects;
pub(super) use self::{
    branch::{Branch, ContentTest},
    lister::MoveLister,
};

/// One move of one piece from one square, under one condition.
#[derive(Clone)]
pub(super) struct SourceMove<'r> {
    pub block: &'r Block,
    /// Only its owner and type count. What the move needs of its attributes is in `branch`.
    pub piece: Piece,
    /// For a drop, the square where the block begins to run.
    pub start: Square,
    pub is_drop: bool,
    /// The origin and target of each piece that moves.
    pub legs: SmallVec<[(Square, Square); 2]>,
    pub promotions: SmallVec<[PieceType; 4]>,
    pub is_copy: bool,
    pub continuation: Option<Continuation>,
    pub branch: Branch,
    /// In the order queued, without the side effects.
    pub effects: Effects,
    pub side_effects: Option<SideEffectGroup>,
}

/// Numbers the sets of side effects that the moves of one piece have.
pub(super) type SideEffectGroup = usize;

impl SourceMove<'_> {
    /// Whether the move's tests of this square pass if it holds `content`.
    pub fn allows(&self, square: Square, content: Option<Piece>, rules: &Rules) -> bool {
        self.branch.allows(square, content, self.piece.owner, rules)
    }

    /// Whether each square that it tests can ever hold something that passes.
    pub fn is_satisfiable(&self, usage: &Usage, rules: &Rules) -> bool {
        self.branch.squares.iter().all(|&(square, _)| {
            usage.occupancy.contents(square).any(|content| self.allows(square, content, rules))
        })
    }
}

/// Some effects that follow when a piece lands on one square.
pub(super) struct SourceSideEffect<'r> {
    /// One for each branch of their condition. The piece is on its landing, and stays there.
    pub cases: Vec<SourceMove<'r>>,
    pub needs_capture: bool,
    /// Whether the move is possible only if it has some side effect.
    pub is_required: bool,
}

#[derive(Default)]
pub(super) struct SourceMoves<'r> {
    pub moves: Vec<SourceMove<'r>>,
    /// By group, piece and landing. A move that comes from one side hides the tests on that side, so of all the moves that
    /// land there, the one that shows most tests counts.
    pub side_effects: BTreeMap<(SideEffectGroup, Piece, Square, Effects), SourceSideEffect<'r>>,
    /// Each type that a jumped piece has until its chain ends, with a type that it had before.
    pub marked_types: BTreeSet<(PieceType, PieceType)>,
    /// Whether any move was joined with one that differs only in ending its chain.
    pub has_dropped_look_ahead: bool,
}

/// The guesses that are made while the moves are listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ListingGuesses {
    pub side_effects: SideEffects,
    pub look_ahead: LookAhead,
    /// The jumps that go on with a chain are other than those that begin one.
    pub keeps_jump_kinds: bool,
}

/// What becomes of effects that are independent of each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SideEffects {
    /// They are side effects, the same for all the moves of a piece that have any.
    OfPiece,
    /// They are side effects, which may depend on the direction of the move.
    OfBlock,
    /// Each combination is a move of its own.
    Expanded,
}

/// What becomes of [looking ahead](look_ahead) for the next step of a chain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LookAhead {
    Dropped,
    /// That of a piece which slides often overlooks the way back, and then makes a difference.
    KeptInLoops,
    Kept,
}
