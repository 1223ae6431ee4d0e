//! Flat code taken apart, so that all that a matching could rename stands by itself.

use std::mem::discriminant;

use smallvec::{SmallVec, smallvec};
use zrf_engine::ground::{Op, Place};
use zrf_rules::{
    Attribute, MoveType, PieceType, Player, Square, Table, Zone, interpreter::Effect, program::Test,
};

use super::hash::hash;

pub(super) type Links = Table<Square, Option<Square>>;

#[derive(Clone, Copy)]
pub(super) enum Token<'r> {
    /// Stands for itself.
    Word(u64),
    Step(&'r Links),
    Square(Square),
    Zone(Zone),
    Kind(PieceType),
    Create(Player, PieceType),
    /// In any order.
    Promotions(&'r [PieceType]),
    Attribute(Attribute),
    /// A partial move, and the type that it goes on with.
    GoesOn(Option<MoveType>),
    Attacked(Option<MoveType>),
    Defended(Option<MoveType>),
    /// These four read more of the rules than they name.
    Flip,
    Cascade,
    Neighbours,
    GoalSquares,
}

/// What an op does or asks, without its jump and the name of its flag. The tests of colour all ask the same.
pub(super) fn tokens(op: Op<'_>) -> SmallVec<[Token<'_>; 4]> {
    let word = |value: bool| Token::Word(value.into());
    let mut tokens = smallvec![Token::Word(hash(discriminant(&op)))];
    match op {
        Op::Jump(_) | Op::End | Op::Stub(_) => return SmallVec::new(),
        Op::From | Op::To | Op::BranchOnFlag { .. } => {}
        Op::Cascade => tokens.push(Token::Cascade),
        Op::Move(at) | Op::Mark(at) => tokens.push(place(at)),
        Op::Go(landmark) => tokens.push(Token::Word(landmark as u64)),
        Op::SetFlag(_, value) => tokens.push(word(value)),
        Op::SetPositionFlag(_, value, at) => tokens.extend([word(value), place(at)]),
        Op::Branch { test: asked, place: at, .. } => tokens.extend([test(asked), place(at)]),
        Op::Queue(at, effect) => {
            tokens.push(match effect {
                Effect::Create(owner, kind) => Token::Create(owner, kind),
                Effect::ChangeType(kind) => Token::Kind(kind),
                Effect::SetAttribute(attribute, _) => Token::Attribute(attribute),
                Effect::Flip => Token::Flip,
                Effect::ChangeOwner(_) | Effect::Capture => word(effect == Effect::Capture),
            });
            tokens.extend([word(matches!(effect, Effect::SetAttribute(_, true))), place(at)]);
        }
        Op::Add(add) => {
            tokens.extend([word(add.is_copy), Token::Promotions(&add.promotions)]);
            tokens.extend(add.continuation.map(|then| Token::GoesOn(then.move_type)));
        }
    }
    tokens
}

fn test(test: Test) -> Token<'static> {
    match test {
        Test::Piece(kind) => Token::Kind(kind),
        Test::InZone(zone) => Token::Zone(zone),
        Test::Position(square) => Token::Square(square),
        Test::Attribute(attribute) => Token::Attribute(attribute),
        Test::Attacked(only) => Token::Attacked(only),
        Test::Defended(only) => Token::Defended(only),
        Test::AdjacentToEnemy => Token::Neighbours,
        Test::GoalPosition => Token::GoalSquares,
        Test::Empty | Test::Friend | Test::Enemy | Test::OnBoard => Token::Word(0),
        Test::Neutral | Test::Marked | Test::LastFrom | Test::LastTo | Test::PositionFlag(_) => {
            Token::Word(hash(discriminant(&test)) | 1)
        }
    }
}

fn place(place: Place<'_>) -> Token<'_> {
    match place {
        Place::Cursor => Token::Word(0),
        Place::Step(links) => Token::Step(links),
        Place::Square(square) => Token::Square(square),
    }
}
