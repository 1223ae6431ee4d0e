//! Move programs: the code that generates the moves of a piece.
//!
//! A [`Block`] runs on a small machine. A cursor starts on the piece's square and walks the board. Instructions test
//! squares, choose the ends of the move's legs and queue effects, and each `add` emits a move. A run never changes the
//! position.

use std::sync::Arc;

use zrf_base::diagnostic::Span;

use crate::{
    Attribute, Board, Flag, Id, MoveType, PieceType, Player, PredicateId, Region, Square, Step, Zone,
    intrinsic::Intrinsic,
};

/// Identifies a block within its `Rules`. [`Rules::block`](crate::Rules::block) looks it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId {
    /// The type of piece that it belongs to.
    pub piece: PieceType,
    /// Its index among that piece's [blocks](crate::PieceRules::blocks).
    pub index: u32,
}

/// One program, which adds any number of moves.
#[derive(Clone)]
pub struct Block {
    /// Its identity within the rules.
    pub id: BlockId,
    /// Where it was written.
    pub span: Span,
    /// The type of the moves that it adds.
    pub move_type: Option<MoveType>,
    /// Its outermost instructions.
    pub body: Box<[Instruction]>,
    /// Where each of its [instructions](Self::instructions) was written.
    pub places: Box<[Span]>,
}

impl Block {
    /// Whether the block runs when moves are restricted to `wanted`. With `None`, every block does.
    pub fn has_move_type(&self, wanted: Option<MoveType>) -> bool {
        wanted.is_none() || self.move_type == wanted
    }

    /// All its instructions in the order written, nested ones included.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        let mut pending: Vec<_> = self.body.iter().rev().collect();
        std::iter::from_fn(move || {
            let instruction = pending.pop()?;
            pending.extend(instruction.children().rev());
            Some(instruction)
        })
    }

    /// Where an instruction was written. `path` has its index in the body, and then at each level among the children.
    pub(crate) fn span_at(&self, path: &[u32]) -> &Span {
        let (mut siblings, mut preceding): (Vec<_>, _) = (self.body.iter().collect(), 0);
        for &index in path {
            preceding += siblings[..index as usize].iter().map(|sibling| sibling.size()).sum::<usize>();
            siblings = siblings[index as usize].children().collect();
        }
        // Its ancestors come before it too.
        self.places.get(preceding + path.len() - 1).unwrap_or(&self.span)
    }

    /// For each `add` of a partial move, the move type with which the chain continues.
    pub fn continuations(&self) -> impl Iterator<Item = Option<MoveType>> {
        self.instructions().filter_map(|instruction| match instruction {
            Instruction::Add(add) => Some(add.continuation?.move_type),
            _ => None,
        })
    }

    /// The built-in code that its `add`s call.
    pub fn intrinsics(&self) -> impl Iterator<Item = &Intrinsic> {
        self.instructions().filter_map(|instruction| match instruction {
            Instruction::Add(add) => add.intrinsic.as_deref(),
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

    /// Whether it tests an attribute of any piece.
    pub fn tests_attributes(&self) -> bool {
        self.body.iter().any(|instruction| instruction.reads(|test| matches!(test, Test::Attribute(_))))
    }

    /// Whether it tests or goes to an end of the last move.
    pub fn reads_last_move(&self) -> bool {
        let is_of_last_move = |test| matches!(test, Test::LastFrom | Test::LastTo);
        self.body.iter().any(|instruction| instruction.reads(is_of_last_move))
    }
}

/// A block that brings a piece from the store onto the board.
#[derive(Clone)]
pub struct DropBlock {
    /// Where the block runs, if not everywhere.
    pub region: Option<Region>,
    /// The program. Each of its legs puts down a new piece.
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

/// The square that an instruction or test refers to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// The cursor's square.
    Cursor,
    /// A neighbour of the cursor, which may be off the board.
    Step(Step),
    /// A fixed square.
    Square(Square),
}

/// One statement of a block. An effect on a place that is off the board does nothing.
#[derive(Clone)]
pub enum Instruction {
    /// Moves the cursor. Leaving the board ends the run.
    MoveCursor(Place),
    /// Moves the cursor to a remembered square. If there is none, the run ends.
    Go(GoTarget),
    /// Ends the run unless the condition holds.
    Verify(Condition),
    /// Runs one of two branches.
    If(Box<Branches>),
    /// Repeats its body while a condition holds.
    While(Box<Loop>),
    /// Remembers a square as the mark.
    Mark(Place),
    /// Starts the current leg at the cursor, and not on the piece's own square.
    From,
    /// Ends the current leg at the cursor, wherever that goes later.
    To,
    /// Stores the current leg and starts another at the cursor, so that one move shifts several pieces.
    Cascade,
    /// Queues the removal of a piece.
    Capture(Place),
    /// Queues handing a piece to the player declared before its owner.
    Flip(Place),
    /// Queues handing a piece to the mover.
    ChangeOwner(Place),
    /// Queues a change of a piece's type.
    ChangeType(PieceType, Place),
    /// Queues the creation of a piece. Without an owner, it is the mover's.
    Create(Option<Player>, PieceType, Place),
    /// Queues setting an attribute of the piece that will stand on the cursor's square.
    SetAttribute(Attribute, Condition),
    /// Sets a flag for the rest of the run.
    SetFlag(Flag, Condition),
    /// Sets a flag on one square for the rest of the run.
    SetPositionFlag(Flag, Condition, Place),
    /// Emits a move with the legs and effects so far, and empties the queue of effects.
    Add(Box<Add>),
}

impl Instruction {
    /// The instructions directly inside it. Those of an `else` come after those of its `if`.
    fn children(&self) -> impl DoubleEndedIterator<Item = &Self> {
        let (first, second): (&[Self], &[Self]) = match self {
            Self::If(branches) => (&branches.then, &branches.otherwise),
            Self::While(repeated) => (&repeated.body, &[]),
            _ => (&[], &[]),
        };
        first.iter().chain(second)
    }

    /// The number of instructions in it, itself included.
    fn size(&self) -> usize {
        1 + self.children().map(Self::size).sum::<usize>()
    }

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
            Self::Go(GoTarget::LastFrom) => is_wanted(Test::LastFrom),
            Self::Go(GoTarget::LastTo) => is_wanted(Test::LastTo),
            Self::Add(add) => {
                let has_ko =
                    matches!(add.intrinsic.as_deref(), Some(Intrinsic::Surround(rule)) if rule.has_ko);
                has_ko && is_wanted(Test::LastTo)
            }
            _ => false,
        }
    }
}

