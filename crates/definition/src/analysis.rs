//! Properties that follow from the moves of a definition.
//!
//! Formats express the same rule in different ways. These tell a writer when another way is equivalent.

use crate::{Cells, Contents, Definition, Effect, Leg, Path, Piece, PieceId, PieceSet, SEATS, Seat, Test};

impl Definition {
    /// For each piece type, whether any rule asks if a piece of that type has moved.
    pub fn tracks_unmoved(&self) -> Vec<bool> {
        let paths: Vec<_> = (0..self.pieces.len()).map(|piece| self.all_paths(piece)).collect();
        let is_tested = |piece: PieceId| {
            paths.iter().flatten().chain(self.side_effect_routes()).flat_map(Path::tests).any(|test| {
                test.contents.friends.tells_apart(piece) || test.contents.enemies.tells_apart(piece)
            })
        };
        let has_first_move = |piece: PieceId| paths[piece].iter().any(|path| path.is_first.is_some());
        (0..self.pieces.len())
            .map(|piece| has_first_move(piece) || is_tested(piece) || self.counts_unmoved(piece))
            .collect()
    }

    /// Whether a piece may land in its promotion zone when it captures en passant.
    pub fn promotes_en_passant(&self, id: PieceId) -> bool {
        let capturer = &self.pieces[id];
        let can_be_taken_on_promotion = |victim: PieceId, seat: Seat| {
            let passed = self.cells_passed_over(victim, seat);
            passed.into_iter().any(|cell| capturer.promotion_on(seat.other(), cell).is_some())
        };
        let mut victims = (0..self.pieces.len()).filter(|&victim| !self.pieces[victim].en_passant.is_empty());
        !capturer.en_passant.is_empty()
            && victims.any(|victim| SEATS.into_iter().any(|seat| can_be_taken_on_promotion(victim, seat)))
    }

    /// The cells that a piece can pass over in a straight move of several steps.
    fn cells_passed_over(&self, id: PieceId, seat: Seat) -> Cells {
        let mut passed = Cells::new();
        for path in &self.pieces[id].paths {
            let Some((vector, range, _)) = path.plain_line().filter(|(_, range, _)| range.max > 1) else {
                continue;
            };
            let origins = match &path.from {
                Some(zone) => zone[seat].clone(),
                None if path.is_first == Some(true) && self.is_unmoved_iff_on_start_cell(id) => {
                    self.starts(Some(seat), id)
                }
                None => self.board.grid().collect(),
            };
            for origin in origins {
                let mut line: Vec<_> =
                    self.board.ray(origin, vector.seen_by(seat)).take(range.max.into()).collect();
                line.pop();
                passed.extend(line);
            }
        }
        passed
    }

    /// Whether every move of a piece takes it forwards, so that none can be taken back.
    pub fn only_advances(&self, id: PieceId) -> bool {
        let advances = |path: &Path| {
            let forward_steps: Option<Vec<_>> =
                path.legs.iter().map(|leg| Some(leg.line()?.0.north)).collect();
            path.lands_last()
                && forward_steps.is_some_and(|steps| {
                    steps.iter().all(|&north| north >= 0) && steps.iter().any(|&north| north > 0)
                })
        };
        self.pieces[id].paths.iter().all(advances) && self.pieces[id].castlings.is_empty()
    }

    /// Whether a piece of this type is unmoved exactly when it stands on one of the type's starting cells, as a chess
    /// pawn is. A first move can then be written as a move from a zone.
    pub fn is_unmoved_iff_on_start_cell(&self, id: PieceId) -> bool {
        let can_stay_unmoved =
            self.pieces[id].paths.iter().any(|path| path.leaves_copy || path.keeps_unmoved);
        !can_stay_unmoved
            && self.only_advances(id)
            && SEATS.into_iter().all(|seat| self.board.is_one_rank(&self.starts(Some(seat), id)))
            && !self.pieces.iter().any(|mover| can_create_or_alter(mover, id))
            && !self.side_effect_routes().any(|route| path_can_create_or_alter(route, id))
    }
}

/// Whether a move of `mover` can create a piece of the type `target`, or change the square, owner or state of one.
fn can_create_or_alter(mover: &Piece, target: PieceId) -> bool {
    mover.paths.iter().any(|path| path_can_create_or_alter(path, target))
        || mover.promotions.iter().any(|rule| rule.choices.contains(&target))
        || mover.castlings.iter().any(|castling| castling.with.contains(&target))
}

fn path_can_create_or_alter(path: &Path, target: PieceId) -> bool {
    let may_act_on_target = |leg: &Leg| {
        let may_hold_target = |test: Test| test.contents.meets(Contents::piece(PieceSet::of(target)));
        !leg.effects.is_empty() && may_hold_target(leg.test)
            || !leg.along.is_empty() && may_hold_target(leg.over)
    };
    let effect_does = |effect: Effect| match effect {
        Effect::Create { piece, .. } | Effect::Change(piece) => piece == target,
        Effect::Lift | Effect::Push | Effect::Convert | Effect::Give(_) | Effect::Disturb => {
            path.legs.iter().any(may_act_on_target)
        }
        Effect::Put | Effect::Mark(..) | Effect::Capture => false,
    };
    path.effects().any(effect_does) || path.becomes.as_ref().is_some_and(|choices| choices.contains(&target))
}
