//! Builds the board graph: squares, directions, symmetry and zones.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use zrf_base::{
    diagnostic::{Error, Result, grouped},
    limits,
};
use zrf_rules::{
    Direction, Id, Links, Names, Rectangle, Square, SquareAppearance, Step, Table, Vocabulary, ZoneEntry,
};

use super::player;
use crate::{Cell, Cells, Definition, Objective, Path, Place, SEATS, Seat, Vector, Zone};

/// The side of a square in pixels. A definition has no picture, so any size serves.
const SQUARE_PIXELS: i32 = 50;
/// The name of the [sweep direction](BoardBuilder::sweep_step).
const SWEEP_DIRECTION: &str = "next";

pub(super) struct BoardBuilder<'d> {
    definition: &'d Definition,
    /// The vector of each direction, by index. The opposite of each is there too.
    vectors: IndexSet<Vector>,
    /// The cells that the sweep direction links, in order. Empty unless captures are deferred.
    sweep_cells: Vec<Cell>,
    /// Each distinct zone by index, with what it was first needed for.
    zones: IndexMap<Zone, String>,
}

impl<'d> BoardBuilder<'d> {
    pub fn new(definition: &'d Definition) -> Result<Self> {
        let vectors = vectors_used_by(definition);
        if vectors.len() >= limits::DIRECTIONS {
            let limit = grouped(limits::DIRECTIONS);
            return Err(Error::limit(format!("the moves need more than {limit} directions")));
        }
        let sweep_cells =
            if definition.chains.removes_at_end { jumpable_cells(definition) } else { Vec::new() };
        Ok(Self { definition, vectors, sweep_cells, zones: IndexMap::new() })
    }

    /// Squares are numbered file by file, each from the north, and the extra ones last.
    pub fn square(&self, cell: Cell) -> Square {
        let board = &self.definition.board;
        Square::from_index(match board.coordinates(cell) {
            Some(Vector { east, north }) => (east * board.height() + board.height() - 1 - north) as usize,
            None => cell.0.into(),
        })
    }

    /// The step along a vector that some path or goal of the definition uses, or along its opposite.
    pub fn step(&self, vector: Vector) -> Step {
        Step::Along(self.direction(vector))
    }

    fn direction(&self, vector: Vector) -> Direction {
        Direction::from_index(
            self.vectors.get_index_of(&vector).expect("`vectors_used_by` finds every vector"),
        )
    }

    /// The first of the squares on which a jumped piece may stand.
    pub fn sweep_start(&self) -> Option<Square> {
        self.sweep_cells.first().map(|&cell| self.square(cell))
    }

    /// Leads from [`sweep_start`](Self::sweep_start) through all the other such squares.
    pub fn sweep_step(&self) -> Step {
        Step::Along(Direction::from_index(self.vectors.len()))
    }

    /// Interns a zone. `purpose` goes into its name, if it is new and is not just one rank.
    pub fn zone(&mut self, zone: &Zone, purpose: &str) -> zrf_rules::Zone {
        let known = self.zones.get_index_of(zone);
        zrf_rules::Zone::from_index(
            known.unwrap_or_else(|| self.zones.insert_full(zone.clone(), purpose.into()).0),
        )
    }

    /// Where each square is drawn. The extra squares stand in columns to the right of the grid.
    pub fn looks(&self) -> Table<Square, SquareAppearance> {
        let board = &self.definition.board;
        let look = |cell: Cell| match board.coordinates(cell) {
            Some(Vector { east, north }) => SquareAppearance {
                rectangle: square_at(east * SQUARE_PIXELS, (board.height() - 1 - north) * SQUARE_PIXELS),
                is_dummy: false,
                first_label: Some(board.files[east as usize].len()),
            },
            None => {
                let number = i32::from(cell.0 - board.extra_cell(0).0);
                let (column, row) = (board.width() + number / board.height(), number % board.height());
                let rectangle = square_at(column * SQUARE_PIXELS + SQUARE_PIXELS / 2, row * SQUARE_PIXELS);
                SquareAppearance { rectangle, is_dummy: false, first_label: None }
            }
        };
        self.cells_by_square().values().copied().map(look).collect()
    }

