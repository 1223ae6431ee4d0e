//! What a move does to one piece: changing it, putting it down, capturing it, and taking it from a store.

use std::collections::BTreeSet;

use zrf_rules::{
    Id, MoveTest,
    interpreter::{Effect, Piece},
};

use crate::{
    Writer,
    equipment::{Contents, PieceId, Store, View},
    play::CAPTURED_NOW,
    text::expression::{boolean, call, choose, is_one_of, not, plus, remember, sum, times, together, when},
};

/// A piece that a move handles, in terms of the position before the move.
#[derive(Clone)]
pub struct Occupant {
    pub origin: Origin,
    /// The effects that have changed it.
    pub changes: Vec<Effect>,
    /// Whether it is promoted to the piece that `(value)` holds.
    pub is_chosen: bool,
}

#[derive(Clone)]
pub enum Origin {
    /// The text of a site, and what that may hold.
    Site(String, Contents),
    New(PieceId),
}

impl Occupant {
    pub fn new(origin: Origin) -> Self {
        Self { origin, changes: Vec::new(), is_chosen: false }
    }

    pub fn is_changed(&self) -> bool {
        self.is_chosen || !self.changes.is_empty()
    }

    /// The pieces that it may have been.
    pub fn candidates(&self) -> Vec<PieceId> {
        match &self.origin {
            Origin::Site(_, contents) => contents.pieces().collect(),
            Origin::New(id) => vec![*id],
        }
    }

    /// The effects, if there is such a piece.
    fn if_present(&self, effects: &str) -> String {
        match &self.origin {
            Origin::Site(_, contents) if !contents.may_be_occupied() => String::new(),
            Origin::Site(site, contents) if contents.may_be_empty() => {
                when(&format!("(is Occupied {site})"), effects)
            }
            _ => effects.into(),
        }
    }
}

