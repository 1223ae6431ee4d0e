//! Ground rules turned round: from the moves of a piece to what it takes to strike a given square.

use zrf_rules::{Square, interpreter::Effect};

use super::{Atom, Class, Colours, Diagrams, Node, NodeId};

impl Diagrams<'_> {
    /// The squares on which some move of the diagram may land or capture. Some may come twice.
    pub fn targets(&self, root: NodeId, mut found: impl FnMut(Square)) {
        for id in self.below(root) {
            match self[id] {
                Node::Queue { square, effect: Effect::Capture, .. } => found(square),
                Node::Add { step, .. } => self.step(step).legs.iter().for_each(|&(_, to)| found(to)),
                _ => {}
            }
        }
    }

    /// A diagram of tests alone, which ends in `Hit` when the piece on `start` could take an enemy on `target`.
    /// It reads no square that cannot matter to that. Also gives the number of nodes gone through.
    pub fn strikes(&mut self, root: NodeId, start: Square, target: Square) -> (NodeId, usize) {
        let mut nodes = self.below(root);
        nodes.reverse();
        // For each node, its diagram without and with a capture on the target in the queue.
        let mut results: Vec<[NodeId; 2]> = Vec::with_capacity(nodes.len());
        for &id in &nodes {
            let of = |id: NodeId| results[nodes.partition_point(|&other| other < id)];
            let result = match self[id] {
                Node::End | Node::Hit => [id; 2],
                Node::Queue { square, effect: Effect::Capture, next } if square == target => [of(next)[1]; 2],
                Node::Queue { next, .. } => of(next),
                Node::Test { atom: Atom::Holds(square, class), yes, no }
                    if square == target && class.is_colour() =>
                {
                    of(if class.colours().0 == Colours::ENEMY { yes } else { no })
                }
                Node::Test { atom, yes, no } => {
                    [0, 1].map(|queued| self.test(atom, of(yes)[queued], of(no)[queued]))
                }
                Node::Add { step, next } => [false, true].map(|is_queued| {
                    let legs = self.step(step).legs.clone();
                    let striking =
                        legs.into_iter().filter(|&(from, to)| is_queued || to == target && from != to);
                    striking.fold(of(next)[0], |otherwise, (from, _)| match from == start || from == target {
                        true => NodeId::HIT,
                        false => self.test(Atom::Holds(from, Class::Empty), otherwise, NodeId::HIT),
                    })
                }),
            };
            results.push(result);
        }
        (results[nodes.len() - 1][0], nodes.len())
    }
}
