//! Generates the code for jumps whose victims stay on the board until the chain ends, as in international draughts.
//!
//! No code runs when a chain finds that it cannot go on. So each jump looks ahead. If the piece can jump again, the
//! victim only gets the attribute [`JUMPED`]. Otherwise the victim is captured, along with every piece that has it.

use zrf_rules::{
    Flag, Id,
    program::{
        Condition, Instruction,
        Place::{self, Cursor},
    },
};

use super::{
    JUMPED,
    block::BlockBuilder,
    code::Code,
    condition::{all, has_attribute, is_empty, is_on_board, not},
};
use crate::{ChainPromotion, Jump, Path, PieceId};

impl BlockBuilder<'_, '_> {
    pub fn deferred_jump(&mut self, jump: Jump) -> Code {
        let ahead = self.along(jump.vector);
        let mut code = Code::new().step(ahead);
        if jump.slides_to_victim {
            code = code.append(self.advance_to_occupied(ahead));
        }
        code = code.verify(self.is_victim(jump, Cursor));

        if jump.slides_after_victim && self.definition.chains.must_land_to_go_on {
            return code.append(self.landings_that_must_continue(jump));
        }
        // Flags are numbered in the order of their first use.
        let can_continue = Flag::from_index(0);
        let landing = self.look_ahead(jump, can_continue).if_else(
            Condition::Flag(can_continue),
            self.continue_chain(jump),
            self.end_chain(jump),
        );
        if jump.slides_after_victim {
            code.append(self.for_each_empty(ahead, landing))
        } else {
            code.step(ahead).verify(is_empty(Cursor)).append(landing)
        }
    }

    /// Adds the landings from which the chain goes on. Only if there is none, it adds all the others.
    fn landings_that_must_continue(&mut self, jump: Jump) -> Code {
        let ahead = self.along(jump.vector);
        let (has_continued, can_continue) = (Flag::from_index(0), Flag::from_index(1));
        let continuing = self.look_ahead(jump, can_continue).if_then(
            Condition::Flag(can_continue),
            Code::new().set_flag(has_continued, true).append(self.continue_chain(jump)),
        );
        let ending = Code::new().mark().append(self.end_chain(jump));
        Code::new()
            .set_flag(has_continued, false)
            .append(self.for_each_empty(ahead, continuing))
            .verify(not(Condition::Flag(has_continued)))
            .append(self.back_to_victim(jump))
            .append(self.for_each_empty(ahead, ending))
    }

    fn is_jumped(&self, place: Place) -> Condition {
        has_attribute(self.rules.attributes.get(JUMPED), place)
    }

    fn is_victim(&self, jump: Jump, place: Place) -> Condition {
        let mut conditions = self.query(place, false).passes(jump.victim.into());
        conditions.push(not(self.is_jumped(place)));
        all(conditions).unwrap_or(Condition::Constant(true))
    }

    /// From the landing square.
    fn back_to_victim(&self, jump: Jump) -> Code {
        let behind = self.along(-jump.vector);
        if jump.slides_after_victim { self.advance_to_occupied(behind) } else { Code::new().step(behind) }
    }

    /// Flags the victim and adds a partial move. The cursor and the mark are on the landing square.
    fn continue_chain(&mut self, jump: Jump) -> Code {
        let mut code = self.back_to_victim(jump);
        if let Some(jumped) = self.rules.attributes.get(JUMPED) {
            code = code.push(Instruction::SetAttribute(jumped, Condition::Constant(true)));
        }
        code.back().append(match self.definition.chains.crowning {
            ChainPromotion::GoesOn => self.add_with_promotions(true, true),
            ChainPromotion::Stops | ChainPromotion::AtEnd => self.add(&[], true),
        })
    }

    /// Captures this victim and all the earlier ones, and adds the last move of the chain.
    fn end_chain(&mut self, jump: Jump) -> Code {
        let mut code = self.back_to_victim(jump).capture();
        if let Some(first) = self.rules.board.sweep_start() {
            let next = Place::Step(self.rules.board.sweep_step());
            let visit =
                |place| Code::new().step(place).if_then(self.is_jumped(Cursor), Code::new().capture());
            code = code.append(visit(Place::Square(first))).while_loop(
                self.span,
                is_on_board(next),
                visit(next),
            );
        }
        code.back().append(self.add_with_promotions(false, false))
    }

    /// Marks the cursor as the landing square, and sets `can_continue` to whether the piece could jump on from there.
    fn look_ahead(&mut self, last: Jump, can_continue: Flag) -> Code {
        let definition = self.definition;
        let mut code = self.look_ahead_as(self.piece, last, can_continue);
        for rule in definition.pieces[self.piece].promotions.iter().rev() {
            let if_promoted = match definition.chains.crowning {
                ChainPromotion::AtEnd => break,
                // The reader allows only one choice here.
                ChainPromotion::GoesOn => self.look_ahead_as(rule.choices[0], last, can_continue),
                ChainPromotion::Stops => Code::new().set_flag(can_continue, false),
            };
            code = Code::new().if_else(self.in_zone(&rule.zone, "promotion"), if_promoted, code);
        }
        Code::new().mark().set_flag(can_continue, false).append(code)
    }

    /// Tries each jump with which a piece of this type could go on.
    fn look_ahead_as(&self, piece: PieceId, last: Jump, can_continue: Flag) -> Code {
        let paths = self.definition.all_paths(piece);
        let next_paths = paths.iter().filter(|next| Some(&next.kind) == self.path.then.as_ref());
        let mut jumps: Vec<_> = next_paths.filter_map(Path::as_jump).collect();
        // The piece that has just been jumped bars the way back.
        jumps.retain(|jump| jump.vector != -last.vector);
        if jumps.is_empty() {
            return Code::new().set_flag(can_continue, false);
        }
        // Ordered by the turn that they make, so that the blocks for all directions print as one macro.
        jumps.sort_by_key(|jump| last.vector.east * jump.vector.north - last.vector.north * jump.vector.east);

        let mut code = Code::new();
        for jump in jumps {
            let ahead = self.along(jump.vector);
            if jump.slides_to_victim {
                code = code.append(self.advance_to_last_empty(ahead));
            }
            let try_landing =
                Code::new().step(ahead).if_then(is_empty(ahead), Code::new().set_flag(can_continue, true));
            code = code.if_then(self.is_victim(jump, ahead), try_landing).back();
        }
        code
    }
}
