//! The rules of chess that XBoard 4.9.1 applies in any game to the pictures of king, rook and pawn.

use zrf::formats::{Colour, Coordinates};

use super::{
    Dialect, GuiBoard, GuiMove,
    letters::{KING, PAWN, ROOK},
};

/// A pawn that crosses more files than this captures en passant, whatever the last move was.
const MAX_ORDINARY_PAWN_FILES: usize = 4;
/// Chess960 castling puts a piece on the fourth file.
const MIN_CHESS960_FILES: usize = 4;

/// What XBoard does besides moving the piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SideEffect {
    /// A king leaps along a rank, and another piece is put beside it.
    Castling {
        partner_from: Coordinates,
        partner_to: Coordinates,
    },
    /// A king and a friendly rook meet, and both go to their squares on the home rank.
    Chess960Castling {
        mover_to: Coordinates,
        partner_to: Coordinates,
    },
    EnPassant {
        victim: Coordinates,
    },
    /// XBoard reads or writes outside its board, with an unpredictable result.
    OutOfBounds,
}

/// A pawn's advance by two ranks or more.
#[derive(Clone, Copy)]
pub(super) struct DoubleStep {
    /// Halfway between the files on which it began and ended.
    file: usize,
    to_rank: usize,
    ranks: usize,
}

impl Dialect {
    /// `None` unless XBoard counts the move as a double step.
    pub(super) fn double_step(&self, mover: char, from: Coordinates, to: Coordinates) -> Option<DoubleStep> {
        let ranks = match Colour::of_letter(mover) {
            Colour::White => to.rank.checked_sub(from.rank)?,
            Colour::Black => from.rank.checked_sub(to.rank)?,
        };
        let step = DoubleStep { file: (from.file + to.file) / 2, to_rank: to.rank, ranks };
        (ranks > 1 && self.letters.picture(mover) == Some(PAWN)).then_some(step)
    }

    pub(super) fn side_effect(
        &self,
        board: &GuiBoard,
        from: Coordinates,
        via: Option<Coordinates>,
        to: Coordinates,
    ) -> Option<SideEffect> {
        let colour = board.colour_at(from)?;
        let friendly_picture = |place| {
            let symbol = board.symbol_at(place).filter(|_| board.colour_at(place) == Some(colour))?;
            self.letters.picture(symbol)
        };
        match (friendly_picture(from)?, friendly_picture(to)) {
            (KING, Some(ROOK)) => Some(self.chess960_castling(colour, KING, to.file > from.file)),
            (ROOK, Some(KING)) => Some(self.chess960_castling(colour, ROOK, to.file <= from.file)),
            (KING, _) => self.castling(board, from, via, to),
            (PAWN, _) => self.en_passant(board, colour, from, to),
            _ => None,
        }
    }

    /// Makes a pawn that reaches the last rank promote to itself. Otherwise XBoard may promote it, even to nothing.
    pub(super) fn without_automatic_promotion(&self, board: &GuiBoard, gui_move: GuiMove) -> GuiMove {
        if let GuiMove::Normal { from, via, to, promotion: None } = gui_move
            && let Some(mover) = board.symbol_at(from)
            && self.letters.picture(mover) == Some(PAWN)
            && to.rank == self.grid.home_rank(Colour::of_letter(mover).other())
        {
            return GuiMove::Normal { from, via, to, promotion: Some(mover.to_ascii_uppercase()) };
        }
        gui_move
    }

    fn chess960_castling(&self, colour: Colour, mover: char, is_kingside: bool) -> SideEffect {
        let files = self.grid.files();
        if files < MIN_CHESS960_FILES {
            return SideEffect::OutOfBounds;
        }
        let target_files = if is_kingside { [files - 2, files - 3] } else { [2, 3] };
        let [king_to, rook_to] = target_files.map(|file| Coordinates::new(file, self.grid.home_rank(colour)));
        let (mover_to, partner_to) = if mover == KING { (king_to, rook_to) } else { (rook_to, king_to) };
        SideEffect::Chess960Castling { mover_to, partner_to }
    }

    /// A king that leaps along any rank castles with the nearest piece or hole on that side, whoever owns it.
    fn castling(
        &self,
        board: &GuiBoard,
        from: Coordinates,
        via: Option<Coordinates>,
        to: Coordinates,
    ) -> Option<SideEffect> {
        let last_file = self.grid.files() - 1;
        if to.rank != from.rank || from.file.abs_diff(to.file) < 2 || from.file == 0 || from.file == last_file
        {
            return None;
        }
        let on_rank = |file: usize| Coordinates::new(file, from.rank);
        let is_occupied = |&file: &usize| !board.is_empty_at(on_rank(file)) && Some(on_rank(file)) != via;
        let (partner_file, beside_king) = if to.file > from.file {
            ((from.file + 1..=last_file).find(is_occupied).unwrap_or(last_file), to.file - 1)
        } else {
            match (0..from.file).rfind(is_occupied) {
                // To the left, XBoard's search runs on into the holdings.
                None if self.has_holdings => return Some(SideEffect::OutOfBounds),
                nearest => (nearest.unwrap_or(0), to.file + 1),
            }
        };
        Some(SideEffect::Castling { partner_from: on_rank(partner_file), partner_to: on_rank(beside_king) })
    }

    /// A pawn in the opponent's half that changes to the file of a double step empties the square behind its target.
    fn en_passant(
        &self,
        board: &GuiBoard,
        colour: Colour,
        from: Coordinates,
        to: Coordinates,
    ) -> Option<SideEffect> {
        let (ranks, files_crossed) = (self.grid.ranks(), from.file.abs_diff(to.file));
        let is_in_far_half = (from.rank >= ranks / 2) == (colour == Colour::White);
        let follows_double_step = board.double_step.is_some_and(|step| step.file == to.file);
        let applies = is_in_far_half
            && (follows_double_step && files_crossed > 0 || files_crossed > MAX_ORDINARY_PAWN_FILES)
            && board.is_empty_at(to)
            && to.rank != self.grid.home_rank(colour.other());
        if !applies {
            return None;
        }
        let behind = |steps| match colour {
            Colour::White => to.rank.checked_sub(steps),
            Colour::Black => Some(to.rank + steps),
        };
        // After an advance by more than two ranks, XBoard also looks two ranks back for the pawn.
        let is_two_behind =
            board.double_step.is_some_and(|step| step.ranks > 2 && behind(2) == Some(step.to_rank));
        Some(match behind(if is_two_behind { 2 } else { 1 }) {
            Some(rank) if rank < ranks => SideEffect::EnPassant { victim: Coordinates::new(to.file, rank) },
            _ => SideEffect::OutOfBounds,
        })
    }
}
