//! Pieces off the board, and what else a move's captures count for.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use zrf_rules::{
    Goal, PieceType, Player, Rules,
    interpreter::{Piece, Position},
};

use super::{
    Prover,
    circuit::Bit,
    step::{Fate, Step},
    term::Term,
};
use crate::{
    SIDES, Side, Topic,
    matching::{Group, Matching},
};

/// An owner and a type, in terms that both sides share.
pub(super) type Look = (Group<Player>, Group<PieceType>);

pub(super) struct Stores {
    /// Whether any rule reads a store.
    pub do_matter: bool,
    pub at_start: [BTreeMap<(Player, PieceType), u32>; 2],
    /// The stores that can ever hold a piece.
    pub stocked: [BTreeSet<(Player, PieceType)>; 2],
    /// What captures return to the stores.
    spoils: IndexSet<(Side, Term)>,
    /// The pieces that a goal `captured` names.
    watched: BTreeSet<Look>,
}

impl Stores {
    pub fn new(rules: [&Rules; 2], matching: &Matching) -> Self {
        let reads = |rules: &&Rules| {
            rules.options.recycle_promotions
                || rules.options.include_off_pieces
                || rules.pieces.values().any(|piece| !piece.drops.is_empty())
        };
        let mut watched = BTreeSet::new();
        for side in SIDES {
            for (condition, leaf) in rules[side].goal_leaves() {
                let Goal::Captured(kinds) = leaf else { continue };
                for &player in &condition.players {
                    let seat = matching.players.of(side, player);
                    watched.extend(kinds.iter().map(|&kind| (seat, matching.pieces.of(side, kind))));
                }
            }
        }
        let at_start = rules.map(|rules| Position::start(rules).stores);
        Self {
            do_matter: rules.iter().any(reads),
            at_start,
            stocked: Default::default(),
            spoils: IndexSet::new(),
            watched,
        }
    }

    pub fn first_count(&self, side: Side, piece: Piece) -> u32 {
        self.at_start[side].get(&(piece.owner, piece.kind)).copied().unwrap_or(0)
    }
}

impl Prover<'_> {
    /// The piece whose store on the other side rises and falls with this one's, if just one does.
    pub fn store_partner(&self, side: Side, piece: Piece) -> Option<Piece> {
        let (matching, (seat, class)) = (self.model.matching, self.model.matching.look(side, piece));
        let only = |side| {
            let (rules, owner) = (self.model.rules[side], matching.players.member(seat, side)?);
            let pieces =
                matching.pieces.members(class, side).iter().map(|&kind| Piece::new(rules, owner, kind));
            let mut pieces =
                pieces.filter(|&p| rules.options.recycle_captures || self.stores.first_count(side, p) > 0);
            pieces.next().filter(|_| pieces.next().is_none())
        };
        only(side).and(only(side.other()))
    }

    pub fn note_capture(&mut self, side: Side, piece: Term) {
        if self.model.rules[side].options.recycle_captures {
            self.stores.spoils.insert((side, piece));
        }
    }

    /// Stocks all that the captures so far can return.
    pub fn restock(&mut self) {
        let mut returned = BTreeSet::new();
        for &(side, term) in &self.stores.spoils {
            let before = term.origin().into_iter().flat_map(|origin| &self.model.contents[origin]);
            let pieces = before.map(|content| content[side]).chain([None]);
            returned.extend(
                pieces.filter_map(|before| Some((side, term.value(before, self.model.rules[side])?))),
            );
        }
        returned.into_iter().for_each(|(side, piece)| self.stock(side, piece));
    }

    /// Notes that a piece can come to be in store.
    pub fn stock(&mut self, side: Side, Piece { owner, kind, .. }: Piece) {
        if !self.stores.do_matter || !self.stores.stocked[side].insert((owner, kind)) {
            return;
        }
        let rules = self.model.rules[side];
        let piece = Piece::new(rules, owner, kind);
        let partner = self.store_partner(side, piece);
        let pieces = side.ordered(Some(piece), partner);
        let is_drawn_on = |side: Side| {
            let rules = self.model.rules[side];
            rules.options.recycle_promotions
                || pieces[side].is_some_and(|p| !rules.pieces[p.kind].drops.is_empty())
        };
        let is_even = match partner {
            Some(other) => {
                self.stores.first_count(side, piece) == self.stores.first_count(side.other(), other)
            }
            // Its drops will have no partners, and so must be dead.
            None => !rules.options.recycle_promotions,
        };
        if !is_even && SIDES.into_iter().any(is_drawn_on) {
            self.differs(Topic::Store(side, owner, kind));
        }
        self.stores.stocked[side.other()].extend(partner.map(|other| (other.owner, other.kind)));
        self.add_source(None, pieces);
    }

    /// When two steps do the same to the stores, and take the same of what the goals watch.
    pub fn same_events(&mut self, steps: [&Step; 2]) -> Bit {
        let [a, b] = steps;
        let options = self.model.rules[Side::A].options;
        let is_recycling = self.stores.do_matter && (options.recycle_captures || options.recycle_promotions);
        let has = |step: &Step, fate| step.events.iter().any(|event| event.fate == fate);
        // Whether such a promotion has stock depends on the order of the two.
        let is_tangled = |step: &&Step| {
            options.recycle_captures && has(step, Fate::CreatedOver) && has(step, Fate::Recycled)
        };
        if a.drops != b.drops || steps.iter().any(is_tangled) {
            return Bit::FALSE;
        }
        if !is_recycling && self.stores.watched.is_empty()
            || a.events.len() == b.events.len()
                && a.events.iter().zip(&b.events).all(|(a, b)| {
                    (a.fate, a.when) == (b.fate, b.when) && self.model.alike([a.piece, b.piece]) == Bit::TRUE
                })
        {
            return Bit::TRUE;
        }
        let mut agreed = Vec::new();
        for look in self.stores.watched.clone() {
            let [a, b] = self
                .befallen(steps, look, |fate| fate != Fate::Recycled)
                .map(|bits| self.model.circuit.any(bits));
            agreed.push(self.model.circuit.same(a, b));
        }
        let matching = self.model.matching;
        let is_counted =
            |fate| if fate == Fate::Recycled { options.recycle_promotions } else { options.recycle_captures };
        // Only a promotion that draws on the store can tell when in a move a piece has come back.
        let stage = |fate: Fate| {
            if options.recycle_promotions { fate.max(Fate::CreatedOver) } else { Fate::Captured }
        };
        let stages: BTreeSet<_> = a.events.iter().chain(&b.events).map(|event| stage(event.fate)).collect();
        for seat in matching.players.all().filter(|_| is_recycling) {
            for (class, &now) in
                matching.pieces.all().flat_map(|class| stages.iter().map(move |now| (class, now)))
            {
                let [a, b] =
                    self.befallen(steps, (seat, class), |fate| is_counted(fate) && stage(fate) == now);
                agreed.push(self.model.circuit.same_count(a, b));
            }
        }
        self.model.circuit.all(agreed)
    }

    /// For each event with a wanted fate, when it befalls a piece of this look.
    fn befallen(
        &mut self,
        steps: [&Step; 2],
        (seat, class): Look,
        is_wanted: impl Fn(Fate) -> bool,
    ) -> [Vec<Bit>; 2] {
        SIDES.map(|side| {
            let model = &mut self.model;
            (steps[side].events.iter().filter(|event| is_wanted(event.fate)))
                .map(|event| {
                    let look =
                        [model.has_owner(side, event.piece, seat), model.has_class(side, event.piece, class)];
                    model.circuit.all([event.when, look[0], look[1]])
                })
                .collect()
        })
    }
}
