//! Recognises jumps as in draughts, which need no walk of a diagram.

use zrf_rules::interpreter::Effect;

use super::routes::MOST_PATH_NODES;
use crate::{
    fast::{
        blocks::{Body, Mover, Runnable},
        board::{SquareKind, View},
        moves::Jump,
    },
    ground::{Colours, Diagrams, Node},
};

impl Jump {
    #[inline(always)]
    pub fn is_possible<const N: usize>(&self, view: &View<N>) -> bool {
        view[SquareKind::Enemy].contains(self.victim) & view[SquareKind::Empty].contains(self.to)
    }
}

/// The moves of some blocks, if all of them are jumps. Their `arrives_as` does not yet show a promotion.
pub fn jumps_of(diagrams: &Diagrams, mover: Mover, blocks: &[Runnable]) -> Option<Vec<Jump>> {
    let mut jumps = Vec::new();
    for block in blocks {
        let Body::Diagram(root) = block.body else { return None };
        diagrams.paths(root, MOST_PATH_NODES, |path, node| {
            let Node::Add { step, .. } = node else { return None };
            let step = diagrams.ground_move(step);
            let (&[(from, to)], &[(victim, Effect::Capture)]) = (&step.legs[..], &path.effects[..]) else {
                return None;
            };
            let is_plain =
                from == mover.start && to != from && !step.add.is_copy && step.add.promotions.len() <= 1;
            let is_jump = path.colours_of(victim) == Colours::ENEMY && path.colours_of(to) == Colours::EMPTY;
            let tests_nothing_else = path.others.is_empty() && path.colours.len() == 2;
            if !(is_plain && is_jump && tests_nothing_else) {
                return None;
            }
            let (promotion, continuation) = (step.add.promotions.first().copied(), step.add.continuation);
            let jump = Jump { from, victim, to, promotion, arrives_as: mover.code, continuation };
            if !jumps.contains(&jump) {
                jumps.push(jump);
            }
            Some(())
        })?;
    }
    Some(jumps)
}
