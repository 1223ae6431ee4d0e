use super::{DEEPEST, Engine, LimitExceeded, Try};

impl<const N: usize> Engine<'_, N> {
    pub(super) fn count_sequences(&mut self, depth: u32, nesting: usize) -> Try<u64> {
        (nesting < DEEPEST).then_some(()).ok_or(LimitExceeded)?;
        self.work = 0;
        if self.meets_goal()? {
            return Ok(0);
        }
        let frame = self.steps.frame();
        let mut sequences =
            if depth == 1 { self.legal_steps::<true>()? } else { self.legal_steps::<false>()? };
        for index in frame.list..self.steps.list.len() {
            let undo = self.play(self.steps.list[index])?;
            sequences += match depth - u32::from(self.board.state.chain.is_none()) {
                0 => 1,
                depth => self.count_sequences(depth, nesting + 1)?,
            };
            self.board.go_back(&self.pieces, undo);
        }
        self.steps.pop_to(frame);
        Ok(sequences)
    }
}
