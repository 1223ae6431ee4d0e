//! Builds the board graph: squares, directions, symmetry and zones.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use zrf_base::{
    diagnostic::{Error, Result, grouped},
    limits,
};
use zrf_rules::{Direction, Id, Links, Names, Square, SquareAppearance, Step, Table, Vocabulary, ZoneEntry};

use super::{chance::SHUFFLE_SQUARE, directions::Directions, layout::Layout, player};
use crate::{Board, Cell, Cells, Definition, Heading, Path, Seat, Zone};

/// The name of the [sweep direction](BoardBuilder::sweep_step).
const SWEEP_DIRECTION: &str = "next";

pub(super) struct BoardBuilder<'d> {
    definition: &'d Definition,
    /// The cell of each square.
    cells: Table<Square, Cell>,
    /// The square of each cell, unless the board's outline cuts the cell off.
    squares: Vec<Option<Square>>,
    directions: Directions<'d>,
    /// The cells that the sweep direction links, in order. Empty unless captures are deferred.
    sweep_cells: Vec<Cell>,
    /// Each distinct zone by index, with what it was first needed for.
    zones: IndexMap<Zone, String>,
}

impl<'d> BoardBuilder<'d> {
    pub fn new(definition: &'d Definition) -> Result<Self> {
        let (cells, directions) = (cells_by_square(&definition.board), Directions::new(definition));
        let most_directions = limits::DIRECTIONS.min(limits::LINKS / cells.len().max(1));
        if directions.count() >= most_directions {
            return Err(Error::limit(format!(
                "the moves need more than {} directions",
                grouped(most_directions)
            )));
        }
        let mut squares = vec![None; definition.board.cell_count()];
        for (square, cell) in cells.iter() {
            squares[usize::from(cell.0)] = Some(square);
        }
        let sweep_cells =
            if definition.chains.removes_at_end { jumpable_cells(definition) } else { Vec::new() };
        Ok(Self { definition, cells, squares, directions, sweep_cells, zones: IndexMap::new() })
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.squares[usize::from(cell.0)].expect("no rule names a cell outside the board's outline")
    }

    /// The step along a heading that some path or goal of the definition uses, or along its opposite.
    pub fn step(&self, heading: impl Into<Heading>) -> Step {
        Step::Along(self.directions.of(heading.into()))
    }

    /// The first of the squares on which a jumped piece may stand.
    pub fn sweep_start(&self) -> Option<Square> {
        self.sweep_cells.first().map(|&cell| self.square(cell))
    }

    /// Leads from [`sweep_start`](Self::sweep_start) through all the other such squares.
    pub fn sweep_step(&self) -> Step {
        Step::Along(Direction::from_index(self.directions.count()))
    }

    /// Interns a zone. `purpose` goes into its name, if it is new and is not just one rank.
    pub fn zone(&mut self, zone: &Zone, purpose: &str) -> zrf_rules::Zone {
        let known = self.zones.get_index_of(zone);
        zrf_rules::Zone::from_index(
            known.unwrap_or_else(|| self.zones.insert_full(zone.clone(), purpose.into()).0),
        )
    }

    /// Where each square is drawn.
    pub fn looks(&self) -> Table<Square, SquareAppearance> {
        let layout = Layout::new(&self.definition.board, self.cells.values().copied());
        let hidden =
            self.definition.shuffle.as_ref().and_then(|_| self.definition.board.named(SHUFFLE_SQUARE));
        let look = |&cell: &Cell| SquareAppearance { is_dummy: Some(cell) == hidden, ..layout.look(cell) };
        self.cells.values().map(look).collect()
    }

    /// Builds the board, and adds the names of its squares, directions and zones to `names`, which has the players.
    pub fn finish(self, names: &mut Vocabulary) -> zrf_rules::Board {
        let board = &self.definition.board;
        let cells = self.cells_by_square();
        for &cell in cells.values() {
            names.squares.push(&board.name(cell));
        }
        let killed = cells.values().map(|cell| board.holes.contains(cell)).collect();
        let links = self.links(cells, &mut names.directions);

        let mut symmetry =
            Table::filled(names.players.len(), names.directions.ids().collect::<Table<_, _>>());
        for seat in board.seats() {
            self.directions.orient(seat, &mut symmetry[player(seat)]);
        }

        let mut zones = Table::default();
        for (zone, purpose) in &self.zones {
            let name = self.zone_name(zone, purpose, &names.zones);
            names.zones.push(&name);
            zones.push(self.zone_shares(zone));
        }
        zrf_rules::Board::new(links, killed, zones, symmetry)
    }

