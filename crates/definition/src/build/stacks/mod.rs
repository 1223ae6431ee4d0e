//! Stacks, sowing and surrounding, which are added to rules that are otherwise complete.
//!
//! Each height of a stack becomes a piece type of its own, so positions, moves and saved games need nothing new for
//! them. The definition's type stands for a single piece, and the others follow all the definition's types.

mod code;
mod goals;
mod sowing;

use std::sync::Arc;

use zrf_base::{
    diagnostic::{Error, Result, Span, grouped},
    limits,
};
use zrf_rules::{
    Id, PieceType, Placement, Rules, Square,
    intrinsic::{Intrinsic, Surround},
    program::Instruction,
};

use self::sowing::SowingPlan;
use super::{RulesBuilder, limit_error};

/// What is to be added, with its squares, steps and zones resolved.
pub(super) struct GroupRules {
    stacks: Vec<StackPlan>,
    surround: Option<Arc<Intrinsic>>,
}

struct StackPlan {
    /// The type of each height, from 1. Until the others are made, it has only the first.
    types: Vec<PieceType>,
    max: u32,
    moves_whole: bool,
    safe_from: Option<u32>,
    is_shared: bool,
    heights_at_start: Vec<(Square, u32)>,
    sowing: Option<SowingPlan>,
    span: Span,
}

impl RulesBuilder<'_> {
    /// To be called before the board is finished, since it may add zones.
    pub(super) fn group_rules(&mut self) -> Result<GroupRules> {
        let (definition, mut stacks) = (self.definition, Vec::new());
        for (id, piece) in definition.pieces.iter().enumerate() {
            let Some(stack) = &piece.stack else { continue };
            stacks.push(StackPlan {
                types: vec![PieceType::from_index(id)],
                max: stack.max,
                moves_whole: stack.moves_whole,
                safe_from: stack.safe_from,
                is_shared: piece.is_shared,
                heights_at_start: stack
                    .heights
                    .iter()
                    .map(|(&cell, &height)| (self.board.square(cell), height))
                    .collect(),
                sowing: piece.sowing.as_ref().map(|sowing| self.sowing_plan(sowing)).transpose()?,
                span: self.span_or_default(stack.span.as_ref()),
            });
        }
        let surround = definition.surround.as_ref().map(|rule| Surround {
            steps: rule.along.iter().map(|&heading| self.board.step(heading)).collect(),
            allows_suicide: rule.allows_suicide,
            has_ko: rule.has_ko,
        });
        Ok(GroupRules { stacks, surround: surround.map(|rule| Arc::new(Intrinsic::Surround(rule))) })
    }
}

impl GroupRules {
    pub(super) fn add_to(mut self, mut rules: Rules) -> Result<Rules> {
        if let Some(surround) = self.surround {
            code::rewrite_all(&mut rules, &mut |instruction| {
                if let Instruction::Add(add) = instruction {
                    add.intrinsic = Some(surround.clone());
                }
            });
        }
        for stack in &mut self.stacks {
            stack.add_types(&mut rules)?;
        }
        for index in 0..self.stacks.len() {
            let StackPlan { types, span, .. } = &self.stacks[index];
            let (types, span) = (types.clone(), span.clone());
            let of_sowings =
                self.stacks.iter_mut().filter_map(|stack| stack.sowing.as_mut()?.again_if.as_mut());
            code::widen_tests(&mut rules, &types);
            goals::count_heights(&mut rules, of_sowings.collect(), &types, &span)?;
        }
        for stack in &self.stacks {
            stack.check_size(&rules)?;
            code::add_stack_moves(&mut rules, stack);
            stack.set_up(&mut rules);
            if let Some(sowing) = &stack.sowing {
                sowing.add_to(&mut rules, &stack.types);
            }
        }
        if !self.stacks.is_empty() {
            code::renumber_blocks(&mut rules);
            rules.goal_squares = rules.board.goal_squares(&rules.end_conditions);
        }
        Ok(rules)
    }
}

impl StackPlan {
    /// Adds a copy of the type for each further height.
    fn add_types(&mut self, rules: &mut Rules) -> Result<()> {
        let single = self.types[0];
        rules.presentation.pieces[single].stack = Some((single, 1));
        for height in 2..=self.max {
            let name = format!("{}-{height}", &rules.names.pieces[single]);
            if rules.names.pieces.get(&name).is_some() {
                let message = format!("a stack of {height} is called `{name}`, and so is another piece");
                return Err(Error::invalid(message).at(&self.span, ""));
            }
            self.types.push(PieceType::from_index(rules.pieces.len()));
            rules.names.pieces.push(&name);
            // Only single pieces come from the hand.
            let piece = zrf_rules::PieceRules { drops: Vec::new(), ..rules.pieces[single].clone() };
            rules.pieces.push(piece);
            let look = zrf_rules::PieceAppearance {
                stack: Some((single, height)),
                ..rules.presentation.pieces[single].clone()
            };
            rules.presentation.pieces.push(look);
        }
        Ok(())
    }

    /// Every move of every height tests for every height on its landing square.
    fn check_size(&self, rules: &Rules) -> Result<()> {
        let instructions = rules.pieces[self.types[0]].blocks().flat_map(|block| block.instructions());
        let adds = instructions.filter(|instruction| matches!(instruction, Instruction::Add(_))).count();
        if adds * code::INSTRUCTIONS_PER_HEIGHT * self.types.len().pow(2) <= limits::STACK_INSTRUCTIONS {
            return Ok(());
        }
        let message = format!(
            "the moves of these stacks expand to more than {} instructions",
            grouped(limits::STACK_INSTRUCTIONS)
        );
        Err(limit_error(message, &self.span).hint("give the stack a lower `max`"))
    }

    fn set_up(&self, rules: &mut Rules) {
        for &(square, height) in &self.heights_at_start {
            let holds_square = |placement: &&mut Placement| placement.squares.contains(&square);
            let Some(single) = rules.setup.iter_mut().find(holds_square) else { continue };
            single.squares.retain(|&other| other != square);
            let (owner, piece) = (single.owner, self.types[height as usize - 1]);
            match rules
                .setup
                .iter_mut()
                .find(|placement| (placement.owner, placement.piece) == (owner, piece))
            {
                Some(placement) => placement.squares.push(square),
                None => rules.setup.push(Placement { owner, piece, squares: vec![square], in_store: 0 }),
            }
        }
        rules.setup.retain(|placement| !placement.squares.is_empty() || placement.in_store > 0);
    }
}
