//! Merges piece types that play shows to stand for each other.
//!
//! One file may turn an `UnmovedRook` into a `Rook`, where the other has one type and an attribute. No one-to-one
//! matching fits those. So when a mismatch would vanish if some types counted as one, and those types then move alike
//! for a while, the matching is relaxed. Which of the merged types a piece has becomes hidden state. A wrong merge
//! hides nothing for good: any difference between the types still shows as a step that only one side has.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet, VecDeque},
};

use rustc_hash::FxHashSet;
use zrf_rules::{PieceType, interpreter::Move};

use super::{
    Mismatch,
    lockstep::{Lockstep, PositionPair},
    step_pairing::StepPairing,
};
use crate::{Group, MatchingOverrides, SIDES, Side, hash::hash};

/// Positions in which types must move alike before they are merged.
const LOOKAHEAD_POSITIONS: usize = 60;
/// The length of the random game that shows which types turn into which.
const SAMPLED_STEPS: usize = 100;
/// How many mismatches of a position are examined, and how many similar steps for each.
const MAX_TRIES: usize = 8;

pub(super) struct TypeMerger<'a> {
    overrides: &'a MatchingOverrides,
    /// The merges that have failed under the present matching.
    rejected: FxHashSet<Vec<[Group<PieceType>; 2]>>,
    successors: [OnceCell<Vec<[PieceType; 2]>>; 2],
}

impl<'a> TypeMerger<'a> {
    pub fn new(overrides: &'a MatchingOverrides) -> Self {
        Self { overrides, rejected: FxHashSet::default(), successors: Default::default() }
    }

    /// Looks for a merge that removes one of these mismatches. Returns whether it has changed the matching.
    pub fn try_to_merge(
        &mut self,
        lockstep: &mut Lockstep,
        pair: &PositionPair,
        pairing: &StepPairing,
    ) -> bool {
        pairing.mismatches.iter().take(MAX_TRIES).any(|mismatch| match mismatch {
            Mismatch::Board => self.try_to_reconcile(lockstep, pair),
            Mismatch::Move { side, step, .. } => {
                let similar = same_but_for_types(lockstep, pair, pairing, *side, step).into_iter();
                let results = similar.filter_map(|other| lockstep.play_both(pair, side.ordered(step, other)));
                let results: Vec<_> = results.take(MAX_TRIES).collect();
                results.iter().any(|after| self.try_to_reconcile(lockstep, after))
            }
            _ => false,
        })
    }

    /// Merges the types in which two boards differ, if that makes them match and the types move alike.
    fn try_to_reconcile(&mut self, lockstep: &mut Lockstep, pair: &PositionPair) -> bool {
        let Some(types) = differing_types(lockstep, pair) else { return false };
        let pieces = &lockstep.matching.pieces;
        let groups: Vec<_> =
            types.iter().map(|kinds| SIDES.map(|side| pieces.of(side, kinds[side]))).collect();
        if types.is_empty()
            || types.iter().any(|&kinds| self.are_both_overridden(kinds))
            || self.rejected.contains(&groups)
        {
            return false;
        }
        // Types that have no other counterpart are each other's, however they move.
        let have_no_alternative = groups.iter().flatten().all(|&group| !pieces.is_shared(group));
        let mut merged = lockstep.clone();
        merged.matching.merge_piece_types(&types);
        // Twins are merged even if they move differently, so that the move is blamed and not the change of type.
        let others: Vec<_> = types.iter().copied().filter(|&kinds| !self.has_twin(lockstep, kinds)).collect();
        if have_no_alternative || move_alike(&merged, pair, &others) {
            *lockstep = merged;
            self.rejected.clear();
            return true;
        }
        self.rejected.insert(groups);
        false
    }

    /// Whether one of the types has no counterpart, and is an earlier or a later state of a type that is matched with the
    /// other.
    fn has_twin(&self, lockstep: &Lockstep, kinds: [PieceType; 2]) -> bool {
        let pieces = &lockstep.matching.pieces;
        SIDES.into_iter().filter(|&side| !pieces.is_shared(pieces.of(side, kinds[side]))).any(|side| {
            let group = pieces.of(side.other(), kinds[side.other()]);
            let successors = self.successors[side].get_or_init(|| successor_types(lockstep, side));
            successors.iter().any(|&states| {
                [states, [states[1], states[0]]]
                    .iter()
                    .any(|&[own, twin]| own == kinds[side] && pieces.of(side, twin) == group)
            })
        })
    }

