//! Recognises capture chains that mark their victims and remove them at the end, as in most kinds of draughts.
//!
//! Such a jump looks ahead over much of the board, so it has far too many branches to list. Only what all its branches
//! share is read, and it is guessed to be a plain capturing jump. The definition's `removes_at_end` says the rest.

use zrf_definition::{Board, ChainPromotion};
use zrf_engine::ground::Colours;
use zrf_rules::{Rules, Square, interpreter::Effect, program::Continuation};

use super::source_moves::{Branch, SourceMove};
use crate::correspondence::Correspondence;

/// The moves of the blocks that mark a victim.
pub(super) struct MarkingJumps<'j, 'r> {
    pub jumps: Vec<SourceMove<'r>>,
    pub correspondence: &'j Correspondence,
}

impl<'r> MarkingJumps<'_, 'r> {
    /// What happens to a chain that passes through the promotion zone.
    pub fn promotion_in_chain(&self) -> ChainPromotion {
        let goes_on = |jump: &SourceMove| {
            jump.continuation.is_some_and(|next| self.correspondence.move_kinds.contains_key(&next.move_type))
        };
        let through_zone =
            self.jumps.iter().find(|jump| goes_on(jump) && self.promoting_version(jump).is_some());
        match through_zone {
            Some(jump) if jump.promotions.is_empty() => ChainPromotion::AtEnd,
            Some(_) => ChainPromotion::GoesOn,
            None => ChainPromotion::Stops,
        }
    }

    /// For each jump that can begin a chain, one plain capture for each square where its victim may stand.
    pub fn as_plain_captures(&self, rules: &Rules, board: &Board) -> Vec<SourceMove<'r>> {
        let promotion_ends_chain = self.promotion_in_chain() == ChainPromotion::Stops;
        let mut captures = Vec::new();
        for jump in self.jumps.iter().filter(|jump| rules.priority_rank(jump.block.move_type) == 0) {
            let promotions =
                self.promoting_version(jump).map(|version| version.promotions.clone()).unwrap_or_default();
            let continuation = if promotion_ends_chain && !promotions.is_empty() {
                None
            } else {
                Some(Continuation { move_type: jump.block.move_type })
            };
            let line = self.line_of(jump, board);
            for &victim in
                line.iter().filter(|&&square| jump.branch.colours_of(square).includes(Colours::ENEMY))
            {
                let (branch, effects) = (only_enemy_on(victim, &line), vec![(victim, Effect::Capture)]);
                captures.push(SourceMove {
                    promotions: promotions.clone(),
                    continuation,
                    branch,
                    effects,
                    ..jump.clone()
                });
            }
        }
        captures
    }

    /// A jump of the same piece between the same squares that promotes it.
    fn promoting_version(&self, jump: &SourceMove) -> Option<&SourceMove<'r>> {
        self.jumps.iter().find(|other| {
            other.piece == jump.piece && other.legs == jump.legs && !other.promotions.is_empty()
        })
    }

    /// The squares that a jump passes over, and the one where it lands.
    fn line_of(&self, jump: &SourceMove, board: &Board) -> Vec<Square> {
        let cells = &self.correspondence.cells;
        let Some((from, to)) = cells[jump.start].zip(cells[jump.legs[0].1]) else { return Vec::new() };
        let offset = board.offset(from, to).unwrap_or_default();
        let line = board.ray(from, offset.signum()).take(offset.length() as usize);
        line.filter_map(|cell| self.correspondence.square(cell)).collect()
    }
}

/// The branch in which the line is empty but for an enemy on `victim`.
fn only_enemy_on(victim: Square, line: &[Square]) -> Branch {
    let colour = |square| if square == victim { Colours::ENEMY } else { Colours::EMPTY };
    Branch {
        squares: line.iter().map(|&square| (square, colour(square).into())).collect(),
        facts: Vec::new(),
    }
}
