//! Collects the general moves of one position, each only once.
//!
//! Two moves are the same if they have the same [record](zrf_rules::interpreter::Move::record). Here a record is
//! packed into one word for each of its actions.

use std::ops::Range;

use rustc_hash::FxHashMap;
use zrf_rules::{
    Id, Square,
    interpreter::{Effect, Piece},
    program::Add,
};

use super::{GeneralMove, MoveStack, PackedLeg};
use crate::fast::{
    Try, Work,
    bitboard::WideBitboard,
    board::{Mailbox, PieceCode},
    hash::{GOLDEN_RATIO, folded_multiply},
};

/// The work charged for storing a move, and each of its legs and effects. This bounds the memory that they take.
const MOVE_WORK: usize = 40;
const PART_WORK: usize = 10;
/// Up to this many moves, a linear search for a duplicate is quicker than a hash table.
const SHORT_BATCH: usize = 32;

/// The general moves that are being collected for one position.
#[derive(Default)]
pub(super) struct Batch {
    /// The index of the first of them.
    start: usize,
    records: Vec<u64>,
    /// In a long batch, the first move with each hash.
    by_hash: FxHashMap<u64, usize>,
}

/// What an `add` emits.
pub struct Emitted<'e> {
    pub add: &'e Add,
    /// The start and end of each leg.
    pub legs: &'e [(Square, Square)],
    pub effects: &'e [(Square, Effect)],
    /// The piece, if the block is a drop.
    pub dropped: Option<PieceCode>,
}

impl MoveStack {
    /// Starts a new batch. Moves that are collected from now on are not compared with earlier ones.
    #[inline(always)]
    pub fn begin_batch(&mut self) {
        self.batch.start = self.general.len();
        self.batch.records.clear();
    }

    /// The indices of the general moves of the current batch. They are not in the list until found legal.
    #[inline(always)]
    pub fn batch(&self) -> Range<usize> {
        self.batch.start..self.general.len()
    }

    /// Whether a move of the batch has its primary leg start on one of these squares.
    pub fn batch_moves_any_of(&self, squares: &WideBitboard) -> bool {
        let starts = self.general[self.batch()].iter().map(|step| self.primary_leg(step).from);
        starts.flatten().any(|from| squares.contains(from))
    }

    /// Whether a move of the batch is written like a drop, since it begins by copying or creating a piece.
    pub fn batch_resembles_drop(&self) -> bool {
        let first_tag = |step: &GeneralMove| self.batch.records[step.record.start] >> OPERAND_BITS & TAG_MASK;
        self.general[self.batch()].iter().any(|step| first_tag(step) == Tag::Create as u64)
    }

    /// Adds the moves of an `add` to the batch, apart from duplicates and those that lack a piece to promote to.
    #[inline(always)]
    pub fn collect(&mut self, mailbox: &Mailbox, emitted: &Emitted, work: &mut Work) -> Try<()> {
        let (frame, first_action) = (self.frame(), self.batch.records.len());
        self.push_legs(mailbox, emitted);
        if self.legs.len() == frame.legs {
            return Ok(());
        }
        self.push_effects(emitted.effects);
        let add = emitted.add;
        let work_per_move = MOVE_WORK + PART_WORK * (emitted.legs.len() + emitted.effects.len());
        work.charge(work_per_move.saturating_mul(add.promotions.len().max(1)))?;

        let step = GeneralMove {
            legs: frame.legs..self.legs.len(),
            effects: frame.effects..self.effects.len(),
            promotion: None,
            continuation: add.continuation,
            record: first_action..self.batch.records.len(),
            hash: 0,
        };
        let is_kept = if add.promotions.is_empty() {
            self.keep(mailbox, step, work)?
        } else {
            self.keep_promotions(mailbox, add, &step, work)?
        };
        if !is_kept {
            self.pop_to(frame);
            self.batch.records.truncate(first_action);
        }
        Ok(())
    }

    /// A leg from an empty square is left out.
    #[inline(always)]
    fn push_legs(&mut self, mailbox: &Mailbox, emitted: &Emitted) {
        for (index, &(from, to)) in emitted.legs.iter().enumerate() {
            let (piece, from) = match emitted.dropped {
                Some(piece) => (piece, None),
                None => (mailbox.squares[from], Some(from)),
            };
            let Some(Piece { owner, kind, .. }) = mailbox.pieces[piece].piece else { continue };
            let leg = PackedLeg {
                piece,
                from,
                to,
                is_copy: emitted.add.is_copy && index + 1 == emitted.legs.len(),
            };
            self.legs.push(leg);
            match from {
                _ if !leg.is_active() => {}
                Some(from) if !leg.is_copy => self.batch.records.push(pack_travel(from, to)),
                _ => self.batch.records.push(pack_effect(to, Effect::Create(owner, kind))),
            }
        }
    }

    /// The record has the effects in the order of [`Move::actions`](zrf_rules::interpreter::Move::actions).
    #[inline(always)]
    fn push_effects(&mut self, effects: &[(Square, Effect)]) {
        let records = &mut self.batch.records;
        let mut first_capture = records.len();
        for &(square, effect) in effects {
            self.effects.push((square, effect));
            records.push(pack_effect(square, effect));
            if effect != Effect::Capture {
                let last = records.len() - 1;
                records.swap(first_capture, last);
                first_capture += 1;
            }
        }
    }

