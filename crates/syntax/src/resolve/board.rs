//! Builds the board graph: squares, links, zones and symmetry.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use zrf_base::{
    diagnostic::{Error, Result, grouped},
    limits,
};
use zrf_rules::{Board, Direction, Id, Links, Player, Square, SquareAppearance, Table, Zone, ZoneEntry};

use super::{Resolver, grid::GridSquares, intern_within, lookup::NameKind, resolve_all};
use crate::ast::{self, BoardPart};

/// What `unlink` cuts. It cuts only the links of grids: real files unlink a square in order to
/// link it anew with `links`, before or after the `unlink`.
#[derive(Default)]
struct Unlinked {
    squares: FxHashSet<Square>,
    pairs: FxHashSet<(Square, Square)>,
    exits: FxHashSet<(Square, Direction)>,
}

impl Unlinked {
    fn cuts(&self, from: Square, direction: Direction, to: Square) -> bool {
        self.squares.contains(&from)
            || self.squares.contains(&to)
            || self.pairs.contains(&(from, to))
            || self.exits.contains(&(from, direction))
    }
}

impl Resolver<'_> {
    /// Any part may use names that a later one defines, so all are defined first.
    pub(super) fn board(&mut self, board: &ast::Board) -> Result<(Board, Table<Square, SquareAppearance>)> {
        let mut looks = Table::default();
        let grids = self.define_squares(&board.parts, &mut looks)?;
        self.define_directions(board, &grids)?;

        let unlinked = self.unlinked(&board.parts);
        let mut links = self.links(&board.parts, &grids, &unlinked);
        let killed = self.kill(&board.parts, &mut links);
        let board = Board::new(links, killed, self.zones(&board.parts), self.symmetry(&board.parts));
        Ok((board, looks))
    }

    fn define_squares(
        &mut self,
        parts: &[BoardPart],
        looks: &mut Table<Square, SquareAppearance>,
    ) -> Result<Vec<GridSquares>> {
        let (mut grids, mut cells) = (Vec::new(), 0);
        for part in parts {
            match part {
                BoardPart::Grid(grid) => {
                    let grid = self.grid(grid, cells, looks)?;
                    cells += grid.len();
                    grids.push(grid);
                }
                BoardPart::Positions(positions) => {
                    for (name, rectangle) in positions {
                        let square = self.define_square(name.as_str(), name.span(), looks)?;
                        looks[square].rectangle = *rectangle;
                    }
                }
                BoardPart::Dummy(names) => {
                    for name in names {
                        let square = self.define_square(name.as_str(), name.span(), looks)?;
                        looks[square].is_dummy = true;
                    }
                }
                _ => {}
            }
        }
        Ok(grids)
    }

    fn define_directions(&mut self, board: &ast::Board, grids: &[GridSquares]) -> Result<()> {
        let mut grids = grids.iter();
        let mut grid_links = 0_usize;
        for part in &board.parts {
            let names = match part {
                BoardPart::Grid(grid) => {
                    let cells = grids.next().map_or(0, GridSquares::len);
                    grid_links = grid_links.saturating_add(grid.directions.len().saturating_mul(cells));
                    grid.directions.iter().map(|direction| &direction.name).collect()
                }
                BoardPart::Links(name, _) => vec![name],
                _ => Vec::new(),
            };
            for name in names {
                intern_within(
                    &mut self.names.directions,
                    name.as_str(),
                    name.span(),
                    limits::DIRECTIONS,
                    "directions",
                )?;
            }
        }
        if grid_links.max(self.names.squares.len() * self.names.directions.len()) > limits::LINKS {
            let message = format!("positions times directions come to more than {}", grouped(limits::LINKS));
            return Err(Error::limit(message).at(&board.span, "in this board"));
        }
        Ok(())
    }

    fn links(&mut self, parts: &[BoardPart], grids: &[GridSquares], unlinked: &Unlinked) -> Links {
        let mut links =
            Links::filled(self.names.directions.len(), Table::filled(self.names.squares.len(), None));
        let mut grids = grids.iter();
        for part in parts {
            if let BoardPart::Grid(grid) = part
                && let Some(cells) = grids.next()
            {
                for direction in &grid.directions {
                    let id = self.names.directions.intern(direction.name.as_str());
                    for (from, to) in cells.links(&direction.offsets) {
                        links[id][from] = (!unlinked.cuts(from, id, to)).then_some(to);
                    }
                }
            } else if let BoardPart::Links(name, pairs) = part {
                let targets = &mut links[self.names.directions.intern(name.as_str())];
                for (from, to) in pairs {
                    if let (Some(from), Some(to)) = (self.square(from), self.square(to)) {
                        targets[from] = Some(to);
                    }
                }
            }
        }
        links
    }

    fn unlinked(&mut self, parts: &[BoardPart]) -> Unlinked {
        let mut unlinked = Unlinked::default();
        for part in parts {
            let BoardPart::Unlink(items) = part else { continue };
            for (name, other) in items {
                let Some(square) = self.square(name) else { continue };
                let Some(other) = other else {
                    unlinked.squares.insert(square);
                    continue;
                };
                match (self.names.directions.get(other.as_str()), self.names.squares.get(other.as_str())) {
                    (Some(direction), _) => _ = unlinked.exits.insert((square, direction)),
                    (None, Some(other)) => unlinked.pairs.extend([(square, other), (other, square)]),
                    (None, None) => _ = self.unknown::<()>(NameKind::Place, other),
                }
            }
        }
        unlinked
    }

    /// Cuts every link of the killed squares, and returns which squares those are.
    fn kill(&mut self, parts: &[BoardPart], links: &mut Links) -> Table<Square, bool> {
        let mut killed = Table::filled(self.names.squares.len(), false);
        for part in parts {
            if let BoardPart::KillPositions(names) = part {
                names.iter().filter_map(|name| self.square(name)).for_each(|square| killed[square] = true);
            }
        }
        for targets in links.values_mut() {
            for from in targets.ids() {
                targets[from].take_if(|&mut to| killed[from] || killed[to]);
            }
        }
        killed
    }

    fn zones(&mut self, parts: &[BoardPart]) -> Table<Zone, Vec<ZoneEntry>> {
        let mut shares: IndexMap<(Zone, u64), Vec<Square>> = IndexMap::new();
        for part in parts {
            let BoardPart::Zone(zone) = part else { continue };
            let players = zone.players.iter().filter_map(|name| self.names.players.get(name.as_str()));
            let players = players.fold(0, |bits, player| bits | 1 << player.index());
            let squares = resolve_all(&zone.positions, |name| self.square(name)).unwrap_or_default();
            shares.entry((self.names.zones.intern(zone.name.as_str()), players)).or_default().extend(squares);
        }
        let mut zones = Table::filled(self.names.zones.len(), Vec::new());
        for ((zone, players), mut squares) in shares {
            squares.sort_unstable();
            squares.dedup();
            zones[zone].push(ZoneEntry { players, squares });
        }
        zones
    }

    fn symmetry(&mut self, parts: &[BoardPart]) -> Table<Player, Table<Direction, Direction>> {
        let mut symmetry =
            Table::filled(self.names.players.len(), self.names.directions.ids().collect::<Table<_, _>>());
        for part in parts {
            let BoardPart::Symmetry(player, pairs) = part else { continue };
            let Some(player) = self.names.players.get(player.as_str()) else { continue };
            for (written, meant) in pairs {
                if let (Some(written), Some(meant)) = (self.direction(written), self.direction(meant)) {
                    symmetry[player][written] = meant;
                }
            }
        }
        symmetry
    }
}
