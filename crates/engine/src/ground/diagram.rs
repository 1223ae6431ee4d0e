//! Decision diagrams of moves, hash-consed so that equal parts are stored once.

use std::{collections::BTreeSet, ops::Index, sync::Arc};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use zrf_rules::{BlockId, Square, interpreter::Effect, program::Add};

use super::Atom;
use crate::bytecode::AddId;

/// A node of some [`Diagrams`]. Its successors have lower ids, so descending order is a topological one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The [`Node::End`], and so the diagram with no moves.
    pub const END: Self = Self(0);
    /// The [`Node::Hit`].
    pub const HIT: Self = Self(1);
}

/// A [`GroundMove`] of some [`Diagrams`]. They are numbered in the order in which they were first met.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveId(u32);

/// A node of a decision diagram. A diagram is walked from its root, and each `Add` on the way is a move.
///
/// Effects are nodes of their own. So paths that differ only in what they have queued can rejoin,
/// and each effect keeps its own condition.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    /// The walk ends.
    End,
    /// The "true" terminal of a diagram that asks only whether a square is attacked. No diagram of moves has it.
    Hit,
    /// Asks a question about the position.
    Test {
        /// The question.
        atom: Atom,
        /// Where the walk goes on if it holds.
        yes: NodeId,
        /// Where the walk goes on if it does not.
        no: NodeId,
    },
    /// Queues an effect for the next `Add`.
    Queue {
        /// The square that it acts on.
        square: Square,
        /// What it does.
        effect: Effect,
        /// Where the walk goes on.
        next: NodeId,
    },
    /// Adds a move with the queued effects, and empties the queue.
    Add {
        /// The move.
        step: MoveId,
        /// Where the walk goes on.
        next: NodeId,
    },
}

pub(super) type Legs = SmallVec<[(Square, Square); 2]>;

/// A move between particular squares, without its effects.
#[derive(Clone)]
pub struct GroundMove {
    /// The start and end of each leg. A leg that starts on an empty square is left out when the move is made.
    pub legs: SmallVec<[(Square, Square); 2]>,
    /// The `add` that made it, with its promotions, continuation and place in the source.
    pub add: Arc<Add>,
}

/// What identifies a ground move. A block's `add`s are numbered alike for every owner.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct MoveKey {
    pub block: BlockId,
    pub add: AddId,
    pub legs: Legs,
}

/// A store of decision diagrams. Indexing it with a [`NodeId`] gives the [`Node`].
pub struct Diagrams {
    nodes: Vec<Node>,
    node_ids: FxHashMap<Node, NodeId>,
    moves: Vec<GroundMove>,
    move_ids: FxHashMap<MoveKey, MoveId>,
}

/// What [`Diagrams::restrict_to_move`] makes of one node.
#[derive(Clone, Copy)]
struct Restricted {
    /// Whether the wanted move can be the next that is added.
    may_be_next: bool,
    /// The result if the queue is empty on arrival.
    if_empty: NodeId,
    /// The result if it holds effects.
    if_queued: NodeId,
}

