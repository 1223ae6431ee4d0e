//! Pairs large blocks that are different programs, and yet generate the same moves on every board.
//!
//! Such a block has too many moves to take part in the rest of the proof. So its diagram from each square is compared
//! with that of a partner, and then forgotten. A pair is as good as two bisimilar blocks, except that its moves may
//! come in another order and be written otherwise. That matters only to notation collisions and to a random player,
//! and neither is allowed here.

use std::sync::Arc;

use zrf_base::Budget;
use zrf_engine::{
    bytecode::{Code, Op},
    ground::{Class, Fuel, GroundRules},
};
use zrf_rules::{GoTarget, PieceType, Player, Rules, Square, interpreter::Piece, program::Block};

use super::{
    comparer::{BlockClass, BlockComparer},
    move_sets::{MoveSet, MoveSets},
};
use crate::{
    SIDES, Side,
    proof::{moves::generator::GENEROUS_FUEL, obligations::notation_collisions::ObservedState},
};

/// A block with so many instructions is taken to be large.
const MANY_OPS: usize = 5_000;
/// The variables of a formula are nested as deep as the board has squares.
const MAX_SQUARES: usize = 400;

pub struct LargeBlocks<'a> {
    pub rules: [&'a Arc<Rules>; 2],
    pub observed: [ObservedState; 2],
    pub budget: Budget<'a>,
}

