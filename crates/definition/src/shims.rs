// SHIM: the whole file. Run /tmp/team/definition-renames.sed on the users, then delete it.
use std::collections::BTreeMap;

use crate::*;
pub use crate::{
    ChainPromotion as Crowning, MAX_PIECES as MOST_PIECES, MoveKind as Kind, MoveSet as Repertoire,
    Objective as Aim, PieceSet as Kinds, SourceSpan as Source, flying_general_paths as flights,
    group_by_modifiers as by_terms, with_gating as gated,
};
impl Board {
    pub const MOST_LINES: usize = Self::MAX_LINES;
    pub fn place(&self, cell: Cell) -> Option<Vector> {
        self.coordinates(cell)
    }
    pub fn slot(&self, at: Vector) -> Option<Cell> {
        self.cell_or_hole_at(at)
    }
    pub fn reach(&self, vector: Vector) -> u8 {
        self.max_steps(vector)
    }
    pub fn is_new_name(&self, name: &str) -> bool {
        self.is_valid_extra_name(name)
    }
    pub fn plain_name(&self, cell: Cell) -> String {
        self.algebraic_name(cell)
    }
}
impl Definition {
    pub fn without_flights(&self, id: PieceId) -> (Vec<Path>, bool) {
        self.without_flying_general(id)
    }
    pub fn rushes(&self) -> BTreeMap<Vector, (u8, PieceSet)> {
        self.double_steps()
    }
    pub fn minds_moving(&self) -> Vec<bool> {
        self.tracks_unmoved()
    }
    pub fn starter(&self) -> Seat {
        self.first_mover()
    }
    pub fn never_returns(&self, id: PieceId) -> bool {
        self.is_unmoved_iff_on_start_cell(id)
    }
}
impl Goal {
    pub fn is_placed_at_start(&self, definition: &Definition) -> bool {
        self.holds_by_placement_at_start(definition)
    }
}
impl Range {
    pub fn is_endless(self) -> bool {
        self.is_unbounded()
    }
}
impl Path {
    pub fn terms(&self) -> Self {
        self.modifiers()
    }
}
impl MoveSet {
    pub fn beyond(&self, other: &Self) -> usize {
        self.count_not_in(other)
    }
    pub fn part(&self, paths: &[Path], board: &Board) -> Option<Self> {
        self.subset_of_paths(paths, board)
    }
}
