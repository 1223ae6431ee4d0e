//! The rule that ends a game after so many moves without progress, as the fifty-move rule does.

use zrf_base::diagnostic::Span;

use crate::{Condition, Definition, MoveTest, PieceId, Seat, Vector, Verdict, Zone};

/// It is tested after checkmate, and before repetition and stalemate.
#[derive(Clone)]
pub struct MoveLimit {
    /// The rounds of the turn order without progress that end the game.
    pub moves: u32,
    /// The halfmove clock at the start.
    pub clock: u32,
    /// A move of which this holds is progress, and sets the clock to 0.
    pub reset: Condition,
    /// The game goes on while this holds of the mover.
    pub unless: Option<Condition>,
    /// The result for the side that has made the last move.
    pub verdict: Verdict,
    pub span: Span,
}

impl Definition {
    /// What counts as progress if the definition does not say: as in chess, with every type that only advances as a
    /// pawn.
    pub fn default_progress(&self) -> Condition {
        let moves_on_board = |id: PieceId| self.pieces[id].paths.iter().any(|path| !path.is_drop);
        let pawns: Vec<_> =
            (0..self.pieces.len()).filter(|&id| moves_on_board(id) && self.only_advances(id)).collect();
        self.progress_with_pawns(&|_| pawns.clone())
    }

    /// A capture, a drop, a promotion, or an [irreversible move](Self::irreversible_move) by one of a side's `pawns`.
    pub fn progress_with_pawns(&self, pawns: &dyn Fn(Seat) -> Vec<PieceId>) -> Condition {
        let sorts = [MoveTest::Capture, MoveTest::Drop, MoveTest::Promotion].map(Condition::Moved);
        Condition::any(sorts)
            .or(Condition::by_seat(self.seats().map(|seat| self.irreversible_move(&pawns(seat)))))
    }

    /// A move by one of these types that the piece could not take straight back, even on an empty board.
    pub fn irreversible_move(&self, pieces: &[PieceId]) -> Condition {
        let by = |pieces: Vec<PieceId>| Condition::Moved(MoveTest::By(pieces));
        let (mut never_back, mut alternatives) = (Vec::new(), Vec::new());
        for &piece in pieces {
            match self.reversible_move(piece) {
                reversible if reversible == Condition::NEVER => never_back.push(piece),
                reversible => alternatives.push(by(vec![piece]).and(reversible.negated())),
            }
        }
        never_back.sort_unstable();
        never_back.dedup();
        Condition::any((!never_back.is_empty()).then(|| by(never_back)).into_iter().chain(alternatives))
    }

    /// A move by this type that goes the opposite way to one of its quiet moves, and no further than that one can.
    fn reversible_move(&self, piece: PieceId) -> Condition {
        if self.only_advances(piece) {
            return Condition::NEVER;
        }
        let mut ways_back: Vec<(Vector, Option<&Zone>, u8)> = Vec::new();
        for path in
            self.pieces[piece].paths.iter().filter(|path| !path.is_drop && path.is_first != Some(true))
        {
            let Some(legs) = path.landing.map(|landing| &path.legs[..=landing]) else { continue };
            let Some(lines) = legs.iter().map(|leg| leg.line()).collect::<Option<Vec<_>>>() else { continue };
            let (vector, reach) = match lines[..] {
                [(vector, range)] => (vector, range.max),
                _ => {
                    (lines.iter().fold(Vector::ZERO, |sum, &(step, range)| sum + step * range.min.into()), 1)
                }
            };
            if legs[legs.len() - 1].test.contents.is_empty && vector != Vector::ZERO {
                let from = path.from.as_ref();
                match ways_back.iter_mut().find(|(known, zone, _)| (*known, *zone) == (vector, from)) {
                    Some((.., known_reach)) => *known_reach = reach.max(*known_reach),
                    None => ways_back.push((vector, from, reach)),
                }
            }
        }
        let along = |vectors: Vec<Vector>| {
            Condition::Moved(MoveTest::Along(vectors.into_iter().map(Into::into).collect()))
        };
        Condition::any(ways_back.iter().map(|&(back, from, reach)| {
            // A multiple of a distance that is too far is too far as well.
            let too_far: Vec<_> = (i32::from(reach) + 1..=self.board.max_steps(back).into())
                .map(|steps| -back * steps)
                .filter(|&vector| self.can_cover(piece, vector))
                .collect();
            let near = if too_far.is_empty() { Condition::ALWAYS } else { along(too_far).negated() };
            let can_start_back = from.map(|zone| Condition::Moved(MoveTest::To(zone.clone())));
            Condition::all([along(vec![-back]), near].into_iter().chain(can_start_back))
        }))
    }

    /// Whether a move of one straight leg takes a piece as far as this.
    fn can_cover(&self, piece: PieceId, offset: Vector) -> bool {
        let mut lines = self.pieces[piece].paths.iter().filter_map(|path| path.legs[path.landing?].line());
        lines.any(|(step, range)| {
            (range.min..=range.max.min(self.board.max_steps(step))).any(|steps| step * steps.into() == offset)
        })
    }
}
