//! Unrolls a block for all its start squares at once.
//!
//! The engine's ground rules are a decision diagram for each square. Ludii's language cannot share a part of an
//! expression, so those would grow to trees, and once more for every square. Here the cursor is a [`Site`], a table over
//! the start squares, and paths that meet again are merged, with each effect keeping its own condition. A rook's slide
//! north is then seven moves, and not 224.

mod conditions;
mod formula;
mod legs;
mod machine;
mod normalise;
mod path;
mod sites;

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use zrf_rules::{
    PieceType, Player, Rules, Square,
    interpreter::Effect,
    intrinsic::Intrinsic,
    program::{Block, Continuation},
};

pub use self::{
    formula::{Atom, Formula},
    legs::{Binding, Slide, Variable},
    path::{Domains, Path},
    sites::{Anchor, Site, Sites},
};
use crate::{
    board::Board,
    equipment::{Contents, Pieces},
};

/// A block, and what it runs for.
#[derive(Clone, Copy)]
pub struct Run<'r> {
    pub block: &'r Block,
    pub owner: Player,
    pub is_drop: bool,
    pub starts: &'r FixedBitSet,
    /// Whether the block may stand for one length of a slide, and so is a loop that is already unrolled.
    pub has_looped: bool,
    /// Within an attack test, further attack tests are false.
    pub is_attack_test: bool,
}

impl Run<'_> {
    pub fn kind(&self) -> PieceType {
        self.block.id.piece
    }
}

/// One move from all the squares that it can start on.
///
/// Two of its sites are either equal, or never the same square in a way that matters.
#[derive(Clone)]
pub struct UnrolledMove {
    pub path: Path,
    /// The legs that go anywhere.
    pub legs: Vec<Leg>,
    /// The leg that the move is known by. If there are legs, it is the first.
    pub primary: Leg,
    /// Whether it has just two legs, even if one of them goes nowhere.
    pub has_two_legs: bool,
    pub changes: Vec<Change>,
    /// The site of the piece that is promoted, and the types to choose from.
    pub promotion: Option<(Site, Box<[PieceType]>)>,
    pub continuation: Option<Continuation>,
    pub intrinsic: Option<Arc<Intrinsic>>,
    /// Whether a loop has run on the way to it.
    pub is_from_loop: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Leg {
    /// `None` in a drop.
    pub from: Option<Site>,
    pub to: Site,
    pub is_copy: bool,
}

/// Effects on one site. The conditions of two changes of one site exclude each other, and the end of a leg has only a
/// change without a condition.
#[derive(Clone, PartialEq)]
pub struct Change {
    pub site: Site,
    pub condition: Formula,
    pub effects: Vec<Effect>,
}

pub struct Unrolled {
    pub moves: Vec<UnrolledMove>,
    /// What may stand on a square that it tests for attack.
    pub attack_targets: Contents,
}

/// What all runs of one game share.
pub struct Unroller<'r> {
    pub rules: &'r Rules,
    pub board: &'r Board,
    pub pieces: &'r Pieces,
    pub sites: &'r mut Sites,
    /// The square that Ludii's own dice stand for.
    pub die: Option<Square>,
    /// The work that is left, for all blocks together.
    pub fuel: &'r mut usize,
}
