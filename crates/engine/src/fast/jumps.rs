//! Jumps as in draughts: to an empty square, taking an enemy on another. They need no walk of a diagram.

use std::ops::Range;

use zrf_rules::{
    MoveType, PieceType, Square,
    interpreter::{Effect, Piece},
    program::Continuation,
};

use super::{
    Engine, Set, Try,
    gate::{Kind, View},
    pieces::Code,
    simple::MOST_PATH_NODES,
    tables::{Body, Runnable, Selector, Tables},
};
use crate::ground::{Colours, Diagrams, Node};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Jump {
    pub from: Square,
    pub victim: Square,
    pub to: Square,
    pub promotion: Option<PieceType>,
    pub arrives_as: Code,
    pub continuation: Option<Continuation>,
}

impl Jump {
    #[inline(always)]
    pub fn is_open<const N: usize>(&self, view: &View<N>) -> bool {
        view[Kind::Enemy].contains(self.victim) & view[Kind::Empty].contains(self.to)
    }

    /// Whether it is plain that the turn ends with this jump. `view` is the board before it.
    #[inline(always)]
    pub fn ends_turn<const N: usize>(&self, tables: &Tables<N>, view: &View<N>) -> bool {
        self.continuation.is_none_or(|then| {
            let after = view.after(self.from, self.to, Set::of(self.from) | Set::of(self.victim));
            tables.is_dead_end(self.arrives_as, self.to, then.move_type, &after)
        })
    }
}

impl<const N: usize> Tables<'_, N> {
    /// Whether the tables show that a piece has no move with which to go on.
    #[inline(always)]
    pub fn is_dead_end(&self, code: Code, square: Square, then: Option<MoveType>, view: &View<N>) -> bool {
        self.selectors(then).all(|selector| {
            self.entry(code, Selector(selector), square).is_some_and(|entry| {
                let mover = &self.movers[entry];
                let may_go_on = match &self.jumps[mover.jumps.clone()] {
                    [] => mover.gate.is_open(view),
                    jumps => jumps.iter().any(|jump| jump.is_open(view)),
                };
                !may_go_on && mover.simple.targets(view[Kind::Empty], view[Kind::Enemy]).is_empty()
            })
        })
    }
}

impl<const N: usize> Engine<'_, N> {
    /// Adds a piece's jumps to the tables, and gives their places. It adds none unless the blocks make only jumps.
    pub(super) fn add_jumps(
        &mut self,
        (code, piece): (Code, Piece),
        start: Square,
        blocks: &[Runnable],
    ) -> Try<Range<usize>> {
        let first = self.tables.jumps.len();
        let needs_stock = |jump: &Jump| self.rules.options.recycle_promotions && jump.promotion.is_some();
        let found = jumps_of(&self.tables.diagrams, code, start, blocks)
            .filter(|found| N > 0 && !found.iter().any(needs_stock));
        for mut jump in found.into_iter().flatten() {
            if let Some(kind) = jump.promotion {
                jump.arrives_as =
                    self.code(piece.changed(Effect::ChangeType(kind), self.rules.roles.len()))?;
            }
            self.tables.jumps.push(jump);
        }
        Ok(first..self.tables.jumps.len())
    }
}

fn jumps_of(diagrams: &Diagrams, code: Code, start: Square, blocks: &[Runnable]) -> Option<Vec<Jump>> {
    let mut jumps = Vec::new();
    for block in blocks {
        let Body::Diagram(root) = block.body else { return None };
        diagrams.paths(root, MOST_PATH_NODES, |path, node| {
            let Node::Add { step, .. } = node else { return None };
            let step = diagrams.step(step);
            let (&[(from, to)], &[(victim, Effect::Capture)]) = (&step.legs[..], &path.effects[..]) else {
                return None;
            };
            let is_plain =
                from == start && to != start && !step.add.is_copy && step.add.promotions.len() <= 1;
            let asks_no_more = path.others.is_empty() && path.colours.len() == 2;
            let is_jump = path.colours_of(victim) == Colours::ENEMY && path.colours_of(to) == Colours::EMPTY;
            (is_plain && asks_no_more && is_jump).then_some(())?;

            let (promotion, continuation) = (step.add.promotions.first().copied(), step.add.continuation);
            let jump = Jump { from, victim, to, promotion, arrives_as: code, continuation };
            if !jumps.contains(&jump) {
                jumps.push(jump);
            }
            Some(())
        })?;
    }
    Some(jumps)
}
