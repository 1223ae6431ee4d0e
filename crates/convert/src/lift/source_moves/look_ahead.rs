//! Drops the look-ahead with which a ZRF decides whether a chain goes on.
//!
//! Many files add a jump as a partial move only if they find another jump from its landing. A chain that cannot go on
//! ends by itself, so a definition has one move where the source has two.

use zrf_base::bdd::Bdds;
use zrf_engine::ground::Diagrams;
use zrf_rules::{Rules, program::Block};

use super::formulas::GuardedMove;

/// Joins each move that ends its chain to one between the same squares that goes on. `None` if that is too large.
pub(super) fn without_look_ahead(
    moves: Vec<GuardedMove>,
    diagrams: &Diagrams,
    bdds: &mut Bdds,
    rules: &Rules,
) -> Option<Vec<GuardedMove>> {
    let goes_on = |each: &GuardedMove| {
        let next = diagrams.ground_move(each.id).add.continuation;
        // A second step that ends the turn, as in gating, is no chain.
        let is_link = |block: &Block| block.continuations().next().is_some();
        next.is_some_and(|next| {
            rules.blocks().any(|block| block.has_move_type(next.move_type) && is_link(block))
        })
    };
    if !moves.iter().any(goes_on) {
        return Some(moves);
    }
    let (mut kept, ending): (Vec<_>, Vec<_>) = moves.into_iter().partition(goes_on);
    let partial_count = kept.len();
    for last in ending {
        let is_twin = |other: &&mut GuardedMove| {
            let [one, other] = [other.id, last.id].map(|id| diagrams.ground_move(id));
            (&one.legs, &one.add.promotions, one.add.is_copy)
                == (&other.legs, &other.add.promotions, other.add.is_copy)
        };
        match kept[..partial_count].iter_mut().find(is_twin) {
            Some(twin) => twin.absorb(last, bdds)?,
            None => kept.push(last),
        }
    }
    kept.sort_by_key(|each| each.id);
    Some(kept)
}
