//! What an `add` does: it answers a search, or puts a general move in the batch unless it is there.

use zrf_rules::{
    Id, Square,
    interpreter::{Effect, Piece},
    program::Add,
};

use super::{
    Engine, Try,
    interpret::{Base, Purpose, Run},
    pieces::{Code, mixed},
    steps::{General, Leg, Step},
};

/// The work of keeping a move, and each of its legs and effects. They stand for its memory.
const MOVE_WORK: usize = 40;
const PART_WORK: usize = 10;
/// Up to this many moves, going through the batch is quicker than a hash table.
const SHORT_BATCH: usize = 32;
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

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
        let first_part = self.steps.records.len();
        for (index, &(from, to)) in ends.iter().enumerate() {
            let (piece, from) =
                if run.is_drop { (run.code, None) } else { (self.board.cells[from], Some(from)) };
            let leg = Leg { piece, from, to, is_copy: add.is_copy && index + 1 == ends.len() };
            let Some(Piece { owner, kind, .. }) = self.pieces[piece].piece else { continue };
            self.steps.legs.push(leg);
            match from {
                _ if !leg.is_active() => {}
                Some(from) if !leg.is_copy => self.steps.records.push(travel_part(from, to)),
                _ => self.steps.records.push(effect_part(to, Effect::Create(owner, kind))),
            }
        }
        if self.steps.legs.len() == first_leg {
            return Ok(());
        }
        let records = &mut self.steps.records;
        let mut first_capture = records.len();
        for &(square, effect) in effects {
            self.steps.effects.push((square, effect));
            records.push(effect_part(square, effect));
            if effect != Effect::Capture {
                let last = records.len() - 1;
                records.swap(first_capture, last);
                first_capture += 1;
            }
        }
        let work = MOVE_WORK + PART_WORK * (ends.len() + effects.len());
        self.charge(work.saturating_mul(add.promotions.len().max(1)))?;

        let (legs, effects) = (first_leg..self.steps.legs.len(), first_effect..self.steps.effects.len());
        let record = first_part..self.steps.records.len();
        let step =
            General { legs, effects, promotion: None, continuation: add.continuation, record, hash: 0 };
        let is_kept =
            if add.promotions.is_empty() { self.keep(step)? } else { self.keep_promotions(add, &step)? };
        if !is_kept {
            self.steps.pop_to(frame);
            self.steps.records.truncate(first_part);
        }
        Ok(())
    }

    #[inline(never)]
    fn keep_promotions(&mut self, add: &Add, step: &General) -> Try<bool> {
        let mut is_any_kept = false;
        for &kind in &add.promotions {
            let (records, square) = (&mut self.steps.records, self.steps.legs[step.legs.end - 1].to);
            let first_part = records.len();
            records.extend_from_within(step.record.clone());
            records.push(effect_part(square, Effect::ChangeType(kind)));
            let record = first_part..records.len();
            is_any_kept |= self.keep(General { promotion: Some(kind), record, ..step.clone() })?;
        }
        Ok(is_any_kept)
    }

    /// Adds a move to the batch, unless it lacks stock or an earlier one has its notation.
    #[inline(always)]
    fn keep(&mut self, mut step: General) -> Try<bool> {
        if step.record.is_empty() {
            let square = self.steps.legs[step.legs.start].to;
            self.steps.records.push(travel_part(square, square));
            step.record.end += 1;
        }
        let seed =
            step.continuation.map_or(0, |then| then.move_type.map_or(1, |move_type| 2 + move_type.index()))
                as u64;
        step.hash = self.steps.records[step.record.clone()]
            .iter()
            .fold(seed.wrapping_mul(SPREAD), |hash, &part| mixed(hash ^ part, SPREAD));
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
    fn is_repeated(&self, step: &General, first_alike: usize) -> bool {
        let record =
            |step: &General| (step.hash, step.continuation, &self.steps.records[step.record.clone()]);
        self.steps.general[first_alike..].iter().any(|other| record(other) == record(step))
    }
}

#[inline(always)]
fn travel_part(from: Square, to: Square) -> u64 {
    part(to, 7, from.index())
}

#[inline(always)]
fn effect_part(square: Square, effect: Effect) -> u64 {
    match effect {
        Effect::Create(owner, kind) => part(square, 1, kind.index() << 6 | owner.index()),
        Effect::ChangeType(kind) => part(square, 2, kind.index()),
        Effect::ChangeOwner(owner) => part(square, 3, owner.index()),
        Effect::Flip => part(square, 4, 0),
        Effect::SetAttribute(attribute, value) => {
            part(square, 5, attribute.index() << 1 | usize::from(value))
        }
        Effect::Capture => part(square, 6, 0),
    }
}

#[inline(always)]
fn part(square: Square, sort: u64, detail: usize) -> u64 {
    (square.index() as u64) << 40 | sort << 36 | detail as u64
}
