//! Reads `wallOrMove`, by which building a wall is a move of its own.

use std::collections::BTreeSet;

use zrf_base::diagnostic::Result;

use super::{Reader, enclosing_drops::NEIGHBOURS, moves::offsets, walls::origin_is};
use crate::{
    Cells, Condition, CountedPlace, Definition, Fact, Heading, MoveTest, PieceCount, PieceId, Relation,
    SEATS, Zone,
    formats::fairy::built_in::{KING, PAWN},
};

impl Reader<'_> {
    /// It is a move of the king if each side has one, since a wall does not count as blocking a check.
    pub(super) fn build_instead_of_moving(&mut self, wall: PieceId, region: &Zone) -> Result<()> {
        let has_king = |seat, king| !self.definition.starts(Some(seat), king).is_empty();
        let builders = match self.piece_of_type(KING) {
            Some(king) if SEATS.into_iter().all(|seat| has_king(seat, king)) => vec![king],
            Some(_) => return Err(self.not_modelled("wallOrMove", "where only one side has a king")),
            None => (0..self.forms.len()).collect(),
        };
        for id in builders {
            let mut paths = self.wall_paths(id, wall, region)?;
            if self.definition.pieces[id].is_royal {
                paths.iter_mut().for_each(|path| path.probes.push(origin_is(Fact::Attacked, false)));
            }
            self.definition.pieces[id].paths.extend(paths);
        }
        self.definition.notation.has_walls_as_moves = true;
        Ok(())
    }

    /// The program takes a wall that replaces a move for a move of the side's first piece, counting from a1. So it
    /// resets the halfmove clock if that piece happens to be a pawn.
    pub(super) fn read_clock_of_walls(&mut self) {
        let Definition { board, pieces, notation, .. } = &self.definition;
        if !notation.has_walls_as_moves {
            return;
        }
        let moves = pieces.iter().flat_map(|piece| &piece.paths).filter(|path| path.lands_last());
        let mut steps: BTreeSet<_> = moves.flat_map(|path| offsets(path, board)).collect();
        steps.retain(|step| step.shape().0 != 0 && step.shape().0 != step.length());
        steps.extend(NEIGHBOURS);
        let moves_piece = Condition::Moved(MoveTest::Along(steps.into_iter().map(Heading::from).collect()));
        let first_is_pawn = Condition::by_seat(SEATS.map(|seat| {
            let pawns = self.pieces(self.settings.for_side("nMoveRuleTypes", seat), Some(PAWN));
            let count = |pieces: Vec<PieceId>, cells| {
                PieceCount::own(pieces).at(CountedPlace::Zone(board.common_zone(cells)))
            };
            Condition::any(board.grid().map(|cell| {
                let before = count(
                    (0..self.forms.len()).collect(),
                    board.grid().take_while(|&own| own < cell).collect(),
                );
                Condition::compare(count(pawns.clone(), Cells::from([cell])), Relation::Greater, before)
            }))
        }));
        if let Some(limit) = &mut self.definition.move_limit {
            limit.reset =
                moves_piece.clone().and(limit.reset.clone()).or(moves_piece.negated().and(first_is_pawn));
        }
    }
}