    #[inline(never)]
    fn keep_promotions(
        &mut self,
        mailbox: &Mailbox,
        add: &Add,
        step: &GeneralMove,
        work: &mut Work,
    ) -> Try<bool> {
        let mut is_any_kept = false;
        for &kind in &add.promotions {
            let (records, square) = (&mut self.batch.records, self.legs[step.legs.end - 1].to);
            let first_action = records.len();
            records.extend_from_within(step.record.clone());
            records.push(pack_effect(square, Effect::ChangeType(kind)));
            let promotion =
                GeneralMove { promotion: Some(kind), record: first_action..records.len(), ..step.clone() };
            is_any_kept |= self.keep(mailbox, promotion, work)?;
        }
        Ok(is_any_kept)
    }

    /// Adds a move to the batch if it is new and possible, and tells whether it was.
    #[inline(always)]
    fn keep(&mut self, mailbox: &Mailbox, mut step: GeneralMove, work: &mut Work) -> Try<bool> {
        if step.record.is_empty() {
            // A move that does nothing is recorded by the square of its piece.
            let square = self.legs[step.legs.start].to;
            self.batch.records.push(pack_travel(square, square));
            step.record.end += 1;
        }
        step.hash = self.hash_of(&step);
        let batch = self.batch();
        let same_hash = if batch.len() < SHORT_BATCH {
            let offset = self.general[batch.start..].iter().position(|other| other.hash == step.hash);
            offset.map(|offset| batch.start + offset)
        } else {
            self.first_with_hash(step.hash)
        };
        if same_hash.is_some_and(|first| self.is_duplicate(&step, first))
            || mailbox.rules.options.recycle_promotions && !self.can_promote(mailbox, &step, work)?
        {
            return Ok(false);
        }
        if batch.len() >= SHORT_BATCH && same_hash.is_none() {
            self.batch.by_hash.insert(step.hash, batch.end);
        }
        self.general.push(step);
        Ok(true)
    }

    #[inline(always)]
    fn hash_of(&self, step: &GeneralMove) -> u64 {
        let continuation =
            step.continuation.map_or(0, |then| then.move_type.map_or(1, |move_type| 2 + move_type.index()));
        let seed = (continuation as u64).wrapping_mul(GOLDEN_RATIO);
        let record = &self.batch.records[step.record.clone()];
        record.iter().fold(seed, |hash, &action| folded_multiply(hash ^ action, GOLDEN_RATIO))
    }

    /// Looks a hash up in a long batch. The table is filled when the batch becomes long.
    fn first_with_hash(&mut self, hash: u64) -> Option<usize> {
        if self.batch().len() == SHORT_BATCH {
            self.batch.by_hash.clear();
            for index in self.batch().rev() {
                self.batch.by_hash.insert(self.general[index].hash, index);
            }
        }
        self.batch.by_hash.get(&hash).copied()
    }

    #[inline(never)]
    fn is_duplicate(&self, step: &GeneralMove, first_with_hash: usize) -> bool {
        let identity =
            |step: &GeneralMove| (step.hash, step.continuation, &self.batch.records[step.record.clone()]);
        self.general[first_with_hash..].iter().any(|other| identity(other) == identity(step))
    }

    /// Under `recycle promotions`, whether the store has a piece for each change of type.
    ///
    /// That depends on all that the move does first. Such moves are few, so they are tried on a copy of the position.
    #[inline(never)]
    fn can_promote(&self, mailbox: &Mailbox, step: &GeneralMove, work: &mut Work) -> Try<bool> {
        if !self.all_effects_of(step).any(|(_, effect)| matches!(effect, Effect::ChangeType(_))) {
            return Ok(true);
        }
        work.charge(mailbox.squares.len() + mailbox.stores.len())?;
        Ok(mailbox.to_position().moved(&mailbox.rules, &self.decode_general(mailbox, step)).is_some())
    }
}

const OPERAND_BITS: u32 = 36;
const TAG_BITS: u32 = 4;
const TAG_MASK: u64 = (1 << TAG_BITS) - 1;

/// The kinds of action in a packed record.
enum Tag {
    Create = 1,
    ChangeType,
    ChangeOwner,
    Flip,
    SetAttribute,
    Capture,
    Travel,
}

#[inline(always)]
fn pack_travel(from: Square, to: Square) -> u64 {
    pack(to, Tag::Travel, from.index())
}

#[inline(always)]
fn pack_effect(square: Square, effect: Effect) -> u64 {
    const OWNER_BITS: u32 = zrf_base::limits::PLAYERS.ilog2();
    match effect {
        Effect::Create(owner, kind) => pack(square, Tag::Create, kind.index() << OWNER_BITS | owner.index()),
        Effect::ChangeType(kind) => pack(square, Tag::ChangeType, kind.index()),
        Effect::ChangeOwner(owner) => pack(square, Tag::ChangeOwner, owner.index()),
        Effect::Flip => pack(square, Tag::Flip, 0),
        Effect::SetAttribute(attribute, value) => {
            pack(square, Tag::SetAttribute, attribute.index() << 1 | usize::from(value))
        }
        Effect::Capture => pack(square, Tag::Capture, 0),
    }
}

/// From the top: the square, the tag and the operand.
#[inline(always)]
fn pack(square: Square, tag: Tag, operand: usize) -> u64 {
    ((square.index() as u64) << TAG_BITS | tag as u64) << OPERAND_BITS | operand as u64
}
