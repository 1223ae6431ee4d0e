//! Moves in packed form, on stacks that are reused, so that generating one allocates nothing.
//!
//! A *simple* move takes one piece to an empty square or onto an enemy, and a simple *drop* puts one from the store on
//! an empty square. A *jump* is as in draughts. Any other is a *general* move, which spells out its legs and effects.

mod batch;
mod decode;
mod summary;

use std::ops::Range;

use smallvec::SmallVec;
use zrf_rules::{
    PieceType, Square,
    interpreter::{Effect, Piece},
    program::Continuation,
};

use self::batch::Batch;
pub use self::{batch::Emitted, decode::MoveDecoder};
use super::{
    Try,
    board::{Mailbox, PieceCode},
};

#[derive(Clone, Copy)]
pub enum PackedMove {
    /// `entry` is that of the piece in the move tables, and also the index of its [`Arrival`].
    Simple {
        from: Square,
        to: Square,
        entry: u32,
    },
    /// `template` is an index into [`MoveTemplates::drops`].
    Drop {
        to: Square,
        template: u32,
    },
    /// By its index in [`MoveTemplates::jumps`].
    Jump(u32),
    /// By its index in [`MoveStack::general`].
    General(u32),
    Pass,
}

/// Changes of type and of attributes that a piece undergoes on its new square.
pub type ArrivalEffects = SmallVec<[Effect; 2]>;

/// What the simple moves of one table entry do to their piece.
pub struct Arrival {
    pub effects: ArrivalEffects,
    /// The piece after those effects.
    pub piece: PieceCode,
}

impl Arrival {
    pub fn new(mailbox: &mut Mailbox, piece: Piece, effects: ArrivalEffects) -> Try<Self> {
        let players = mailbox.rules.roles.len();
        let piece =
            mailbox.intern(effects.iter().fold(piece, |piece, &effect| piece.changed(effect, players)))?;
        Ok(Self { effects, piece })
    }

    /// The effects, as those of a move that ends on `to`.
    #[inline]
    pub fn effects_on(&self, to: Square) -> impl Iterator<Item = (Square, Effect)> {
        self.effects.iter().map(move |&effect| (to, effect))
    }
}

/// A simple drop, but for its square.
pub struct DropTemplate {
    /// The piece as it comes from the store.
    pub dropped: PieceCode,
    pub arrival: Arrival,
}

impl DropTemplate {
    #[inline]
    pub fn leg(&self, to: Square) -> PackedLeg {
        PackedLeg { piece: self.dropped, from: None, to, is_copy: false }
    }
}

/// A move to an empty square that captures one enemy elsewhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Jump {
    pub from: Square,
    pub victim: Square,
    pub to: Square,
    pub promotion: Option<PieceType>,
    pub arrives_as: PieceCode,
    pub continuation: Option<Continuation>,
}

/// The parts of simple moves, drops and jumps that are the same in every position. The move tables fill it.
#[derive(Default)]
pub struct MoveTemplates {
    pub arrivals: Vec<Arrival>,
    pub drops: Vec<DropTemplate>,
    pub jumps: Vec<Jump>,
}

#[derive(Clone)]
pub struct GeneralMove {
    /// Indices into the stack of legs. There is at least one.
    pub legs: Range<usize>,
    /// Indices into the stack of effects.
    pub effects: Range<usize>,
    pub promotion: Option<PieceType>,
    pub continuation: Option<Continuation>,
    /// Its packed record in the batch, and a hash of that and the continuation. They tell duplicates.
    record: Range<usize>,
    hash: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PackedLeg {
    pub piece: PieceCode,
    /// `None` in a drop.
    pub from: Option<Square>,
    pub to: Square,
    pub is_copy: bool,
}

impl PackedLeg {
    /// Whether it lifts or puts down anything.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.from != Some(self.to)
    }
}

/// The move lists of the current position and of those that led to it.
#[derive(Default)]
pub struct MoveStack {
    pub list: Vec<PackedMove>,
    pub general: Vec<GeneralMove>,
    legs: Vec<PackedLeg>,
    effects: Vec<(Square, Effect)>,
    batch: Batch,
}

/// The heights of the stacks at some moment.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub list: usize,
    general: usize,
    legs: usize,
    effects: usize,
}

impl MoveStack {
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
    pub fn legs_of(&self, step: &GeneralMove) -> &[PackedLeg] {
        &self.legs[step.legs.clone()]
    }

    #[inline]
    pub fn effects_of(&self, step: &GeneralMove) -> &[(Square, Effect)] {
        &self.effects[step.effects.clone()]
    }

    /// A promotion acts, and is written, like a last change of type.
    #[inline]
    pub fn promotion_of(&self, step: &GeneralMove) -> Option<(Square, Effect)> {
        step.promotion.map(|kind| (self.legs[step.legs.end - 1].to, Effect::ChangeType(kind)))
    }

    /// The effects, and then the promotion.
    #[inline]
    pub fn all_effects_of(&self, step: &GeneralMove) -> impl Iterator<Item = (Square, Effect)> {
        self.effects_of(step).iter().copied().chain(self.promotion_of(step))
    }

    #[inline]
    pub fn primary_leg(&self, step: &GeneralMove) -> PackedLeg {
        let legs = self.legs_of(step);
        *legs.iter().find(|leg| leg.is_active()).unwrap_or(&legs[0])
    }
}
