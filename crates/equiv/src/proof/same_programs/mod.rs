//! Pairs the blocks that are the same program, so that they need not be unrolled and may be of any size.
//!
//! Two blocks are *bisimilar* if they perform the same actions in the same order whenever their tests get the same
//! answers. [`comparer`] puts their code in terms that both sides share, and [`program`] decides that. On corresponding
//! boards such blocks generate corresponding moves and attacks, which settles the obligations about those. It rests on:
//!
//! - No piece types are merged, and the blocks touch only what is matched.
//! - A captured piece comes into the same hand on both sides.
//! - Turns and chains limit moves to matched types, and the two blocks have the same priority level.
//! - Their attack tests have equal answers, which remains an obligation.
//! - None of their moves has a notation collision that the two sides would resolve differently.
//!
//! [`large_blocks`] also pairs blocks that are different programs, by comparing the moves that they generate.
//!
//! What the paired blocks do is never worked out. So the invariant must allow every piece on every shared place, and
//! the lemmas that argue over all moves are not available. The remaining blocks are unrolled and paired as usual.

mod comparer;
mod intrinsics;
mod large_blocks;
mod move_sets;
mod program;

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use zrf_engine::bytecode::Code;
use zrf_rules::{BlockId, PieceType, Player, Rules, program::Block};

pub use self::comparer::BlockComparer;
use self::{comparer::BlockClass, large_blocks::LargeBlocks};
use super::{
    StopReason,
    conditions::predicates::PredicateClasses,
    limits::Limits,
    obligations::{Obligations, attacks::AttackTest, notation_collisions::ObservedState},
    product::{ProductSystem, hands, priorities::is_unlisted, turns::TurnOrder},
    symbolic::SymbolicState,
};
use crate::{
    SIDES, Side, Topic,
    matching::Matching,
    operand::{Operand, all_operands},
};

/// The blocks that are paired as programs.
#[derive(Default)]
pub struct PairedBlocks {
    /// Each with the player as whom it runs, since that decides what its directions and zones mean.
    paired: FxHashSet<(Side, Player, BlockId)>,
    has_unlisted_blocks: bool,
}

/// The blocks of one matched piece of one matched player.
struct PieceBlocks<'r> {
    owners: [Player; 2],
    kinds: [PieceType; 2],
    /// Each has bisimilar blocks of one priority level, and at least one of each side.
    classes: Vec<BlockClass<'r>>,
}

impl PairedBlocks {
    /// Pairs what blocks it can, and adds the chains and attack tests that they rely on to the system.
    pub fn add_to(
        system: &mut ProductSystem,
        state: &SymbolicState,
        shared_rules: [&Arc<Rules>; 2],
        turn_order: &TurnOrder,
        obligations: &Obligations,
        limits: Limits,
    ) -> Result<(), StopReason> {
        let (rules, matching) = (state.rules, state.matching);
        let mut pieces = Vec::new();
        if !matching.has_merged_types()
            && has_matched_move_types(matching, system)
            && hands::have_same_rules(rules, matching)
        {
            let predicates = PredicateClasses::infer(rules, matching, turn_order, limits.budget)?;
            let observed = SIDES.map(|side| ObservedState::of(state, side));
            let large_blocks = LargeBlocks { rules: shared_rules, observed, budget: limits.budget };
            pieces = classify_blocks(state, system, predicates, &large_blocks, obligations, limits)?;
        }
        let excluded = order_dependent_blocks(state, &pieces);
        let mut paired_blocks = Self::default();
        for PieceBlocks { owners, classes, .. } in &pieces {
            for class in classes {
                let members = || {
                    SIDES.into_iter().flat_map(|side| class[side].iter().map(move |block| (side, block.id)))
                };
                if members().any(|member| excluded.contains(&member)) {
                    continue;
                }
                paired_blocks.paired.extend(members().map(|(side, block)| (side, owners[side], block)));
                let representative = class[Side::A][0];
                paired_blocks.has_unlisted_blocks |= is_unlisted(rules[Side::A], representative.move_type);
                add_dependencies(system, state, representative, owners[Side::A]);
            }
        }
        system.paired_blocks = Some(paired_blocks);
        Ok(())
    }

    pub fn is_paired(&self, side: Side, owner: Player, block: BlockId) -> bool {
        self.paired.contains(&(side, owner, block))
    }

    /// Whether any block of this player of A is paired.
    pub fn has_blocks_of(&self, piece_owner: Player) -> bool {
        self.paired.iter().any(|&(side, owner, _)| side == Side::A && owner == piece_owner)
    }

    /// How many blocks of A are paired, counted once for each player.
    pub fn count(&self) -> usize {
        self.paired.iter().filter(|(side, ..)| *side == Side::A).count()
    }

    /// Whether a paired block has a type that `move-priorities` omits.
    pub fn has_unlisted_blocks(&self) -> bool {
        self.has_unlisted_blocks
    }
}

/// Unrolled moves may begin chains that go on with unmatched types, in which paired blocks would not run together.
pub fn check_chain_types(matching: &Matching, system: &ProductSystem, obligations: &mut Obligations) {
    let has_paired_blocks = system.paired_blocks.as_ref().is_some_and(|found| !found.paired.is_empty());
    if has_paired_blocks && !has_matched_move_types(matching, system) {
        obligations.fail_as_different(Topic::TurnOrder);
    }
}

