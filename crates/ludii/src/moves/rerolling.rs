//! Loop rerolling: finds code that is repeated with other directions, squares, zones or types of piece.
//!
//! ZRF has no loop over those, so authors expand one macro for each. Ludii limits the length of a game, and a
//! [program](super::program) undoes that expansion.

use std::{
    mem::{Discriminant, discriminant},
    ops::Range,
};

use zrf_rules::{
    Attribute, Flag, GoTarget, Id, MoveType, PieceType, Player,
    program::{Condition, Continuation, Instruction, Place, Test},
};

/// The longest body of a loop that is looked for, in instructions of one list.
const MAX_PERIOD: usize = 24;
/// A loop is worth its own text and tables only if it saves so many tokens.
const MIN_SAVING: usize = 16;

/// A part of the code that must be the same in every pass of a loop.
#[derive(PartialEq)]
pub enum Token<'c> {
    Instruction(Discriminant<Instruction>),
    Go(GoTarget),
    Owner(Option<Player>),
    Attribute(Attribute),
    Flag(Flag),
    Add(&'c [PieceType], bool, Option<Continuation>),
    Condition(Discriminant<Condition>),
    Constant(bool),
    Test(Discriminant<Test>),
    MoveType(Option<MoveType>),
    Predicate(usize),
    Place(Discriminant<Place>),
    End,
}

pub fn place_of(instruction: &Instruction) -> Option<Place> {
    use Instruction::*;
    match instruction {
        MoveCursor(place) | Mark(place) | Capture(place) | Flip(place) | ChangeOwner(place) => Some(*place),
        ChangeType(_, place) | Create(_, _, place) | SetPositionFlag(_, _, place) => Some(*place),
        _ => None,
    }
}

pub fn condition_of(instruction: &Instruction) -> Option<&Condition> {
    use Instruction::*;
    match instruction {
        Verify(value) | SetAttribute(_, value) | SetFlag(_, value) | SetPositionFlag(_, value, _) => {
            Some(value)
        }
        If(branches) => Some(&branches.condition),
        While(repeated) => Some(&repeated.condition),
        _ => None,
    }
}

pub fn bodies_of(instruction: &Instruction) -> [&[Instruction]; 2] {
    match instruction {
        Instruction::If(branches) => [&branches.then, &branches.otherwise],
        Instruction::While(repeated) => [&repeated.body, &[]],
        _ => [&[], &[]],
    }
}

pub fn operands_of(condition: &Condition) -> &[Condition] {
    match condition {
        Condition::Not(inner) => std::slice::from_ref(inner),
        Condition::And(operands) | Condition::Or(operands) => operands,
        _ => &[],
    }
}

/// Two lists of instructions can be passes of one loop if their shapes are equal.
pub fn shape(instructions: &[Instruction]) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    push_instructions(instructions, &mut tokens);
    tokens
}

fn push_instructions<'c>(instructions: &'c [Instruction], tokens: &mut Vec<Token<'c>>) {
    for instruction in instructions {
        tokens.push(Token::Instruction(discriminant(instruction)));
        tokens.extend(match instruction {
            Instruction::Go(target) => Some(Token::Go(*target)),
            Instruction::Create(owner, ..) => Some(Token::Owner(*owner)),
            Instruction::SetAttribute(attribute, _) => Some(Token::Attribute(*attribute)),
            Instruction::SetFlag(flag, _) | Instruction::SetPositionFlag(flag, ..) => {
                Some(Token::Flag(*flag))
            }
            Instruction::Add(add) => Some(Token::Add(&add.promotions, add.is_copy, add.continuation)),
            _ => None,
        });
        tokens.extend(place_of(instruction).map(|place| Token::Place(discriminant(&place))));
        condition_of(instruction).into_iter().for_each(|condition| push_condition(condition, tokens));
        if matches!(instruction, Instruction::If(_) | Instruction::While(_)) {
            for body in bodies_of(instruction) {
                push_instructions(body, tokens);
                tokens.push(Token::End);
            }
        }
    }
}

fn push_condition(condition: &Condition, tokens: &mut Vec<Token>) {
    tokens.push(Token::Condition(discriminant(condition)));
    match condition {
        Condition::Constant(value) => tokens.push(Token::Constant(*value)),
        Condition::Flag(flag) => tokens.push(Token::Flag(*flag)),
        Condition::Test(test, place) => {
            tokens.extend([Token::Test(discriminant(test)), Token::Place(discriminant(place))]);
            tokens.extend(match *test {
                Test::PositionFlag(flag) => Some(Token::Flag(flag)),
                Test::Attribute(attribute) => Some(Token::Attribute(attribute)),
                Test::Attacked(move_type) | Test::Defended(move_type) => Some(Token::MoveType(move_type)),
                Test::Predicate(id) => Some(Token::Predicate(id.index())),
                _ => None,
            });
        }
        Condition::Not(_) | Condition::And(_) | Condition::Or(_) => {
            operands_of(condition).iter().for_each(|operand| push_condition(operand, tokens));
            tokens.push(Token::End);
        }
    }
}

/// Cuts a list into runs, each with the length of one pass. A run that is no loop is one instruction.
pub fn runs(instructions: &[Instruction]) -> Vec<(Range<usize>, usize)> {
    let shapes: Vec<_> = instructions.chunks(1).map(shape).collect();
    let (mut runs, mut start) = (Vec::new(), 0);
    while start < shapes.len() {
        let rest = &shapes[start..];
        let with_period = |period: usize| {
            let passes = rest.chunks_exact(period).take_while(|pass| *pass == &rest[..period]).count();
            ((passes - 1) * rest[..period].iter().map(Vec::len).sum::<usize>(), passes, period)
        };
        let best = (1..=MAX_PERIOD.min(rest.len() / 2)).map(with_period).max();
        let (_, passes, period) = best.filter(|&(saving, ..)| saving >= MIN_SAVING).unwrap_or((0, 1, 1));
        runs.push((start..start + passes * period, period));
        start += passes * period;
    }
    runs
}
