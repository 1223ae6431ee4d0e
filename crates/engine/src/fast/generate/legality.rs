//! Filters the pseudo-legal moves that could not be generated in bulk, for check and for duplicates.

use zrf_rules::{Player, Square};

use super::{
    Mode, MoveGenerator,
    check::{CheckInfo, cannot_cause_check, is_step_into_check},
};
use crate::fast::{
    Try,
    attacks::AttackDetector,
    bitboard::Bitboard,
    blocks::Selector,
    moves::{GeneralMove, PackedMove},
};

impl<const N: usize> MoveGenerator<N> {
    /// The `targets` of a piece's simple moves that leave no royal piece attacked.
    #[inline(always)]
    pub(super) fn legal_targets(
        &mut self,
        check: &CheckInfo<N>,
        from: Square,
        entry: usize,
        mut targets: Bitboard<N>,
    ) -> Try<Bitboard<N>> {
        let Some(player) = check.player else { return Ok(targets) };
        let mut to_test = targets;
        if !check.must_test_all && !self.tables.entries[entry].is_royal {
            targets &= check.evasions;
            for pin in self.pins.iter().filter(|pin| pin.square == from) {
                targets &= pin.allowed;
            }
            to_test = if check.read_squares.contains(from) { targets } else { targets & check.read_squares };
        }
        let is_lone_royal = self.board.royals & self.board.owned_by(player) == Bitboard::of(from)
            && self.board.mailbox.pieces[self.tables.templates.arrivals[entry].piece].is_royal;
        for to in to_test {
            let mut attacks = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
            let is_illegal = if is_lone_royal
                && let Some(is_check) = is_step_into_check(&mut attacks, &mut self.runner, from, to, player)?
            {
                is_check
            } else {
                self.leaves_check(PackedMove::Simple { from, to, entry: entry as u32 }, player)?
            };
            targets.toggle_if(to, is_illegal);
        }
        Ok(targets)
    }

    /// Lists or counts the legal moves of the batch that repeat no simple move.
    #[inline(never)]
    pub(super) fn filter_batch(
        &mut self,
        check: &CheckInfo<N>,
        selector: Selector,
        has_simple_moves: bool,
        mode: Mode,
    ) -> Try<u64> {
        let (sensitive, mut counted) = (check.sensitive_squares().resized(), 0);
        let must_test = check.must_test_all || check.is_in_check;
        let may_count = mode == Mode::Count && !self.has_restrictions();
        for index in self.moves.batch() {
            let (general, step) = (&self.moves.general[index], PackedMove::General(index as u32));
            if has_simple_moves && self.is_also_simple(general, selector) {
                continue;
            }
            if let Some(player) = check.player
                && (must_test
                    || !cannot_cause_check(&self.board.mailbox, &self.moves, general, player, &sensitive))
                && self.leaves_check(step, player)?
            {
                continue;
            }
            if may_count && self.surely_ends_turn(step) {
                counted += 1;
            } else {
                self.moves.list.push(step);
            }
        }
        Ok(counted)
    }

    /// Whether the tables have given the same move as a simple one.
    #[inline(always)]
    fn is_also_simple(&self, step: &GeneralMove, selector: Selector) -> bool {
        let (board, leg) = (&self.board, self.moves.primary_leg(step));
        let (owner, empty) = (board.mailbox.turn().owner, board.empty());
        let Some(from) = leg.from.filter(|&from| board.owned_by(owner).contains(from)) else { return false };
        let Some(entry) = self.tables.find(leg.piece, selector, from) else { return false };
        let has_such_move = |entry: usize| {
            self.moves.all_effects_of(step).eq(self.tables.templates.arrivals[entry].effects_on(leg.to))
                && self.tables.entries[entry]
                    .simple
                    .targets(empty, !(empty | board.friends_of(owner)))
                    .contains(leg.to)
        };
        self.tables.with_further_arrivals(entry).any(has_such_move)
            && !leg.is_copy
            && step.continuation.is_none()
            && self.moves.legs_of(step).iter().filter(|leg| leg.is_active()).count() == 1
            && board.mailbox.state.chain.is_none_or(|chain| chain.square == from)
    }

    /// Makes a move, tests for check and unmakes it.
    #[inline(never)]
    pub(super) fn leaves_check(&mut self, step: PackedMove, player: Player) -> Try<bool> {
        let checkpoint = self.board.checkpoint();
        self.move_pieces(step)?;
        let mut attacks = AttackDetector { board: &mut self.board, tables: &mut self.attacks };
        let is_in_check = attacks.is_in_check(&mut self.runner, player)?;
        self.board.restore(&checkpoint);
        Ok(is_in_check)
    }
}
