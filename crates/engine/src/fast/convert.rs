//! Positions and moves, to and from the reference interpreter's.

use zrf_rules::interpreter::{Effect, Leg, Move, Position};

use super::{
    Engine, Try,
    board::State,
    jumps::Jump,
    pieces::{Code, tally},
    steps::{self, General, Step},
};

impl<const N: usize> Engine<'_, N> {
    pub(super) fn set_up(&mut self, position: &Position) -> Try<()> {
        self.board.start_at(position);
        for (square, &content) in position.squares.iter() {
            if self.pieces[self.board.cells[square]].piece != content {
                let code = content.map_or(Ok(Code::EMPTY), |piece| self.code(piece))?;
                self.board.swap(&self.pieces, square, code);
            }
        }
        self.board.stores.fill(0);
        for (&(owner, kind), &count) in &position.stores {
            self.board.stores[tally(self.rules, owner, kind)] = count;
        }
        for &piece in &position.taken {
            let code = self.code(piece)?;
            self.board.taken.push(code);
        }
        Ok(())
    }

    /// What was taken is known only if a goal asks about it.
    pub(super) fn to_position(&self) -> Position {
        let (rules, board) = (self.rules, &self.board);
        let State { turn, chain, last_from, last_to, last_mover, taken_from, .. } = board.state;
        let keys = rules.roles.ids().flat_map(|owner| rules.pieces.ids().map(move |kind| (owner, kind)));
        Position {
            squares: board.cells.values().map(|&code| self.pieces[code].piece).collect(),
            stores: keys.zip(board.stores.iter().copied()).filter(|&(_, count)| count > 0).collect(),
            turn: turn as usize,
            chain,
            last_from,
            last_to,
            last_mover,
            taken: board.taken[taken_from as usize..]
                .iter()
                .filter_map(|&code| self.pieces[code].piece)
                .collect(),
        }
    }

    pub(super) fn to_move(&self, step: Step) -> Move {
        let one_leg = |from, to| {
            let leg = steps::Leg { piece: self.board.cells[from], from: Some(from), to, is_copy: false };
            self.to_leg(leg).into_iter().collect()
        };
        match step {
            Step::Pass => Move::pass(),
            Step::General(index) => self.general_move(&self.steps.general[index as usize]),
            Step::Jump(index) => {
                let Jump { from, victim, to, promotion, continuation, .. } =
                    self.tables.jumps[index as usize];
                let effects = [(victim, Effect::Capture)][..].into();
                Move { legs: one_leg(from, to), effects, promotion, continuation }
            }
            Step::Simple { from, to, mover } => {
                let effects =
                    self.tables.movers[mover as usize].arrival.iter().map(|&effect| (to, effect)).collect();
                Move { legs: one_leg(from, to), effects, ..Move::pass() }
            }
        }
    }

    fn general_move(&self, step: &General) -> Move {
        Move {
            legs: self.steps.legs_of(step).iter().filter_map(|&leg| self.to_leg(leg)).collect(),
            effects: self.steps.effects_of(step).into(),
            promotion: step.promotion,
            continuation: step.continuation,
        }
    }

    fn to_leg(&self, steps::Leg { piece, from, to, is_copy }: steps::Leg) -> Option<Leg> {
        Some(Leg {
            piece: self.pieces[piece].piece?,
            from,
            to,
            is_copy,
            meets_piece: self.board.cells[to] != Code::EMPTY,
        })
    }
}
