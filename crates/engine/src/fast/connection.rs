//! A prefilter for connection goals. If no goal held a move ago, a chain that joins the zones now runs through a
//! square that has changed, so it is enough to flood from those.

use zrf_rules::{Connection, Player, Region, Rules, Square, Table};

use super::{
    bitboard::{Bitboard, WideBitboard},
    board::Mailbox,
};

/// A connection of zones, for one player, on a board that has bitboards.
pub struct ConnectionFilter {
    /// The squares that a step leads to or comes from. To ignore its direction only lets more positions pass.
    neighbours: Table<Square, WideBitboard>,
    zones: Vec<WideBitboard>,
}

impl ConnectionFilter {
    /// `None` if the goal can come to hold in other ways: when a stray piece is removed, or an attack changes.
    pub fn new(rules: &Rules, connection: &Connection, player: Player) -> Option<Self> {
        if connection.zones.is_empty() || connection.pieces.attack.is_some() {
            return None;
        }
        let mut neighbours = Table::filled(rules.board.size(), Bitboard::EMPTY);
        for square in neighbours.ids() {
            for neighbour in rules.board.adjacent(square, &connection.steps, player) {
                neighbours[square] |= Bitboard::of(neighbour);
                neighbours[neighbour] |= Bitboard::of(square);
            }
        }
        let squares_of = |&zone| rules.board.squares_in(Region::Zone(zone), player).collect();
        Some(Self { neighbours, zones: connection.zones.iter().map(squares_of).collect() })
    }

    /// Whether a group of `members` touches every zone, and has a square in the journal from index `tested_at` on.
    pub fn passes(&self, mailbox: &Mailbox, tested_at: usize, members: WideBitboard) -> bool {
        let changed: WideBitboard = mailbox.journal[tested_at..].iter().map(|&(square, _)| square).collect();
        let mut untried = changed & members;
        while let Some(start) = untried.next() {
            let (mut group, mut frontier) = (Bitboard::of(start), WideBitboard::of(start));
            while let Some(square) = frontier.next() {
                let reached = self.neighbours[square] & members & !group;
                group |= reached;
                frontier |= reached;
            }
            if self.zones.iter().all(|zone| zone.intersects(group)) {
                return true;
            }
            untried &= !group;
        }
        false
    }
}
