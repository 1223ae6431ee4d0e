//! Expands rules that have a short form into paths: castling, en passant, gating, the flying general and forced captures.

use std::collections::BTreeMap;

use crate::{
    Board, CAPTURE, Cell, Cells, Contents, Definition, Effect, Fact, Heading, Leg, Motion, ORDINARY, Path,
    PieceId, PieceSet, Place, Probe, Range, Seat, Start, Test, Vector, Zone, path::SourceSpan,
};

/// One castling move of one side. All its squares are on one rank.
#[derive(Clone, PartialEq)]
pub struct Castling {
    pub seat: Seat,
    pub from: Cell,
    pub to: Cell,
    pub partner: Cell,
    pub partner_to: Cell,
    /// The types that the partner may have.
    pub with: Vec<PieceId>,
    /// The squares that must not be attacked before the move.
    pub safe: Cells,
    pub source: SourceSpan,
}

impl Castling {
    /// A standard castling: the partner goes to the last square that the piece crosses. A royal piece may not start on
    /// or cross an attacked square.
    pub fn new(
        board: &Board,
        seat: Seat,
        [from, to, partner]: [Cell; 3],
        with: Vec<PieceId>,
        is_royal: bool,
    ) -> Self {
        let partner_to = if to > from { Cell(to.0 - 1) } else { Cell(to.0 + 1) };
        let crossed =
            board.grid().filter(|&cell| (from.min(to)..=from.max(to)).contains(&cell) && cell != to);
        let safe = if is_royal { crossed.collect() } else { Cells::new() };
        Self { seat, from, to, partner, partner_to, with, safe, source: SourceSpan::default() }
    }

    /// The standard castling with the same start, destination and partner.
    pub fn usual(&self, board: &Board, is_royal: bool) -> Self {
        Self::new(board, self.seat, [self.from, self.to, self.partner], self.with.clone(), is_royal)
    }

    /// The same castling for the other side.
    pub fn mirrored(&self, board: &Board) -> Self {
        let [from, to, partner, partner_to] =
            [self.from, self.to, self.partner, self.partner_to].map(|cell| board.mirror(cell));
        Self {
            seat: self.seat.other(),
            from,
            to,
            partner,
            partner_to,
            safe: board.mirrored(&self.safe),
            ..self.clone()
        }
    }

    /// The first player's castling as another has it, if all its squares have counterparts.
    pub fn image(&self, board: &Board, seat: Seat) -> Option<Self> {
        let image = |cell| board.image(cell, seat);
        Some(Self {
            seat,
            from: image(self.from)?,
            to: image(self.to)?,
            partner: image(self.partner)?,
            partner_to: image(self.partner_to)?,
            safe: board.images(&self.safe, seat),
            ..self.clone()
        })
    }

    pub fn path(&self, board: &Board) -> Path {
        let offset = |cell: Cell| board.offset(self.from, cell).unwrap_or_default();
        let offset = |cell| board.as_seen_by(offset(cell), self.seat);
        let ends = [self.from, self.to, self.partner, self.partner_to];
        let corner = |cell: Option<&Cell>| cell.and_then(|&cell| board.coordinates(cell)).unwrap_or_default();
        let extent = board.rectangle(corner(ends.iter().min()), corner(ends.iter().max()));
        let between = extent.filter(|&cell| cell != self.from && cell != self.partner);
        let mut tests: BTreeMap<_, _> = between.map(|cell| (cell, Test::EMPTY)).collect();
        for &cell in &self.safe {
            let test = tests.entry(cell).or_insert(Test::ANY);
            *test = test.with(Fact::Attacked, false);
        }
        let partner = Contents::friend(PieceSet::any_of(self.with.iter().copied()) & PieceSet::UNMOVED);
        let from_origin = |cell, test: Test, effects| Leg {
            start: Start::Origin,
            effects,
            ..Leg::step(offset(cell), test)
        };
        let mut from = Zone::default();
        from[self.seat].insert(self.from);
        Path {
            landing: Some(0),
            from: Some(from),
            is_first: Some(true),
            probes: tests
                .into_iter()
                .map(|(cell, test)| Probe { place: Place::Offset(offset(cell).into()), test })
                .collect(),
            source: self.source.clone(),
            ..Path::new(vec![
                Leg::step(offset(self.to), Test::ANY),
                from_origin(self.partner, partner.into(), vec![Effect::Lift]),
                from_origin(self.partner_to, Test::ANY, vec![Effect::Put, Effect::Disturb]),
            ])
        }
    }
}

/// The path as a first move that also gates in a piece: it brings one from a waiting square onto the vacated origin.
/// `None` if the path cannot be a first move, does not vacate its origin, or already moves a second piece.
pub fn with_gating(path: &Path, waiting: &Zone) -> Option<Path> {
    let vacates_origin = path.landing.is_some() && !path.is_drop && !path.leaves_copy;
    if !vacates_origin || path.is_first == Some(false) || path.leg_with(Effect::Lift).is_some() {
        return None;
    }
    let lift = Leg {
        zone: Some(waiting.clone()),
        effects: vec![Effect::Lift],
        ..Leg::new(Motion::Jump, Contents::FRIEND)
    };
    let put = Leg {
        start: Start::Origin,
        effects: vec![Effect::Put, Effect::Disturb],
        ..Leg::new(Motion::Stay, Test::ANY)
    };
    let legs = path.legs.iter().cloned().chain([lift, put]).collect();
    Some(Path { legs, is_first: Some(true), ..path.clone() })
}

