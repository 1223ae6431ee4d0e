//! Declares the players and the equipment, and sets up the position at the start.

use std::collections::BTreeMap;

use zrf_rules::{interpreter::Position, look::BoardStyle};

use super::{PieceId, View};
use crate::{
    Writer,
    board::Tiling,
    text::expression::{call, joined, list},
};

/// The least room for a count in a hand, since pieces may be created and then captured.
const HAND_CAPACITY: u32 = 1_000;

impl Writer<'_> {
    pub fn players(&self) -> String {
        match self.facing {
            Some(facing) => format!(
                "(players {})",
                list(facing.map(|is_north| if is_north { "(player N)" } else { "(player S)" }))
            ),
            None => format!("(players {})", self.seats.sides.len()),
        }
    }

    /// The board, the hands, the dice and the pieces with their moves.
    pub fn equipment(&self) -> String {
        let tracks = self.tracks();
        let board = match self.board.tiling {
            Tiling::Pits => call("mancalaBoard", &[&self.board.ludeme, &tracks]),
            _ => call(
                "board",
                &[&self.board.ludeme, &tracks, if self.board.is_on_vertices() { "use:Vertex" } else { "" }],
            ),
        };
        let hand = |role, size| match size {
            0 => String::new(),
            1 => format!("(hand {role})"),
            _ => format!("(hand {role} size:{size})"),
        };
        let dice = self.dice.iter().map(|dice| {
            format!("(dice d:{} faces:{} num:{})", dice.faces.len(), list(&dice.faces), dice.count)
        });
        let containers = [board, hand("Each", self.hands.size), hand("Shared", self.hands.shared_size)];
        joined(containers.into_iter().chain(dice).chain(self.components()))
    }

    fn components(&self) -> Vec<String> {
        let mut groups: Vec<Vec<PieceId>> = Vec::new();
        for id in self.pieces.ids().filter(|&id| self.pieces[id].count == 1) {
            let name = &self.pieces[id].name;
            // Ludii takes the first piece whose name contains the one that it looks for.
            match groups.iter().position(|group| self.pieces[group[0]].name.contains(name)) {
                Some(index) if self.pieces[groups[index][0]].name == *name => groups[index].push(id),
                index => groups.insert(index.unwrap_or(groups.len()), vec![id]),
            }
        }
        let states = 1_u64 << self.pieces.attributes.len();
        let mut limits = joined([
            if states > 2 { format!("maxState:{}", states - 1) } else { String::new() },
            if self.hands.exist() && self.creates_pieces() {
                format!("maxCount:{HAND_CAPACITY}")
            } else {
                String::new()
            },
        ]);
        let mut declarations = Vec::new();
        for group in groups {
            let name = format!("\"{}\"", self.pieces[group[0]].name);
            let (of_sides, neutral): (Vec<_>, Vec<_>) =
                group.into_iter().partition(|&id| self.rules.is_side(self.pieces[id].owner));
            let mut declare = |role: &str, ids: &[PieceId]| {
                declarations
                    .push(call("piece", &[&name, role, &self.generator(ids), &std::mem::take(&mut limits)]));
            };
            if of_sides.len() == self.seats.sides.len() {
                declare("Each", &of_sides);
            } else {
                of_sides.iter().for_each(|&id| declare(&self.seats.fixed_role(self.pieces[id].owner), &[id]));
            }
            neutral.iter().for_each(|_| declare("Neutral", &[]));
        }
        declarations.extend(self.filler());
        declarations
    }

    /// If no player has two types of piece, Ludii takes a piece's index for its owner's. A further type prevents that.
    fn filler(&self) -> Option<String> {
        let owners: Vec<_> = self.pieces.ids().map(|id| self.pieces[id].owner).collect();
        let is_each = owners == self.seats.sides
            && self
                .pieces
                .ids()
                .map(|id| self.pieces[id].kind)
                .collect::<Vec<_>>()
                .windows(2)
                .all(|pair| pair[0] == pair[1]);
        let first = *owners
            .first()
            .filter(|_| owners.len() <= self.seats.sides.len() && !is_each && self.sown.is_empty())?;
        let role = if self.rules.is_side(first) { self.seats.fixed_role(first) } else { "Neutral".into() };
        Some(format!("(piece \"Unused-\" {role})"))
    }

    /// The rules that place the pieces and form the teams.
    pub fn placements(&self) -> Vec<String> {
        let start = Position::start(self.rules);
        let mut placed = BTreeMap::<_, Vec<_>>::new();
        for (square, piece) in start.pieces() {
            if let Some((id, site)) = self.pieces.id(piece.owner, piece.kind).zip(self.board.sites[square]) {
                placed.entry(id).or_default().push(site);
            }
        }
        let mut rules = Vec::new();
        for (id, sites) in placed {
            let (component, state) = (&self.pieces[id], self.pieces.initial_state(self.rules, id));
            let count =
                if component.count > 1 { format!("counts:{{{}}}", component.count) } else { String::new() };
            let state = if state > 0 { format!("state:{state}") } else { String::new() };
            let region = self.listed_region(&self.board.set_of(sites));
            rules.push(call("place", &[&format!("\"{}\"", component.full_name), &region, &count, &state]));
        }
        for (&(owner, kind), count) in &start.stores {
            let Some(id) = self.pieces.id(owner, kind) else { continue };
            let site = self.hands.site(self.seats, self.pieces, View::absolute(owner), id);
            rules.extend(
                site.map(|site| format!("(place \"{}\" {site} count:{count})", self.pieces[id].full_name)),
            );
        }
        if !self.rules.teams.is_empty() {
            for (number, rival) in (1..).zip(self.rules.rivals()) {
                let members = self.rules.sides().filter(|&side| self.rules.are_allies(rival, side));
                rules.push(format!(
                    "(set Team {number} {})",
                    list(members.map(|side| self.seats.fixed_role(side)))
                ));
            }
        }
        rules
    }

    pub fn board_style(&self) -> Option<BoardStyle> {
        self.rules.presentation.look.as_ref().map(|look| look.board.style)
    }
}
