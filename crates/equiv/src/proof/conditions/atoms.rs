//! The uninterpreted parts of goals, in normal form. Equal ones are the same variable, whichever side asks.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use zrf_rules::{PieceType, Player};

use super::{
    counters::PendingUpdates,
    linear::{Number, Terms},
};
use crate::{
    Side,
    matching::{Group, ProductSquare},
    proof::symbolic::{Bit, Circuit, ContentId, Input},
};

/// A question that the solver knows nothing about. Its comment names what makes it equal on both sides.
#[derive(PartialEq, Eq, Hash)]
pub enum Atom {
    /// One of these contents is in check: the obligation about check.
    InCheck(Vec<(ProductSquare, Vec<ContentId>)>),
    /// The last move captured such a piece: pairing.
    Captured(Group<Player>, TypeKey),
    /// The sum with this index among the [`Atoms::sums`] is at least so much.
    AtLeast(usize, i128),
    /// The piece on a place is attacked, by any piece or by a selected one: the obligation about attack tests.
    Attacked(ProductSquare, Option<SelectionId>, PendingId),
    /// The piece on a place attacks a selected one: the same.
    Attacks(ProductSquare, SelectionId, PendingId),
    /// One group of the selected pieces touches each of the zones, or has all of them if there is no zone.
    Connected(SelectionId, GraphId, Vec<BTreeSet<ProductSquare>>),
    /// The move in question has a property: pairing.
    Move(MoveProperty),
    /// The formula holds for some legal step: all the obligations about moves.
    CanMove(Bit, PendingId),
    /// The obligation about the turn order.
    ToMove(Group<Player>),
    /// The obligations about repetition, check and attack tests.
    Chasing(Group<Player>, Chase),
}

/// The rule of perpetual chase.
#[derive(PartialEq, Eq, Hash)]
pub enum Chase {
    /// The class of each type that has one, and each player's home.
    Shared(BTreeMap<Group<PieceType>, u32>, BTreeMap<Group<Player>, BTreeSet<ProductSquare>>),
    OneSided(Side),
}

#[derive(PartialEq, Eq, Hash)]
pub enum MoveProperty {
    Pass,
    Drop,
    Capture,
    EnPassant,
    Promotion,
    Castling,
    Piece(TypeKey),
    From(ProductSquare),
    To(ProductSquare),
    /// Its ends are one of these pairs.
    Between(BTreeSet<(ProductSquare, ProductSquare)>),
}

/// Piece types. Moves are compared by groups of merged types, so only a whole group is the same on both sides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TypeKey {
    Shared(Group<PieceType>),
    OneSided(Side, PieceType),
}

/// Some of the pieces on the board: for each place that may hold one, when it does.
pub type Selection = BTreeMap<ProductSquare, Bit>;

/// The neighbours of each square, in the order of the places. If some link has no way back, a flood fill may depend on
/// where it starts, and they are in the order of one side's squares.
#[derive(PartialEq, Eq, Hash)]
pub struct Graph {
    pub vertices: Vec<Vertex>,
    pub is_undirected: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex {
    pub place: ProductSquare,
    pub is_live: bool,
    pub neighbours: BTreeSet<ProductSquare>,
}

/// An index into [`Atoms::selections`].
pub type SelectionId = usize;
/// An index into [`Atoms::graphs`].
pub type GraphId = usize;
/// An index into [`Atoms::pending_updates`], or `None` where no update is pending that a move could read.
pub type PendingId = Option<usize>;

type Interner<T> = IndexSet<T, FxBuildHasher>;

/// Numbers the atoms of both sides, and their large parts.
#[derive(Default)]
pub struct Atoms {
    atoms: Interner<Atom>,
    pub(super) numbers: Interner<Number>,
    pub(super) sums: Interner<Terms>,
    pub(super) selections: Interner<Selection>,
    pub(super) graphs: Interner<Graph>,
    pub(super) pending_updates: Interner<PendingUpdates>,
    /// For each sum and bound that a comparison has asked about: when the sum reaches the bound.
    pub(super) bounds: BTreeMap<(usize, i128), Bit>,
    /// ZRF only asks whether a count equals a number, and its proofs are quicker without the order of the bounds.
    pub(super) has_inequalities: bool,
}

impl Atoms {
    pub(super) fn bit(&mut self, circuit: &mut Circuit, atom: Atom) -> Bit {
        circuit.input(Input::GoalAtom(self.atoms.insert_full(atom).0 as u32))
    }

    /// That a sum which reaches a bound also reaches each lower one.
    pub fn order_axioms(&self, circuit: &mut Circuit) -> Bit {
        if !self.has_inequalities {
            return Bit::TRUE;
        }
        let mut axioms = Vec::new();
        for ((lower, &reaches_lower), (higher, &reaches_higher)) in
            self.bounds.iter().zip(self.bounds.iter().skip(1))
        {
            if lower.0 == higher.0 {
                axioms.push(circuit.or(reaches_lower, !reaches_higher));
            }
        }
        circuit.all(axioms)
    }
}
