//! Move code with its names looked up.

use zrf_base::diagnostic::Span;

use super::{Attribute, Board, Flag, Id, MoveType, PieceType, Player, Region, Square, Step, Zone};

/// Identifies a block within its `Rules`. [`Rules::block`](crate::Rules::block) looks it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId {
    pub piece: PieceType,
    /// Its place among that piece's [blocks](crate::PieceRules::blocks), from 0.
    pub index: u32,
}

pub struct Block {
    pub id: BlockId,
    pub span: Span,
    pub move_type: Option<MoveType>,
    pub body: Box<[Instruction]>,
    /// Where each of its [instructions](Self::instructions) was written.
    pub places: Box<[Span]>,
}

impl Block {
    /// Whether the block runs when moves are limited to `wanted`, if they are.
    pub fn is_of(&self, wanted: Option<MoveType>) -> bool {
        wanted.is_none() || self.move_type == wanted
    }

    /// In the order written, those within others too.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        let mut open: Vec<_> = self.body.iter().rev().collect();
        std::iter::from_fn(move || {
            let instruction = open.pop()?;
            match instruction {
                Instruction::If(branches) => {
                    open.extend(branches.then.iter().chain(&branches.otherwise).rev())
                }
                Instruction::While(repeated) => open.extend(repeated.body.iter().rev()),
                _ => {}
            }
            Some(instruction)
        })
    }

    /// The move type that each of its partial moves goes on with.
    pub fn continuations(&self) -> impl Iterator<Item = Option<MoveType>> {
        self.instructions().filter_map(|instruction| match instruction {
            Instruction::Add(add) => Some(add.continuation?.move_type),
            _ => None,
        })
    }

    /// Whether it may make an attribute true.
    pub fn may_set(&self, wanted: Attribute) -> bool {
        self.instructions().any(|instruction| match instruction {
            Instruction::SetAttribute(_, Condition::Constant(false)) => false,
            Instruction::SetAttribute(attribute, _) => *attribute == wanted,
            _ => false,
        })
    }

    pub fn tests_attributes(&self) -> bool {
        self.body.iter().any(|instruction| instruction.reads(|test| matches!(test, Test::Attribute(_))))
    }

    pub fn reads_last_move(&self) -> bool {
        self.body
            .iter()
            .any(|instruction| instruction.reads(|test| matches!(test, Test::LastFrom | Test::LastTo)))
    }
}

pub struct DropBlock {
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
pub enum Place {
    Cursor,
    Step(Step),
    Square(Square),
}

pub enum Instruction {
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

impl Instruction {
    /// Whether it makes a wanted test. Going to an end of the last move counts as a test of that end.
    fn reads(&self, is_wanted: fn(Test) -> bool) -> bool {
        let any = |instructions: &[Self]| instructions.iter().any(|inner| inner.reads(is_wanted));
        match self {
            Self::If(branches) => {
                branches.condition.reads(is_wanted) || any(&branches.then) || any(&branches.otherwise)
            }
            Self::While(repeated) => repeated.condition.reads(is_wanted) || any(&repeated.body),
            Self::Verify(condition)
            | Self::SetAttribute(_, condition)
            | Self::SetFlag(_, condition)
            | Self::SetPositionFlag(_, condition, _) => condition.reads(is_wanted),
            Self::Go(Landmark::LastFrom) => is_wanted(Test::LastFrom),
            Self::Go(Landmark::LastTo) => is_wanted(Test::LastTo),
            _ => false,
        }
    }
}

pub struct Branches {
    pub condition: Condition,
    pub then: Box<[Instruction]>,
    pub otherwise: Box<[Instruction]>,
}

pub struct Loop {
    pub span: Span,
    pub condition: Condition,
    pub body: Box<[Instruction]>,
}

pub struct Add {
    pub span: Span,
    /// One move for each, or one plain move if there is none.
    pub promotions: Box<[PieceType]>,
    pub is_copy: bool,
    pub continuation: Option<Continuation>,
}

/// How a partial move goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Continuation {
    pub move_type: Option<MoveType>,
}

pub enum Condition {
    Constant(bool),
    Not(Box<Condition>),
    And(Box<[Condition]>),
    Or(Box<[Condition]>),
    Flag(Flag),
    Test(Test, Place),
}

impl Condition {
    fn reads(&self, is_wanted: fn(Test) -> bool) -> bool {
        match self {
            Self::Not(inner) => inner.reads(is_wanted),
            Self::And(operands) | Self::Or(operands) => operands.iter().any(|inner| inner.reads(is_wanted)),
            Self::Test(test, _) => is_wanted(*test),
            Self::Constant(_) | Self::Flag(_) => false,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Test {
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

/// A square that `go` can jump to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    /// The start of the current leg.
    From,
    /// The end of the current leg.
    To,
    /// The marked square.
    Mark,
    /// The start of the last move.
    LastFrom,
    /// The end of the last move.
    LastTo,
}
