//! Castling, en passant, gating and forced captures, spelt out as paths.

use std::collections::BTreeMap;

use super::{
    Board, CAPTURE, Cell, Cells, Contents, Definition, Effect, Fact, Kinds, Leg, Motion, ORDINARY, Path,
    PieceId, Place, Probe, Range, Seat, Start, Test, Vector, Zone, path::Source,
};

/// All its squares are on one rank.
#[derive(Clone, PartialEq)]
pub struct Castling {
    pub seat: Seat,
    pub from: Cell,
    pub to: Cell,
    pub partner: Cell,
    pub partner_to: Cell,
    /// What the partner may be.
    pub with: Vec<PieceId>,
    /// The squares that must not be attacked before the move.
    pub safe: Cells,
    pub source: Source,
}

impl Castling {
    /// With the partner put on the last square that the piece crosses. If it is royal, all those must be safe.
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
        let safe = crossed.filter(|_| is_royal).collect();
        Self { seat, from, to, partner, partner_to, with, safe, source: Source::default() }
    }

    /// As it would be with nothing said but where the two pieces stand and where the first goes.
    pub fn usual(&self, board: &Board, is_royal: bool) -> Self {
        Self::new(board, self.seat, [self.from, self.to, self.partner], self.with.clone(), is_royal)
    }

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

    pub fn path(&self, board: &Board) -> Path {
        let offset = |cell: Cell| board.offset(self.from, cell).unwrap_or_default().seen_by(self.seat);
        let ends = [self.from, self.to, self.partner, self.partner_to];
        let span = ends.iter().min().map_or(0, |cell| cell.0)..=ends.iter().max().map_or(0, |cell| cell.0);
        let between = span.map(Cell).filter(|&cell| cell != self.from && cell != self.partner);
        let mut tests: BTreeMap<_, _> = between.map(|cell| (cell, Test::EMPTY)).collect();
        for &cell in &self.safe {
            let test = tests.entry(cell).or_insert(Test::ANY);
            *test = test.with(Fact::Attacked, false);
        }
        let partner = Contents::friend(Kinds::any_of(self.with.iter().copied()) & Kinds::UNMOVED);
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
                .map(|(cell, test)| Probe { place: Place::Offset(offset(cell)), test })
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

/// The same move as a first move that brings a piece from a waiting square onto the square that it leaves.
pub fn gated(path: &Path, waiting: &Zone) -> Option<Path> {
    let is_plain =
        path.landing.is_some() && !path.is_drop && !path.leaves_copy && path.leg_with(Effect::Lift).is_none();
    (is_plain && path.is_first != Some(false)).then(|| {
        let fetch = Leg {
            zone: Some(waiting.clone()),
            effects: vec![Effect::Lift],
            ..Leg::new(Motion::Jump, Contents::FRIEND)
        };
        let put = Leg {
            start: Start::Origin,
            effects: vec![Effect::Put, Effect::Disturb],
            ..Leg::new(Motion::Stay, Test::ANY)
        };
        Path {
            legs: path.legs.iter().cloned().chain([fetch, put]).collect(),
            is_first: Some(true),
            ..path.clone()
        }
    })
}

impl Definition {
    /// Every move of a piece as a path, each with the kind that it really has.
    pub fn all_paths(&self, piece: PieceId) -> Vec<Path> {
        let own = &self.pieces[piece];
        let castlings = own.castlings.iter().map(|castling| castling.path(&self.board));
        let paths = own.paths.iter().cloned().chain(self.en_passant_paths(piece)).chain(castlings);
        match self.turns.must_capture {
            true => paths.flat_map(split_by_capture).collect(),
            false => paths.collect(),
        }
    }

    /// The lines along which pieces that capture en passant can themselves pass a square, with how far, and who can.
    pub fn rushes(&self) -> BTreeMap<Vector, (u8, Kinds)> {
        let mut rushes = BTreeMap::new();
        for (id, piece) in self.pieces.iter().enumerate().filter(|(_, piece)| !piece.en_passant.is_empty()) {
            for (vector, range, contents) in piece.paths.iter().filter_map(Path::plain_line) {
                if range.max > 1 && contents.is_empty {
                    let (most, kinds) = rushes.entry(vector).or_insert((0, Kinds::NONE));
                    (*most, *kinds) = (range.max.max(*most), *kinds | Kinds::of(id));
                }
            }
        }
        rushes
    }

    fn en_passant_paths(&self, piece: PieceId) -> Vec<Path> {
        let (piece, rushes) = (&self.pieces[piece], self.rushes());
        let capture = |(&step, (&rush, &(most, victims))): (&Vector, (&Vector, &(u8, Kinds)))| {
            let range = Range { min: 1, max: if most == u8::MAX { most } else { most - 1 } };
            // The victim's own forward is our backward.
            let victim = Test::of(Contents::enemy(victims)).with(Fact::Entered, true);
            let legs = vec![
                Leg::step(step, Test::EMPTY),
                Leg { effects: vec![Effect::Capture], ..Leg::new(Motion::Line(-rush, range), victim) },
                Leg {
                    start: Start::Landing,
                    ..Leg::new(Motion::Line(rush, range), Test::ANY.with(Fact::Left, true))
                },
            ];
            Path { landing: Some(0), ..Path::new(legs) }.at(piece.span.as_ref())
        };
        piece
            .en_passant
            .iter()
            .flat_map(|step| rushes.iter().map(move |rush| (step, rush)))
            .map(capture)
            .collect()
    }

    /// Whether any rule asks if a piece of this type has moved.
    pub fn minds_moving(&self) -> Vec<bool> {
        let paths: Vec<_> = (0..self.pieces.len()).map(|piece| self.all_paths(piece)).collect();
        let tests: Vec<_> = paths.iter().flatten().flat_map(Path::tests).map(|test| test.contents).collect();
        let minds = |(piece, own): (PieceId, &Vec<Path>)| {
            own.iter().any(|path| path.is_first.is_some())
                || tests.iter().any(|contents| {
                    contents.friends.tells_apart(piece) || contents.enemies.tells_apart(piece)
                })
        };
        paths.iter().enumerate().map(minds).collect()
    }
}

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