impl LargeBlocks<'_> {
    /// Further classes for the blocks of a piece, among those that are not in one of `classes` with the other side.
    pub fn pair<'r>(
        &self,
        comparer: &mut BlockComparer<'r>,
        owners: [Player; 2],
        kinds: [PieceType; 2],
        classes: &[BlockClass<'r>],
    ) -> Vec<BlockClass<'r>> {
        let (rules, matching) = (comparer.rules, comparer.matching);
        let pieces = SIDES.map(|side| Piece::new(rules[side], owners[side], kinds[side]));
        let is_paired = |side: Side, block: &Block| {
            let mut two_sided = classes.iter().filter(|class| !class[side.other()].is_empty());
            two_sided.any(|class| class[side].iter().any(|member| member.id == block.id))
        };
        let candidates = |side: Side, is_wanted: fn(&Code) -> bool| -> Vec<&'r Block> {
            let blocks = rules[side].pieces[kinds[side]].moves.iter().filter(|block| !is_paired(side, block));
            blocks.filter(|block| self.is_candidate(side, pieces[side], block, is_wanted)).collect()
        };
        let is_long = |code: &Code| seems_large(code) && !goes_to_last_move(code);
        let (of_a, mut pairs) = (candidates(Side::A, is_long), Vec::new());
        let mut of_b = if of_a.is_empty() { Vec::new() } else { candidates(Side::B, is_long) };
        let is_live = |pair: &[Square; 2]| SIDES.iter().all(|&side| rules[side].board.is_live(pair[side]));
        let starts: Vec<_> = matching.squares.pairs().filter(is_live).collect();

        for a in of_a {
            let is_selected_alike = |b: &Block| comparer.are_selected_alike(kinds, [a, b]);
            let partners: Vec<_> = of_b.iter().copied().filter(|b| is_selected_alike(b)).collect();
            let mut move_sets = MoveSets::new(comparer, owners);
            match self.first_equal(&mut move_sets, pieces, a, partners, &starts) {
                Some(b) => {
                    of_b.retain(|other| other.id != b.id);
                    pairs.push([vec![a], vec![b]]);
                }
                // The proof will have to unroll this block after all, so that pairing the others gains little.
                None => break,
            }
        }
        if rules.iter().all(|rules| rules.reads_last_move()) {
            let group = SIDES.map(|side| candidates(side, goes_to_last_move));
            if self.are_equal_together(comparer, pieces, &group, &starts) == Some(true) {
                pairs.push(group);
            }
        }
        pairs
    }

    /// Whether some blocks of each side have the same moves from every start, however these are shared out among them.
    fn are_equal_together<'r>(
        &self,
        comparer: &mut BlockComparer<'r>,
        pieces: [Piece; 2],
        group: &BlockClass<'r>,
        starts: &[[Square; 2]],
    ) -> Option<bool> {
        let first = [*group[Side::A].first()?, *group[Side::B].first()?];
        let has_one_type =
            |side: Side| group[side].iter().all(|block| block.move_type == first[side].move_type);
        if !SIDES.into_iter().all(has_one_type)
            || !comparer.are_selected_alike(pieces.map(|piece| piece.kind), first)
        {
            return Some(false);
        }
        let mut ground = self.rules.map(|rules| GroundRules::new(Arc::clone(rules)));
        for start in starts {
            let mut move_sets = MoveSets::new(comparer, pieces.map(|piece| piece.owner));
            let mut both = [MoveSet::new(), MoveSet::new()];
            for side in SIDES {
                for block in &group[side] {
                    let moves = self.moves_of(
                        &mut move_sets,
                        &mut ground[side],
                        side,
                        pieces[side],
                        block,
                        start[side],
                    )?;
                    for (action, guards) in move_sets.split_by_effects(moves)? {
                        both[side].entry(action).or_default().extend(guards);
                    }
                }
            }
            if !move_sets.are_equal(&both)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// `None` if the block is too large after all, or the time is up.
    fn moves_of(
        &self,
        move_sets: &mut MoveSets,
        ground: &mut GroundRules,
        side: Side,
        piece: Piece,
        block: &Block,
        start: Square,
    ) -> Option<MoveSet> {
        if self.budget.is_spent() {
            return None;
        }
        let known = |square, class: Class| {
            let is_known = square == start && !matches!(class, Class::Attribute(_));
            is_known.then(|| class.has(Some(piece), piece.owner, self.rules[side]))
        };
        let root = ground.unroll(block.id, piece.owner, start, &known, &mut Fuel(GENEROUS_FUEL.0))?;
        move_sets.of_diagram(side, ground.diagrams(), root)
    }

    fn is_candidate(&self, side: Side, piece: Piece, block: &Block, is_wanted: fn(&Code) -> bool) -> bool {
        let rules = self.rules[side];
        // With these options, effects on different squares draw on one reserve, and so their order counts.
        let is_order_free = !rules.options.recycle_promotions && !rules.options.creates_from_store;
        is_order_free
            && rules.board.size() <= MAX_SQUARES
            && !rules.turns.iter().any(|turn| turn.owner == piece.owner && rules.is_random(turn.player))
            && !rules.pieces[piece.kind].is_shared
            && is_wanted(&Code::compile(rules, block, piece.owner))
            && !self.observed[side].block_may_collide(rules, block, piece.owner)
    }

    /// The first of `partners` that has the same moves as `a` from every start.
    fn first_equal<'r>(
        &self,
        move_sets: &mut MoveSets,
        pieces: [Piece; 2],
        a: &Block,
        mut partners: Vec<&'r Block>,
        starts: &[[Square; 2]],
    ) -> Option<&'r Block> {
        let mut ground = self.rules.map(|rules| GroundRules::new(Arc::clone(rules)));
        for start in starts {
            if partners.is_empty() {
                return None;
            }
            let mut moves_of = |move_sets: &mut MoveSets, side: Side, block: &Block| -> Option<MoveSet> {
                self.moves_of(move_sets, &mut ground[side], side, pieces[side], block, start[side])
            };
            let mut both = [moves_of(move_sets, Side::A, a)?, MoveSet::new()];
            let mut still_equal = Vec::new();
            for b in partners {
                both[Side::B] = moves_of(move_sets, Side::B, b)?;
                if move_sets.are_equal(&both)? {
                    still_equal.push(b);
                }
            }
            partners = still_equal;
        }
        partners.first().copied()
    }
}

/// Such a block has a case for each square, or for each pair of squares.
fn goes_to_last_move(code: &Code) -> bool {
    code.ops().iter().any(|op| matches!(op, Op::Go(GoTarget::LastFrom | GoTarget::LastTo)))
}

/// Whether a block is long, or flags squares in a loop, as a search of the board does. Only speed depends on this.
fn seems_large(code: &Code) -> bool {
    let ops = code.ops();
    // A loop ends with a jump backwards.
    let loop_body = |(address, op): (usize, &Op)| match *op {
        Op::Jump(target) | Op::Branch { target, .. } | Op::BranchOnFlag { target, .. } => {
            ops.get(target as usize..address)
        }
        _ => None,
    };
    // A side effect also flags squares in the loop of a slide, but clears the flags again.
    let flags_squares = |body: &[Op]| {
        let sets_to =
            |wanted| body.iter().any(|op| matches!(*op, Op::SetPositionFlag(_, value, _) if value == wanted));
        sets_to(true) && !sets_to(false)
    };
    ops.len() >= MANY_OPS || ops.iter().enumerate().filter_map(loop_body).any(flags_squares)
}
