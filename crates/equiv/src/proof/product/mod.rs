//! The product of the two rule sets, as a transition system: each transition is a move of A paired with one of B.
//!
//! [`fixpoint`] builds it together with the invariant, since each depends on the other. The invariant says which
//! pieces can move from where, [`pairing`] pairs their moves, and the [`transfer`]s of those pairs say what the
//! invariant must allow next. The obligations and lemmas then only read it.

pub mod fixpoint;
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
    bisimulation::Bisimulation,
    moves::{MoveKey, SymbolicMove},
    obligations::attacks::AttackTest,
    symbolic::{Bit, Circuit, Content},
};
use crate::{
    SIDES,
    matching::{Group, Matching, Place},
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
    pub place: Option<Place>,
    pub content: Content,
    pub owner: Group<Player>,
    /// That the place has this content. For a reserve it is always true, which over-approximates.
    pub is_present: Bit,
    /// On each side. Empty until the fixpoint has come to this mover.
    pub moves: [Vec<SymbolicMove>; 2],
}

impl Mover {
    /// What the formulas of its moves take as known.
    pub fn known_content(&self) -> Option<(Place, Content)> {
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
    /// If they are partial moves, the move type with which each side goes on.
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
    /// Only under [`Method::Bisimulation`](super::Method::Bisimulation).
    pub bisimulation: Option<Bisimulation>,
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
            bisimulation: None,
        }
    }

    /// Whether `pairs` covers all moves. It leaves out those of blocks that are paired as programs, and no lemma
    /// that argues by cases over all moves may then be used.
    pub fn lists_every_move(&self) -> bool {
        self.bisimulation.is_none()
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
