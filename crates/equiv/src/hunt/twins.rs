//! Finds twin types by play: where two positions differ only in types that then behave alike.

use std::collections::{BTreeSet, VecDeque};

use zrf_rules::{
    PieceType,
    interpreter::{Move, Piece},
};

use super::{
    Hunt,
    fork::{Fork, Gap},
    lockstep::{Lockstep, Pair},
};
use crate::{SIDES, Side, hash::hash};

/// Positions in which two types must move alike before they are taken for twins.
const TRIAL_POSITIONS: usize = 60;
/// Gaps of one position for which twins are looked for.
const TRIED_GAPS: usize = 8;

impl Hunt<'_> {
    /// Tells whether it has joined any types.
    pub(super) fn find_twins(&mut self, pair: &Pair, fork: &Fork) -> bool {
        fork.gaps.iter().take(TRIED_GAPS).any(|gap| match gap {
            Gap::Board => self.join_twins(pair),
            Gap::Move { side, step, .. } => {
                let rivals = self.lockstep.rivals(pair, fork, *side, step);
                let mut after = rivals
                    .into_iter()
                    .filter_map(|rival| self.lockstep.play(pair, side.ordered(step, rival)));
                let after: Vec<_> = after.by_ref().take(TRIED_GAPS).collect();
                after.iter().any(|pair| self.join_twins(pair))
            }
            _ => false,
        })
    }

    fn join_twins(&mut self, pair: &Pair) -> bool {
        let matching = &self.lockstep.matching;
        let mut twins = BTreeSet::new();
        for squares in self.lockstep.mismatches(pair.each_ref()) {
            match SIDES.map(|side| pair[side].squares[squares[side]]) {
                [Some(a), Some(b)] if matching.players.are_matched([a.owner, b.owner]) => {
                    twins.insert([a.kind, b.kind])
                }
                _ => return false,
            };
        }
        let classes = |kinds: &[PieceType; 2]| SIDES.map(|side| matching.pieces.of(side, kinds[side]));
        let is_pinned = |kinds: &[PieceType; 2]| {
            SIDES.iter().all(|&side| self.pins.pieces.iter().any(|pinned| pinned[side] == kinds[side]))
        };
        let twins: Vec<_> = twins.into_iter().collect();
        let tried: Vec<_> = twins.iter().map(classes).collect();
        if twins.is_empty() || twins.iter().any(is_pinned) || self.strangers.contains(&tried) {
            return false;
        }
        // Types that have no other counterpart are each other's, however unlike.
        let is_forced = tried.iter().flatten().all(|&class| !matching.pieces.is_shared(class));
        let mut joined = self.lockstep.clone();
        joined.matching.join_pieces(&twins);
        if is_forced || joined.move_alike(pair, &twins) {
            self.lockstep = joined;
            self.strangers.clear();
            return true;
        }
        self.strangers.insert(tried);
        false
    }
}

impl Lockstep {
    /// The other side's steps that would match this one but for types, those without a match first.
    fn rivals<'f>(&self, pair: &Pair, fork: &'f Fork, side: Side, step: &Move) -> Vec<&'f Move> {
        let blurred = |side: Side, step: &Move| {
            self.change(side, &pair[side], step, |square, piece| {
                let place = self.matching.squares.of(side, square);
                let owner = |piece: Piece| hash((place, self.matching.players.of(side, piece.owner)));
                piece.filter(|_| self.in_sight[place]).map_or(0, owner)
            })
        };
        let (own, others) = ((self.key(side, step), blurred(side, step)), side.other());
        let is_rival = |other: &Move| self.key(others, other) == own.0 && blurred(others, other) == own.1;
        let mut rivals: Vec<_> =
            fork.moves[others].iter().enumerate().filter(|(_, other)| is_rival(other)).collect();
        rivals.sort_by_key(|&(number, _)| fork.links.iter().any(|(steps, _)| steps[others] == number));
        rivals.into_iter().map(|(_, rival)| rival).collect()
    }

    /// Whether these types show no difference in the positions that soon follow.
    fn move_alike(&self, pair: &Pair, twins: &[[PieceType; 2]]) -> bool {
        let mut open = VecDeque::from([pair.clone()]);
        for count in 0..TRIAL_POSITIONS {
            let Some(pair) = open.pop_front() else { break };
            let Some(fork) = self.fork(&pair) else { continue };
            let is_theirs = |gap: &Gap| match gap {
                Gap::Move { side, step, .. } => {
                    let is_twin = |kind| twins.iter().any(|kinds| kinds[*side] == kind);
                    step.key_leg().is_some_and(|leg| is_twin(leg.piece.kind))
                        && self.rivals(&pair, &fork, *side, step).is_empty()
                }
                _ => count == 0,
            };
            if fork.gaps.iter().any(is_theirs) {
                return false;
            }
            let room = TRIAL_POSITIONS.saturating_sub(count + open.len());
            open.extend(
                (0..fork.links.len()).take(room).filter_map(|link| self.play(&pair, fork.steps(link))),
            );
        }
        true
    }
}
