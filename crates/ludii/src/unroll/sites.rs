//! A square that a block visits, as a table over all the squares that it may start from.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use zrf_rules::{Rules, Step};

use crate::board::Board;

/// A square that is known only during play, and from which others are reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Anchor {
    Start,
    LastFrom,
    LastTo,
    /// Those that [loops](super::Binding) bind, from the outermost.
    Outer,
    Middle,
    Inner,
}

impl Anchor {
    pub const ALL: [Self; 6] =
        [Self::Start, Self::LastFrom, Self::LastTo, Self::Outer, Self::Middle, Self::Inner];
    pub const BOUND: [Self; 3] = [Self::Outer, Self::Middle, Self::Inner];

    pub fn is_of_last_move(self) -> bool {
        matches!(self, Self::LastFrom | Self::LastTo)
    }
}

/// An entry of [`Sites`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site(usize);

impl Site {
    pub const START: Self = Self::of(Anchor::Start);

    /// The anchor itself.
    pub const fn of(anchor: Anchor) -> Self {
        Self(anchor as usize)
    }
}

/// For each value of an anchor, the index of a site on Ludii's board. One more value stands for there being no last move.
type SiteTable = (Anchor, Box<[Option<u16>]>);

/// The tables of all sites, each stored once.
pub struct Sites {
    tables: IndexSet<SiteTable, FxBuildHasher>,
    neighbours: FxHashMap<(Site, Step), Site>,
    size: usize,
}

impl Sites {
    pub fn new(size: usize) -> Self {
        let identity = || (0..size as u16).map(Some).chain([None]).collect();
        Self {
            tables: Anchor::ALL.into_iter().map(|anchor| (anchor, identity())).collect(),
            neighbours: FxHashMap::default(),
            size,
        }
    }

    pub fn anchor(&self, site: Site) -> Anchor {
        self.tables[site.0].0
    }

    /// Where it is for one value of its anchor. `None` off the board.
    pub fn at(&self, site: Site, value: usize) -> Option<usize> {
        self.tables[site.0].1[value].map(usize::from)
    }

    /// The same site whatever the start. With `None` it is off the board.
    pub fn constant(&mut self, index: Option<usize>) -> Site {
        let table = vec![index.map(|index| index as u16); self.size + 1];
        Site(self.tables.insert_full((Anchor::Start, table.into())).0)
    }

    /// A site from its index for each start.
    pub fn of_table(&mut self, indices: impl Iterator<Item = Option<usize>>) -> Site {
        let table = indices.map(|index| index.map(|index| index as u16)).chain([None]);
        Site(self.tables.insert_full((Anchor::Start, table.collect())).0)
    }

    pub fn as_constant(&self, site: Site) -> Option<usize> {
        // Only a constant is anywhere while its anchor is nowhere.
        self.at(site, self.size)
    }

    /// The site that an [oriented](zrf_rules::Board::oriented) step leads to.
    pub fn neighbour(&mut self, rules: &Rules, board: &Board, site: Site, step: Step) -> Site {
        *self.neighbours.entry((site, step)).or_insert_with(|| {
            let (anchor, table) = &self.tables[site.0];
            let follow =
                |index: &Option<u16>| Some(board.follow(rules, usize::from((*index)?), step)? as u16);
            Site(self.tables.insert_full((*anchor, table.iter().map(follow).collect())).0)
        })
    }

    /// Whether `site` is where `other` is, for each of these values of the anchor for which `other` is on the board.
    pub fn covers(&self, site: Site, other: Site, domain: &FixedBitSet) -> bool {
        let agrees = |value| self.at(other, value).is_none_or(|index| self.at(site, value) == Some(index));
        site == other || self.anchor(site) == self.anchor(other) && domain.ones().all(agrees)
    }
}
