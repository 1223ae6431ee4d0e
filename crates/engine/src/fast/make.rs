//! Plays a step in place.

use zrf_base::limits;
use zrf_rules::{
    Square,
    interpreter::{Chain, Effect, Piece},
};

use super::{
    Engine, LimitExceeded, Try,
    board::Undo,
    jumps::Jump,
    pieces::{Code, tally},
    steps::Step,
};

impl<const N: usize> Engine<'_, N> {
    /// Plays a legal step: within its chain if that can go on, else up to the next turn.
    #[inline(always)]
    pub(super) fn play(&mut self, step: Step) -> Try<Undo<N>> {
        let undo = self.board.here();
        let goes_on = if !self.surely_ends_turn(step) {
            self.start_chain_step(step)?;
            self.has_safe_step()?
        } else {
            self.move_pieces(step).map(|_| false)?
        };
        if !goes_on {
            let (rules, state) = (self.rules, &mut self.board.state);
            let turn = state.turn as usize;
            (state.chain, state.last_mover) = (None, Some(rules.turns[turn].player));
            state.turn = if turn + 1 < rules.turns.len() { turn + 1 } else { rules.repeat_from } as u32;
        }
        Ok(undo)
    }

    /// Plays a partial step as if its chain went on.
    pub(super) fn start_chain_step(&mut self, step: Step) -> Try<()> {
        self.move_pieces(step)?;
        let continuation = match step {
            Step::Jump(index) => self.tables.jumps[index as usize].continuation,
            Step::General(index) => self.steps.general[index as usize].continuation,
            Step::Simple { .. } | Step::Pass => None,
        };
        let state = &mut self.board.state;
        let steps = state.chain.map_or(0, |chain| chain.steps) + 1;
        let chain = continuation.zip(state.last_to);
        state.chain = chain.map(|(then, square)| Chain { square, move_type: then.move_type, steps });
        if steps < limits::CHAIN_STEPS { Ok(()) } else { Err(LimitExceeded) }
    }

    pub(super) fn has_stock(&mut self, step: Step) -> Try<bool> {
        let undo = self.board.here();
        let has_stock = self.move_pieces(step);
        self.board.go_back(&self.pieces, undo);
        has_stock
    }

    /// Leaves the turn as it is. Tells whether every recycled promotion had stock.
    #[inline(always)]
    pub(super) fn move_pieces(&mut self, step: Step) -> Try<bool> {
        if self.board.state.chain.is_none() {
            self.board.state.taken_from = self.board.taken.len() as u32;
        }
        match step {
            Step::Simple { from, to, mover } => {
                let (piece, victim) = (self.board.put(&self.pieces, from, Code::EMPTY), self.board.cells[to]);
                let arrives_as = self.tables.movers[mover as usize].arrives_as;
                self.land(to, arrives_as);
                self.board.state.has_changed_material |= (victim != Code::EMPTY) | (arrives_as != piece);
                (self.board.state.last_from, self.board.state.last_to) = (Some(from), Some(to));
                Ok(true)
            }
            Step::Jump(index) => {
                self.jump(self.tables.jumps[index as usize]);
                Ok(true)
            }
            Step::General(index) => self.move_generally(index as usize),
            Step::Pass => Ok(true),
        }
    }

    #[inline(never)]
    fn jump(&mut self, Jump { from, victim, to, arrives_as, .. }: Jump) {
        self.board.put(&self.pieces, from, Code::EMPTY);
        self.board.put(&self.pieces, to, arrives_as);
        self.land(victim, Code::EMPTY);
        let state = &mut self.board.state;
        (state.last_from, state.last_to, state.has_changed_material) = (Some(from), Some(to), true);
    }

    #[inline(never)]
    fn move_generally(&mut self, index: usize) -> Try<bool> {
        let step = self.steps.general[index].clone();
        self.board.state.has_changed_material = true;
        self.work += 4 * (step.legs.len() + step.effects.len());
        for index in step.legs.clone() {
            let leg = self.steps.legs[index];
            match leg.from {
                Some(from) if leg.is_active() && !leg.is_copy => {
                    _ = self.board.put(&self.pieces, from, Code::EMPTY)
                }
                Some(_) => {}
                None => _ = self.take_from_store(self.pieces[leg.piece].tally as usize),
            }
        }
        // All land at once, so a piece that an earlier leg has put down is lost, but not captured.
        let is_single = step.legs.len() == 1;
        for index in step.legs.clone() {
            let leg = self.steps.legs[index];
            if leg.is_active() {
                self.land(leg.to, if is_single { leg.piece } else { Code::EMPTY });
            }
        }
        for leg in self.steps.legs_of(&step).iter().filter(|leg| !is_single && leg.is_active()) {
            self.board.put(&self.pieces, leg.to, leg.piece);
        }

        let mut has_stock = true;
        for index in step.effects.clone() {
            let (square, effect) = self.steps.effects[index];
            has_stock &= effect == Effect::Capture || self.change(square, effect)?;
        }
        if let Some((square, effect)) = self.steps.promotion_of(&step) {
            has_stock &= self.change(square, effect)?;
        }
        for index in step.effects.clone() {
            if let (square, Effect::Capture) = self.steps.effects[index] {
                self.land(square, Code::EMPTY);
            }
        }
        let key = self.steps.key_leg(&step);
        (self.board.state.last_from, self.board.state.last_to) = (key.from, Some(key.to));
        Ok(has_stock)
    }

    fn change(&mut self, square: Square, effect: Effect) -> Try<bool> {
        if let Effect::Create(owner, kind) = effect {
            let created = self.code(Piece::new(self.rules, owner, kind))?;
            self.land(square, created);
            return Ok(true);
        }
        let Some(piece) = self.pieces[self.board.cells[square]].piece else { return Ok(true) };
        let changed = piece.changed(effect, self.rules.roles.len());
        if changed != piece {
            let code = self.code(changed)?;
            self.board.put(&self.pieces, square, code);
        }
        let needs_stock = self.rules.options.recycle_promotions && changed.kind != piece.kind;
        Ok(!needs_stock || self.take_from_store(tally(self.rules, piece.owner, changed.kind)))
    }

    /// Puts something on a square, and captures what stood there.
    #[inline(always)]
    fn land(&mut self, square: Square, code: Code) {
        let victim = self.board.put(&self.pieces, square, code);
        if self.board.keeps_taken && victim != Code::EMPTY {
            self.board.taken.push(victim);
        }
        if self.rules.options.recycle_captures && victim != Code::EMPTY {
            let tally = self.pieces[victim].tally as usize;
            self.board.set_store(tally, self.board.stores[tally].saturating_add(1));
        }
    }

    fn take_from_store(&mut self, tally: usize) -> bool {
        self.board.stores[tally].checked_sub(1).map(|left| self.board.set_store(tally, left)).is_some()
    }
}
