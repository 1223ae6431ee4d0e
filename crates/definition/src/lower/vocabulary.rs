//! The directions, zones and macro names that a ZRF comes to need.

use std::collections::BTreeSet;

use crate::{Definition, Vector, Zone};

pub(super) struct Vocabulary<'d> {
    definition: &'d Definition,
    directions: BTreeSet<Vector>,
    zones: Vec<(String, Zone)>,
    /// A macro would hide a piece or a player of its name.
    taken: BTreeSet<String>,
}

impl<'d> Vocabulary<'d> {
    pub fn new(definition: &'d Definition) -> Self {
        let pieces = definition.pieces.iter().map(|piece| &piece.name);
        let taken = pieces.chain(&definition.players).chain(&definition.board.extra).cloned().collect();
        // The neighbours of a square tell a drawing of the board where its lines are.
        Self {
            definition,
            directions: [Vector::new(0, 1), Vector::new(1, 0)].into(),
            zones: Vec::new(),
            taken,
        }
    }

    pub fn direction(&mut self, vector: Vector) -> String {
        self.directions.insert(vector);
        vector.to_string()
    }

    /// With their opposites, which the north needs.
    pub fn directions(&self) -> Vec<Vector> {
        let all: BTreeSet<_> = self.directions.iter().flat_map(|&vector| [vector, -vector]).collect();
        let mut all: Vec<_> = all.into_iter().rev().collect();
        all.sort_by_key(|vector| (vector.length(), vector.shape()));
        all
    }

    pub fn zone(&mut self, zone: &Zone, purpose: &str) -> String {
        if let Some((name, _)) = self.zones.iter().find(|(_, known)| known == zone) {
            return name.clone();
        }
        let board = &self.definition.board;
        let rank = (0..board.height()).find(|&rank| board.zone(board.rank(rank)) == *zone);
        let name = self.fresh(
            &rank.map_or(format!("{purpose}-zone"), |rank| format!("rank-{}", board.ranks[rank as usize])),
        );
        self.zones.push((name.clone(), zone.clone()));
        name
    }

    pub fn zones(&self) -> &[(String, Zone)] {
        &self.zones
    }

    /// The name, or that name with a number.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        let name = [wanted.to_owned()].into_iter().chain(numbered).find(|name| !self.taken.contains(name));
        let name = name.unwrap_or_default();
        self.taken.insert(name.clone());
        name
    }
}