    fn are_both_overridden(&self, kinds: [PieceType; 2]) -> bool {
        SIDES.iter().all(|&side| self.overrides.pieces.iter().any(|pair| pair[side] == kinds[side]))
    }
}

/// Each type that turns into one other with every move that it has in a random game, with that other.
fn successor_types(lockstep: &Lockstep, side: Side) -> Vec<[PieceType; 2]> {
    let (mut position, mut rng) = (lockstep.games[side].position().clone(), fastrand::Rng::with_seed(1));
    let mut results = BTreeMap::<PieceType, BTreeSet<PieceType>>::new();
    for _ in 0..SAMPLED_STEPS {
        let moves = lockstep.status(side, &position).map(|status| status.moves).unwrap_or_default();
        for (step, leg) in moves.iter().filter_map(|step| Some((step, step.primary_leg()?))) {
            let changes = lockstep.changes(side, &position, step).into_iter();
            let arrived = changes.filter(|&(square, _)| square == leg.to).filter_map(|(_, piece)| piece);
            results.entry(leg.piece.kind).or_default().extend(arrived.map(|piece| piece.kind));
        }
        let Some(next) = rng.choice(&moves).and_then(|step| lockstep.play(side, &position, step)) else {
            break;
        };
        position = next;
    }
    let sole_successor = |(kind, results): (PieceType, BTreeSet<PieceType>)| {
        Some([kind, *results.first().filter(|&&first| results.len() == 1 && first != kind)?])
    };
    results.into_iter().filter_map(sole_successor).collect()
}

/// The pairs of types on the squares where two boards differ. `None` if they differ in more than types.
fn differing_types(lockstep: &Lockstep, pair: &PositionPair) -> Option<Vec<[PieceType; 2]>> {
    let mut types = BTreeSet::new();
    for squares in lockstep.differing_squares(pair) {
        let [a, b] = SIDES.map(|side| pair[side].squares[squares[side]]);
        let (a, b) = a.zip(b)?;
        if !lockstep.matching.players.are_matched([a.owner, b.owner]) {
            return None;
        }
        types.insert([a.kind, b.kind]);
    }
    Some(types.into_iter().collect())
}

/// The other side's steps that would match this one if types were ignored, the unpaired ones first.
fn same_but_for_types<'p>(
    lockstep: &Lockstep,
    pair: &PositionPair,
    pairing: &'p StepPairing,
    side: Side,
    step: &Move,
) -> Vec<&'p Move> {
    let label_without_types = |side: Side, step: &Move| {
        lockstep.hash_of_change(side, &pair[side], step, |square, piece| {
            let owner = lockstep.matching.players.of(side, piece.owner);
            lockstep.compared_place(side, square).map_or(0, |place| hash((place, owner)))
        })
    };
    let (endpoints, label, other) =
        (lockstep.endpoints(side, step), label_without_types(side, step), side.other());
    let is_similar = |step: &Move| {
        lockstep.endpoints(other, step) == endpoints && label_without_types(other, step) == label
    };
    let mut similar: Vec<_> =
        pairing.moves[other].iter().enumerate().filter(|(_, step)| is_similar(step)).collect();
    similar.sort_by_key(|&(index, _)| pairing.pairs.iter().any(|steps| steps.indices[other] == index));
    similar.into_iter().map(|(_, step)| step).collect()
}

/// Whether the merged types cause no mismatch in `start` and the positions that soon follow it.
fn move_alike(merged: &Lockstep, start: &PositionPair, types: &[[PieceType; 2]]) -> bool {
    let mut queue = VecDeque::from([start.clone()]);
    for visited in 0..LOOKAHEAD_POSITIONS {
        let Some(pair) = queue.pop_front() else { break };
        let Some(pairing) = StepPairing::of(merged, &pair) else { continue };
        let is_caused_by_merge = |mismatch: &Mismatch| match mismatch {
            Mismatch::Move { side, step, .. } => {
                let is_merged = |kind| types.iter().any(|kinds| kinds[*side] == kind);
                // If only types differ again, a further merge may mend it.
                step.primary_leg().is_some_and(|leg| is_merged(leg.piece.kind))
                    && same_but_for_types(merged, &pair, &pairing, *side, step).is_empty()
            }
            _ => visited == 0,
        };
        if pairing.mismatches.iter().any(is_caused_by_merge) {
            return false;
        }
        let room = LOOKAHEAD_POSITIONS.saturating_sub(visited + queue.len());
        queue.extend(
            pairing
                .pairs
                .iter()
                .take(room)
                .filter_map(|&steps| merged.play_both(&pair, pairing.steps(steps))),
        );
    }
    true
}
