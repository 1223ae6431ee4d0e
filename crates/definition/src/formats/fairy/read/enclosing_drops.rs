//! Reads `enclosingDrop`, by which the pieces around a square decide whether a piece may be dropped on it.

use zrf_base::diagnostic::Result;

use super::{
    Reader,
    moves::{confine, requiring},
};
use crate::{
    Cell, Condition, Contents, Leg, Motion, Path, Place, Probe, Quantity, Range, Relation, SEATS, Seat,
    Vector,
};

pub(super) const ORTHOGONALS: [Vector; 4] =
    [Vector::new(0, 1), Vector::new(1, 0), Vector::new(0, -1), Vector::new(-1, 0)];
pub(super) const NEIGHBOURS: [Vector; 8] = [
    Vector::new(0, 1),
    Vector::new(1, 1),
    Vector::new(1, 0),
    Vector::new(1, -1),
    Vector::new(0, -1),
    Vector::new(-1, -1),
    Vector::new(-1, 0),
    Vector::new(-1, 1),
];

/// Where a piece may be dropped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Enclosing {
    None,
    /// Where it closes a line of enemies.
    Reversi,
    /// Next to a friend.
    Ataxx,
    /// Not orthogonally next to an enemy.
    Snort,
    /// Where it comes to rest when it is pushed in from an edge.
    AnySide,
    /// On a piece, or on the first rank.
    Top,
}

/// The program treats `quadwrangle` as `ataxx` here.
const ENCLOSINGS: [(&str, Enclosing); 7] = [
    ("none", Enclosing::None),
    ("reversi", Enclosing::Reversi),
    ("ataxx", Enclosing::Ataxx),
    ("quadwrangle", Enclosing::Ataxx),
    ("snort", Enclosing::Snort),
    ("anyside", Enclosing::AnySide),
    ("top", Enclosing::Top),
];

impl Reader<'_> {
    pub(super) fn enclosing(&self) -> Result<Enclosing> {
        self.choice("enclosingDrop", &ENCLOSINGS, Enclosing::None)
    }

    /// The paths that a plain drop becomes. While a square of `enclosingDropStart` is empty, only those may be taken.
    pub(super) fn enclosed(&self, drop: Path) -> Result<Vec<Path>> {
        if self.enclosing()? == Enclosing::None {
            return Ok(vec![drop]);
        }
        let paths = self.enclosing_paths(&drop)?;
        let start = self.shared_zone("enclosingDropStart")?;
        let definition = &self.definition;
        let nothing_moves = definition.pieces.iter().flat_map(|piece| &piece.paths).all(|path| path.is_drop);
        if start[Seat::South].iter().all(|cell| nothing_moves && definition.setup.contains_key(cell)) {
            return Ok(paths);
        }
        let empty = Quantity::Empty(Some(start.clone()));
        let is_filled = Condition::compare(empty, Relation::Equal, 0);
        let mut opening = drop.at(Some(&self.span_or_name("enclosingDropStart")));
        confine(&mut opening, &start);
        Ok(paths.into_iter().map(|path| requiring(path, &is_filled)).chain([opening]).collect())
    }

    fn enclosing_paths(&self, drop: &Path) -> Result<Vec<Path>> {
        let mut drop = drop.clone();
        if let Some(span) = self.own_span("enclosingDrop") {
            drop = drop.at(Some(&span));
        }
        let enemy = self.enemy_pieces();
        match self.enclosing()? {
            Enclosing::None => {}
            Enclosing::Ataxx => drop.legs[0].exclusions.push(probes(&NEIGHBOURS, !Contents::FRIEND)),
            Enclosing::Snort => drop.legs[0].probes.extend(probes(&ORTHOGONALS, !enemy)),
            Enclosing::Top => {
                return Ok(SEATS
                    .map(|seat| with_probes(&drop, seat, &[(-Vector::NORTH, !Contents::EMPTY)]))
                    .into());
            }
            Enclosing::AnySide => return self.drops_from_any_side(&drop),
            Enclosing::Reversi => {
                // The program takes a wall for an enemy here, and asks only that some real one is next to the square.
                if self.wall.is_some() {
                    drop.legs[0].exclusions.push(probes(&NEIGHBOURS, !enemy));
                }
                let closing = |step: Vector| {
                    let line = Motion::Line(step.into(), Range { min: 2, ..Range::ANY });
                    let mut path = drop.clone();
                    path.legs.push(Leg { over: Contents::ENEMY.into(), ..Leg::new(line, Contents::FRIEND) });
                    path
                };
                return Ok(NEIGHBOURS.map(closing).into());
            }
        }
        Ok(vec![drop])
    }

    /// A piece that comes in from the west or the south slides until it is blocked. One from the east or the north needs
    /// that edge square free, and then takes the first empty square from the opposite edge, even beyond other pieces.
    fn drops_from_any_side(&self, drop: &Path) -> Result<Vec<Path>> {
        let board = &self.definition.board;
        if drop.landing_zone().is_some() || !board.holes.is_empty() {
            return Err(
                self.not_modelled("enclosingDrop", "from any side, with walls or other limits on drops,")
            );
        }
        let mut paths = Vec::new();
        for (inwards, size) in [(Vector::EAST, board.width()), (Vector::NORTH, board.height())] {
            for line in 0..size {
                let is_on_line = |&cell: &Cell| board.ray(cell, -inwards).count() as i32 == line;
                let mut drop = drop.clone();
                confine(&mut drop, &board.common_zone(board.grid().filter(is_on_line).collect()));

                let behind = |contents| (1..=line).map(move |steps| (-inwards * steps, contents));
                let slides_in: Vec<_> =
                    behind(Contents::EMPTY).chain([(inwards, !Contents::EMPTY)]).collect();
                let far_edge = (line + 1 < size).then(|| (inwards * (size - 1 - line), Contents::EMPTY));
                let is_first_empty: Vec<_> = behind(Contents::PIECE).chain(far_edge).collect();
                for tests in [slides_in, is_first_empty] {
                    paths.extend(SEATS.map(|seat| with_probes(&drop, seat, &tests)));
                }
            }
        }
        Ok(paths)
    }
}

/// The same test of the square at each offset.
pub(super) fn probes(offsets: &[Vector], contents: Contents) -> Vec<Probe> {
    let mut probes: Vec<_> = offsets
        .iter()
        .map(|&offset| Probe { place: Place::Offset(offset.into()), test: contents.into() })
        .collect();
    probes.sort();
    probes
}

/// The drop for one side only, with tests at offsets that do not turn round with the side.
fn with_probes(drop: &Path, seat: Seat, tests: &[(Vector, Contents)]) -> Path {
    let mut drop = Path { side: Some(seat), ..drop.clone() };
    for &(offset, contents) in tests {
        drop.legs[0].probes.extend(probes(&[offset.seen_by(seat)], contents));
    }
    drop.legs[0].probes.sort();
    drop
}
