//! The move table of a piece: each of its moves from each square, with the conditions under which it is allowed.
//!
//! A table is the source's ground rules in the vocabulary of a definition. It is the specification against which
//! [paths](super::paths) are inferred.

mod build;
mod effects;

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use zrf_base::diagnostic::Span;
use zrf_definition::{Cell, Contents, Effect, MoveKind, PieceId, Seat};

pub(super) use self::build::{SideEffectTable, TableBuilder};
use super::{
    condition::{Condition, Disjunction},
    source_moves::SideEffectGroup,
};

#[derive(Clone, Default)]
pub(super) struct MoveTable {
    /// Every situation in which the piece can be about to move, including those in which it has no move.
    pub movers: BTreeSet<Mover>,
    pub moves: IndexMap<MoveEffect, Guard, FxBuildHasher>,
    /// Whether its paths will be the routes of a [side effect](super::side_effects).
    pub is_of_side_effects: bool,
}

/// A piece that is about to move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Mover {
    pub seat: Seat,
    /// `None` in the hand.
    pub origin: Option<Cell>,
    pub is_unmoved: bool,
}

/// Everything that one move does. A choice of promotions is one of these for each choice.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct MoveEffect {
    pub mover: Mover,
    /// `None` if the piece stays where it is.
    pub landing: Option<Cell>,
    /// What happens to other pieces, apart from a capture by landing on them. Sorted.
    pub leg_effects: SmallVec<[(Cell, Effect); 2]>,
    /// The origin and target of each other piece that moves, if there are several. Each is then pushed, where a single
    /// one is lifted and put down. Sorted.
    pub pushes: Vec<(Cell, Cell)>,
    pub becomes: PieceId,
    pub keeps_unmoved: bool,
    pub leaves_copy: bool,
    /// Which [side effects](super::side_effects) of the piece follow it.
    pub side_effects: Option<SideEffectGroup>,
    pub kind: MoveKind,
    /// The kind of move with which the piece goes on.
    pub then: Option<MoveKind>,
}

/// When a move is allowed.
#[derive(Clone)]
pub(super) struct Guard {
    /// Any one of these suffices.
    pub conditions: Vec<Condition>,
    /// The first block of the source that makes the move.
    pub span: Span,
}

/// For each seat and square, everything that can ever stand there.
#[derive(Clone)]
pub(super) struct Domains(Vec<Vec<Contents>>);

impl MoveTable {
    fn insert(&mut self, effect: MoveEffect, condition: Condition, span: &Span) {
        let guard =
            self.moves.entry(effect).or_insert_with(|| Guard { conditions: Vec::new(), span: span.clone() });
        if !guard.conditions.contains(&condition) {
            guard.conditions.push(condition);
        }
    }

    /// Changes every move. Moves that become equal are merged.
    pub fn map_effects(&mut self, change: impl Fn(MoveEffect) -> MoveEffect) {
        for (effect, guard) in std::mem::take(&mut self.moves) {
            let effect = change(effect);
            for condition in guard.conditions {
                self.insert(effect.clone(), condition, &guard.span);
            }
        }
    }
}

impl MoveEffect {
    /// The first square on which it has this side effect.
    pub fn cell_with(&self, wanted: Effect) -> Option<Cell> {
        self.leg_effects.iter().find(|(_, effect)| *effect == wanted).map(|&(cell, _)| cell)
    }
}

impl Guard {
    pub fn disjunction(&self) -> Disjunction<'_> {
        self.conditions.iter().collect()
    }
}

impl Domains {
    pub fn seen_by(&self, seat: Seat) -> impl Fn(Cell) -> Contents {
        move |cell| self.0[seat][usize::from(cell.0)]
    }
}

/// The effects that take pieces from these origins to these targets, in the normal form of a table. It leaves
/// `displacements` as [`MoveEffect::pushes`].
pub(super) fn effects_that_move(displacements: &mut Vec<(Cell, Cell)>) -> SmallVec<[(Cell, Effect); 2]> {
    if let [(from, to)] = displacements[..] {
        displacements.clear();
        return [(from, Effect::Lift), (to, Effect::Put)].into();
    }
    displacements.sort();
    displacements.iter().map(|&(from, _)| (from, Effect::Push)).collect()
}
