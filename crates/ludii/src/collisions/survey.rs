//! Outlines all the moves of a game, each block as exactly as a fixed amount of work allows.

use std::collections::{BTreeMap, BTreeSet};

use zrf_engine::{
    bytecode::Code,
    ground::{Atom, Fuel, GroundRules, NodeId, Occupancy, Origin, possible_origins},
};
use zrf_rules::{Square, intrinsic::Intrinsic};

use super::{outline::Outline, reach::Reach};
use crate::equipment::Pieces;

/// The work for unrolling all blocks. Those that are left are followed without their conditions.
const UNROLL_FUEL: usize = Fuel::ANALYSIS.0;
/// The work for one block that reads the last move, which may take a case for each pair of squares.
const READER_FUEL: usize = 16 * Fuel::BLOCK.0;
/// The steps for following one block from one square, and for all. Those that are left are judged from their code.
const BLOCK_STEPS: usize = 1_000_000;
const ALL_STEPS: usize = 100_000_000;

pub struct Survey {
    pub outlines: Vec<Outline>,
    /// The diagrams of the blocks that read the last move. `None` if one is over budget.
    readers: Option<BTreeSet<NodeId>>,
}

impl Survey {
    /// Unless it `wants_journeys`, it leaves out the moves that have [any](Outline::journeys).
    pub fn new(
        ground: &mut GroundRules,
        occupancy: Option<&Occupancy>,
        pieces: &Pieces,
        wants_journeys: bool,
    ) -> Self {
        let rules = &*ground.rules().clone();
        let mut survey = Self { outlines: Vec::new(), readers: Some(BTreeSet::new()) };
        let readers: BTreeSet<_> =
            rules.blocks().filter(|block| block.reads_last_move()).map(|block| block.id).collect();
        let (mut fuel_left, mut steps_left, mut over_budget) = (UNROLL_FUEL, ALL_STEPS, BTreeMap::new());
        for origin @ Origin { block, piece, start, .. } in possible_origins(rules, occupancy) {
            if pieces.id(piece.owner, piece.kind).is_none() && !rules.pieces[piece.kind].is_shared {
                continue;
            }
            let known = |square, class| {
                origin
                    .answer(square, class, rules)
                    .or_else(|| occupancy?.answer(square, class, piece.owner, rules))
            };
            // A block that is over budget on one square would use up the fuel on the others.
            let most = match (over_budget.contains_key(&(block, piece.owner)), readers.contains(&block)) {
                (true, _) => Fuel::BLOCK.0 / 100,
                (false, false) => Fuel::BLOCK.0,
                (false, true) => READER_FUEL,
            };
            let root = with_share(&mut fuel_left, most, |share| {
                let mut fuel = Fuel(*share);
                let root = ground.unroll(block, piece.owner, start, &known, &mut fuel);
                *share = fuel.0;
                root
            });
            if readers.contains(&block) {
                survey.readers = survey.readers.zip(root).map(|(mut roots, root)| {
                    roots.insert(root);
                    roots
                });
            }
            // A sowing is known by the pit that it empties. A random turn has a stricter test: no move may come twice.
            let is_sowing =
                rules.block(block).intrinsics().any(|intrinsic| matches!(intrinsic, Intrinsic::Sow(_)));
            if is_sowing
                || rules.turns.iter().all(|turn| turn.owner != piece.owner || rules.is_random(turn.player))
            {
                continue;
            }
            let unrolled = root.and_then(|root| Outline::of_diagram(rules, ground.diagrams(), root, origin));
            let outlines = unrolled.unwrap_or_else(|| {
                let code = over_budget
                    .entry((block, piece.owner))
                    .or_insert_with(|| Code::compile(rules, rules.block(block), piece.owner));
                // A drop is written with its square, so its code tells enough.
                let most = if origin.is_drop { 0 } else { BLOCK_STEPS };
                with_share(&mut steps_left, most, |share| {
                    Reach::of(rules, code, origin, wants_journeys, share)
                })
                .and_then(|reach| Outline::of_reach(rules, code, &reach, origin))
                .unwrap_or_else(|| Outline::of_code(rules, code, origin))
            });
            survey.outlines.extend(
                outlines.into_iter().filter(|outline| wants_journeys || outline.journeys().is_empty()),
            );
        }
        survey
    }

    /// Whether any rule may tell a last move that has stayed on some square from no last move.
    pub fn sees_stays(&self, ground: &mut GroundRules) -> bool {
        let rules = &*ground.rules().clone();
        let mut after = |root, stay: Option<Square>| {
            ground.diagrams_mut().with_answers(root, |atom| match atom {
                Atom::LastFrom(square) | Atom::LastTo(square) => Some(Some(square) == stay),
                _ => None,
            })
        };
        let mut sees = |&root: &NodeId| {
            let without = after(root, None);
            rules.board.live_squares().any(|square| after(root, Some(square)) != without)
        };
        rules.repetition.chase.is_some()
            || self.readers.as_ref().is_none_or(|roots| roots.iter().any(&mut sees))
    }
}

/// Lets `work` use up to `most` of what is left.
fn with_share<T>(left: &mut usize, most: usize, work: impl FnOnce(&mut usize) -> T) -> T {
    let mut share = most.min(*left);
    *left -= share;
    let result = work(&mut share);
    *left += share;
    result
}
