//! Move code with its names looked up.

use super::{Attribute, Board, Flag, Id, MoveType, PieceType, Player, Region, Square, Step, Zone};
use crate::diagnostic::Span;
pub(crate) use crate::syntax::ast::Landmark;

pub(crate) struct Block {
    pub span: Span,
    pub move_type: Option<MoveType>,
    pub body: Box<[Instruction]>,
}

impl Block {
    /// Whether the block runs when moves are limited to `wanted`, if they are.
    pub fn is_of(&self, wanted: Option<MoveType>) -> bool {
        wanted.is_none() || self.move_type == wanted
    }
}

pub(crate) struct DropBlock {
    /// Where the block runs, if not everywhere.
    pub region: Option<Region>,
    pub block: Block,
}

impl DropBlock {
    /// The squares on which it is run for `owner`.
    pub fn starts(&self, board: &Board, owner: Player) -> impl Iterator<Item = Square> {
        let named = self.region.into_iter().flat_map(move |region| board.squares_in(region, owner));
        let everywhere = if self.region.is_none() { board.size() } else { 0 };
        (0..everywhere).map(Square::from_index).chain(named).filter(|&square| board.is_live(square))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Place {
    Cursor,
    Step(Step),
    Square(Square),
}

pub(crate) enum Instruction {
    MoveCursor(Place),
    Go(Landmark),
    Verify(Condition),
    If(Box<Branches>),
    While(Box<Loop>),
    Mark(Place),
    From,
    To,
    Cascade,
    Capture(Place),
    Flip(Place),
    ChangeOwner(Place),
    ChangeType(PieceType, Place),
    /// Without an owner, the piece is the mover's.
    Create(Option<Player>, PieceType, Place),
    SetAttribute(Attribute, Condition),
    SetFlag(Flag, Condition),
    SetPositionFlag(Flag, Condition, Place),
    Add(Box<Add>),
}

pub(crate) struct Branches {
    pub condition: Condition,
    pub then: Box<[Instruction]>,
    pub otherwise: Box<[Instruction]>,
}

pub(crate) struct Loop {
    pub span: Span,
    pub condition: Condition,
    pub body: Box<[Instruction]>,
}

pub(crate) struct Add {
    pub span: Span,
    /// One move for each, or one plain move if there is none.
    pub promotions: Box<[PieceType]>,
    pub is_copy: bool,
    pub continuation: Option<Continuation>,
}

/// How a partial move goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Continuation {
    pub move_type: Option<MoveType>,
}

pub(crate) enum Condition {
    Constant(bool),
    Not(Box<Condition>),
    And(Box<[Condition]>),
    Or(Box<[Condition]>),
    Flag(Flag),
    Test(Test, Place),
}

#[derive(Clone, Copy)]
pub(crate) enum Test {
    Empty,
    Friend,
    Enemy,
    Neutral,
    OnBoard,
    Marked,
    LastFrom,
    LastTo,
    GoalPosition,
    AdjacentToEnemy,
    Piece(PieceType),
    InZone(Zone),
    Position(Square),
    PositionFlag(Flag),
    Attacked(Option<MoveType>),
    Defended(Option<MoveType>),
    Attribute(Attribute),
}
