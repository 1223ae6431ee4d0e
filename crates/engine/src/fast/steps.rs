//! Lists of steps, on stacks that are reused, so that a step costs no allocation.

use std::ops::Range;

use rustc_hash::FxHashMap;
use zrf_rules::{PieceType, Square, interpreter::Effect, program::Continuation};

use super::pieces::Code;

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// A piece goes to an empty square or takes an enemy there, as its entry in the tables says.
    Simple {
        from: Square,
        to: Square,
        mover: u32,
    },
    /// By its place in the tables.
    Jump(u32),
    /// Any other move, by its place in `Steps::general`.
    General(u32),
    Pass,
}

#[derive(Clone)]
pub(super) struct General {
    pub legs: Range<usize>,
    pub effects: Range<usize>,
    pub promotion: Option<PieceType>,
    pub continuation: Option<Continuation>,
    /// Its entries in `Steps::records`, and their hash. They are equal for moves with the same notation.
    pub record: Range<usize>,
    pub hash: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Leg {
    pub piece: Code,
    /// `None` in a drop.
    pub from: Option<Square>,
    pub to: Square,
    pub is_copy: bool,
}

impl Leg {
    #[inline]
    pub fn is_active(&self) -> bool {
        self.from != Some(self.to)
    }
}

#[derive(Default)]
pub(super) struct Steps {
    pub list: Vec<Step>,
    pub general: Vec<General>,
    pub legs: Vec<Leg>,
    pub effects: Vec<(Square, Effect)>,
    /// For the batch, each part of each move as one word, in the order of the notation.
    pub records: Vec<u64>,
    /// The first of the general moves being collected, among which none may come twice.
    pub batch: usize,
    /// For a long batch, the first move with each hash.
    pub by_hash: FxHashMap<u64, usize>,
}

/// The heights of the stacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub list: usize,
    general: usize,
    legs: usize,
    effects: usize,
}

impl Steps {
    #[inline(always)]
    pub fn frame(&self) -> Frame {
        Frame {
            list: self.list.len(),
            general: self.general.len(),
            legs: self.legs.len(),
            effects: self.effects.len(),
        }
    }

    #[inline(always)]
    pub fn pop_to(&mut self, frame: Frame) {
        self.list.truncate(frame.list);
        self.general.truncate(frame.general);
        self.legs.truncate(frame.legs);
        self.effects.truncate(frame.effects);
    }

    pub fn clear(&mut self) {
        self.pop_to(Frame::default());
    }

    #[inline]
    pub fn legs_of(&self, step: &General) -> &[Leg] {
        &self.legs[step.legs.clone()]
    }

    #[inline]
    pub fn effects_of(&self, step: &General) -> &[(Square, Effect)] {
        &self.effects[step.effects.clone()]
    }

    /// A promotion acts, and is written, like a last change of type.
    #[inline]
    pub fn promotion_of(&self, step: &General) -> Option<(Square, Effect)> {
        step.promotion.map(|kind| (self.legs[step.legs.end - 1].to, Effect::ChangeType(kind)))
    }

    #[inline]
    pub fn key_leg(&self, step: &General) -> Leg {
        let legs = self.legs_of(step);
        *legs.iter().find(|leg| leg.is_active()).unwrap_or(&legs[0])
    }
}
