//! Sets of sites and tables of numbers as Ludii's regions and maps.

use fixedbitset::FixedBitSet;
use zrf_definition::{Cells, Definition};
use zrf_rules::{Id, Player, Region, Rules, Table, Zone};

use crate::{
    Writer,
    equipment::View,
    text::{
        expression::{FALSE, TRUE, list, not, plus, ranges},
        names::Namespace,
    },
};

/// A longer list of sites is declared once, as a region.
const MAX_INLINE_SITES: usize = 8;

/// The names of the zones. None is a part of another, since Ludii finds a player's region by a part of its name.
pub fn zone_names(rules: &Rules, definition: Option<&Definition>) -> Table<Zone, String> {
    let mut namespace = Namespace::default();
    let name = |zone| {
        definition.and_then(|definition| name_in(definition, rules, zone)).unwrap_or(&rules.names.zones[zone])
    };
    let names: Vec<_> = rules.names.zones.ids().map(|zone| namespace.region_name_for(name(zone))).collect();
    let delimited = |name: &String| {
        let others = || names.iter().filter(|&other| other != name);
        let before = if others().any(|other| other.ends_with(name)) { "_" } else { "" };
        let after = if others().any(|other| other.contains(name)) { "_" } else { "" };
        format!("{before}{name}{after}")
    };
    names.iter().map(delimited).collect()
}

/// The rules that a definition builds name each zone for its use. The definition has the author's name, if any.
fn name_in<'d>(definition: &'d Definition, rules: &Rules, zone: Zone) -> Option<&'d str> {
    let is_same = |named: &zrf_definition::Zone| {
        definition.seats().all(|seat| {
            let squares = rules.board.squares_in(Region::Zone(zone), Player::from_index(seat.index()));
            let cells = squares.map(|square| definition.board.named(&rules.names.squares[square]));
            cells.collect::<Option<Cells>>().as_ref() == Some(&named[seat])
        })
    };
    definition.zone_names.iter().find(|(_, named)| is_same(named)).map(|(name, _)| &**name)
}

