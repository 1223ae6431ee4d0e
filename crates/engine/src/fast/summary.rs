//! The little that a search needs to know of a step before it plays it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use zrf_rules::{
    Id, Square,
    interpreter::{Effect, Piece},
    program::Continuation,
};

use super::{
    Engine, Explore,
    pieces::{Code, mixed, scrambled, tally},
    steps::{General, Leg, Step},
};

#[derive(Clone, Copy)]
pub struct Summary {
    /// Its number in the list.
    pub step: usize,
    /// A hash of what it does. It is the same in every position, however the step was generated, and never 0.
    pub id: u32,
    /// `None` in a drop or a pass.
    pub from: Option<Square>,
    /// `None` in a pass.
    pub to: Option<Square>,
    /// What the mover gains by captures, promotions and the like.
    pub gain: i32,
    /// The worth of the piece that moves, if the last survey here found that an enemy guards its target.
    pub stake: i32,
}

impl<const N: usize> Engine<'_, N> {
    #[inline(always)]
    pub(super) fn summary(&self, index: usize, worth: &[i32]) -> Summary {
        let of = |code: Code| worth.get(self.pieces[code].tally as usize).copied().unwrap_or(0);
        let cells = &self.board.cells;
        let plain = |from, to| Leg { piece: cells[from], from: Some(from), to, is_copy: false };
        let (leg, hash, gain) = match self.steps.list[index] {
            Step::Pass => return Summary { step: index, id: 1, from: None, to: None, gain: 0, stake: 0 },
            Step::Simple { from, to, mover } => {
                let mover = &self.tables.movers[mover as usize];
                let effects = sum(mover.arrival.iter().map(|&effect| effect_hash((to, effect))));
                (plain(from, to), effects, of(cells[to]) + of(mover.arrives_as) - of(cells[from]))
            }
            Step::Jump(jump) => {
                let jump = &self.tables.jumps[jump as usize];
                let promotion = jump.promotion.map(|kind| (jump.to, Effect::ChangeType(kind)));
                let effects = promotion.into_iter().chain([(jump.victim, Effect::Capture)]).map(effect_hash);
                let gain = of(cells[jump.victim]) + of(jump.arrives_as) - of(cells[jump.from]);
                (plain(jump.from, jump.to), sum(effects.chain([chain_hash(jump.continuation)])), gain)
            }
            Step::General(general) => {
                let step = &self.steps.general[general as usize];
                let key = self.steps.key_leg(step);
                let legs = self.steps.legs_of(step).iter().filter(|&&leg| leg != key && leg.is_active());
                let effects =
                    self.steps.effects_of(step).iter().copied().chain(self.steps.promotion_of(step));
                let parts = legs.map(|&leg| self.leg_hash(leg)).chain(effects.map(effect_hash));
                let gain = if worth.is_empty() { 0 } else { self.general_gain(step, worth) };
                (key, sum(parts.chain([chain_hash(step.continuation)])), gain)
            }
        };
        let id = (hash.wrapping_add(self.leg_hash(leg)) as u32).max(2);
        let stake = if self.is_guarded(leg.to) { of(leg.piece) } else { 0 };
        Summary { step: index, id, from: leg.from, to: Some(leg.to), gain, stake }
    }

    #[inline(always)]
    fn leg_hash(&self, leg: Leg) -> u64 {
        let ends = (leg.from.map_or(0, |from| from.index() + 1) as u64) << 20 | leg.to.index() as u64;
        let piece = u64::from(self.pieces[leg.piece].tally) << 1 | u64::from(leg.is_copy);
        mixed((piece << 40 | ends) ^ scrambled(1), scrambled(2))
    }

    /// It takes each effect by itself, so it can be off where several fall on one square.
    fn general_gain(&self, step: &General, worth: &[i32]) -> i32 {
        let (player, legs) = (self.turn().player, self.steps.legs_of(step));
        let of = |piece: Option<Piece>| {
            piece.map_or(0, |piece| {
                worth[tally(self.rules, piece.owner, piece.kind)] * if piece.owner == player { 1 } else { -1 }
            })
        };
        let left_on = |square: Square| {
            let is_lifted =
                legs.iter().any(|leg| leg.from == Some(square) && leg.is_active() && !leg.is_copy);
            self.pieces[self.board.cells[square]].piece.filter(|_| !is_lifted)
        };
        let mut gain = 0_i32;
        for leg in legs.iter().filter(|leg| leg.is_active()) {
            let copied = if leg.is_copy { of(self.pieces[leg.piece].piece) } else { 0 };
            gain = gain.saturating_add(copied - of(left_on(leg.to)));
        }
        for (square, effect) in
            self.steps.effects_of(step).iter().copied().chain(self.steps.promotion_of(step))
        {
            let arrived = legs.iter().rfind(|leg| leg.to == square);
            let old = arrived.map_or_else(|| left_on(square), |leg| self.pieces[leg.piece].piece);
            let new = match effect {
                Effect::Capture => None,
                Effect::Create(owner, kind) => Some(Piece::new(self.rules, owner, kind)),
                _ => old.map(|piece| piece.changed(effect, self.rules.roles.len())),
            };
            gain = gain.saturating_add(of(new) - of(old));
        }
        gain
    }
}

fn sum(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

fn effect_hash(effect: (Square, Effect)) -> u64 {
    scrambled(FxBuildHasher.hash_one(effect))
}

fn chain_hash(continuation: Option<Continuation>) -> u64 {
    continuation.map_or(0, |then| scrambled(FxBuildHasher.hash_one(then)))
}
