//! Checks that the moves of prisoners are drops.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use zrf_base::Budget;
use zrf_engine::ground::{Colours, GroundMove, GroundRules, NodeId, Origin, Path};
use zrf_rules::{
    Id, Square,
    interpreter::{Effect, Piece},
    program::Block,
};

use super::{
    Prison, PrisonState,
    captures::{BoardMove, Captures},
    paths_by_move,
};

/// Gives one diagram for each block with which a prisoner can move. All moves on the board must have been checked.
pub(super) fn check(
    ground: &mut GroundRules,
    captures: &mut Captures,
    origins: &[Origin],
    budget: Budget,
) -> Option<Vec<(Origin, NodeId)>> {
    let (prison, rules) = (captures.prison, captures.prison.rules);
    let new_piece = |piece: Piece| Piece::new(rules, piece.owner, piece.kind);
    let places: BTreeSet<_> =
        captures.prisoners.iter().map(|&(square, piece)| (square, new_piece(piece))).collect();
    // A piece on a killed square has no moves.
    places.iter().all(|&(square, _)| rules.board.is_live(square)).then_some(())?;
    let tests_attributes = rules.blocks().any(Block::tests_attributes);

    let mut by_block = BTreeMap::new();
    for &origin in origins.iter().filter(|origin| places.contains(&(origin.start, origin.piece))) {
        let root = prison.unroll(ground, origin, PrisonState::Unknown).filter(|_| !budget.is_spent())?;
        // A piece comes from a hand as new, so each attribute that a prisoner may have kept must be set by the drop.
        let alike = captures
            .prisoners
            .iter()
            .filter(|(_, piece)| tests_attributes && new_piece(*piece) == origin.piece);
        let kept_attributes =
            alike.fold(0, |kept, (_, piece)| kept | piece.attributes ^ origin.piece.attributes);
        let mut drops = FxHashSet::default();
        for (id, path) in paths_by_move(ground.diagrams_mut(), root)? {
            let GroundMove { legs, add } = ground.diagrams().ground_move(id);
            let [(from, to)] = legs[..] else { return None };
            if from != origin.start || add.is_copy || !is_drop_on(prison, to, &path, kept_attributes) {
                return None;
            }
            let (promotions, continuation) = (add.promotions.clone(), add.continuation);
            let step = BoardMove { legs: legs.clone(), promotions, continuation, prison_leg: None };
            captures.note_board_path(origin, &step, &path)?;
            drops.insert((to, step.promotions, continuation, path));
        }
        let (_, _, first) = by_block
            .entry((origin.block, origin.piece.owner))
            .or_insert_with(|| (origin, root, drops.clone()));
        (*first == drops).then_some(())?;
    }
    let with_moves = by_block.into_values().filter(|(_, _, drops)| !drops.is_empty());
    Some(with_moves.map(|(origin, root, _)| (origin, root)).collect())
}

/// Whether a path lands on an empty square of the board, captures nothing, and knows nothing of the prison.
fn is_drop_on(prison: &Prison, landing: Square, path: &Path, kept_attributes: u64) -> bool {
    let set_attributes = path.effects.iter().fold(0, |set, &(square, effect)| match effect {
        Effect::SetAttribute(attribute, _) if square == landing => set | 1 << attribute.index(),
        _ => set,
    });
    !prison.has(landing)
        && path.colours_of(landing) == Colours::EMPTY
        && !prison.has_other_test(path)
        && path.colours.iter().all(|&(square, _)| !prison.has(square))
        && path.effects.iter().all(|&(square, effect)| !prison.has(square) && effect != Effect::Capture)
        && kept_attributes & !set_attributes == 0
}