fn has_matched_move_types(matching: &Matching, system: &ProductSystem) -> bool {
    system.contexts.iter().all(|context| matching.same_move_type(context.move_types))
}

fn classify_blocks<'a>(
    state: &SymbolicState<'a>,
    system: &ProductSystem,
    predicates: PredicateClasses,
    large_blocks: &LargeBlocks,
    obligations: &Obligations,
    limits: Limits,
) -> Result<Vec<PieceBlocks<'a>>, StopReason> {
    let (rules, matching) = (state.rules, state.matching);
    let (mut comparer, mut pieces) =
        (BlockComparer::new(rules, matching).with_predicates(predicates), Vec::new());
    for owners in matching.players.pairs() {
        if !SIDES.iter().all(|&side| rules[side].roles[owners[side]].pieces_move) {
            continue;
        }
        for kinds in matching.pieces.pairs() {
            limits.check(state, obligations)?;
            let mut classes = Vec::new();
            let mut equivalent = comparer.equivalence_classes(owners, kinds);
            equivalent.extend(large_blocks.pair(&mut comparer, owners, kinds, &equivalent));
            for class in equivalent {
                let mut by_level = IndexMap::<usize, BlockClass>::new();
                for side in SIDES {
                    for &block in &class[side] {
                        if let Some(level) = system.priorities.level(rules, side, block.move_type) {
                            by_level.entry(level).or_default()[side].push(block);
                        }
                    }
                }
                classes.extend(by_level.into_values().filter(|[a, b]| !a.is_empty() && !b.is_empty()));
            }
            pieces.push(PieceBlocks { owners, kinds, classes });
        }
    }
    Ok(pieces)
}

/// The blocks that must be unrolled, so that their notation collisions can be checked: the `moves` blocks that may
/// collide, and with them all drops. There are none if both sides generate all such moves in the same order.
fn order_dependent_blocks(state: &SymbolicState, pieces: &[PieceBlocks]) -> FxHashSet<(Side, BlockId)> {
    let (rules, matching) = (state.rules, state.matching);
    let observed = SIDES.map(|side| ObservedState::of(state, side));
    let (mut colliding, mut drops) = (FxHashSet::default(), Vec::new());
    let mut is_same_order = has_same_mover_order(rules, matching);
    for PieceBlocks { owners, kinds, classes } in pieces {
        // The class of each block that may collide, in the order written. `None` if one is in no class.
        let [a, b] = SIDES.map(|side| {
            let piece = &rules[side].pieces[kinds[side]];
            let may_collide =
                |block: &&Block| observed[side].block_may_collide(rules[side], block, owners[side]);
            let blocks: Vec<_> = piece.moves.iter().filter(may_collide).map(|block| block.id).collect();
            colliding.extend(blocks.iter().map(|&block| (side, block)));
            drops.extend(piece.drops.iter().map(|drop| (side, drop.block.id)));
            let class_of =
                |id| classes.iter().position(|class| class[side].iter().any(|block| block.id == id));
            blocks.into_iter().map(class_of).collect::<Option<Vec<_>>>()
        });
        is_same_order &= a.is_some() && a == b;
    }
    if is_same_order || colliding.is_empty() {
        return FxHashSet::default();
    }
    colliding.extend(drops);
    colliding
}

/// Whether the squares, and the types that can be dropped, come in the same order on both sides.
fn has_same_mover_order(rules: [&Rules; 2], matching: &Matching) -> bool {
    let has_drops =
        |kinds: &[PieceType; 2]| SIDES.iter().any(|&side| !rules[side].pieces[kinds[side]].drops.is_empty());
    // Pairs come in the order of A.
    matching.squares.pairs().map(|squares| squares[Side::B]).is_sorted()
        && matching.pieces.pairs().filter(has_drops).map(|kinds| kinds[Side::B]).is_sorted()
}

/// A paired block of A relies on all other blocks to agree in the chains that it begins, and in its attack tests.
fn add_dependencies(system: &mut ProductSystem, state: &SymbolicState, block: &Block, owner: Player) {
    let matching = state.matching;
    for operand in all_operands(&Code::compile(state.rules[Side::A], block, owner)) {
        match operand {
            Operand::Continuation(move_type) => {
                let counterpart = move_type.and_then(|own| matching.move_types.counterpart(Side::A, own));
                let owner = matching.players.of(Side::A, owner);
                let contexts: Vec<_> =
                    system.contexts.iter().filter(|context| context.owner == owner).collect();
                for context in contexts {
                    system.contexts.add_chain(context, [move_type, counterpart]);
                }
            }
            // The test may be asked of any shared place.
            Operand::Attacked(move_type) | Operand::Defended(move_type) => {
                let move_type = move_type.map(|own| matching.move_types.of(Side::A, own));
                for place in matching.squares.all().filter(|&place| state.is_shared(place)) {
                    let is_new = system.attack_tests.insert(AttackTest { move_type, place, victim: None });
                    if !is_new {
                        // An earlier block has added this test for all places.
                        break;
                    }
                }
            }
            _ => {}
        }
    }
}