impl Writer<'_> {
    /// A zone as one player has it.
    pub fn zone(&self, view: View, zone: Zone, player: Player) -> String {
        let sites_of = |player| self.zones[zone][player].clone();
        let own = sites_of(player);
        if own.is_clear() || own == self.board.all() || !self.rules.is_side(player) {
            return self.region(&own);
        }
        let mut declarations = self.declarations.borrow_mut();
        if self.seats.sides.iter().all(|&side| sites_of(side) == own) {
            return format!(
                "(sites {})",
                declarations.equipment(&self.zone_names[zone], "regions", &[self.listed_region(&own)])
            );
        }
        let owners = self.seats.sides.iter().filter(|&&side| !sites_of(side).is_clear());
        let items: Vec<_> = owners
            .map(|&side| format!("{} {}", self.seats.fixed_role(side), self.listed_region(&sites_of(side))))
            .collect();
        format!(
            "(sites {} {})",
            self.seats.role(view, player),
            declarations.equipment(&self.zone_names[zone], "regions", &items)
        )
    }

    pub fn region(&self, sites: &FixedBitSet) -> String {
        let listed = self.listed_region(sites);
        if sites.count_ones(..) <= MAX_INLINE_SITES || !listed.contains('{') {
            return listed;
        }
        format!("(sites {})", self.declarations.borrow_mut().equipment("someSites", "regions", &[listed]))
    }

    /// A region that needs no declaration.
    pub fn listed_region(&self, sites: &FixedBitSet) -> String {
        let board = &self.board;
        if *sites == board.all() {
            return "(sites Board)".into();
        }
        let Some(first) = sites.minimum() else { return "(difference (sites Board) (sites Board))".into() };
        if let Some((files, _)) = board.rectangle.filter(|_| board.label(first).is_some()) {
            let is_all_with = |key: &dyn Fn(usize) -> usize| {
                *sites == board.set_of((0..board.size()).filter(|&site| key(site) == key(first)))
            };
            if is_all_with(&|site| site / files) {
                return format!("(sites Row {})", first / files);
            } else if is_all_with(&|site| site % files) {
                return format!("(sites Column {})", first % files);
            } else if sites.count_ones(..) <= 2 * MAX_INLINE_SITES {
                return format!("(sites {})", list(sites.ones().filter_map(|site| board.label(site))));
            }
        }
        format!("(sites {})", ranges(sites.ones()))
    }

    /// A region that has the `inside` sites and none of the `outside` ones, and whether it is the other way round. The
    /// sets may include the value that stands for no site, which is in no region.
    pub fn separating_region(
        &self,
        view: View,
        inside: &FixedBitSet,
        outside: &FixedBitSet,
    ) -> (String, bool) {
        for (wanted, others, is_negated) in [(inside, outside, false), (outside, inside, true)] {
            let separates = |&zone: &Zone| {
                let sites = &self.zones[zone][view.player];
                sites.is_superset(wanted) && sites.is_disjoint(others)
            };
            if let Some(zone) = self.rules.names.zones.ids().find(separates) {
                return (self.zone(view, zone, view.player), is_negated);
            }
        }
        let nowhere = self.board.size();
        let is_negated =
            inside[nowhere] || !outside[nowhere] && outside.count_ones(..) < inside.count_ones(..);
        (self.region(if is_negated { outside } else { inside }), is_negated)
    }

    fn zone_with(&self, view: View, sites: &FixedBitSet) -> Option<Zone> {
        let has_just_those = |&zone: &Zone| self.zones[zone][view.player] == *sites;
        self.rules.names.zones.ids().find(has_just_those)
    }

    /// A region, under the name of a zone if it is one.
    pub fn region_for(&self, view: View, sites: &FixedBitSet) -> String {
        self.zone_with(view, sites)
            .map_or_else(|| self.region(sites), |zone| self.zone(view, zone, view.player))
    }

    /// A test that holds if a site is one of `inside`, and fails if it is one of `outside`.
    pub fn is_inside(&self, view: View, site: &str, inside: &FixedBitSet, outside: &FixedBitSet) -> String {
        if inside.is_clear() || outside.is_clear() {
            return if inside.is_clear() { FALSE } else { TRUE }.into();
        }
        if let Some(only) = inside.minimum().filter(|&only| {
            inside.count_ones(..) == 1 && only < self.board.size() && self.zone_with(view, inside).is_none()
        }) {
            return format!("(= {site} {})", self.fixed_site(only));
        }
        let (region, is_negated) = self.separating_region(view, inside, outside);
        let test = format!("(is In {site} {region})");
        if is_negated { not(&test) } else { test }
    }

    /// Looks up a site in a table, for keys that the table has. A map cannot hold the value 0, so it holds each plus one.
    pub fn site_from_table(
        &self,
        name: &str,
        entries: impl Iterator<Item = (usize, Option<usize>)>,
        key: &str,
    ) -> String {
        // Nor can it hold -1.
        let (keys, values): (Vec<_>, Vec<_>) =
            entries.map(|(key, site)| (key, site.map_or(-2, |site| site as i64 + 1))).unzip();
        let map = self.declarations.borrow_mut().equipment(
            name,
            "map",
            &[format!("{} {}", ranges(keys), list(values))],
        );
        plus(&format!("(mapEntry {map} {key})"), -1)
    }

    /// Looks up a value that is neither 0 nor -1. A key that the table lacks is its own value.
    pub fn lookup(&self, name: &str, entries: impl Iterator<Item = (String, String)>, key: &str) -> String {
        let pairs: Vec<_> = entries
            .filter(|(key, value)| key != value)
            .map(|(key, value)| format!("(pair {key} {value})"))
            .collect();
        if pairs.is_empty() {
            return key.into();
        }
        format!("(mapEntry {} {key})", self.declarations.borrow_mut().equipment(name, "map", &[list(pairs)]))
    }
}
