//! Chains of partial moves: whether one goes on, and how long it can be.

use zrf_rules::{MoveType, interpreter::Effect};

use super::{
    DEEPEST, Engine, LimitExceeded, Set, Try,
    steps::{General, Leg, Step},
};

impl<const N: usize> Engine<'_, N> {
    /// Whether it is plain, without playing a step, that no other can follow it.
    #[inline(always)]
    pub(super) fn surely_ends_turn(&self, step: Step) -> bool {
        match step {
            Step::Simple { .. } | Step::Pass => true,
            Step::Jump(index) => self.jump_ends_turn(index as usize),
            Step::General(index) => {
                let step = &self.steps.general[index as usize];
                step.continuation.is_none_or(|then| N > 0 && self.is_dead_end(step, then.move_type))
            }
        }
    }

    #[inline(never)]
    fn jump_ends_turn(&self, index: usize) -> bool {
        let owner = self.rules.turns[self.board.state.turn as usize].owner;
        self.tables.jumps[index].ends_turn(&self.tables, &self.board.view(owner))
    }

    /// For one leg with captures, the sets after it are known, and the piece's next entry can be asked.
    #[inline(never)]
    fn is_dead_end(&self, step: &General, then: Option<MoveType>) -> bool {
        let &[Leg { piece, from: Some(from), to, is_copy: false }] = self.steps.legs_of(step) else {
            return false;
        };
        let mut vacated = Set::of(from);
        for &(square, effect) in self.steps.effects_of(step) {
            if effect != Effect::Capture {
                return false;
            }
            vacated.insert(square);
        }
        let Some(moved) =
            self.pieces[piece].piece.filter(|_| step.promotion.is_none() && !vacated.contains(to))
        else {
            return false;
        };
        self.tables.is_dead_end(piece, to, then, &self.board.view(moved.owner).after(from, to, vacated))
    }

    /// Drops the steps from `first` on that begin no longest chain, and gives its length.
    #[inline(never)]
    pub(super) fn keep_longest_chains(&mut self, first: usize) -> Try<usize> {
        let (mut longest, mut kept) = (1, first);
        for index in first..self.steps.list.len() {
            let step = self.steps.list[index];
            let length = self.chain_length(step, 0)?;
            if length > longest {
                (longest, kept) = (length, first);
            }
            if length == longest {
                self.steps.list[kept] = step;
                kept += 1;
            }
        }
        self.steps.list.truncate(kept);
        Ok(longest)
    }

    fn chain_length(&mut self, step: Step, nesting: usize) -> Try<usize> {
        if self.surely_ends_turn(step) {
            return Ok(1);
        }
        (nesting < DEEPEST).then_some(()).ok_or(LimitExceeded)?;
        let (undo, frame) = (self.board.here(), self.steps.frame());
        self.start_chain_step(step)?;
        let mut longest = usize::from(self.safe_steps::<true>()? > 0);
        for index in frame.list..self.steps.list.len() {
            longest = longest.max(self.chain_length(self.steps.list[index], nesting + 1)?);
        }
        self.steps.pop_to(frame);
        self.board.go_back(&self.pieces, undo);
        Ok(longest + 1)
    }
}
