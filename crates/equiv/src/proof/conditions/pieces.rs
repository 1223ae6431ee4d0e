//! The pieces on the board that a goal counts or connects, and the links between their squares.

use std::collections::BTreeSet;

use zrf_rules::{AttackRelation, Id, PieceFilter, Player, Square, Step, interpreter::Piece};

use super::{
    GoalEncoder, Linear,
    atoms::{Atom, Graph, GraphId, Selection, SelectionId, Vertex},
};
use crate::{matching::ProductSquare, proof::symbolic::Bit};

/// The pieces that pass a filter on one place.
struct Candidates {
    place: ProductSquare,
    /// For each content of the place, in order.
    weights: Vec<i32>,
    /// The part of the filter that the content does not decide.
    condition: Bit,
}

impl GoalEncoder<'_, '_> {
    /// The total weight of all the pieces on the board.
    pub fn weight_on_board(&self, weight_of: &dyn Fn(Piece) -> i32) -> Linear {
        let mut total = Linear::default();
        for place in self.state.invariant.places() {
            total.add_place(place, &self.weights_on(place, weight_of));
        }
        total
    }

    fn weights_on(&self, place: ProductSquare, weight_of: &dyn Fn(Piece) -> i32) -> Vec<i32> {
        self.state
            .invariant
            .domain(place)
            .map(|(_, content)| content[self.side].map_or(0, weight_of))
            .collect()
    }

    /// The total weight of the pieces that pass a filter.
    pub(super) fn filtered_weight(&mut self, filter: &PieceFilter, player: Player) -> Linear {
        let mut total = Linear::default();
        for Candidates { place, weights, condition } in self.candidates(filter, player) {
            if condition == Bit::TRUE {
                total.add_place(place, &weights);
                continue;
            }
            for weight in weights.iter().copied().filter(|&weight| weight != 0).collect::<BTreeSet<_>>() {
                let has_weight = self.state.has_content_with(place, &|id| weights[id.index()] == weight);
                total.add_if(self.state.circuit.and(has_weight, condition), weight.into());
            }
        }
        total
    }

    /// The pieces that pass a filter, whatever their weight.
    pub(super) fn selection(&mut self, filter: &PieceFilter, player: Player) -> SelectionId {
        let mut selection = Selection::new();
        for Candidates { place, weights, condition } in self.candidates(filter, player) {
            let has_weight = self.state.has_content_with(place, &|id| weights[id.index()] != 0);
            selection.insert(place, self.state.circuit.and(has_weight, condition));
        }
        self.state.atoms.selections.insert_full(selection).0
    }

    /// One for each place on which such a piece can stand.
    fn candidates(&mut self, filter: &PieceFilter, player: Player) -> Vec<Candidates> {
        let PieceFilter { material, zone, attribute, attack } = filter;
        let (side, rules, pending) = (self.side, self.rules, self.counters.pending);
        let (tracked, untracked) =
            if self.state.invariant.tracks_attributes() { (*attribute, None) } else { (None, *attribute) };
        let weight_of = |piece: Piece| {
            let passes = tracked.is_none_or(|(attribute, value)| piece.has(attribute) == value);
            if passes { material.weight(rules, player, piece.owner, piece.kind) } else { 0 }
        };
        let attack_on: Option<Box<dyn Fn(ProductSquare) -> Atom>> = match attack {
            None => None,
            Some(AttackRelation::Attacked) => Some(Box::new(|place| Atom::Attacked(place, None, pending))),
            Some(AttackRelation::AttackedBy(attackers)) => {
                let attackers = self.selection(attackers, player);
                Some(Box::new(move |place| Atom::Attacked(place, Some(attackers), pending)))
            }
            Some(AttackRelation::Attacks(targets)) => {
                let targets = self.selection(targets, player);
                Some(Box::new(move |place| Atom::Attacks(place, targets, pending)))
            }
        };

        let is_in_zone =
            |&square: &Square| zone.is_none_or(|zone| rules.board.is_in_zone(square, zone, player));
        let mut candidates = Vec::new();
        for square in rules.names.squares.ids().filter(is_in_zone) {
            let place = self.place(square);
            let weights = self.weights_on(place, &weight_of);
            if weights.iter().all(|&weight| weight == 0) {
                continue;
            }
            let mut condition = attack_on.as_ref().map_or(Bit::TRUE, |atom_of| self.atom(atom_of(place)));
            if let Some((attribute, value)) = untracked {
                let is_set = self.state.has_attribute(side, place, attribute);
                condition = self.state.circuit.and(condition, if value { is_set } else { !is_set });
            }
            candidates.push(Candidates { place, weights, condition });
        }
        candidates
    }

    /// The board as these steps link it.
    pub(super) fn graph(&mut self, steps: &[Step], player: Player) -> GraphId {
        let board = &self.rules.board;
        let (mut vertices, mut is_undirected) = (Vec::new(), true);
        for square in self.rules.names.squares.ids() {
            let neighbours = || board.adjacent(square, steps, player);
            is_undirected &=
                neighbours().all(|next| board.adjacent(next, steps, player).any(|back| back == square));
            if board.is_live(square) || neighbours().next().is_some() {
                vertices.push(Vertex {
                    place: self.place(square),
                    is_live: board.is_live(square),
                    neighbours: neighbours().map(|next| self.place(next)).collect(),
                });
            }
        }
        if is_undirected {
            vertices.sort();
        }
        self.state.atoms.graphs.insert_full(Graph { vertices, is_undirected }).0
    }
}
