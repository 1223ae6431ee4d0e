//! How each player sees the board. A definition is written for the first, and this maps it to the others.

use super::{Board, Outline, Point, Shape};
use crate::{Cell, Cells, Heading, Seat, Symmetry, Vector, Zone};

const HALF_TURN: u16 = 180;
const FULL_TURN: u16 = 360;

/// Where the players sit.
#[derive(Clone, PartialEq, Hash)]
pub struct Seating {
    /// For each seat, by how many degrees its directions are turned clockwise. That of the first is 0.
    pub facing: Vec<u16>,
    pub squares: SquareSymmetry,
}

/// How squares that are written for the first player map to the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SquareSymmetry {
    /// Reflected between south and north for a player who sits opposite.
    Mirror,
    /// Turned about the middle of the board, as the player's directions are.
    Rotate,
    /// The same for all.
    None,
}

impl Seating {
    /// Two players who sit opposite each other, as in chess.
    pub(super) fn face_to_face() -> Self {
        Self { facing: vec![0, HALF_TURN], squares: SquareSymmetry::Mirror }
    }
}

impl Board {
    /// The seating that a definition gets for what it leaves out: the players sit clockwise round the board, as
    /// evenly as its shape allows. With the symmetry `None` they all face north.
    pub fn usual_seating(&self, players: usize, squares: Option<SquareSymmetry>) -> Seating {
        let has_no_mirror = matches!(self.shape, Shape::Hex(_)) && self.outline != Outline::Regular;
        let usual =
            if players > 2 || has_no_mirror { SquareSymmetry::Rotate } else { SquareSymmetry::Mirror };
        let squares = squares.unwrap_or(usual);
        let (turn, players) = (self.shape.smallest_turn(), players as u16);
        let sides = FULL_TURN / turn;
        let facing = |seat: u16| match squares {
            SquareSymmetry::None => 0,
            SquareSymmetry::Mirror => seat % 2 * HALF_TURN,
            SquareSymmetry::Rotate if players > sides => seat % sides * turn,
            SquareSymmetry::Rotate => seat * sides / players * turn,
        };
        Seating { facing: (0..players).map(facing).collect(), squares }
    }

    /// The seats that are taken, in order.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        (0..self.seating.facing.len()).map(Seat::from_index)
    }

    /// Whether two players sit opposite each other, so that [`Vector::seen_by`] gives their directions.
    pub fn is_face_to_face(&self) -> bool {
        self.seating.facing == [0, HALF_TURN]
    }

    /// Whether a player sees the levels from the top down, as the second of two who sit opposite does.
    fn is_upside_down_for(&self, seat: Seat) -> bool {
        self.is_face_to_face() && seat == Seat::North
    }

    /// The map from a player's directions to the board's.
    pub fn view_of(&self, seat: Seat) -> Symmetry {
        let rotation = self.shape.rotation(self.seating.facing[seat]);
        if self.is_upside_down_for(seat) { rotation.then(Symmetry::UPSIDE_DOWN) } else { rotation }
    }

    /// What a player calls an offset on the board.
    pub fn as_seen_by(&self, offset: Vector, seat: Seat) -> Vector {
        let offset = offset.under(self.shape.rotation((FULL_TURN - self.seating.facing[seat]) % FULL_TURN));
        if self.is_upside_down_for(seat) { offset.under(Symmetry::UPSIDE_DOWN) } else { offset }
    }

    /// What one player's offset is to each other player, without repeats.
    pub fn as_seen_by_others(&self, offset: Vector) -> Vec<Vector> {
        let pairs = self.seats().flat_map(|one| self.seats().map(move |other| (one, other)));
        let mut seen: Vec<_> = pairs
            .filter(|(one, other)| one != other)
            .map(|(one, other)| self.as_seen_by(offset.under(self.view_of(one)), other))
            .collect();
        seen.sort();
        seen.dedup();
        seen
    }

    /// Where a player's step leads.
    pub fn follow(&self, from: Cell, heading: Heading, seat: Seat) -> Option<Cell> {
        match heading {
            // Lifting spends much of its time here.
            Heading::Offset(vector) if self.seating.facing[seat] == 0 => self.step(from, vector),
            Heading::Offset(vector) if self.is_face_to_face() => self.step(from, -vector),
            Heading::Offset(vector) => self.step(from, vector.under(self.view_of(seat))),
            Heading::Link { link, steps } => self.links[link].follow(from, steps, seat),
        }
    }

    /// The cell or hole that is to a player what this cell is to the first. An extra square without a counterpart is
    /// its own.
    pub fn image(&self, cell: Cell, seat: Seat) -> Option<Cell> {
        let facing = self.seating.facing[seat];
        let (Some(centre), true) = (self.centre(cell), facing != 0) else { return Some(cell) };
        let middle = self.middle();
        let target = match self.seating.squares {
            SquareSymmetry::None => return Some(cell),
            SquareSymmetry::Mirror => Point { y: 2.0 * middle.y - centre.y, ..centre },
            SquareSymmetry::Rotate => centre.rotated(middle, facing),
        };
        let level = self.coordinates(cell).map_or(0, |place| place.up);
        let level = if self.is_upside_down_for(seat) { self.levels as i32 - 1 - level } else { level };
        let image =
            self.cells_centred_on(target, level).find(|&image| self.is_extra(image) == self.is_extra(cell));
        image.or(self.is_extra(cell).then_some(cell))
    }

    /// The [images](Self::image) of some cells, as far as they are on the board.
    pub fn images(&self, cells: &Cells, seat: Seat) -> Cells {
        cells
            .iter()
            .filter_map(|&cell| self.image(cell, seat))
            .filter(|cell| !self.holes.contains(cell))
            .collect()
    }

    /// On a rectangle, a cell's reflection between south and north. An extra square is its own reflection.
    pub fn mirror(&self, cell: Cell) -> Cell {
        let image =
            self.coordinates(cell).map(|place| Vector { north: self.height() - 1 - place.north, ..place });
        image.and_then(|image| self.cell_or_hole_at(image)).unwrap_or(cell)
    }

    pub fn mirrored(&self, cells: &Cells) -> Cells {
        cells.iter().map(|&cell| self.mirror(cell)).filter(|cell| !self.holes.contains(cell)).collect()
    }

    /// These squares for the first player, and their images for the others.
    pub fn zone(&self, cells: Cells) -> Zone {
        let others: Vec<_> = self.seats().skip(1).map(|seat| self.images(&cells, seat)).collect();
        [cells].into_iter().chain(others).collect()
    }

    /// The same squares for every player.
    pub fn common_zone(&self, cells: Cells) -> Zone {
        std::iter::repeat_n(cells, self.seats().len()).collect()
    }

    pub fn zone_by(&self, cells_of: impl FnMut(Seat) -> Cells) -> Zone {
        self.seats().map(cells_of).collect()
    }

    /// Whether a zone is the same for every player.
    pub fn is_common(&self, zone: &Zone) -> bool {
        self.seats().all(|seat| zone[seat] == zone[Seat::South])
    }
}
