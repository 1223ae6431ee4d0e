//! From the diagram of a piece's moves to the condition under which it attacks one square.

use zrf_rules::{Square, interpreter::Effect};

use super::{Atom, Class, Colours, Diagrams, Node, NodeId};

/// When a piece attacks a square.
pub(crate) struct AttackCondition {
    /// A diagram of tests alone, which ends in [`Node::Hit`] if the piece could capture an enemy there.
    /// It reads no square that cannot matter to that.
    pub root: NodeId,
    /// The size of the diagram that it was derived from, as a measure of the work.
    pub source_nodes: usize,
}

impl Diagrams {
    /// The squares on which some move of the diagram may land or capture. Some may come twice.
    pub(crate) fn targets(&self, root: NodeId) -> Vec<Square> {
        let mut targets = Vec::new();
        for id in self.reachable(root) {
            match self[id] {
                Node::Queue { square, effect: Effect::Capture, .. } => targets.push(square),
                Node::Add { step, .. } => {
                    targets.extend(self.ground_move(step).legs.iter().map(|&(_, to)| to))
                }
                _ => {}
            }
        }
        targets
    }

    /// When the piece on `start`, whose moves `root` gives, attacks `target`. `counts_effects` tells whether a
    /// capture by an effect is an attack.
    pub(crate) fn attack_condition(
        &mut self,
        root: NodeId,
        start: Square,
        target: Square,
        counts_effects: bool,
    ) -> AttackCondition {
        let mut nodes = self.reachable(root);
        nodes.reverse();
        // For each node, its result without and with a capture of the target in the queue.
        let mut results: Vec<[NodeId; 2]> = Vec::with_capacity(nodes.len());
        for &id in &nodes {
            let of = |id: NodeId| results[nodes.partition_point(|&other| other < id)];
            let result = match self[id] {
                Node::End | Node::Hit => [id; 2],
                Node::Queue { square, effect: Effect::Capture, next }
                    if counts_effects && square == target =>
                {
                    [of(next)[1]; 2]
                }
                Node::Queue { next, .. } => of(next),
                // The target is taken to hold an enemy.
                Node::Test { atom: Atom::Holds(square, class), yes, no }
                    if square == target && class.is_colour() =>
                {
                    of(if class.colours_if(true) == Colours::ENEMY { yes } else { no })
                }
                Node::Test { atom, yes, no } => {
                    [0, 1].map(|queued| self.test(atom, of(yes)[queued], of(no)[queued]))
                }
                Node::Add { step, next } => [false, true].map(|is_queued| {
                    let mut result = of(next)[0];
                    for (from, to) in self.ground_move(step).legs.clone() {
                        if is_queued || to == target && from != to {
                            // A leg exists only if its start is occupied, which these two are known to be.
                            result = if from == start || from == target {
                                NodeId::HIT
                            } else {
                                self.test(Atom::Holds(from, Class::Empty), result, NodeId::HIT)
                            };
                        }
                    }
                    result
                }),
            };
            results.push(result);
        }
        AttackCondition { root: results[nodes.len() - 1][0], source_nodes: nodes.len() }
    }
}
