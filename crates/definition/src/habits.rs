//! What follows from the moves of a definition, and lets it be said in other words.

use super::{
    Board, Cell, Contents, Definition, Effect, Kinds, Leg, Motion, Path, PieceId, Range, SEATS, Seat, Vector,
    Zone,
};

/// Kings that may not face each other, as moves that could take the other. A side has no second king to take.
pub fn flights(king: PieceId, palace: Option<&Zone>, board: &Board) -> Vec<Path> {
    let can_face = |&vector: &Vector| {
        let is_ahead = |&own: &Cell, &other: &Cell| {
            board.offset(own, other).is_some_and(|offset| offset == vector * offset.length())
        };
        palace.is_none_or(|[south, north]| {
            south.iter().any(|own| north.iter().any(|other| is_ahead(own, other)))
        })
    };
    let ways =
        [Vector::NORTH, Vector::new(1, 0), -Vector::NORTH, Vector::new(-1, 0)].into_iter().filter(can_face);
    ways.map(|vector| {
        Path::new(vec![Leg::new(Motion::Line(vector, Range::ANY), Contents::piece(Kinds::of(king)))])
    })
    .collect()
}

impl Definition {
    /// The paths of a piece but for its [`flights`], and whether it has those.
    pub fn without_flights(&self, id: PieceId) -> (Vec<Path>, bool) {
        let mut paths = self.pieces[id].paths.clone();
        let facing = flights(id, paths.iter().find_map(Path::landing_zone), &self.board);
        let has_them = self.pieces[id].is_royal
            && !facing.is_empty()
            && facing.iter().all(|flight| paths.contains(flight));
        paths.retain(|path| !has_them || !facing.contains(path));
        (paths, has_them)
    }

    /// Whether it may land in its promotion zone when it captures en passant.
    pub fn promotes_en_passant(&self, id: PieceId) -> bool {
        let passes = |(victim, path): (PieceId, &Path), seat: Seat| {
            let Some((way, range, _)) = path.plain_line().filter(|(_, range, _)| range.max > 1) else {
                return false;
            };
            let is_home = path.is_first == Some(true) && self.never_returns(victim);
            let anywhere =
                || if is_home { self.starts(Some(seat), victim) } else { self.board.grid().collect() };
            path.from.as_ref().map_or_else(anywhere, |zone| zone[seat].clone()).into_iter().any(|from| {
                let line: Vec<_> = self.board.ray(from, way.seen_by(seat)).take(range.max.into()).collect();
                line.iter()
                    .rev()
                    .skip(1)
                    .any(|&cell| self.pieces[id].promotion_on(seat.other(), cell).is_some())
            })
        };
        let victims = self.pieces.iter().enumerate().filter(|(_, piece)| !piece.en_passant.is_empty());
        let mut rushes =
            victims.flat_map(|(victim, piece)| piece.paths.iter().map(move |path| (victim, path)));
        !self.pieces[id].en_passant.is_empty()
            && rushes.any(|rush| SEATS.into_iter().any(|seat| passes(rush, seat)))
    }

    /// Whether each of its moves takes it forwards.
    pub fn only_advances(&self, id: PieceId) -> bool {
        let advances = |path: &Path| {
            let norths: Option<Vec<_>> = path.legs.iter().map(|leg| Some(leg.line()?.0.north)).collect();
            path.lands_last()
                && norths.is_some_and(|norths| {
                    norths.iter().all(|&north| north >= 0) && norths.iter().any(|&north| north > 0)
                })
        };
        self.pieces[id].paths.iter().all(advances) && self.pieces[id].castlings.is_empty()
    }

    /// Whether it is unmoved just when it stands on one of its starting squares.
    pub fn never_returns(&self, id: PieceId) -> bool {
        let is_on_one_rank = |seat| self.board.is_one_rank(&self.starts(Some(seat), id));
        let may_bring = |path: &Path| {
            let brings = |leg: &Leg| {
                leg.effects.iter().any(|&effect| match effect {
                    Effect::Create { piece, .. } | Effect::Change(piece) => piece == id,
                    Effect::Lift | Effect::Convert | Effect::Disturb => path.legs.iter().any(|leg| {
                        !leg.effects.is_empty() && leg.test.contents.meets(Contents::piece(Kinds::of(id)))
                    }),
                    Effect::Put | Effect::Capture => false,
                })
            };
            path.legs.iter().any(brings) || path.becomes.as_ref().is_some_and(|choices| choices.contains(&id))
        };
        let stays_unmoved = self.pieces[id].paths.iter().any(|path| path.leaves_copy || path.keeps_unmoved);
        let brings = |piece: &super::Piece| {
            piece.paths.iter().any(may_bring)
                || piece.promotions.iter().any(|rule| rule.choices.contains(&id))
                || piece.castlings.iter().any(|castling| castling.with.contains(&id))
        };
        !stays_unmoved
            && self.only_advances(id)
            && SEATS.into_iter().all(is_on_one_rank)
            && !self.pieces.iter().any(brings)
    }
}
