//! The stores of pieces off the board, as sites of Ludii's hands.

use std::collections::{BTreeMap, BTreeSet};

use zrf_rules::{
    Goal, Rules, Term,
    interpreter::{Piece, Position},
};

use super::{PieceId, Pieces, Seats, View};

/// Ludii ends a game after so many moves, so a store that holds as many cannot run out.
const MOVE_LIMIT: u32 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Store {
    /// It is always empty, or nothing depends on it.
    Unused,
    Unlimited,
    /// A site of the owner's hand, or for a neutral piece of the shared one.
    Slot(usize),
}

pub struct Hands {
    stores: BTreeMap<PieceId, Store>,
    pub size: usize,
    pub shared_size: usize,
}

impl Hands {
    /// `most_drops` is how many pieces one player can drop in a game, if the rules limit that.
    pub fn new(rules: &Rules, pieces: &Pieces, most_drops: Option<u32>) -> Self {
        let start = Position::start(rules);
        let refilled = refilled_stores(rules, pieces);
        let is_read = reads_stores(rules);
        let (mut stores, mut kinds, mut shared_size) = (BTreeMap::new(), Vec::new(), 0);
        for id in pieces.ids() {
            let (owner, kind) = (pieces[id].owner, pieces[id].kind);
            let count = start.stores.get(&(owner, kind)).copied().unwrap_or(0);
            let is_dropped = !rules.pieces[kind].drops.is_empty() && rules.roles[owner].pieces_move;
            let is_compared = rules.repetition.compares_stores && most_drops.is_none();
            let is_used = is_dropped || is_read || is_compared || rules.options.recycle_promotions;
            let store = if !is_used || count == 0 && !refilled.contains(&id) {
                Store::Unused
            } else if !is_read && !is_compared && count >= most_drops.unwrap_or(MOVE_LIMIT) {
                Store::Unlimited
            } else if rules.is_side(owner) {
                if kinds.last() != Some(&kind) {
                    kinds.push(kind);
                }
                Store::Slot(kinds.len() - 1)
            } else {
                shared_size += 1;
                Store::Slot(shared_size - 1)
            };
            stores.insert(id, store);
        }
        Self { stores, size: kinds.len(), shared_size }
    }

    pub fn store(&self, id: PieceId) -> Store {
        self.stores[&id]
    }

    pub fn exist(&self) -> bool {
        self.size + self.shared_size > 0
    }

    /// The site of a store that is counted.
    pub fn site(&self, seats: &Seats, pieces: &Pieces, view: View, id: PieceId) -> Option<String> {
        let Store::Slot(slot) = self.store(id) else { return None };
        let owner = pieces[id].owner;
        let role = if seats.number(owner) == 0 { "Shared".into() } else { seats.role(view, owner) };
        Some(if slot == 0 { format!("(handSite {role})") } else { format!("(handSite {role} {slot})") })
    }
}

/// The stores that a capture may add to.
fn refilled_stores(rules: &Rules, pieces: &Pieces) -> BTreeSet<PieceId> {
    let mut refilled: BTreeSet<_> = pieces.ids().filter(|_| rules.options.recycle_captures).collect();
    for (id, captor) in pieces.ids().flat_map(|id| rules.turns.iter().map(move |turn| (id, turn.owner))) {
        for rule in &rules.pieces[pieces[id].kind].captured_as {
            let attributes = rule.attribute.map_or(0, |attribute| 1 << zrf_rules::Id::index(attribute));
            let piece = Piece { owner: pieces[id].owner, kind: pieces[id].kind, attributes };
            refilled.extend(rules.to_hand(captor, piece).and_then(|(owner, kind)| pieces.id(owner, kind)));
        }
    }
    refilled
}

fn reads_stores(rules: &Rules) -> bool {
    let is_in_store = |term: &Term| matches!(term, Term::InStore(_));
    let counts_store =
        |part: &Goal| rules.options.include_off_pieces && matches!(part, Goal::PiecesRemaining(..));
    crate::play::all_goals(rules).any(|goal| goal.has_part(&counts_store))
        || crate::play::has_term(rules, &is_in_store)
}
