//! Removes from a rule set all that only tracks scores and markers.
//!
//! ZRF can neither count nor follow a connection in a goal. So its moves, or those of a referee, work that out, and
//! record it on squares where nobody plays. The goal then looks at those squares. Scoreboards and hints for the
//! computer player are kept there too.

use std::collections::BTreeSet;

use zrf_rules::{Goal, PieceType, Role, Rules, Turn, program::Block};

use super::{samples::Samples, slice::Slicer};

pub(super) struct Sliced {
    pub rules: Rules,
    /// Whether a goal has lost a part, which has to be stated anew.
    pub lacks_goal: bool,
}

/// `None` if there is nothing to remove, or no turn is left.
pub(super) fn removed_from(rules: &Rules, samples: &Samples) -> Option<Sliced> {
    let mut types_in_play = BTreeSet::new();
    for game in &samples.games {
        let squares = &game.position().squares;
        types_in_play.extend(samples.played_on.iter().filter_map(|&square| Some(squares[square]?.kind)));
    }
    let (mut sliced, mut lacks_goal) = (rules.clone(), false);
    for condition in &mut sliced.end_conditions {
        lacks_goal |= remove_tests_of_records(&mut condition.goal, rules, samples, &types_in_play);
    }
    sliced.goal_squares = sliced.board.goal_squares(&sliced.end_conditions);

    let is_kept = |turn: &Turn| samples.choosers.contains(&turn.player);
    sliced.repeat_from = rules.turns[..rules.repeat_from].iter().filter(|turn| is_kept(turn)).count();
    sliced.turns.retain(is_kept);
    let is_only_for_referee = |block: &Block| {
        let allows = |turn: &Turn| block.has_move_type(turn.move_type);
        rules.turns.iter().any(allows) && !rules.turns.iter().filter(|turn| is_kept(turn)).any(allows)
    };
    let slicer = Slicer::new(rules, &samples.played_on);
    for piece in sliced.pieces.values_mut() {
        for block in piece.moves.iter_mut().chain(piece.drops.iter_mut().map(|drop| &mut drop.block)) {
            if is_only_for_referee(block) {
                (block.body, block.places) = Default::default();
            }
            slicer.slice(block);
        }
    }
    sliced.roles = Role::table(rules.roles.len(), &sliced.turns, &sliced.teams, &sliced.end_conditions);
    let size = |rules: &Rules| rules.blocks().flat_map(Block::instructions).count();
    let is_usable = size(&sliced) < size(rules) && sliced.repeat_from < sliced.turns.len();
    is_usable.then_some(Sliced { rules: sliced, lacks_goal })
}

/// Makes each part false that is about squares or types out of play. Returns whether there was one.
fn remove_tests_of_records(
    goal: &mut Goal,
    rules: &Rules,
    samples: &Samples,
    types_in_play: &BTreeSet<PieceType>,
) -> bool {
    let is_record = match goal {
        Goal::And(parts) | Goal::Or(parts) => {
            let changes =
                parts.iter_mut().map(|part| remove_tests_of_records(part, rules, samples, types_in_play));
            return changes.filter(|&is_changed| is_changed).count() > 0;
        }
        Goal::AbsoluteConfig(_, regions) => regions.iter().any(|&region| {
            let mut squares = rules.sides().flat_map(|side| rules.board.squares_in(region, side));
            squares.all(|square| !samples.played_on.contains(&square))
        }),
        Goal::PiecesRemaining(_, Some(kind)) | Goal::TotalPieceCount(_, Some(kind)) => {
            !types_in_play.contains(kind)
        }
        Goal::Captured(kinds) => kinds.iter().all(|kind| !types_in_play.contains(kind)),
        _ => false,
    };
    if is_record {
        *goal = Goal::Or(Vec::new());
    }
    is_record
}
