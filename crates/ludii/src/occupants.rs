//! Tests of what stands on a site.

use std::collections::BTreeSet;

use zrf_rules::{Attribute, Player};

use crate::{
    Writer,
    equipment::{Contents, PieceId, View},
    text::expression::{and, boolean, is_one_of, not, or},
};

impl Writer<'_> {
    /// Whether a site holds one of these things.
    pub fn holds(&self, view: View, site: &str, contents: &Contents) -> String {
        if contents.is_none() || contents.is_anything() {
            return boolean(contents.is_anything());
        }
        if contents.may_be_empty() {
            let pieces = contents & &self.pieces.occupied();
            let by_owner = |contents| self.has_owner(view, site, contents);
            return match (by_owner(&!contents), by_owner(&pieces)) {
                (None, Some(has_owner)) => or([format!("(is Empty {site})"), has_owner]),
                _ => not(&self.holds(view, site, &!contents)),
            };
        }
        if !self.sown.is_empty() && *contents != self.pieces.occupied() {
            return is_one_of(
                &format!("(count at:{site})"),
                contents.pieces().map(|id| self.pieces[id].count),
            );
        }
        self.has_owner(view, site, contents).unwrap_or_else(|| self.is_one_of_pieces(view, site, contents))
    }

    /// The test for a set that has all the pieces of its owners, if Ludii can tell those owners from the others.
    fn has_owner(&self, view: View, site: &str, contents: &Contents) -> Option<String> {
        let (rules, who) = (self.rules, format!("(who at:{site})"));
        let is_all_of = |is_wanted: &dyn Fn(Player) -> bool| {
            *contents == self.pieces.matching(|owner, _| is_wanted(owner))
        };
        let is_friend = |owner| rules.are_allies(view.player, owner);
        if *contents == self.pieces.occupied() {
            Some(format!("(is Occupied {site})"))
        } else if view.is_relative && is_all_of(&is_friend) {
            Some(format!("(is Friend {who})"))
        } else if view.is_relative && is_all_of(&|owner| rules.is_side(owner) && !is_friend(owner)) {
            Some(format!("(is Enemy {who})"))
        } else if view.is_relative && is_all_of(&|owner| !is_friend(owner)) {
            Some(format!("(and (is Occupied {site}) (not (is Friend {who})))"))
        } else {
            let numbers: BTreeSet<_> =
                contents.pieces().map(|id| self.seats.number(self.pieces[id].owner)).collect();
            let sides = self.seats.sides.iter().filter(|&&side| numbers.contains(&self.seats.number(side)));
            let owners = sides
                .map(|&side| self.seats.index(view, side))
                .chain(numbers.contains(&0).then(|| "0".into()));
            let is_occupied =
                if numbers.contains(&0) { format!("(is Occupied {site})") } else { boolean(true) };
            is_all_of(&|owner| numbers.contains(&self.seats.number(owner)))
                .then(|| and([is_occupied, is_one_of(&who, owners)]))
        }
    }

    fn is_one_of_pieces(&self, view: View, site: &str, contents: &Contents) -> String {
        let what = format!("(what at:{site})");
        let listed = |contents: &Contents, view| {
            let ids = contents.pieces().map(|id| self.piece_of_either_side(view, id));
            is_one_of(&what, ids)
        };
        let owners: BTreeSet<_> = contents.pieces().map(|id| self.pieces[id].owner).collect();
        let of_owners = self.pieces.matching(|owner, _| owners.contains(&owner));
        let exceptions = &of_owners & &!contents;
        // A list of all the owners' pieces of some types is the same for every player.
        let view_for = |listed: &Contents| {
            let kinds: BTreeSet<_> = listed.pieces().map(|id| self.pieces[id].kind).collect();
            let has_all_owners = *listed == self.pieces.matching(|_, kind| kinds.contains(&kind));
            View { is_relative: view.is_relative && !has_all_owners, ..view }
        };
        match self.has_owner(view, site, &of_owners) {
            Some(has_owner) if exceptions.pieces().count() + 1 < contents.pieces().count() => {
                and([has_owner, not(&listed(&exceptions, view_for(&exceptions)))])
            }
            _ => listed(contents, view_for(contents)),
        }
    }

    /// The index of a piece, by the role of its owner even if that is the opponent.
    pub fn piece_of_either_side(&self, view: View, id: PieceId) -> String {
        match &*self.seats.role(view, self.pieces[id].owner) {
            "Next" => format!("(id \"{}\" Next)", self.pieces[id].name),
            _ => self.pieces.text(view, id),
        }
    }

    /// Whether a `state` has the bit of an attribute.
    pub fn has_attribute(&self, state: &str, attribute: Attribute) -> String {
        match (self.pieces.bit_of(attribute), self.pieces.attributes.len()) {
            (None, _) => boolean(false),
            (Some(_), 1) => format!("(= {state} 1)"),
            (Some(0), _) => format!("(is Odd {state})"),
            (Some(bit), _) => format!("(is Odd (/ {state} {}))", 1 << bit),
        }
    }

    /// The `state` of the piece on a site.
    pub fn state_at(&self, site: &str) -> String {
        if self.pieces.attributes.is_empty() { "0".into() } else { format!("(state at:{site})") }
    }
}
