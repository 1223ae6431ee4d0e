//! Expands rules that have a short form into paths: en passant, the flying general and forced captures.

use std::collections::BTreeMap;

use crate::{
    Board, CAPTURE, Cell, Contents, Definition, Effect, Fact, Heading, Leg, Motion, ORDINARY, Path, PieceId,
    PieceSet, Range, Seat, Start, Test, Vector, Zone,
};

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
        let paths = paths.flat_map(|path| self.with_file_limit(piece, self.joining_stacks(piece, path)));
        let paths = paths.map(|path| self.with_shared_rules(path));
        if self.turns.must_capture { paths.flat_map(split_by_capture).collect() } else { paths.collect() }
    }

    /// Whether some chain goes on with a step in which the piece stays where it is, and a piece captures en passant.
    pub(crate) fn has_later_stay(&self) -> bool {
        let paths: Vec<_> = (0..self.pieces.len()).flat_map(|piece| self.all_paths(piece)).collect();
        let is_continuation =
            |kind: &crate::MoveKind| paths.iter().any(|path| path.then.as_ref() == Some(kind));
        self.pieces.iter().any(|piece| !piece.en_passant.is_empty())
            && paths.iter().any(|path| path.landing.is_none() && is_continuation(&path.kind))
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
        // A side has only one king, so it need not be said whose it is.
        let (enemy_king, any_king) = (Contents::enemy(PieceSet::of(id)), Contents::piece(PieceSet::of(id)));
        for leg in paths.iter_mut().filter(|_| self.pieces[id].is_royal).flat_map(|path| &mut path.legs) {
            if leg.test.contents == enemy_king {
                leg.test.contents = any_king;
            }
        }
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
    if path.effects().any(|effect| effect == Effect::Capture) {
        return vec![capturing];
    }
    let keeps_occupant = |&leg: &usize| !path.legs[leg].effects.iter().any(|effect| effect.moves_piece());
    let Some(landing) = path.landing.filter(keeps_occupant) else {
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
