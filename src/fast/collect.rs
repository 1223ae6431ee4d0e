//! What an `add` does: it answers a search, or puts a general move in the batch unless it is there.

use super::{
    Engine, Try,
    interpret::{Base, Purpose, Run},
    pieces::{Code, mixed},
    steps::{General, Leg, Step},
};
use crate::{
    engine::Effect,
    rules::{Id, PieceType, Square, program::Add},
};

/// The work of keeping a move, and each of its legs and effects. They stand for its memory.
const MOVE_WORK: usize = 40;
const PART_WORK: usize = 10;
/// Up to this many moves, going through the batch is quicker than a hash table.
const SHORT_BATCH: usize = 48;

impl<const N: usize> Engine<'_, N> {
    /// Takes the run's legs and effects, and clears the effects. Tells whether the run has found what it was for.
    #[inline(never)]
    pub(super) fn add(&mut self, add: &Add, run: &Run, base: Base) -> Try<bool> {
        let is_found = match run.purpose {
            Purpose::Collect => self.collect(add, run, base).map(|()| false)?,
            Purpose::FindAny => self.has_leg(base, |_, _| true),
            Purpose::Strike(target) => {
                self.charge(self.scratch.legs.len() - base.legs)?;
                let captures = self.scratch.effects[base.effects..].contains(&(target, Effect::Capture));
                self.has_leg(base, |from, to| captures || to == target && from != to)
            }
        };
        self.scratch.effects.truncate(base.effects);
        Ok(is_found)
    }

    /// A leg from an empty square is no leg.
    #[inline]
    fn has_leg(&mut self, base: Base, is_wanted: impl Fn(Square, Square) -> bool) -> bool {
        (base.legs..self.scratch.legs.len()).any(|index| {
            let (from, to) = self.scratch.legs[index];
            is_wanted(from, to) && self.read(from) != Code::EMPTY
        })
    }

    #[inline(always)]
    fn collect(&mut self, add: &Add, run: &Run, base: Base) -> Try<()> {
        let frame = self.steps.frame();
        let (first_leg, first_effect) = (self.steps.legs.len(), self.steps.effects.len());
        let (ends, effects) = (&self.scratch.legs[base.legs..], &self.scratch.effects[base.effects..]);
        // The order of the parts is left out of the hash, since the notation changes it.
        let mut hash = 0_u64;
        for (index, &(from, to)) in ends.iter().enumerate() {
            let (piece, from) =
                if run.is_drop { (run.code, None) } else { (self.board.cells[from], Some(from)) };
            let leg = Leg { piece, from, to, is_copy: add.is_copy && index + 1 == ends.len() };
            if piece != Code::EMPTY {
                self.steps.legs.push(leg);
                hash = hash.wrapping_add(self.leg_hash(leg));
            }
        }
        if self.steps.legs.len() == first_leg {
            return Ok(());
        }
        for &(square, effect) in effects {
            self.steps.effects.push((square, effect));
            hash = hash.wrapping_add(effect_hash(square, effect));
        }
        self.charge(
            (MOVE_WORK + PART_WORK * (ends.len() + effects.len()))
                .saturating_mul(add.promotions.len().max(1)),
        )?;

        let (legs, effects) = (first_leg..self.steps.legs.len(), first_effect..self.steps.effects.len());
        let step = General { legs, effects, promotion: None, continuation: add.continuation, hash };
        let mut is_kept = false;
        for &kind in &add.promotions {
            is_kept |= self.keep(self.promoted(&step, kind))?;
        }
        if !(is_kept || add.promotions.is_empty() && self.keep(step)?) {
            self.steps.pop_to(frame);
        }
        Ok(())
    }

    fn promoted(&self, step: &General, kind: PieceType) -> General {
        let square = self.steps.legs[step.legs.end - 1].to;
        let hash = step.hash.wrapping_add(effect_hash(square, Effect::ChangeType(kind)));
        General { promotion: Some(kind), hash, ..step.clone() }
    }

    #[inline(always)]
    fn leg_hash(&self, leg: Leg) -> u64 {
        match (leg.from, self.pieces[leg.piece].piece) {
            _ if !leg.is_active() => 0,
            (Some(from), _) if !leg.is_copy => part_hash(leg.to, 7, from.index()),
            (_, piece) => {
                piece.map_or(0, |piece| effect_hash(leg.to, Effect::Create(piece.owner, piece.kind)))
            }
        }
    }

    /// Adds a move to the batch, unless it lacks stock or an earlier one has its notation.
    #[inline(always)]
    fn keep(&mut self, step: General) -> Try<bool> {
        let (batch, index) = (self.steps.batch, self.steps.general.len());
        let first_alike = if index - batch < SHORT_BATCH {
            self.steps.general[batch..]
                .iter()
                .position(|other| other.hash == step.hash)
                .map(|place| batch + place)
        } else {
            self.first_with_hash(step.hash)
        };
        if first_alike.is_some_and(|first| self.is_repeated(&step, first)) {
            return Ok(false);
        }
        let hash = step.hash;
        self.steps.general.push(step);
        if self.rules.options.recycle_promotions && !self.has_stock(Step::General(index as u32))? {
            self.steps.general.pop();
            return Ok(false);
        }
        if index - batch >= SHORT_BATCH && first_alike.is_none() {
            self.steps.by_hash.insert(hash, index);
        }
        Ok(true)
    }

    fn first_with_hash(&mut self, hash: u64) -> Option<usize> {
        let steps = &mut self.steps;
        if steps.general.len() - steps.batch == SHORT_BATCH {
            steps.by_hash.clear();
            steps.by_hash.extend(
                steps
                    .general
                    .iter()
                    .enumerate()
                    .skip(steps.batch)
                    .rev()
                    .map(|(index, step)| (step.hash, index)),
            );
        }
        steps.by_hash.get(&hash).copied()
    }

    #[inline(never)]
    fn is_repeated(&mut self, step: &General, first_alike: usize) -> bool {
        let steps = &self.steps;
        let alike = steps.general[first_alike..]
            .iter()
            .filter(|other| (other.hash, other.continuation) == (step.hash, step.continuation));
        let mut compared = 0;
        let is_repeated = alike.inspect(|_| compared += 1).any(|other| {
            let is_identical = steps.legs_of(other) == steps.legs_of(step)
                && steps.effects_of(other) == steps.effects_of(step)
                && other.promotion == step.promotion;
            is_identical || self.general_move(other).actions() == self.general_move(step).actions()
        });
        self.work += MOVE_WORK * compared + if is_repeated { 0 } else { steps.general.len() - first_alike };
        is_repeated
    }
}

#[inline(always)]
fn effect_hash(square: Square, effect: Effect) -> u64 {
    match effect {
        Effect::Create(owner, kind) => part_hash(square, 1, kind.index() << 6 | owner.index()),
        Effect::ChangeType(kind) => part_hash(square, 2, kind.index()),
        Effect::ChangeOwner(owner) => part_hash(square, 3, owner.index()),
        Effect::Flip => part_hash(square, 4, 0),
        Effect::SetAttribute(attribute, value) => {
            part_hash(square, 5, attribute.index() << 1 | usize::from(value))
        }
        Effect::Capture => part_hash(square, 6, 0),
    }
}

#[inline(always)]
fn part_hash(square: Square, sort: u64, detail: usize) -> u64 {
    let part = (square.index() as u64) << 40 | sort << 36 | detail as u64;
    mixed(part ^ 0x243F_6A88_85A3_08D3, part ^ 0x9E37_79B9_7F4A_7C15)
}