    /// Builds the board, and adds the names of its squares, directions and zones to `names`, which has the players.
    pub fn finish(self, names: &mut Vocabulary) -> zrf_rules::Board {
        let board = &self.definition.board;
        let cells = self.cells_by_square();
        for &cell in cells.values() {
            names.squares.push(&board.name(cell));
        }
        let killed = cells.values().map(|cell| board.holes.contains(cell)).collect();
        let links = self.links(&cells, &mut names.directions);

        // North sees the board turned by half a circle.
        let mut symmetry =
            Table::filled(names.players.len(), names.directions.ids().collect::<Table<_, _>>());
        for &vector in &self.vectors {
            symmetry[player(Seat::North)][self.direction(vector)] = self.direction(-vector);
        }

        let mut zones = Table::default();
        for (zone, purpose) in &self.zones {
            let name = self.zone_name(zone, purpose, &names.zones);
            names.zones.push(&name);
            zones.push(self.zone_shares(zone));
        }
        zrf_rules::Board::new(links, killed, zones, symmetry)
    }

    /// Holes are squares too, which are killed.
    fn cells_by_square(&self) -> Table<Square, Cell> {
        let count = self.definition.board.cell_count();
        let mut cells = Table::filled(count, Cell(0));
        for cell in (0..count as u16).map(Cell) {
            cells[self.square(cell)] = cell;
        }
        cells
    }

    fn links(&self, cells: &Table<Square, Cell>, names: &mut Names<Direction>) -> Links {
        let board = &self.definition.board;
        let mut links = Links::default();
        for &vector in &self.vectors {
            let target = |from: &Cell| {
                if board.holes.contains(from) { None } else { Some(self.square(board.step(*from, vector)?)) }
            };
            names.push(&vector.to_string());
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

    fn zone_shares(&self, zone: &Zone) -> Vec<ZoneEntry> {
        let share = |seats: &[Seat], cells: &Cells| {
            let mut squares: Vec<_> = cells.iter().map(|&cell| self.square(cell)).collect();
            squares.sort_unstable();
            ZoneEntry { players: seats.iter().map(|&seat| 1 << player(seat).index()).sum(), squares }
        };
        if zone[Seat::South] == zone[Seat::North] {
            return vec![share(&SEATS, &zone[Seat::South])];
        }
        let seats = SEATS.into_iter().filter(|&seat| !zone[seat].is_empty());
        seats.map(|seat| share(&[seat], &zone[seat])).collect()
    }
}

fn square_at(left: i32, top: i32) -> Rectangle {
    Rectangle { left, top, right: left + SQUARE_PIXELS, bottom: top + SQUARE_PIXELS }
}

/// Every vector that a move or a goal steps along or looks along, with its opposite, the shortest first.
fn vectors_used_by(definition: &Definition) -> IndexSet<Vector> {
    // A drawing of the board finds its lines from the neighbours of a square, so these two are always there.
    let mut used = BTreeSet::from([Vector::NORTH, Vector::EAST]);
    for path in (0..definition.pieces.len()).flat_map(|piece| definition.all_paths(piece)) {
        used.extend(path.legs.iter().filter_map(|leg| leg.line()).map(|(vector, _)| vector));
        for probe in path.all_probes() {
            if let Place::Offset(offset) = probe.place
                && offset != Vector::ZERO
            {
                used.insert(offset);
            }
        }
    }
    for goal in &definition.goals {
        if let Objective::Line { along, .. } = &goal.aim {
            used.extend(along);
        }
    }
    let both_ways: BTreeSet<_> = used.into_iter().flat_map(|vector| [vector, -vector]).collect();
    let mut vectors: Vec<_> = both_ways.into_iter().rev().collect();
    vectors.sort_by_key(|vector| (vector.length(), vector.shape()));
    vectors.into_iter().collect()
}

/// The cells that some jump can pass over. If there is none, it is any one cell, so that a sweep has a start.
fn jumpable_cells(definition: &Definition) -> Vec<Cell> {
    let board = &definition.board;
    let jumps = definition.pieces.iter().flat_map(|piece| &piece.paths).filter_map(Path::as_jump);
    let vectors: BTreeSet<_> = jumps.map(|jump| jump.vector).collect();
    let is_jumpable = |&cell: &Cell| {
        vectors
            .iter()
            .any(|&vector| board.step(cell, vector).is_some() && board.step(cell, -vector).is_some())
    };
    let cells: Vec<_> = board.grid().filter(is_jumpable).collect();
    if cells.is_empty() { board.grid().take(1).collect() } else { cells }
}
