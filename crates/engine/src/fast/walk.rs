//! Walks a decision diagram in the current position.

use zrf_rules::program::Landmark;

use super::{
    Engine, Try,
    interpret::{Base, Run},
};
use crate::ground::{Atom, Node, NodeId};

impl<const N: usize> Engine<'_, N> {
    #[inline(always)]
    pub(super) fn walk(&mut self, mut id: NodeId, run: &Run, base: Base) -> Try<bool> {
        loop {
            id = match self.tables.diagrams[id] {
                Node::Test { atom, yes, no } => {
                    let answer = match atom {
                        Atom::Holds(square, class) => self.holds(square, class, run),
                        Atom::LastFrom(square) => self.last(Landmark::LastFrom) == Some(square),
                        Atom::LastTo(square) => self.last(Landmark::LastTo) == Some(square),
                        Atom::Attacked(square, only) => self.attack_test(run, square, only, false)?,
                        Atom::Defended(square, only) => self.attack_test(run, square, only, true)?,
                    };
                    if answer { yes } else { no }
                }
                Node::End => return Ok(false),
                Node::Hit => return Ok(true),
                Node::Queue { square, effect, next } => {
                    self.scratch.effects.push((square, effect));
                    next
                }
                Node::Add { step, next } => {
                    let step = self.tables.diagrams.step(step);
                    step.legs.iter().for_each(|&leg| self.scratch.legs.push(leg));
                    if self.add(step.add, run, base)? {
                        return Ok(true);
                    }
                    self.scratch.legs.truncate(base.legs);
                    next
                }
            };
            if id == NodeId::END {
                return Ok(false);
            }
        }
    }
}
