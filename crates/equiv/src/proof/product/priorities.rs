//! Lines up the `move-priorities` of the two sides.
//!
//! Only moves of the same level are paired. The levels keep the order of each side's ranks, so the highest level that
//! has a move is the same on both sides. Any choice of ranks is sound: a move of a rank that is left out has no
//! partner, and so must be proved never to be played.

use std::collections::BTreeSet;

use zrf_rules::{MoveType, PieceRules, Rules};

use crate::Side;

/// For each side, the rank that is on each level.
pub struct PriorityLevels([Vec<usize>; 2]);

impl PriorityLevels {
    /// Leaves out the ranks that have no moves, so that a dead move type does not shift the others.
    pub fn new(rules: [&Rules; 2], live_priorities: [Option<&BTreeSet<usize>>; 2]) -> Self {
        let used_ranks = rules.map(|rules| {
            let blocks = rules.pieces.values().flat_map(PieceRules::blocks);
            blocks.map(|block| rules.priority_rank(block.move_type)).collect::<BTreeSet<_>>()
        });
        // The live ranks err towards too many, and are passed over if only the used ranks are equal in number.
        let ranks = match live_priorities {
            [Some(a), Some(b)] if a.len() == b.len() || used_ranks[0].len() != used_ranks[1].len() => [a, b],
            _ => used_ranks.each_ref(),
        };
        Self(ranks.map(|ranks| ranks.iter().copied().collect()))
    }

    /// Whether a move may give way to one of a higher level.
    pub fn are_several(&self) -> bool {
        self.0.iter().any(|ranks| ranks.len() > 1)
    }

    /// `None` if the rank of this move type is left out.
    pub fn level(&self, rules: [&Rules; 2], side: Side, move_type: Option<MoveType>) -> Option<usize> {
        self.0[side].binary_search(&rules[side].priority_rank(move_type)).ok()
    }
}

/// Whether there are `move-priorities` and they omit this type. Its moves then give check only while the attacker
/// has no move of a listed type.
pub fn is_unlisted(rules: &Rules, move_type: Option<MoveType>) -> bool {
    !rules.priorities.is_empty() && rules.priority_rank(move_type) == rules.priorities.len()
}
