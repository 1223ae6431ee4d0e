//! What each piece does from each square and under which conditions, in the terms of a definition.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use zrf_base::diagnostic::Span;
use zrf_definition::{Cell, Contents, Effect, Kind, PieceId, Seat};

use super::cube::Cube;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Mover {
    pub seat: Seat,
    /// `None` in the hand.
    pub origin: Option<Cell>,
    pub is_unmoved: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct MoveEffect {
    pub mover: Mover,
    pub landing: Option<Cell>,
    /// Sorted.
    pub effects: SmallVec<[(Cell, Effect); 2]>,
    pub becomes: PieceId,
    pub keeps_unmoved: bool,
    pub leaves_copy: bool,
    pub kind: Kind,
    pub then: Option<Kind>,
}

#[derive(Clone)]
pub(super) struct Conditions {
    /// The deed is possible where any of these holds.
    pub cubes: Vec<Cube>,
    pub span: Span,
}

#[derive(Clone, Default)]
pub(super) struct Table {
    /// Each way in which the piece can be about to move.
    pub movers: BTreeSet<Mover>,
    pub deeds: IndexMap<MoveEffect, Conditions, FxBuildHasher>,
}

/// For each square, all that each side can ever find there.
pub(super) type Domains = Vec<[Contents; 2]>;

impl MoveEffect {
    pub fn cell_with(&self, wanted: Effect) -> Option<Cell> {
        self.effects.iter().find(|(_, effect)| *effect == wanted).map(|&(cell, _)| cell)
    }
}

impl Table {
    pub fn add(&mut self, deed: MoveEffect, cube: Cube, span: &Span) {
        let cubes = &mut self
            .deeds
            .entry(deed)
            .or_insert_with(|| Conditions { cubes: Vec::new(), span: span.clone() })
            .cubes;
        cubes.extend((!cubes.contains(&cube)).then_some(cube));
    }

    /// Deeds that become alike are joined.
    pub fn rewrite(&mut self, change: impl Fn(MoveEffect) -> MoveEffect) {
        for (deed, Conditions { cubes, span }) in std::mem::take(&mut self.deeds) {
            let deed = change(deed);
            cubes.into_iter().for_each(|cube| self.add(deed.clone(), cube, &span));
        }
    }
}