    /// The cell of each square. Holes are squares too, which are killed.
    pub fn cells_by_square(&self) -> &Table<Square, Cell> {
        &self.cells
    }

    fn links(&self, cells: &Table<Square, Cell>, names: &mut Names<Direction>) -> Links {
        let Definition { board, players, .. } = self.definition;
        let mut links = Links::default();
        for index in 0..self.directions.count() {
            let target = |from: &Cell| {
                if board.holes.contains(from) {
                    None
                } else {
                    Some(self.square(self.directions.target(index, *from)?))
                }
            };
            names.push(&self.directions.name(index, players));
            links.push(cells.values().map(target).collect());
        }
        if self.definition.chains.removes_at_end {
            let mut targets = Table::filled(cells.len(), None);
            for pair in self.sweep_cells.windows(2) {
                targets[self.square(pair[0])] = Some(self.square(pair[1]));
            }
            names.push(SWEEP_DIRECTION);
            links.push(targets);
        }
        links
    }

    /// As in `rank-8` or `start-zone`, with a number after it if that name is taken.
    fn zone_name(&self, zone: &Zone, purpose: &str, taken: &Names<zrf_rules::Zone>) -> String {
        let board = &self.definition.board;
        let rank =
            zone[Seat::South].first().and_then(|&cell| board.coordinates(cell)).map(|first| first.north);
        let name = match rank.filter(|&rank| board.zone(board.rank(rank)) == *zone) {
            Some(rank) => format!("rank-{}", board.ranks[rank as usize]),
            None => format!("{purpose}-zone"),
        };
        let (mut unique, mut number) = (name.clone(), 1);
        while taken.get(&unique).is_some() {
            number += 1;
            unique = format!("{name}-{number}");
        }
        unique
    }

    /// In their own turns, neutral pieces have the zones of the first player.
    fn zone_shares(&self, zone: &Zone) -> Vec<ZoneEntry> {
        let definition = self.definition;
        let neutral = u64::from(definition.has_neutral_turn()) << definition.neutral_player().index();
        let bits = |seat: Seat| 1 << player(seat).index() | if seat == Seat::South { neutral } else { 0 };
        let share = |players: u64, cells: &Cells| {
            let mut squares: Vec<_> = cells.iter().map(|&cell| self.square(cell)).collect();
            squares.sort_unstable();
            ZoneEntry { players, squares }
        };
        if definition.board.is_common(zone) {
            return vec![share(definition.seats().map(bits).sum(), &zone[Seat::South])];
        }
        let seats = definition.seats().filter(|&seat| !zone[seat].is_empty());
        seats.map(|seat| share(bits(seat), &zone[seat])).collect()
    }
}

/// Squares are numbered level by level, file by file, each from the north. Points and extra squares come last.
fn cells_by_square(board: &Board) -> Table<Square, Cell> {
    let cut_off = board.cut_off_cells();
    let mut cells: Vec<_> =
        (0..board.cell_count() as u16).map(Cell).filter(|cell| !cut_off.contains(cell)).collect();
    cells.sort_by_key(|&cell| {
        board.coordinates(cell).map_or((i32::MAX, 0, 0), |place| (place.up, place.east, -place.north))
    });
    cells.into_iter().collect()
}

/// The cells that some jump can pass over. If there is none, it is any one cell, so that a sweep has a start.
fn jumpable_cells(definition: &Definition) -> Vec<Cell> {
    let board = &definition.board;
    let jumps = definition.pieces.iter().flat_map(|piece| &piece.paths).filter_map(Path::as_jump);
    let vectors: BTreeSet<_> = jumps.map(|jump| jump.vector).collect();
    let is_jumpable = |&cell: &Cell| {
        let can_pass = |heading: Heading, seat| {
            board.follow(cell, heading, seat).is_some() && board.follow(cell, -heading, seat).is_some()
        };
        vectors.iter().any(|&vector| board.seats().any(|seat| can_pass(vector.into(), seat)))
    };
    let cells: Vec<_> = board.grid().filter(is_jumpable).collect();
    if cells.is_empty() { board.grid().take(1).collect() } else { cells }
}