/// The parts of an `if`.
#[derive(Clone)]
pub struct Branches {
    /// Chooses the branch.
    pub condition: Condition,
    /// Runs if the condition holds.
    pub then: Box<[Instruction]>,
    /// Runs if it does not.
    pub otherwise: Box<[Instruction]>,
}

/// The parts of a `while`.
#[derive(Clone)]
pub struct Loop {
    /// Where it was written.
    pub span: Span,
    /// Is tested before each round.
    pub condition: Condition,
    /// The instructions that are repeated.
    pub body: Box<[Instruction]>,
}

/// The operands of an `add`.
#[derive(Clone)]
pub struct Add {
    /// Where it was written.
    pub span: Span,
    /// The types that the piece may become. It emits one move for each, or one plain move if there is none.
    pub promotions: Box<[PieceType]>,
    /// Whether the piece of the last leg also stays where it was.
    pub is_copy: bool,
    /// How the turn goes on, if the move is partial.
    pub continuation: Option<Continuation>,
    /// Built-in code that adds effects to the move, or rejects it.
    pub intrinsic: Option<Arc<Intrinsic>>,
}

/// How the turn goes on after a partial move: the same piece moves again if it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Continuation {
    /// The only type of move that may follow, if the chain is restricted.
    pub move_type: Option<MoveType>,
}

/// A Boolean expression. `And` and `Or` evaluate from the left, and stop as soon as the value is known.
#[derive(Clone)]
pub enum Condition {
    /// Always this value.
    Constant(bool),
    /// The opposite of its operand.
    Not(Box<Condition>),
    /// Whether all operands hold.
    And(Box<[Condition]>),
    /// Whether any operand holds.
    Or(Box<[Condition]>),
    /// The value of a flag. It is false until it is set.
    Flag(Flag),
    /// A test of one square. It is false if the place is off the board.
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

/// A question about one square, as the mover sees it.
#[derive(Clone, Copy)]
pub enum Test {
    /// It holds no piece.
    Empty,
    /// It holds a piece of the mover's, or of an ally's.
    Friend,
    /// It holds a piece of any other player's, a neutral one included.
    Enemy,
    /// It holds a piece of a player who has no turn.
    Neutral,
    /// It exists.
    OnBoard,
    /// It is the mark.
    Marked,
    /// The last move started there.
    LastFrom,
    /// The last move ended there.
    LastTo,
    /// An `absolute-config` names it.
    GoalPosition,
    /// A link leads from it to an enemy.
    AdjacentToEnemy,
    /// It holds a piece of this type.
    Piece(PieceType),
    /// It is in this zone.
    InZone(Zone),
    /// It is this square.
    Position(Square),
    /// This flag has been set on it in this run.
    PositionFlag(Flag),
    /// An opponent could capture a piece of the mover's there, by any move or by one of this type.
    Attacked(Option<MoveType>),
    /// The mover could capture an opponent's piece there, by any move or by one of this type.
    Defended(Option<MoveType>),
    /// It holds a piece with this attribute set.
    Attribute(Attribute),
    /// This goal holds for the mover. The square does not matter.
    Predicate(PredicateId),
}

/// A square that `go` can jump to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoTarget {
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
