//! Recognises capture chains that mark their victims and remove them at the end, as in most kinds of draughts.
//!
//! Such a jump looks ahead over much of the board, so it has far too many branches to list. Only what all its branches
//! share is read, and it is guessed to be a plain capturing jump. The definition's `removes_at_end` says the rest.

use zrf_definition::{Board, ChainPromotion};
use zrf_engine::ground::{Class, Colours, Diagrams, Fuel, GroundRules, NodeId, Usage};
use zrf_rules::{
    Attribute, PieceType, Player, Rules, Square,
    interpreter::Effect,
    program::{Block, Continuation},
};

use super::source_moves::{Branch, SourceMove};
use crate::correspondence::Correspondence;

/// The same changes of type come on most paths, and from every square.
const NODES_SEARCHED_FOR_TYPES: usize = 200;

/// The source's chain marker, if a move sets it on a piece that does not move.
pub(super) fn victim_mark(ground: &mut GroundRules) -> Option<Attribute> {
    let rules = ground.rules().clone();
    let mark = rules.chain_marker()?;
    let is_unmarked = |_, class| (class == Class::Attribute(mark)).then_some(false);
    let mut marks_victim = |block: &Block, owner, start| {
        let Some(root) = ground.unroll(block.id, owner, start, &is_unmarked, &mut { Fuel::BLOCK }) else {
            return false;
        };
        ground.diagrams().common_paths(root).into_iter().any(|(id, path)| {
            let legs = &ground.diagrams().ground_move(id).legs;
            let stays = |square| legs.iter().all(|&(from, to)| square != from && square != to);
            path.effects
                .iter()
                .any(|&(square, effect)| effect == Effect::SetAttribute(mark, true) && stays(square))
        })
    };
    let (setter, owner) = (rules.blocks().find(|block| block.may_set(mark))?, rules.sides().next()?);
    rules.board.live_squares().any(|start| marks_victim(setter, owner, start)).then_some(mark)
}

/// Each type that a jump gives to the piece that it marks, with the types which that piece may have had.
pub(super) fn marked_types(
    diagrams: &Diagrams,
    root: NodeId,
    mover: Player,
    mark: Attribute,
    usage: &Usage,
    rules: &Rules,
) -> Vec<(PieceType, PieceType)> {
    let mut changes = Vec::new();
    diagrams.paths(root, NODES_SEARCHED_FOR_TYPES, |path, _| {
        for &(square, effect) in &path.effects {
            if let Effect::ChangeType(marked) = effect
                && path.effects.contains(&(square, Effect::SetAttribute(mark, true)))
            {
                let victims = usage.occupancy.contents(square).flatten();
                let victims = victims
                    .filter(|&piece| !piece.has(mark) && path.allows(square, Some(piece), mover, rules));
                changes.extend(victims.map(|piece| (marked, piece.kind)));
            }
        }
        Some(())
    });
    changes
}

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

    /// For each jump, one plain capture for each square where its victim may stand. Unless `keeps_kinds`, the jumps that
    /// can begin a chain are taken to be those that go on with it.
    pub fn as_plain_captures(
        &self,
        rules: &Rules,
        usage: &Usage,
        board: &Board,
        keeps_kinds: bool,
    ) -> Vec<SourceMove<'r>> {
        let promotion_ends_chain = self.promotion_in_chain() == ChainPromotion::Stops;
        let mut captures = Vec::new();
        for jump in
            self.jumps.iter().filter(|jump| keeps_kinds || rules.priority_rank(jump.block.move_type) == 0)
        {
            let promotions =
                self.promoting_version(jump).map(|version| version.promotions.clone()).unwrap_or_default();
            let continuation = if promotion_ends_chain && !promotions.is_empty() {
                None
            } else if keeps_kinds {
                let mut next_types = jump.block.continuations();
                next_types
                    .find(|next| self.correspondence.move_kinds.contains_key(next))
                    .map(|move_type| Continuation { move_type })
            } else {
                Some(Continuation { move_type: jump.block.move_type })
            };
            let mut line = self.line_of(jump, board);
            // A jump along a file may pass only the dark squares.
            line.retain(|&square| !usage.occupancy.contents(square).eq([None]));
            for &victim in
                line.iter().filter(|&&square| jump.branch.colours_of(square).includes(Colours::ENEMY))
            {
                let (branch, effects) =
                    (only_enemy_on(victim, &line, &jump.branch), vec![(victim, Effect::Capture)]);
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
        let passed = board.ray(from, offset.signum()).take_while(|&cell| cell != to);
        passed.chain([to]).filter_map(|cell| self.correspondence.square(cell)).collect()
    }
}

/// The branch in which the line is empty but for an enemy on `victim`, of the types that `common` allows there.
fn only_enemy_on(victim: Square, line: &[Square], common: &Branch) -> Branch {
    let test = |square| match common.test_on(square) {
        _ if square != victim => Colours::EMPTY.into(),
        Some(test) if common.colours_of(square) == Colours::ENEMY => test.clone(),
        _ => Colours::ENEMY.into(),
    };
    Branch { squares: line.iter().map(|&square| (square, test(square))).collect(), ..Branch::default() }
}
