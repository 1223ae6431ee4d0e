//! The product of the two rule sets, as a transition system: each transition is a move of A paired with one of B.
//!
//! [`fixpoint`] builds it together with the invariant, since each depends on the other. The invariant says which
//! pieces can move from where, [`pairing`] pairs their moves, and the [`transfer`]s of those pairs say what the
//! invariant must allow next. The obligations and lemmas then only read it.

pub mod fixpoint;
pub mod hands;
pub mod pairing;
pub mod priorities;
pub mod reserves;
pub mod transfer;
pub mod turns;

use std::collections::BTreeSet;

use zrf_rules::{Id, MoveType, Player, Rules, Table};

use self::{
    priorities::PriorityLevels,
    reserves::Reserves,
    transfer::Transfer,
    turns::{TurnContext, TurnContexts},
};
use super::{
    moves::{MoveKey, SymbolicMove},
    obligations::attacks::AttackTest,
    same_programs::PairedBlocks,
    symbolic::{Bit, Circuit, Content},
};
use crate::{
    SIDES,
    matching::{Group, Matching, ProductSquare},
};

/// Identifies a [`Mover`] within the system.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MoverId(u32);

impl Id for MoverId {
    fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Identifies a [`MovePair`] within the system.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PairId(u32);

impl Id for PairId {
    fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// A content that the invariant allows on a place, or a pair of pieces in reserve, and that has blocks to run.
pub struct Mover {
    /// `None` in the reserve.
    pub place: Option<ProductSquare>,
    pub content: Content,
    /// As whom its blocks run: its owner, or for a shared piece any player who moves it.
    pub owner: Group<Player>,
    /// The content with that owner. It is `None` on a side where that player may not move the piece.
    pub runners: Content,
    /// That the place has this content. For a reserve it is always true, which over-approximates.
    pub is_present: Bit,
    /// On each side. Empty until the fixpoint has come to this mover.
    pub moves: [Vec<SymbolicMove>; 2],
}

impl Mover {
    /// Whether it is a shared piece in the hands of another player than its owner.
    fn is_borrowed(&self) -> bool {
        self.runners != self.content
    }

    /// A drop cannot continue a chain, and a random player cannot borrow a piece.
    pub fn moves_in(&self, context: TurnContext) -> bool {
        self.owner == context.owner
            && (self.place.is_some() || !context.is_chain)
            && !(self.is_borrowed() && context.is_random)
    }

    /// Only a piece on the board attacks, and only for its owner.
    pub fn can_attack(&self) -> bool {
        self.place.is_some() && !self.is_borrowed()
    }

    /// What the formulas of its moves take as known.
    pub fn known_content(&self) -> Option<(ProductSquare, Content)> {
        self.place.map(|place| (place, self.content))
    }
}

/// A move of A and a move of B, made by one mover, that lead to corresponding positions.
pub struct MovePair {
    pub mover: MoverId,
    /// Indices into the mover's moves.
    pub moves: [usize; 2],
    pub key: MoveKey,
    /// When both moves are generated and are each other's partner, given that the mover is present.
    pub guard: Bit,
    pub context: TurnContext,
    /// If both are partial moves, the move type with which each side goes on.
    pub continuation: Option<[Option<MoveType>; 2]>,
}

pub struct ProductSystem {
    pub contexts: TurnContexts,
    pub priorities: PriorityLevels,
    pub reserves: Reserves,
    pub movers: Table<MoverId, Mover>,
    pub pairs: Table<PairId, MovePair>,
    /// In the order of their pairs, and within a pair in the order of their places.
    pub transfers: Vec<Transfer>,
    /// The attack tests that are assumed to have the same answer on both sides.
    pub attack_tests: BTreeSet<AttackTest>,
    /// Only under [`Method::SamePrograms`](super::Method::SamePrograms).
    pub paired_blocks: Option<PairedBlocks>,
    /// Whether a step may leave the ends of the last move as they were.
    may_keep_last_move: bool,
}

impl ProductSystem {
    /// It has no transitions yet.
    pub fn new(
        rules: [&Rules; 2],
        matching: &Matching,
        live_priorities: [Option<&BTreeSet<usize>>; 2],
    ) -> Self {
        Self {
            contexts: TurnContexts::default(),
            priorities: PriorityLevels::new(rules, live_priorities),
            reserves: Reserves::new(rules, matching),
            movers: Table::default(),
            pairs: Table::default(),
            transfers: Vec::new(),
            attack_tests: BTreeSet::new(),
            paired_blocks: None,
            may_keep_last_move: rules.iter().any(|rules| rules.options.stays_keep_last_move),
        }
    }

    /// Whether `pairs` covers all moves. It leaves out those of blocks that are paired as programs, and no lemma
    /// that argues by cases over all moves may then be used.
    pub fn lists_every_move(&self) -> bool {
        self.paired_blocks.is_none()
    }

    /// Whether the ends of the last move are those of the last pair that was played, which its lemma relies on.
    pub fn knows_last_move(&self) -> bool {
        self.lists_every_move() && !self.may_keep_last_move
    }

    pub fn moves_of(&self, pair: &MovePair) -> [&SymbolicMove; 2] {
        SIDES.map(|side| &self.movers[pair.mover].moves[side][pair.moves[side]])
    }

    /// That the mover is present and the guard holds.
    pub fn precondition(&self, circuit: &mut Circuit, pair: &MovePair) -> Bit {
        circuit.and(self.movers[pair.mover].is_present, pair.guard)
    }

    pub fn transfers_of(&self, pair: PairId) -> &[Transfer] {
        let rest = &self.transfers[self.transfers.partition_point(|transfer| transfer.pair < pair)..];
        &rest[..rest.partition_point(|transfer| transfer.pair == pair)]
    }
}
