//! The board as a graph: squares, the links between them, and zones.

use rustc_hash::FxHashSet;

use crate::{Direction, EndCondition, Goal, Id, Player, Region, Square, Table, Zone};

/// For each direction, where it leads from each square.
pub type Links = Table<Direction, Table<Square, Option<Square>>>;

/// The board as a graph.
#[derive(Clone, Default)]
pub struct Board {
    /// The edges of the graph.
    pub links: Links,
    /// `links` followed backwards. Of several links into a square, the one from the last square counts.
    pub reversed_links: Links,
    /// The squares that were removed from the board. They keep their index, but no move starts there.
    pub killed: Table<Square, bool>,
    /// The squares of each zone, which may differ from player to player.
    pub zones: Table<Zone, Vec<ZoneEntry>>,
    /// What each direction means to each player.
    pub symmetry: Table<Player, Table<Direction, Direction>>,
}

/// Squares that a zone holds for a set of players.
#[derive(Clone)]
pub struct ZoneEntry {
    /// One bit for each player.
    pub players: u64,
    /// The squares, sorted.
    pub squares: Vec<Square>,
}

/// One step from a square to a neighbour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    /// Follows a direction's link.
    Along(Direction),
    /// Follows a direction's link backwards.
    Against(Direction),
}

impl Board {
    /// Builds a board, and derives its reversed links.
    pub fn new(
        links: Links,
        killed: Table<Square, bool>,
        zones: Table<Zone, Vec<ZoneEntry>>,
        symmetry: Table<Player, Table<Direction, Direction>>,
    ) -> Self {
        Self { reversed_links: links.values().map(reversed).collect(), links, killed, zones, symmetry }
    }

    /// The number of squares, killed ones included.
    #[inline]
    pub fn size(&self) -> usize {
        self.killed.len()
    }

    /// Where a step leads, with its direction read as `player` means it.
    #[inline]
    pub fn step(&self, from: Square, step: Step, player: Player) -> Option<Square> {
        self.targets(step, player)[from]
    }

    /// Where a step leads from each square, with its direction read as `player` means it.
    #[inline]
    pub fn targets(&self, step: Step, player: Player) -> &Table<Square, Option<Square>> {
        self.links_of(self.oriented(step, player))
    }

    /// The step that `player` means by `step`: its direction with the player's symmetry applied.
    #[inline]
    pub fn oriented(&self, step: Step, player: Player) -> Step {
        match step {
            Step::Along(direction) => Step::Along(self.symmetry[player][direction]),
            Step::Against(direction) => Step::Against(self.symmetry[player][direction]),
        }
    }

    /// Where a step that is already [oriented](Self::oriented) leads from each square.
    #[inline]
    pub fn links_of(&self, step: Step) -> &Table<Square, Option<Square>> {
        match step {
            Step::Along(direction) => &self.links[direction],
            Step::Against(direction) => &self.reversed_links[direction],
        }
    }

    /// The squares that one link leads to. A square comes once for each direction that leads there.
    pub fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        self.links.values().filter_map(move |targets| targets[square])
    }

    /// The squares that one of `steps` leads to, as `player` means them.
    pub fn adjacent(&self, square: Square, steps: &[Step], player: Player) -> impl Iterator<Item = Square> {
        steps.iter().filter_map(move |&step| self.step(square, step, player))
    }

    /// Flood fill: `start`, and every square that `steps` lead to from it without leaving the wanted squares.
    pub fn flood(
        &self,
        start: Square,
        steps: &[Step],
        player: Player,
        is_wanted: &dyn Fn(Square) -> bool,
    ) -> Vec<Square> {
        let (mut found, mut is_found) = (vec![start], Table::filled(self.size(), false));
        is_found[start] = true;
        let mut next = 0;
        while let Some(&square) = found.get(next) {
            for neighbour in self.adjacent(square, steps, player) {
                if !is_found[neighbour] && is_wanted(neighbour) {
                    is_found[neighbour] = true;
                    found.push(neighbour);
                }
            }
            next += 1;
        }
        found
    }

    /// Whether moves are generated for this square, which they are unless it was killed.
    #[inline]
    pub fn is_live(&self, square: Square) -> bool {
        !self.killed[square]
    }

    /// The squares that were not killed.
    pub fn live_squares(&self) -> impl Iterator<Item = Square> {
        self.killed.ids().filter(|&square| self.is_live(square))
    }

    /// The squares of a region as `player` sees it. Some may come twice.
    pub fn squares_in(&self, region: Region, player: Player) -> impl Iterator<Item = Square> {
        let (square, zone) = match region {
            Region::Square(square) => (Some(square), None),
            Region::Zone(zone) => (None, Some(zone)),
        };
        let entries = zone.into_iter().flat_map(move |zone| self.zone_entries(zone, player));
        square.into_iter().chain(entries.flat_map(|entry| entry.squares.iter().copied()))
    }

    /// Whether a square is in a zone as `player` sees it.
    pub fn is_in_zone(&self, square: Square, zone: Zone, player: Player) -> bool {
        self.zone_entries(zone, player).any(|entry| entry.squares.binary_search(&square).is_ok())
    }

    /// The squares that an `absolute-config` of these conditions names, for any player.
    pub fn goal_squares(&self, end_conditions: &[EndCondition]) -> Table<Square, bool> {
        let mut is_named = Table::filled(self.size(), false);
        let mut seen = FxHashSet::default();
        for condition in end_conditions {
            condition.goal.for_each_leaf(&mut |goal| {
                let Goal::AbsoluteConfig(_, regions) = goal else { return };
                for &player in &condition.players {
                    for &region in regions.iter().filter(|&&region| seen.insert((region, player))) {
                        self.squares_in(region, player).for_each(|square| is_named[square] = true);
                    }
                }
            });
        }
        is_named
    }

    fn zone_entries(&self, zone: Zone, player: Player) -> impl Iterator<Item = &ZoneEntry> {
        self.zones[zone].iter().filter(move |entry| entry.players >> player.index() & 1 == 1)
    }
}

fn reversed(targets: &Table<Square, Option<Square>>) -> Table<Square, Option<Square>> {
    let mut sources = Table::filled(targets.len(), None);
    for (from, to) in targets.iter() {
        if let Some(to) = *to {
            sources[to] = Some(from);
        }
    }
    sources
}