impl Writer<'_> {
    /// The pieces that it may have become.
    pub fn results(&self, occupant: &Occupant) -> BTreeSet<PieceId> {
        occupant
            .candidates()
            .into_iter()
            .filter_map(|id| self.pieces.changed(self.rules, id, &occupant.changes))
            .collect()
    }

    fn keeps_identity(&self, occupant: &Occupant) -> bool {
        let is_kept =
            |id| self.pieces.changed(self.rules, id, &occupant.changes).is_none_or(|changed| changed == id);
        !occupant.is_chosen && occupant.candidates().into_iter().all(is_kept)
    }

    pub fn what(&self, view: View, occupant: &Occupant) -> String {
        let results = self.results(occupant);
        match (&occupant.origin, results.first()) {
            _ if occupant.is_chosen => "(value)".into(),
            (Origin::Site(site, _), _) if self.keeps_identity(occupant) => format!("(what at:{site})"),
            (_, Some(&only)) if results.len() == 1 => self.pieces.text(view, only),
            (Origin::Site(site, _), _) => {
                let text = |id| self.pieces.text(View::absolute(view.player), id);
                let entry =
                    |id| Some((text(id), text(self.pieces.changed(self.rules, id, &occupant.changes)?)));
                self.lookup("changedPiece", self.pieces.ids().filter_map(entry), &format!("(what at:{site})"))
            }
            (Origin::New(id), _) => self.pieces.text(view, *id),
        }
    }

    pub fn state(&self, occupant: &Occupant) -> String {
        let (mut assigned, mut values) = (0, 0);
        for &effect in &occupant.changes {
            if let Effect::SetAttribute(attribute, value) = effect {
                let bit = self.pieces.state(1 << attribute.index());
                (assigned, values) = (assigned | bit, if value { values | bit } else { values & !bit });
            }
        }
        let bits = 0..self.pieces.attributes.len();
        match &occupant.origin {
            Origin::New(id) => (self.pieces.initial_state(self.rules, *id) & !assigned | values).to_string(),
            Origin::Site(..) if assigned.count_ones() as usize == bits.len() => values.to_string(),
            Origin::Site(site, _) if assigned == 0 => self.state_at(site),
            Origin::Site(site, _) => {
                let state = self.state_at(site);
                let worth = |bit: usize| match bit {
                    0 => format!("(% {state} 2)"),
                    _ => times(1 << bit, &format!("(% (/ {state} {}) 2)", 1 << bit)),
                };
                let cleared = sum(bits.filter(|bit| assigned >> bit & 1 == 1).map(worth));
                plus(&format!("(- {state} {cleared})"), values as i64)
            }
        }
    }

    /// The `piece` argument of a ludeme that adds one.
    pub fn piece_argument(&self, view: View, occupant: &Occupant) -> String {
        let state = self.state(occupant);
        call(
            "piece",
            &[
                &self.what(view, occupant),
                &if state == "0" { String::new() } else { format!("state:{state}") },
            ],
        )
    }

    /// Puts a piece on a site that is empty by then.
    pub fn put(&self, view: View, site: &str, occupant: &Occupant) -> String {
        occupant.if_present(&self.add(view, site, occupant))
    }

    fn add(&self, view: View, site: &str, occupant: &Occupant) -> String {
        let state = self.state(occupant);
        // Ludii gives `(to)` its new meaning before it reads the state.
        if state.contains("(to)") {
            format!(
                "(and (add (piece {}) (to {site})) (set State at:{site} {state}))",
                self.what(view, occupant)
            )
        } else {
            format!("(add {} (to {site}))", self.piece_argument(view, occupant))
        }
    }

    /// Changes the piece that stands on a site.
    pub fn update(&self, view: View, site: &str, occupant: &Occupant) -> String {
        let state = self.state(occupant);
        let set_state = format!("(set State at:{site} {state})");
        // Ludii's promotion loses track of a neutral piece.
        let is_of_sides = || {
            occupant
                .candidates()
                .into_iter()
                .chain(self.results(occupant))
                .all(|id| self.rules.is_side(self.pieces[id].owner))
        };
        occupant.if_present(&if self.keeps_identity(occupant) {
            if state == self.state_at(site) { String::new() } else { set_state }
        } else if is_of_sides() {
            let promotion = format!("(promote {site} (piece {}))", self.what(view, occupant));
            together([promotion, if state == "0" { String::new() } else { set_state }])
        } else {
            together([format!("(remove {site})"), self.add(view, site, occupant)])
        })
    }

    /// Captures whatever stands on a site, which is neither the moving piece nor changed by the move.
    pub fn capture(&self, view: View, site: &str) -> String {
        let victim = Occupant::new(Origin::Site("#1".into(), self.pieces.occupied()));
        let records = together([self.record_capture(view, &victim), self.note_fact(&MoveTest::Capture)]);
        if records.is_empty() {
            return format!("(remove {site})");
        }
        let body = when("(is Occupied #1)", &together([records, "(remove #1)".into()]));
        self.define("CaptureAt", "Captures the piece on a site, if there is one.", &body, &[site])
    }

    /// What a capture does besides emptying the site.
    pub fn record_capture(&self, view: View, victim: &Occupant) -> String {
        let (rules, captor) = (self.rules, view.player);
        let (what, state) = (self.what(View::absolute(captor), victim), self.state(victim));
        let to_hand = |attributes| {
            let in_hand = |id: PieceId| {
                rules.to_hand(
                    captor,
                    Piece { owner: self.pieces[id].owner, kind: self.pieces[id].kind, attributes },
                )
            };
            self.add_to_store(victim, &what, |id| {
                in_hand(id).and_then(|(owner, kind)| self.pieces.id(owner, kind))
            })
        };
        let marks: BTreeSet<_> = rules
            .pieces
            .values()
            .flat_map(|piece| &piece.captured_as)
            .filter_map(|rule| rule.attribute)
            .collect();
        let by_mark = |otherwise: String, mark| {
            choose(&self.has_attribute(&state, mark), &to_hand(1 << mark.index()), &otherwise)
        };
        victim.if_present(&together([
            if self.needs.captured_pieces { remember(CAPTURED_NOW, &what) } else { String::new() },
            self.add_to_store(victim, &what, |id| Some(id).filter(|_| rules.options.recycle_captures)),
            marks.into_iter().fold(to_hand(0), by_mark),
        ]))
    }

    /// `stored_as` tells which store a piece goes to.
    fn add_to_store(
        &self,
        victim: &Occupant,
        what: &str,
        stored_as: impl Fn(PieceId) -> Option<PieceId>,
    ) -> String {
        let view = View::absolute(self.seats.sides[0]);
        let text = |id| self.pieces.text(view, id);
        let hand_site = |id| self.hands.site(self.seats, self.pieces, view, id);
        let victims = if victim.is_chosen { self.pieces.ids().collect() } else { self.results(victim) };
        let counted =
            |&id: &PieceId| Some((id, stored_as(id).filter(|&stored| hand_site(stored).is_some())?));
        let stored: Vec<_> = victims.iter().filter_map(counted).collect();
        let (piece, site) = match stored[..] {
            [] => return String::new(),
            [(_, only)] => (text(only), hand_site(only).unwrap_or_default()),
            _ => {
                let piece =
                    self.lookup("inHand", stored.iter().map(|&(id, stored)| (text(id), text(stored))), what);
                let sites = self.pieces.ids().filter_map(|id| Some((text(id), hand_site(id)?)));
                let site = self.lookup("handSite", sites, &piece);
                (piece, site)
            }
        };
        let others = victims.iter().filter(|&id| counted(id).is_none()).map(|&id| text(id));
        let is_stored = if stored.len() * 2 < victims.len() {
            is_one_of(what, stored.iter().map(|&(id, _)| text(id)))
        } else {
            not(&is_one_of(what, others))
        };
        when(&is_stored, &format!("(add (piece {piece}) (to {}{site}))", self.hand_site_type()))
    }

    /// A hand has cells, which has to be said if the board is played on its vertices.
    fn hand_site_type(&self) -> &'static str {
        if self.board.is_on_vertices() { "Cell " } else { "" }
    }

    pub fn count_in_hand(&self, site: &str) -> String {
        format!("(count {}at:{site})", self.hand_site_type())
    }

    /// Takes some pieces from a store, as far as it has them.
    pub fn take_from_store(&self, view: View, id: PieceId, count: usize) -> String {
        let site = self.hands.site(self.seats, self.pieces, view, id);
        site.map_or(String::new(), |site| {
            format!(
                "(set Count {}at:{site} (max 0 (- {} {count})))",
                self.hand_site_type(),
                self.count_in_hand(&site)
            )
        })
    }

    pub fn has_in_store(&self, view: View, id: PieceId) -> String {
        match self.hands.site(self.seats, self.pieces, view, id) {
            Some(site) => format!("(is Occupied {}{site})", self.hand_site_type()),
            None => boolean(self.hands.store(id) == Store::Unlimited),
        }
    }
}
