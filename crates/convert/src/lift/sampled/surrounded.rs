//! Proposes definitions for a game whose drops are too large to unroll, because they search for groups of pieces.
//!
//! Nothing is read from such a drop. The rest of the game is lifted with plain drops in its place, and each known rule
//! of surrounded groups is added in turn. Only random games can tell which one fits.

use std::sync::Arc;

use zrf_base::Budget;
use zrf_definition::{Condition, Illegal, MoveTest, Surround};
use zrf_engine::game::Game;
use zrf_rules::{
    Rules, Square,
    program::{self, Block, Instruction, Place, Test},
};

use super::first_guess;
use crate::lift::Lifted;

/// Empty unless the game has only drops.
pub(super) fn proposals(rules: &Arc<Rules>, budget: Budget) -> Vec<Lifted> {
    let Some(plain) = lift_with_plain_drops(rules, budget) else { return Vec::new() };
    let mut along = plain.definition.board.adjacent();
    along.sort();
    let with_rule = |allows_suicide, has_ko| {
        let mut lifted = plain.clone();
        lifted.definition.surround =
            Some(Surround { along: along.clone(), allows_suicide, has_ko, span: None });
        lifted
    };
    let mut without_captures = with_rule(false, false);
    without_captures
        .definition
        .illegal
        .push(Illegal { condition: Condition::Moved(MoveTest::Capture), span: None });
    // The simplest come first, so that no rule is added which the games do not call for.
    vec![
        with_rule(false, false),
        without_captures,
        with_rule(false, true),
        with_rule(true, false),
        with_rule(true, true),
    ]
}

fn lift_with_plain_drops(rules: &Arc<Rules>, budget: Budget) -> Option<Lifted> {
    // Such a game begins with every point free to play on. The other squares only serve its searches.
    let start = Game::new(rules.clone()).ok()?;
    let is_played_on = |square| {
        start.legal_moves().iter().any(|step| step.primary_leg().is_some_and(|leg| leg.to == square))
    };
    let hidden: Vec<_> = rules
        .board
        .live_squares()
        .filter(|&square| !is_played_on(square) && start.position().squares[square].is_none())
        .collect();
    let mut simplified = Rules::clone(rules);
    for piece in simplified.pieces.values_mut() {
        if !piece.moves.is_empty() {
            return None;
        }
        for drop in &mut piece.drops {
            drop.block = plain_drop(&drop.block, &hidden)?;
        }
    }
    first_guess(simplified, budget)
}

/// A block that only tests for an empty square that is not hidden, and ends as this one does.
fn plain_drop(block: &Block, hidden: &[Square]) -> Option<Block> {
    let add = block.instructions().filter(|instruction| matches!(instruction, Instruction::Add(_))).last()?;
    let here = |test| program::Condition::Test(test, Place::Cursor);
    let is_hidden =
        program::Condition::Or(hidden.iter().map(|&square| here(Test::Position(square))).collect());
    let body = [
        Instruction::Verify(here(Test::Empty)),
        Instruction::Verify(program::Condition::Not(is_hidden.into())),
        add.clone(),
    ];
    Some(Block {
        places: body.iter().map(|_| block.span.clone()).collect(),
        body: body.into(),
        ..block.clone()
    })
}