/// Xiangqi's rule that kings may not face each other, as rook moves that can capture only a king.
///
/// With a `palace`, directions in which the kings can never face each other are left out. The paths need not ask whose
/// king it is, since a side has only one.
pub fn flying_general_paths(king: PieceId, palace: Option<&Zone>, board: &Board) -> Vec<Path> {
    let can_face = |&vector: &Vector| {
        let is_ahead = |&own: &Cell, &other: &Cell| {
            board.offset(own, other).is_some_and(|offset| offset == vector * offset.length())
        };
        palace.is_none_or(|zone| {
            zone[Seat::South].iter().any(|own| zone[Seat::North].iter().any(|other| is_ahead(own, other)))
        })
    };
    let capture = |vector: Vector| {
        Path::new(vec![Leg::new(
            Motion::Line(vector.into(), Range::ANY),
            Contents::piece(PieceSet::of(king)),
        )])
    };
    [Vector::NORTH, Vector::EAST, -Vector::NORTH, -Vector::EAST]
        .into_iter()
        .filter(can_face)
        .map(capture)
        .collect()
}

impl Definition {
    /// Every move of a piece as a path, with en passant, castling and forced captures expanded.
    pub fn all_paths(&self, piece: PieceId) -> Vec<Path> {
        let own = &self.pieces[piece];
        let castlings = own.castlings.iter().map(|castling| castling.path(&self.board));
        let paths = own.paths.iter().cloned().chain(self.en_passant_paths(piece)).chain(castlings);
        let paths = paths.map(|path| self.with_shared_rules(path));
        if self.turns.must_capture { paths.flat_map(split_by_capture).collect() } else { paths.collect() }
    }

    /// The moves that expose a piece to capture en passant: those of several steps, by a type that itself captures that
    /// way. Each step vector comes with the most steps, and with the types that have such a move.
    pub fn double_steps(&self) -> BTreeMap<Vector, (u8, PieceSet)> {
        let mut double_steps = BTreeMap::new();
        for (id, piece) in self.pieces.iter().enumerate().filter(|(_, piece)| !piece.en_passant.is_empty()) {
            for (vector, range, contents) in piece.paths.iter().filter_map(Path::plain_line) {
                if range.max > 1 && contents.is_empty {
                    let (max_length, pieces) = double_steps.entry(vector).or_insert((0, PieceSet::NONE));
                    (*max_length, *pieces) = (range.max.max(*max_length), *pieces | PieceSet::of(id));
                }
            }
        }
        double_steps
    }

    /// One path for each capturing step of the piece and each double step that a victim may have made.
    fn en_passant_paths(&self, piece: PieceId) -> Vec<Path> {
        let (piece, double_steps) = (&self.pieces[piece], self.double_steps());
        let mut paths = Vec::new();
        for &step in &piece.en_passant {
            for (&advance, &(max_length, victims)) in &double_steps {
                // The piece lands between the two ends of the victim's move, so it is less than that far from each.
                let range =
                    if max_length == u8::MAX { Range::ANY } else { Range { min: 1, max: max_length - 1 } };
                let victim = Test::of(Contents::enemy(victims)).with(Fact::Entered, true);
                let victims_origin = Test::ANY.with(Fact::Left, true);
                for advance in self.board.as_seen_by_others(advance).into_iter().map(Heading::from) {
                    let legs = vec![
                        Leg::step(step, Test::EMPTY),
                        Leg {
                            effects: vec![Effect::Capture],
                            ..Leg::new(Motion::Line(advance, range), victim)
                        },
                        Leg {
                            start: Start::Landing,
                            ..Leg::new(Motion::Line(-advance, range), victims_origin)
                        },
                    ];
                    paths.push(Path { landing: Some(0), ..Path::new(legs) }.at(piece.span.as_ref()));
                }
            }
        }
        paths
    }

    /// The paths of a piece apart from its [`flying_general_paths`], and whether it has those.
    pub fn without_flying_general(&self, id: PieceId) -> (Vec<Path>, bool) {
        let mut paths = self.pieces[id].paths.clone();
        let flying = flying_general_paths(id, paths.iter().find_map(Path::landing_zone), &self.board);
        let has_rule =
            self.pieces[id].is_royal && !flying.is_empty() && flying.iter().all(|path| paths.contains(path));
        if has_rule {
            paths.retain(|path| !flying.contains(path));
        }
        (paths, has_rule)
    }
}

/// Gives the captures of an ordinary path the kind [`CAPTURE`]. A path that may or may not capture becomes two.
fn split_by_capture(path: Path) -> Vec<Path> {
    let capturing = Path { kind: CAPTURE.into(), ..path.clone() };
    if &*path.kind != ORDINARY {
        return vec![path];
    }
    if path.leg_with(Effect::Capture).is_some() {
        return vec![capturing];
    }
    let Some(landing) = path.landing.filter(|&leg| path.leg_with(Effect::Lift) != Some(leg)) else {
        return vec![path];
    };
    // A castling lands on any square, and asks for it to be empty by other means.
    if path.legs[landing].test.contents == Contents::ANY {
        return vec![path];
    }
    let part = |(mut path, contents): (Path, Contents)| {
        path.legs[landing].test = path.legs[landing].test.and(contents.into())?;
        Some(path)
    };
    [(capturing, Contents::ENEMY), (path, Contents::ANY & !Contents::ENEMY)]
        .into_iter()
        .filter_map(part)
        .collect()
}
