//! Move code: blocks, instructions and conditions.

use zrf_base::diagnostic::Span;

use super::{Landmark, Name};

/// One list of a `moves` or `drops` section: a little program that adds moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Block {
    /// The whole list.
    pub span: Span,
    /// The latest `(move-type …)` before it in its section.
    pub move_type: Option<Name>,
    /// The program. A drop's first step may name a zone.
    pub body: Vec<Statement>,
}

/// An instruction and its place in the source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Statement {
    /// The word or list.
    pub span: Span,
    /// What it does.
    pub instruction: Instruction,
}

impl Block {
    /// Every statement in the order written, nested ones included.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        Statement::within(&self.body)
    }
}

impl Statement {
    /// Every statement of a body in the order written, nested ones included.
    pub fn within(body: &[Self]) -> impl Iterator<Item = &Self> {
        let mut stack: Vec<_> = body.iter().rev().collect();
        std::iter::from_fn(move || {
            let statement = stack.pop()?;
            match &statement.instruction {
                Instruction::If(_, then, otherwise) => stack.extend(then.iter().chain(otherwise).rev()),
                Instruction::While(_, body) => stack.extend(body.iter().rev()),
                _ => {}
            }
            Some(statement)
        })
    }

    /// The parts of its own condition that are not `and`, `or` or `not`.
    pub fn atomic_conditions(&self) -> impl Iterator<Item = &Condition> {
        use Instruction::*;
        let mut stack: Vec<&Condition> = match &self.instruction {
            Verify(own) | If(own, ..) | While(own, _) => vec![own],
            SetAttribute(_, own) | SetFlag(_, own) | SetPositionFlag(_, own, _) => vec![own],
            _ => Vec::new(),
        };
        std::iter::from_fn(move || {
            loop {
                match stack.pop()? {
                    Condition::Not(inner) => stack.push(inner),
                    Condition::And(operands) | Condition::Or(operands) => stack.extend(operands.iter().rev()),
                    atom => return Some(atom),
                }
            }
        })
    }

    /// Whether it is `add` or one of its variants.
    pub fn is_add(&self) -> bool {
        matches!(self.instruction, Instruction::Add(..))
    }
}

/// A square, named outright or as a step from the cursor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Place {
    /// A direction or a position.
    Named(Name),
    /// `(opposite direction)`
    Opposite(Name),
}

impl Place {
    /// The name in it.
    pub fn name(&self) -> &Name {
        match self {
            Self::Named(name) | Self::Opposite(name) => name,
        }
    }
}

/// What move code can do. A place left out is the cursor's square.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Instruction {
    /// Moves the cursor, or ends the block if there is no such link.
    Step(Place),
    /// `(go …)`, and `back`, which is `(go mark)`.
    Go(Landmark),
    /// `(verify condition)`
    Verify(Box<Condition>),
    /// `(if condition then… else otherwise…)`
    If(Box<Condition>, Vec<Statement>, Vec<Statement>),
    /// `(while condition body…)`
    While(Box<Condition>, Vec<Statement>),
    /// `mark`
    Mark(Option<Place>),
    /// `from`
    From,
    /// `to`
    To,
    /// `cascade`
    Cascade,
    /// `capture`
    Capture(Option<Place>),
    /// `flip`
    Flip(Option<Place>),
    /// `change-owner`
    ChangeOwner(Option<Place>),
    /// `(change-type piece [place])`
    ChangeType(Name, Option<Box<Place>>),
    /// `(create [player] [piece] [place])`, with whichever words were given.
    Create(Vec<Place>),
    /// `(set-attribute attribute condition)`
    SetAttribute(Name, Box<Condition>),
    /// `(set-flag flag condition)`
    SetFlag(Name, Box<Condition>),
    /// `(set-position-flag flag condition [place])`
    SetPositionFlag(Name, Box<Condition>, Option<Box<Place>>),
    /// `add` or one of its variants, with piece types. The last name of a partial add may be a move type.
    Add(AddKind, Vec<Name>),
}

/// The four ways to add a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddKind {
    /// `add`
    Plain,
    /// `add-copy`: the piece also stays where it was.
    Copy,
    /// `add-partial`: the piece moves again.
    Partial,
    /// `add-copy-partial`
    CopyPartial,
}

/// A condition in move code. A `not-` form of a built-in test is given as [`Condition::Not`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Condition {
    /// `true` or `false`
    Constant(bool),
    /// `(not condition)`
    Not(Box<Condition>),
    /// `(and condition…)`
    And(Vec<Condition>),
    /// `(or condition…)`
    Or(Vec<Condition>),
    /// `(flag? flag)`
    Flag(Name),
    /// A test of the cursor's square, or of another place.
    Test(Test, Option<Place>),
}

/// A test of one square.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Test {
    /// `empty?`
    Empty,
    /// `friend?`
    Friend,
    /// `enemy?`
    Enemy,
    /// `neutral?`
    Neutral,
    /// `on-board?`
    OnBoard,
    /// `marked?`
    Marked,
    /// `last-from?`
    LastFrom,
    /// `last-to?`
    LastTo,
    /// `goal-position?`
    GoalPosition,
    /// `adjacent-to-enemy?`
    AdjacentToEnemy,
    /// `(piece? piece)`
    Piece(Name),
    /// `(in-zone? zone)`
    InZone(Name),
    /// `(position? position)`
    Position(Name),
    /// `(position-flag? flag)`
    PositionFlag(Name),
    /// `(attacked? [move-type])`. A lone name is given as the place, though it may be a move type.
    Attacked(Option<Name>),
    /// `(defended? [move-type])`, with a lone name given in the same way.
    Defended(Option<Name>),
    /// Any other name, which should be an attribute.
    Attribute(Name),
}
