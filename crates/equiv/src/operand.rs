//! Splits an instruction of bytecode into operands, so that whatever a matching could rename stands by itself.
//!
//! The matcher reads them as evidence, and the prover to decide whether two blocks are the same program.

use std::mem::discriminant;

use smallvec::{SmallVec, smallvec};
use zrf_engine::bytecode::{Code, Op, Place};
use zrf_rules::{
    Attribute, MoveType, PieceType, Player, PredicateId, Square, Step, Zone, interpreter::Effect,
    intrinsic::Intrinsic, program::Test,
};

use crate::hash::hash;

#[derive(Clone, Copy)]
pub(crate) enum Operand<'r> {
    /// An opcode or a constant, which means the same on both sides.
    Literal(u64),
    /// With the player's symmetry applied.
    Step(Step),
    Square(Square),
    Zone(Zone),
    PieceType(PieceType),
    Create(Player, PieceType),
    /// Their order does not count.
    Promotions(&'r [PieceType]),
    Attribute(Attribute),
    /// A partial move, and the move type that it continues with.
    Continuation(Option<MoveType>),
    Attacked(Option<MoveType>),
    Defended(Option<MoveType>),
    Predicate(PredicateId),
    Intrinsic(&'r Intrinsic),
    // The last four depend on parts of the rules that the instruction does not name.
    Flip,
    Cascade,
    Neighbours,
    GoalSquares,
}

/// What an instruction does or tests, without its jump target and the name of its flag.
pub(crate) fn operands(code: &Code, op: Op) -> SmallVec<[Operand<'_>; 4]> {
    let boolean = |value: bool| Operand::Literal(value.into());
    let mut operands = smallvec![Operand::Literal(hash(discriminant(&op)))];
    match op {
        Op::Jump(_) | Op::End | Op::Stub(_) => return SmallVec::new(),
        Op::From | Op::To | Op::BranchOnFlag { .. } => {}
        Op::Cascade => operands.push(Operand::Cascade),
        Op::Move(place) | Op::Mark(place) => operands.push(place_operand(place)),
        Op::Go(target) => operands.push(Operand::Literal(target as u64)),
        Op::SetFlag(_, value) => operands.push(boolean(value)),
        Op::SetPositionFlag(_, value, place) => operands.extend([boolean(value), place_operand(place)]),
        Op::Branch { test, place, .. } => operands.extend([test_operand(test), place_operand(place)]),
        Op::Queue(place, effect) => {
            operands.push(match effect {
                Effect::Create(owner, kind) => Operand::Create(owner, kind),
                Effect::ChangeType(kind) => Operand::PieceType(kind),
                Effect::SetAttribute(attribute, _) => Operand::Attribute(attribute),
                Effect::Flip => Operand::Flip,
                Effect::ChangeOwner(_) | Effect::Capture => boolean(effect == Effect::Capture),
            });
            operands.extend([boolean(matches!(effect, Effect::SetAttribute(_, true))), place_operand(place)]);
        }
        Op::Add(id) => {
            let add = code.add(id);
            operands.extend([boolean(add.is_copy), Operand::Promotions(&add.promotions)]);
            operands.extend(add.continuation.map(|next| Operand::Continuation(next.move_type)));
            operands.extend(add.intrinsic.as_deref().map(Operand::Intrinsic));
        }
    }
    operands
}

/// The operands of all the instructions of a block.
pub(crate) fn all_operands(code: &Code) -> impl Iterator<Item = Operand<'_>> {
    code.ops().iter().flat_map(|&op| operands(code, op))
}

fn test_operand(test: Test) -> Operand<'static> {
    match test {
        Test::Piece(kind) => Operand::PieceType(kind),
        Test::InZone(zone) => Operand::Zone(zone),
        Test::Position(square) => Operand::Square(square),
        Test::Attribute(attribute) => Operand::Attribute(attribute),
        Test::Predicate(id) => Operand::Predicate(id),
        Test::Attacked(move_type) => Operand::Attacked(move_type),
        Test::Defended(move_type) => Operand::Defended(move_type),
        Test::AdjacentToEnemy => Operand::Neighbours,
        Test::GoalPosition => Operand::GoalSquares,
        // These all ask one question, who occupies the square, and differ only in how they branch on the answer.
        Test::Empty | Test::Friend | Test::Enemy | Test::OnBoard => Operand::Literal(0),
        // The low bit keeps them apart from that one.
        Test::Neutral | Test::Marked | Test::LastFrom | Test::LastTo | Test::PositionFlag(_) => {
            Operand::Literal(hash(discriminant(&test)) | 1)
        }
    }
}

fn place_operand(place: Place) -> Operand<'static> {
    match place {
        Place::Cursor => Operand::Literal(0),
        Place::Step(step) => Operand::Step(step),
        Place::Square(square) => Operand::Square(square),
    }
}
