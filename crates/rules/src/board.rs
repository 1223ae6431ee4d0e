use super::{Direction, Id, Player, Region, Square, Table, Zone};

/// For each direction, where it leads from each square.
pub type Links = Table<Direction, Table<Square, Option<Square>>>;

/// The board as a graph.
#[derive(Default)]
pub struct Board {
    pub links: Links,
    pub reversed_links: Links,
    pub killed: Table<Square, bool>,
    pub zones: Table<Zone, Vec<ZoneShare>>,
    /// What each direction means to each player.
    pub symmetry: Table<Player, Table<Direction, Direction>>,
}

/// The squares that a zone holds for a set of players.
#[derive(Clone)]
pub struct ZoneShare {
    /// One bit for each player.
    pub players: u64,
    /// Sorted.
    pub squares: Vec<Square>,
}

/// A step along a direction's links, or against them.
#[derive(Clone, Copy)]
pub enum Step {
    Along(Direction),
    Against(Direction),
}

impl Board {
    pub fn size(&self) -> usize {
        self.killed.len()
    }

    /// Where a step leads, with its direction read as `player` means it.
    pub fn step(&self, from: Square, step: Step, player: Player) -> Option<Square> {
        self.targets(step, player)[from]
    }

    /// Where that step leads from each square.
    pub fn targets(&self, step: Step, player: Player) -> &Table<Square, Option<Square>> {
        match step {
            Step::Along(direction) => &self.links[self.symmetry[player][direction]],
            Step::Against(direction) => &self.reversed_links[self.symmetry[player][direction]],
        }
    }

    pub fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        self.links.values().filter_map(move |targets| targets[square])
    }

    /// Whether moves are generated for this square, which they are unless it was killed.
    pub fn is_live(&self, square: Square) -> bool {
        !self.killed[square]
    }

    pub fn live_squares(&self) -> impl Iterator<Item = Square> {
        self.killed.ids().filter(|&square| self.is_live(square))
    }

    /// The squares of a region as `player` sees it. Some may come twice.
    pub fn squares_in(&self, region: Region, player: Player) -> impl Iterator<Item = Square> {
        let (square, zone) = match region {
            Region::Square(square) => (Some(square), None),
            Region::Zone(zone) => (None, Some(zone)),
        };
        let shares = zone.into_iter().flat_map(move |zone| self.shares(zone, player));
        square.into_iter().chain(shares.flat_map(|share| share.squares.iter().copied()))
    }

    pub fn is_in_zone(&self, square: Square, zone: Zone, player: Player) -> bool {
        self.shares(zone, player).any(|share| share.squares.binary_search(&square).is_ok())
    }

    fn shares(&self, zone: Zone, player: Player) -> impl Iterator<Item = &ZoneShare> {
        self.zones[zone].iter().filter(move |share| share.players >> player.index() & 1 == 1)
    }
}
