//! Rewrites move blocks for stacks: a test of a type is passed by all its heights, and a move splits and joins stacks.

use zrf_rules::{
    BlockId, GoTarget, PieceRules, PieceType, Rules,
    program::{Add, Block, Condition, Instruction, Place, Test},
};

use super::StackPlan;
use crate::build::code::Code;

/// A test, a change of type and an `add`, with the change of what stays behind.
pub(super) const INSTRUCTIONS_PER_HEIGHT: usize = 7;

/// Calls `change` on every instruction of every block, the inner ones first.
pub(super) fn rewrite_all(rules: &mut Rules, change: &mut dyn FnMut(&mut Instruction)) {
    for block in rules.pieces.values_mut().flat_map(blocks_mut) {
        rewrite(&mut block.body, change);
    }
}

/// Makes each test for the first of `types` a test for any of them.
pub(super) fn widen_tests(rules: &mut Rules, types: &[PieceType]) {
    rewrite_all(rules, &mut |instruction| match instruction {
        Instruction::If(branches) => widen(&mut branches.condition, types),
        Instruction::While(repeated) => widen(&mut repeated.condition, types),
        Instruction::Verify(condition)
        | Instruction::SetAttribute(_, condition)
        | Instruction::SetFlag(_, condition)
        | Instruction::SetPositionFlag(_, condition, _) => widen(condition, types),
        _ => {}
    });
}

/// Replaces each `add` of each height by one for each thing that the landing square may hold.
pub(super) fn add_stack_moves(rules: &mut Rules, stack: &StackPlan) {
    for (height, &kind) in (1..).zip(&stack.types) {
        for block in blocks_mut(&mut rules.pieces[kind]) {
            rewrite(&mut block.body, &mut |instruction| {
                if let Instruction::Add(add) = instruction {
                    *instruction = StackMove { stack, height, add }.instruction();
                }
            });
        }
    }
}

/// Gives the blocks their identities and places anew, after they have been copied and rewritten.
pub(super) fn renumber_blocks(rules: &mut Rules) {
    for piece in rules.pieces.ids() {
        for (index, block) in (0..).zip(blocks_mut(&mut rules.pieces[piece])) {
            block.id = BlockId { piece, index };
            block.places = vec![block.span.clone(); block.instructions().count()].into();
        }
    }
}

fn blocks_mut(piece: &mut PieceRules) -> impl Iterator<Item = &mut Block> {
    piece.moves.iter_mut().chain(piece.drops.iter_mut().map(|drop| &mut drop.block))
}

fn rewrite(body: &mut [Instruction], change: &mut dyn FnMut(&mut Instruction)) {
    for instruction in body {
        match instruction {
            Instruction::If(branches) => {
                rewrite(&mut branches.then, change);
                rewrite(&mut branches.otherwise, change);
            }
            Instruction::While(repeated) => rewrite(&mut repeated.body, change),
            _ => {}
        }
        change(instruction);
    }
}

fn widen(condition: &mut Condition, types: &[PieceType]) {
    match condition {
        Condition::Not(inner) => widen(inner, types),
        Condition::And(operands) | Condition::Or(operands) => {
            operands.iter_mut().for_each(|operand| widen(operand, types));
        }
        Condition::Test(Test::Piece(kind), place) if *kind == types[0] => {
            *condition = is_any_of(types, *place)
        }
        _ => {}
    }
}

fn is_any_of(types: &[PieceType], place: Place) -> Condition {
    Condition::Or(types.iter().map(|&kind| Condition::Test(Test::Piece(kind), place)).collect())
}

/// One `add` of a stack of one height, with the cursor on the landing square.
struct StackMove<'m> {
    stack: &'m StackPlan,
    height: usize,
    add: &'m Add,
}

impl StackMove<'_> {
    fn lifted(&self) -> usize {
        if self.stack.moves_whole { self.height } else { 1 }
    }

    fn instruction(&self) -> Instruction {
        let types = &self.stack.types;
        let mut joining = Code::new();
        for (met, &kind) in (1..).zip(types).take(types.len() - self.lifted()) {
            joining = joining.if_then(is_any_of(&[kind], Place::Cursor), self.arrive_as(met + self.lifted()));
        }
        let mut landing = self.arrive_as(self.lifted());
        if let Some(safe) = self.stack.safe_from.and_then(|height| types.get(height as usize - 1..)) {
            landing = Code::new().if_then(Condition::Not(Box::new(is_any_of(safe, Place::Cursor))), landing);
        }
        let friend = (!self.stack.is_shared).then_some(Condition::Test(Test::Friend, Place::Cursor));
        let joins = Condition::And(friend.into_iter().chain([is_any_of(types, Place::Cursor)]).collect());
        let mut body = Vec::from(Code::new().if_else(joins, joining, landing).into_body());
        body.remove(0)
    }

    /// Adds the move that leaves a stack of this height on the landing square.
    fn arrive_as(&self, height: usize) -> Code {
        let become_stack_of =
            |height: usize| Instruction::ChangeType(self.stack.types[height - 1], Place::Cursor);
        let (mut code, left) = (Code::new(), self.height - self.lifted());
        if height != self.height {
            code = code.push(become_stack_of(height));
        }
        if left > 0 {
            code = code.push(Instruction::To).push(Instruction::Go(GoTarget::From));
            code = code.push(become_stack_of(left)).push(Instruction::Go(GoTarget::To));
        }
        code.push(Instruction::Add(Box::new(Add { is_copy: left > 0, ..self.add.clone() })))
    }
}
