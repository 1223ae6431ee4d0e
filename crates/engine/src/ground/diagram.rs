use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    ops::Index,
};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use zrf_rules::{Square, interpreter::Effect, program::Add};

use super::Atom;

/// A node's successors have lower numbers than it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u32);

impl NodeId {
    pub const END: Self = Self(0);
    pub const HIT: Self = Self(1);
}

/// A diagram is walked from its root, and each `Add` on the way is a move.
///
/// Effects are nodes of their own. So paths that differ only in what they have queued can rejoin,
/// and each effect keeps its own condition.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    End,
    /// The end of a diagram that asks only whether a square can be struck, when it can.
    Hit,
    Test {
        atom: Atom,
        yes: NodeId,
        no: NodeId,
    },
    /// Queues an effect for the next `Add`.
    Queue {
        square: Square,
        effect: Effect,
        next: NodeId,
    },
    Add {
        step: u32,
        next: NodeId,
    },
}

/// A move, but for its effects.
pub struct GroundMove<'r> {
    /// The two ends of each leg. As in the language, one from an empty square is left out.
    pub legs: SmallVec<[(Square, Square); 2]>,
    /// Its promotions and continuation, and its place in the source.
    pub add: &'r Add,
}

impl PartialEq for GroundMove<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.legs == other.legs && std::ptr::eq(self.add, other.add)
    }
}

impl Eq for GroundMove<'_> {}

impl Hash for GroundMove<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.legs, std::ptr::from_ref(self.add)).hash(state);
    }
}

/// Decision diagrams that share their equal parts.
pub struct Diagrams<'r> {
    nodes: Vec<Node>,
    ids: FxHashMap<Node, NodeId>,
    moves: IndexSet<GroundMove<'r>, FxBuildHasher>,
}

impl<'r> Diagrams<'r> {
    pub fn new() -> Self {
        Self { nodes: vec![Node::End, Node::Hit], ids: FxHashMap::default(), moves: IndexSet::default() }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn step(&self, step: u32) -> &GroundMove<'r> {
        &self.moves[step as usize]
    }

    /// The nodes of one diagram, each before its successors.
    pub fn below(&self, root: NodeId) -> Vec<NodeId> {
        let (mut open, mut found) = (BTreeSet::from([root]), Vec::new());
        while let Some(id) = open.pop_last() {
            found.push(id);
            match self[id] {
                Node::End | Node::Hit => {}
                Node::Test { yes, no, .. } => open.extend([yes, no]),
                Node::Queue { next, .. } | Node::Add { next, .. } => _ = open.insert(next),
            }
        }
        found
    }

    /// The diagram without its effects on some squares, and so without the tests that only chose among those.
    pub fn without_effects(&mut self, root: NodeId, is_dropped: impl Fn(Square) -> bool) -> NodeId {
        let mut results = FxHashMap::default();
        for id in self.below(root).into_iter().rev() {
            let result = match self[id] {
                Node::End | Node::Hit => id,
                Node::Test { atom, yes, no } => self.test(atom, results[&yes], results[&no]),
                Node::Queue { square, next, .. } if is_dropped(square) => results[&next],
                Node::Queue { square, effect, next } => self.queue(square, effect, results[&next]),
                Node::Add { step, next } => self.intern(Node::Add { step, next: results[&next] }),
            };
            results.insert(id, result);
        }
        results[&root]
    }

    /// The diagram without its other moves, and so without the tests and effects that only those depend on.
    pub fn only_step(&mut self, root: NodeId, wanted: u32) -> NodeId {
        // For each node: whether the move can be the next, and the result without and with effects in the queue.
        let mut results = FxHashMap::<NodeId, (bool, [NodeId; 2])>::default();
        for id in self.below(root).into_iter().rev() {
            let result = match self[id] {
                Node::End | Node::Hit => (false, [NodeId::END; 2]),
                Node::Test { atom, yes, no } => {
                    let (yes, no) = (results[&yes], results[&no]);
                    (yes.0 || no.0, [0, 1].map(|queued| self.test(atom, yes.1[queued], no.1[queued])))
                }
                Node::Queue { square, effect, next } => match results[&next] {
                    (true, [_, queued]) => (true, [self.queue(square, effect, queued); 2]),
                    unused => unused,
                },
                Node::Add { step, next } => {
                    let next = results[&next].1[0];
                    let kept = self.intern(Node::Add { step, next });
                    // Another move stays only where it has to empty the queue.
                    match step == wanted {
                        true => (true, [kept; 2]),
                        false => (false, [next, if next == NodeId::END { next } else { kept }]),
                    }
                }
            };
            results.insert(id, result);
        }
        results[&root].1[0]
    }

    pub(super) fn test(&mut self, atom: Atom, yes: NodeId, no: NodeId) -> NodeId {
        if yes == no { yes } else { self.intern(Node::Test { atom, yes, no }) }
    }

    pub(super) fn queue(&mut self, square: Square, effect: Effect, next: NodeId) -> NodeId {
        if next == NodeId::END { next } else { self.intern(Node::Queue { square, effect, next }) }
    }

    pub(super) fn add(&mut self, step: GroundMove<'r>, next: NodeId) -> NodeId {
        let step = self.moves.insert_full(step).0 as u32;
        self.intern(Node::Add { step, next })
    }

    fn intern(&mut self, node: Node) -> NodeId {
        *self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            NodeId(self.nodes.len() as u32 - 1)
        })
    }
}

impl Index<NodeId> for Diagrams<'_> {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}
