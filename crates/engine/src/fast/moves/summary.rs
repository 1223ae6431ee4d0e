//! Summarises packed moves for a search, without making them.

use std::{hash::BuildHasher, ops::Range};

use rustc_hash::FxBuildHasher;
use zrf_rules::{
    Id, Square,
    interpreter::{Effect, Piece},
    program::Continuation,
};

use super::{GeneralMove, MoveDecoder, PackedLeg, PackedMove};
use crate::fast::{
    MoveSummary, bitboard::WideBitboard, board::PieceCode, hash::folded_multiply, hash_u64, piece_index,
};

/// The id of a pass. A search uses 0 for no move, and all other moves have higher ids.
const PASS_ID: u32 = 1;

impl MoveDecoder<'_> {
    /// `values` is by piece index, and `attacked` holds the squares that the mover's opponents attack.
    pub fn summarise(
        &self,
        steps: Range<usize>,
        values: &[i32],
        attacked: &WideBitboard,
        summaries: &mut Vec<MoveSummary>,
    ) {
        summaries.extend(steps.map(|index| self.summary(index, values, attacked)));
    }

    /// An id is the sum of the hashes of the move's parts, so it does not depend on their order or on the kind of move.
    #[inline(always)]
    fn summary(&self, index: usize, values: &[i32], attacked: &WideBitboard) -> MoveSummary {
        let Self { mailbox, moves, templates } = *self;
        let value =
            |code: PieceCode| values.get(mailbox.pieces[code].piece_index as usize).copied().unwrap_or(0);
        let value_at = |square: Square| value(mailbox.squares[square]);
        let captured_at = |square: Square| value_at(square) + self.value_in_hand(square, values);
        let (leg, other_parts, gain) = match moves.list[index] {
            PackedMove::Pass => {
                return MoveSummary { step: index, id: PASS_ID, from: None, to: None, gain: 0, stake: 0 };
            }
            PackedMove::Simple { from, to, entry } => {
                let arrival = &templates.arrivals[entry as usize];
                let effects = sum(arrival.effects_on(to).map(effect_hash));
                (self.leg(from, to), effects, captured_at(to) + value(arrival.piece) - value_at(from))
            }
            PackedMove::Drop { to, template } => {
                let drop = &templates.drops[template as usize];
                let effects = sum(drop.arrival.effects_on(to).map(effect_hash));
                (drop.leg(to), effects, value(drop.arrival.piece) - value(drop.dropped))
            }
            PackedMove::Jump(jump) => {
                let jump = &templates.jumps[jump as usize];
                let promotion = jump.promotion.map(|kind| (jump.to, Effect::ChangeType(kind)));
                let effects = promotion.into_iter().chain([(jump.victim, Effect::Capture)]).map(effect_hash);
                let gain = captured_at(jump.victim) + value(jump.arrives_as) - value_at(jump.from);
                (
                    self.leg(jump.from, jump.to),
                    sum(effects.chain([continuation_hash(jump.continuation)])),
                    gain,
                )
            }
            PackedMove::General(general) => {
                let step = &moves.general[general as usize];
                let primary = moves.primary_leg(step);
                let legs = moves.legs_of(step).iter().filter(|&&leg| leg != primary && leg.is_active());
                let parts =
                    legs.map(|&leg| self.leg_hash(leg)).chain(moves.all_effects_of(step).map(effect_hash));
                let gain = if values.is_empty() { 0 } else { self.general_gain(step, values) };
                (primary, sum(parts.chain([continuation_hash(step.continuation)])), gain)
            }
        };
        let id = (other_parts.wrapping_add(self.leg_hash(leg)) as u32).max(PASS_ID + 1);
        let stake = if attacked.contains(leg.to) { value(leg.piece) } else { 0 };
        MoveSummary { step: index, id, from: leg.from, to: Some(leg.to), gain, stake }
    }

    /// What the piece on a square is worth in the hand of the player who captures it.
    #[inline(always)]
    fn value_in_hand(&self, square: Square, values: &[i32]) -> i32 {
        let mailbox = self.mailbox;
        let index = if mailbox.has_hands { mailbox.hand_index(mailbox.squares[square]) } else { None };
        index.and_then(|index| values.get(index)).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn leg_hash(&self, leg: PackedLeg) -> u64 {
        // Each square has 20 bits.
        let ends = (leg.from.map_or(0, |from| from.index() + 1) as u64) << 20 | leg.to.index() as u64;
        let piece = u64::from(self.mailbox.pieces[leg.piece].piece_index) << 1 | u64::from(leg.is_copy);
        folded_multiply((piece << 40 | ends) ^ hash_u64(1), hash_u64(2))
    }

    /// It takes each effect by itself, so it can be off where several fall on one square.
    fn general_gain(&self, step: &GeneralMove, values: &[i32]) -> i32 {
        let (mailbox, legs) = (self.mailbox, self.moves.legs_of(step));
        let (rules, player) = (&*mailbox.rules, mailbox.turn().player);
        let signed_value = |piece: Option<Piece>| {
            piece.map_or(0, |piece| {
                values[piece_index(rules, piece.owner, piece.kind)]
                    * if rules.are_allies(player, piece.owner) { 1 } else { -1 }
            })
        };
        let left_on = |square: Square| {
            let is_lifted =
                legs.iter().any(|leg| leg.from == Some(square) && leg.is_active() && !leg.is_copy);
            mailbox.piece_at(square).filter(|_| !is_lifted)
        };
        let mut gain = 0_i32;
        for leg in legs.iter().filter(|leg| leg.is_active()) {
            let copied = if leg.is_copy { signed_value(mailbox.pieces[leg.piece].piece) } else { 0 };
            let in_hand = left_on(leg.to).map_or(0, |_| self.value_in_hand(leg.to, values));
            gain = gain.saturating_add(copied + in_hand - signed_value(left_on(leg.to)));
        }
        for (square, effect) in self.moves.all_effects_of(step) {
            let arrived = legs.iter().rfind(|leg| leg.to == square);
            let old = arrived.map_or_else(|| left_on(square), |leg| mailbox.pieces[leg.piece].piece);
            let new = match effect {
                Effect::Capture => None,
                Effect::Create(owner, kind) => Some(Piece::new(rules, owner, kind)),
                _ => old.map(|piece| piece.changed(effect, rules.roles.len())),
            };
            gain = gain.saturating_add(signed_value(new) - signed_value(old));
        }
        gain
    }
}

fn sum(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

fn effect_hash(effect: (Square, Effect)) -> u64 {
    hash_u64(FxBuildHasher.hash_one(effect))
}

fn continuation_hash(continuation: Option<Continuation>) -> u64 {
    continuation.map_or(0, |then| hash_u64(FxBuildHasher.hash_one(then)))
}