impl Diagrams {
    pub(super) fn new() -> Self {
        Self {
            nodes: vec![Node::End, Node::Hit],
            node_ids: FxHashMap::default(),
            moves: Vec::new(),
            move_ids: FxHashMap::default(),
        }
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Looks up the move of a [`Node::Add`].
    #[inline]
    pub fn ground_move(&self, id: MoveId) -> &GroundMove {
        &self.moves[id.0 as usize]
    }

    /// The nodes of one diagram, each before its successors.
    pub fn reachable(&self, root: NodeId) -> Vec<NodeId> {
        let (mut pending, mut found) = (BTreeSet::from([root]), Vec::new());
        while let Some(id) = pending.pop_last() {
            found.push(id);
            match self[id] {
                Node::End | Node::Hit => {}
                Node::Test { yes, no, .. } => pending.extend([yes, no]),
                Node::Queue { next, .. } | Node::Add { next, .. } => _ = pending.insert(next),
            }
        }
        found
    }

    /// The diagram without its effects on some squares, and so without the tests that only chose among those.
    pub fn without_effects(&mut self, root: NodeId, is_dropped: impl Fn(Square) -> bool) -> NodeId {
        self.simplified(root, &|_| None, &is_dropped)
    }

    /// The diagram without the tests that `answer` settles.
    pub fn with_answers(&mut self, root: NodeId, answer: impl Fn(Atom) -> Option<bool>) -> NodeId {
        self.simplified(root, &answer, &|_| false)
    }

    fn simplified(
        &mut self,
        root: NodeId,
        answer: &dyn Fn(Atom) -> Option<bool>,
        is_dropped: &dyn Fn(Square) -> bool,
    ) -> NodeId {
        let mut results = FxHashMap::default();
        for id in self.reachable(root).into_iter().rev() {
            let result = match self[id] {
                Node::End | Node::Hit => id,
                Node::Test { atom, yes, no } => match answer(atom) {
                    Some(holds) => results[if holds { &yes } else { &no }],
                    None => self.test(atom, results[&yes], results[&no]),
                },
                Node::Queue { square, next, .. } if is_dropped(square) => results[&next],
                Node::Queue { square, effect, next } => self.queue(square, effect, results[&next]),
                Node::Add { step, next } => self.intern(Node::Add { step, next: results[&next] }),
            };
            results.insert(id, result);
        }
        results[&root]
    }

    /// The diagram without its other moves, and so without the tests and effects that only those depend on.
    ///
    /// Another move stays only where it has to empty the queue before the wanted one.
    pub fn restrict_to_move(&mut self, root: NodeId, wanted: MoveId) -> NodeId {
        let always = |node| Restricted { may_be_next: true, if_empty: node, if_queued: node };
        let mut results = FxHashMap::<NodeId, Restricted>::default();
        for id in self.reachable(root).into_iter().rev() {
            let result = match self[id] {
                Node::End | Node::Hit => Restricted { may_be_next: false, ..always(NodeId::END) },
                Node::Test { atom, yes, no } => {
                    let (yes, no) = (results[&yes], results[&no]);
                    Restricted {
                        may_be_next: yes.may_be_next || no.may_be_next,
                        if_empty: self.test(atom, yes.if_empty, no.if_empty),
                        if_queued: self.test(atom, yes.if_queued, no.if_queued),
                    }
                }
                Node::Queue { square, effect, next } if results[&next].may_be_next => {
                    always(self.queue(square, effect, results[&next].if_queued))
                }
                Node::Queue { next, .. } => results[&next],
                Node::Add { step, next } => {
                    let next = results[&next].if_empty;
                    let kept = self.intern(Node::Add { step, next });
                    if step == wanted {
                        always(kept)
                    } else {
                        let if_queued = if next == NodeId::END { next } else { kept };
                        Restricted { may_be_next: false, if_empty: next, if_queued }
                    }
                }
            };
            results.insert(id, result);
        }
        results[&root].if_empty
    }

    /// A test node, unless both answers lead to the same place.
    pub(super) fn test(&mut self, atom: Atom, yes: NodeId, no: NodeId) -> NodeId {
        if yes == no { yes } else { self.intern(Node::Test { atom, yes, no }) }
    }

    /// An effect node, unless no move follows.
    pub(super) fn queue(&mut self, square: Square, effect: Effect, next: NodeId) -> NodeId {
        if next == NodeId::END { next } else { self.intern(Node::Queue { square, effect, next }) }
    }

    pub(super) fn add(&mut self, key: MoveKey, add: &Arc<Add>, next: NodeId) -> NodeId {
        let step = *self.move_ids.entry(key).or_insert_with_key(|key| {
            self.moves.push(GroundMove { legs: key.legs.clone(), add: add.clone() });
            MoveId(self.moves.len() as u32 - 1)
        });
        self.intern(Node::Add { step, next })
    }

    fn intern(&mut self, node: Node) -> NodeId {
        *self.node_ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            NodeId(self.nodes.len() as u32 - 1)
        })
    }
}

impl Index<NodeId> for Diagrams {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}
