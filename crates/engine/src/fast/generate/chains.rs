//! Chains of partial moves: whether one goes on, and how long it can be.

use zrf_base::limits;
use zrf_rules::{
    MoveType,
    interpreter::{Chain, Effect},
};

use super::{Mode, MoveGenerator};
use crate::fast::{
    MOST_RECURSION, Try,
    bitboard::Bitboard,
    ensure,
    moves::{GeneralMove, PackedLeg, PackedMove},
};

impl<const N: usize> MoveGenerator<N> {
    /// Whether it is plain, without playing a step, that no other can follow it.
    #[inline(always)]
    pub(super) fn surely_ends_turn(&self, step: PackedMove) -> bool {
        match step {
            PackedMove::Simple { .. } | PackedMove::Drop { .. } | PackedMove::Pass => true,
            PackedMove::Jump(index) => self.jump_ends_turn(index as usize),
            PackedMove::General(index) => {
                let step = &self.moves.general[index as usize];
                step.continuation.is_none_or(|then| N > 0 && self.leads_to_dead_end(step, then.move_type))
            }
        }
    }

    /// Plays a partial step as if its chain went on.
    pub(super) fn play_partial(&mut self, step: PackedMove) -> Try<()> {
        self.move_pieces(step)?;
        let end = match step {
            PackedMove::Jump(index) => {
                let jump = &self.tables.templates.jumps[index as usize];
                jump.continuation.map(|then| (then, jump.to))
            }
            PackedMove::General(index) => {
                let step = &self.moves.general[index as usize];
                step.continuation.map(|then| (then, self.moves.primary_leg(step).to))
            }
            PackedMove::Simple { .. } | PackedMove::Drop { .. } | PackedMove::Pass => None,
        };
        let state = &mut self.board.mailbox.state;
        let steps = state.chain.map_or(0, |chain| chain.steps) + 1;
        state.chain = end.map(|(then, square)| Chain { square, move_type: then.move_type, steps });
        ensure(steps < limits::CHAIN_STEPS)
    }

    /// Drops the listed steps from index `first` on that begin no longest chain, and gives that chain's length.
    #[inline(never)]
    pub(super) fn keep_longest_chains(&mut self, first: usize) -> Try<usize> {
        let (mut longest, mut kept) = (1, first);
        for index in first..self.moves.list.len() {
            let step = self.moves.list[index];
            let length = self.longest_chain(step, 0)?;
            if length > longest {
                (longest, kept) = (length, first);
            }
            if length == longest {
                self.moves.list[kept] = step;
                kept += 1;
            }
        }
        self.moves.list.truncate(kept);
        Ok(longest)
    }

    /// The number of steps in the longest chain that begins with `step`.
    fn longest_chain(&mut self, step: PackedMove, recursion: usize) -> Try<usize> {
        if self.surely_ends_turn(step) {
            return Ok(1);
        }
        ensure(recursion < MOST_RECURSION)?;
        let (checkpoint, frame) = (self.board.checkpoint(), self.moves.frame());
        self.play_partial(step)?;
        let mut longest_rest = usize::from(self.check_free_steps(Mode::Count)? > 0);
        for index in frame.list..self.moves.list.len() {
            longest_rest = longest_rest.max(self.longest_chain(self.moves.list[index], recursion + 1)?);
        }
        self.moves.pop_to(frame);
        self.board.restore(&checkpoint);
        Ok(1 + longest_rest)
    }

    #[inline(never)]
    fn jump_ends_turn(&self, index: usize) -> bool {
        let mailbox = &self.board.mailbox;
        let view = self.board.view(mailbox.turn().owner);
        self.tables.jump_ends_turn(&mailbox.rules, &self.tables.templates.jumps[index], &view)
    }

    /// After one leg with captures the bitboards are known, so the piece's next entry can be asked without a make.
    #[inline(never)]
    fn leads_to_dead_end(&self, step: &GeneralMove, wanted: Option<MoveType>) -> bool {
        let &[PackedLeg { piece: code, from: Some(from), to, is_copy: false }] = self.moves.legs_of(step)
        else {
            return false;
        };
        let mut vacated = Bitboard::of(from);
        for &(square, effect) in self.moves.effects_of(step) {
            if effect != Effect::Capture {
                return false;
            }
            vacated.insert(square);
        }
        let Some(piece) = self.board.mailbox.pieces[code].piece else { return false };
        // The tables tell nothing of a shared piece of another's.
        let is_own = piece.owner == self.board.mailbox.turn().owner;
        if step.promotion.is_some() || vacated.contains(to) || !is_own {
            return false;
        }
        let after = self.board.view(piece.owner).after_move(from, to, vacated);
        self.tables.is_dead_end(&self.board.mailbox.rules, code, to, wanted, &after)
    }
}
