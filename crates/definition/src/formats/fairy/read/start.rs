//! Reads the board and the starting position.

use zrf_base::diagnostic::{Error, Result, shortened};

use super::{Reader, moves::requiring};
use crate::{
    Board, Condition, Definition, Goal, Illegal, MoveTest, PieceId, Quantity, Relation, SEATS, Seat,
    formats::{
        FenPosition, Letters,
        fairy::built_in::{self, KING},
    },
};

impl Reader<'_> {
    pub(super) fn read_board(&mut self) -> Result<()> {
        let last_file = self.file_or_rank("maxFile")?.unwrap_or(0);
        let last_rank = self.file_or_rank("maxRank")?.unwrap_or(0);
        self.definition.board = Board::new(last_file as usize + 1, last_rank as usize + 1);
        Ok(())
    }

    pub(super) fn read_start(&mut self) -> Result<FenPosition> {
        let value = self.settings.get("startFen").map_or(self.name, |setting| &setting.value);
        let start = FenPosition::parse(&value.text, &self.definition.board, &Letters::new(&self.definition));
        let start = start.map_err(|cause| {
            // A section may have changed the board or the pieces under a built-in parent's position.
            let place = if built_in::contains(&value.span) { self.name } else { value };
            place.error(format!("the `startFen` of `{}` cannot be read: {cause}", shortened(&self.name.text)))
        })?;
        let definition = &mut self.definition;
        definition.setup =
            start.pieces.iter().map(|(&cell, &(seat, piece))| (cell, (Some(seat), piece))).collect();
        for (&(seat, piece), &count) in &start.hands {
            definition.pieces[piece].in_hand[seat] = count;
        }
        definition.turns.first = start.side_to_move;
        self.place_walls(&start.holes)?;

        if SEATS.into_iter().any(|seat| self.possible_kings(seat) > 1) {
            return Err(
                self.not_modelled("startFen", "with two kings of one side, or pieces that promote to them,")
            );
        }
        if !start.en_passant.is_empty() {
            return Err(self.not_modelled("startFen", "with a square to capture en passant on"));
        }
        if !start.promoted.is_empty()
            && self.flag("capturesToHand", false)?
            && !self.flag("dropLoop", false)?
        {
            return Err(self.not_modelled("startFen", "with a pawn that has been promoted already"));
        }
        Ok(start)
    }

    /// With `adjudicateFullBoard`, a game that starts on a full board is over. No goal is tested before the first move
    /// unless there is none, so the moves and the pass are taken away.
    pub(super) fn end_on_full_start(&mut self) {
        let is_full = Condition::compare(Quantity::Empty(None), Relation::Equal, 0);
        let span = self.span_or_name("adjudicateFullBoard");
        let Definition { board, setup, goals, illegal, pieces, warnings, .. } = &mut self.definition;
        let goal = goals.iter().find(|goal| goal.condition == is_full);
        let Some(goal) = goal.filter(|_| board.grid().all(|cell| setup.contains_key(&cell))).cloned() else {
            return;
        };
        goals.push(Goal { condition: Condition::NoMove.and(is_full.clone()), ..goal });
        let passes = Condition::Moved(MoveTest::Pass).and(is_full.clone());
        illegal.push(Illegal { condition: passes, span: Some(span.clone()) });
        let has_room = is_full.negated();
        for path in pieces.iter_mut().flat_map(|piece| &mut piece.paths) {
            *path = requiring(path.clone(), &has_room);
        }
        let warning =
            Error::invalid("the game is over before its first move, since the board is full").at(&span, "");
        warnings.push(warning.hint("`adjudicateFullBoard = false` lets it be played"));
    }

    /// How many pieces a side starts with that are kings or can become kings. The program copes with only one.
    fn possible_kings(&self, seat: Seat) -> usize {
        let is_king = |id: PieceId| self.type_of(id) == Some(KING);
        let count = |id: PieceId| {
            self.definition.starts(Some(seat), id).len() + self.definition.pieces[id].in_hand[seat] as usize
        };
        (0..self.forms.len())
            .filter(|&id| is_king(id) || self.promoted(id).is_some_and(is_king))
            .map(count)
            .sum()
    }
}
