//! Makes a move on the board. It does what [`Position::moved`](zrf_rules::interpreter::Position::moved) does.

use zrf_rules::{
    Square,
    interpreter::{Effect, Piece},
};

use super::{Board, PieceCode, piece_index};
use crate::fast::{
    Try, Work,
    moves::{DropTemplate, GeneralMove, Jump, MoveStack, MoveTemplates, PackedMove},
};

/// The work of making one leg or effect of a general move.
const PART_WORK: usize = 4;

impl<const N: usize> Board<N> {
    /// Moves the pieces, and leaves the turn and the chain as they are.
    #[inline(always)]
    pub fn move_pieces(
        &mut self,
        step: PackedMove,
        moves: &MoveStack,
        templates: &MoveTemplates,
        work: &mut Work,
    ) -> Try<()> {
        if self.mailbox.state.chain.is_none() {
            self.mailbox.state.first_capture = self.mailbox.captured.len() as u32;
        }
        match step {
            PackedMove::Simple { from, to, entry } => {
                self.make_simple(from, to, templates.arrivals[entry as usize].piece);
            }
            PackedMove::Drop { to, template } => self.make_drop(to, &templates.drops[template as usize]),
            PackedMove::Jump(index) => self.make_jump(&templates.jumps[index as usize]),
            PackedMove::General(index) => {
                let step = &moves.general[index as usize];
                work.0 += PART_WORK * (step.legs.len() + step.effects.len());
                self.make_general(step, moves)?;
            }
            PackedMove::Pass => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn make_simple(&mut self, from: Square, to: Square, arrives_as: PieceCode) {
        let piece = self.put(from, PieceCode::EMPTY);
        let victim = self.put_capturing(to, arrives_as);
        let state = &mut self.mailbox.state;
        state.has_material_changed |= (victim != PieceCode::EMPTY) | (arrives_as != piece);
        (state.last_from, state.last_to) = (Some(from), Some(to));
    }

    #[inline]
    fn make_drop(&mut self, to: Square, drop: &DropTemplate) {
        self.mailbox.take_from_store(self.mailbox.pieces[drop.dropped].piece_index as usize);
        self.put(to, drop.arrival.piece);
        let state = &mut self.mailbox.state;
        (state.last_from, state.last_to, state.has_material_changed) = (None, Some(to), true);
    }

    #[inline(never)]
    fn make_jump(&mut self, &Jump { from, victim, to, arrives_as, .. }: &Jump) {
        self.put(from, PieceCode::EMPTY);
        self.put(to, arrives_as);
        self.put_capturing(victim, PieceCode::EMPTY);
        let state = &mut self.mailbox.state;
        (state.last_from, state.last_to, state.has_material_changed) = (Some(from), Some(to), true);
    }

    #[inline(never)]
    fn make_general(&mut self, step: &GeneralMove, moves: &MoveStack) -> Try<()> {
        let legs = moves.legs_of(step);
        let active_legs = || legs.iter().filter(|leg| leg.is_active());
        for leg in active_legs() {
            match leg.from {
                Some(_) if leg.is_copy => {}
                Some(from) => self.set(from, PieceCode::EMPTY),
                None => self.mailbox.take_from_store(self.mailbox.pieces[leg.piece].piece_index as usize),
            }
        }
        // All legs land at once, so a piece that an earlier leg has put down is lost, but not captured.
        let is_single = legs.len() == 1;
        for leg in active_legs() {
            self.set_capturing(leg.to, if is_single { leg.piece } else { PieceCode::EMPTY });
        }
        if !is_single {
            active_legs().for_each(|leg| self.set(leg.to, leg.piece));
        }

        for &(square, effect) in
            moves.effects_of(step).iter().filter(|(_, effect)| *effect != Effect::Capture)
        {
            self.change(square, effect)?;
        }
        if let Some((square, effect)) = moves.promotion_of(step) {
            self.change(square, effect)?;
        }
        for &(square, _) in moves.effects_of(step).iter().filter(|(_, effect)| *effect == Effect::Capture) {
            self.set_capturing(square, PieceCode::EMPTY);
        }
        let (primary, state) = (moves.primary_leg(step), &mut self.mailbox.state);
        let is_later_stay = state.chain.is_some() && !primary.is_active();
        if !(is_later_stay && self.mailbox.rules.options.stays_keep_last_move) {
            (state.last_from, state.last_to) = (primary.from, Some(primary.to));
        }
        state.has_material_changed = true;
        Ok(())
    }

    /// Applies an effect other than a capture.
    #[inline(never)]
    fn change(&mut self, square: Square, effect: Effect) -> Try<()> {
        if let Effect::Create(owner, kind) = effect {
            let created = self.mailbox.intern(Piece::new(&self.mailbox.rules, owner, kind))?;
            self.set_capturing(square, created);
            if self.mailbox.rules.options.creates_from_store {
                self.mailbox.take_from_store(piece_index(&self.mailbox.rules, owner, kind));
            }
        } else if let Some(piece) = self.mailbox.piece_at(square) {
            let changed = piece.changed(effect, self.mailbox.rules.roles.len());
            if changed != piece {
                let code = self.mailbox.intern(changed)?;
                self.set(square, code);
            }
            if self.mailbox.rules.options.recycle_promotions && changed.kind != piece.kind {
                self.mailbox.take_from_store(piece_index(&self.mailbox.rules, piece.owner, changed.kind));
            }
        }
        Ok(())
    }

    /// Changes a square, captures what stood there, and gives that.
    #[inline(always)]
    fn put_capturing(&mut self, square: Square, code: PieceCode) -> PieceCode {
        let victim = self.put(square, code);
        if victim != PieceCode::EMPTY {
            self.mailbox.record_capture(victim);
        }
        victim
    }

    /// [`Self::put`] as a call, which keeps the code of the rarer moves small.
    #[inline(never)]
    pub fn set(&mut self, square: Square, code: PieceCode) {
        self.put(square, code);
    }

    /// [`Self::put_capturing`] as a call.
    #[inline(never)]
    fn set_capturing(&mut self, square: Square, code: PieceCode) {
        self.put_capturing(square, code);
    }
}
