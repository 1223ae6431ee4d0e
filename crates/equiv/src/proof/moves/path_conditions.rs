//! Turns a decision diagram into the path condition of each of its moves, and of each of their effects.
//!
//! The nodes are visited in topological order, and paths are merged where they meet. So the formulas are about as
//! large as the diagram, however many paths it has.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use zrf_engine::ground::{Atom, Diagrams, MoveId, Node, NodeId};
use zrf_rules::{Attribute, Square, interpreter::Effect};

use crate::proof::symbolic::{Bit, Circuit, Gate, Input};

/// An `Add` node of a diagram.
pub struct GuardedMove {
    pub ground: MoveId,
    /// When the node is reached.
    pub guard: Bit,
    /// In the order queued.
    pub effects: Vec<GuardedEffect>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct GuardedEffect {
    pub square: Square,
    pub effect: Effect,
    /// When it has been queued, given that its move is reached.
    pub condition: Bit,
    /// Set for a change of type that is always followed at once by a change of this attribute on its square. That
    /// effect is listed too, but its condition need not show that the two go together.
    pub then_sets: Option<(Attribute, bool)>,
}

/// A set of paths from the root to one node.
#[derive(Clone, Default)]
struct Paths {
    /// Their condition, as a conjunction in the order tested. Paths that part and rejoin thus keep their prefix.
    conjuncts: Vec<Bit>,
    /// The `Queue` nodes since the last `Add`, each with when it was passed.
    queued: BTreeMap<NodeId, Bit>,
    /// The square of the first of those, on one of the paths.
    victim: Option<Square>,
}

/// The tests of a diagram, for the caller to turn into bits.
pub fn atoms(diagrams: &Diagrams, root: NodeId) -> Vec<Atom> {
    let nodes = diagrams.reachable(root).into_iter().map(|id| diagrams[id]);
    nodes.filter_map(|node| if let Node::Test { atom, .. } = node { Some(atom) } else { None }).collect()
}

/// The moves of a diagram, in the order in which they are generated. `tests` has a bit for each of its atoms.
///
/// With `has_transient`, a move that marks its victim by a change of type comes once for each square on which its first
/// effect may fall. The conditions of its effects are then trivial, so the invariant keeps type and mark together.
/// Other moves are not split, since each copy repeats the sweep at the end of a chain.
pub fn guarded_moves(
    diagrams: &Diagrams,
    root: NodeId,
    tests: &FxHashMap<Atom, Bit>,
    has_transient: bool,
    circuit: &mut Circuit,
) -> Vec<GuardedMove> {
    let changes_type = |id: NodeId| matches!(diagrams[id], Node::Queue { effect: Effect::ChangeType(_), .. });
    let splits_by_victim = has_transient && diagrams.reachable(root).into_iter().any(changes_type);
    let mut frontier = BTreeMap::from([(root, vec![Paths::default()])]);
    let mut moves = Vec::new();
    // Successors have lower numbers, so the highest node has all its incoming paths. The end is the lowest.
    while let Some(mut entry) = frontier.last_entry().filter(|entry| *entry.key() != NodeId::END) {
        let id = *entry.key();
        let victim = |paths: &Paths| paths.victim.filter(|_| splits_by_victim);
        let wanted = victim(&entry.get()[0]);
        let incoming = match entry.get().iter().all(|paths| victim(paths) == wanted) {
            true => entry.remove(),
            false => entry.get_mut().extract_if(.., |paths| victim(paths) == wanted).collect(),
        };
        let mut paths = merge(incoming, circuit);
        let mut continue_at = |next, paths| frontier.entry(next).or_default().push(paths);
        match diagrams[id] {
            Node::End | Node::Hit => {}
            Node::Test { atom, yes, no } => {
                for (next, condition) in [(yes, tests[&atom]), (no, !tests[&atom])] {
                    let is_infeasible = condition == Bit::FALSE || paths.conjuncts.contains(&!condition);
                    if next == NodeId::END || is_infeasible {
                        continue;
                    }
                    let mut branch = paths.clone();
                    if condition != Bit::TRUE {
                        branch.conjuncts.push(condition);
                    }
                    continue_at(next, branch);
                }
            }
            Node::Queue { square, next, .. } => {
                paths.victim = paths.victim.or(Some(square));
                paths.queued.insert(id, Bit::TRUE);
                continue_at(next, paths);
            }
            Node::Add { step, next } => {
                let effects =
                    std::mem::take(&mut paths.queued).into_iter().rev().filter_map(|(id, condition)| {
                        let Node::Queue { square, effect, next } = diagrams[id] else { return None };
                        let then_sets = match (effect, diagrams[next]) {
                            (
                                Effect::ChangeType(_),
                                Node::Queue {
                                    square: same,
                                    effect: Effect::SetAttribute(attribute, value),
                                    ..
                                },
                            ) if same == square => Some((attribute, value)),
                            _ => None,
                        };
                        Some(GuardedEffect { square, effect, condition, then_sets })
                    });
                paths.victim = None;
                let guard = guard_of(&paths.conjuncts, circuit);
                moves.push(GuardedMove { ground: step, guard, effects: effects.collect() });
                continue_at(next, paths);
            }
        }
    }
    moves
}

/// The last move has one start and one end. So a guard that names either need not list the squares on which it is not.
fn guard_of(conjuncts: &[Bit], circuit: &mut Circuit) -> Bit {
    let end_of = |bit: Bit| match circuit.gate(bit) {
        Gate::Input(Input::LastFrom(_)) => Some(0),
        Gate::Input(Input::LastTo(_)) => Some(1),
        _ => None,
    };
    let mut named = [None; 2];
    for &bit in conjuncts.iter().filter(|bit| !bit.is_negated()) {
        if end_of(bit).is_some_and(|end| *named[end].get_or_insert(bit) != bit) {
            return Bit::FALSE;
        }
    }
    let is_implied =
        |bit: Bit| end_of(bit).and_then(|end| named[end]).is_some_and(|own| own != bit.positive());
    let needed: SmallVec<[_; 16]> = conjuncts.iter().copied().filter(|&bit| !is_implied(bit)).collect();
    circuit.all(needed)
}

/// The union of disjoint sets of paths: their common prefix, and then the disjunction of the rest.
fn merge(mut incoming: Vec<Paths>, circuit: &mut Circuit) -> Paths {
    if incoming.len() < 2 {
        return incoming.pop().unwrap_or_default();
    }
    incoming.sort_by(|one, other| one.conjuncts.cmp(&other.conjuncts));
    let (first, last) = (&incoming[0].conjuncts, &incoming[incoming.len() - 1].conjuncts);
    let prefix = first.iter().zip(last).take_while(|(one, other)| one == other).count();

    let mut queued: BTreeMap<_, _> = incoming.iter().flat_map(|paths| paths.queued.clone()).collect();
    for (id, condition) in &mut queued {
        let is_queued = |paths: &Paths| paths.queued.get(id).copied().unwrap_or(Bit::FALSE);
        if incoming.iter().any(|paths| is_queued(paths) != *condition) {
            *condition = disjunction(&incoming, prefix, circuit, &is_queued);
        }
    }
    let mut conjuncts = first[..prefix].to_vec();
    let rest = disjunction(&incoming, prefix, circuit, &|_| Bit::TRUE);
    if rest != Bit::TRUE {
        conjuncts.push(rest);
    }
    Paths { conjuncts, queued, victim: incoming[0].victim }
}

/// When one of these sorted sets of paths is taken and has `property`, given their first `depth` conjuncts.
/// It is factored as a trie, so that a test whose two branches rejoin drops out.
fn disjunction(
    sorted: &[Paths],
    depth: usize,
    circuit: &mut Circuit,
    property: &dyn Fn(&Paths) -> Bit,
) -> Bit {
    let mut any = Bit::FALSE;
    for branch in sorted.chunk_by(|one, other| one.conjuncts.get(depth) == other.conjuncts.get(depth)) {
        let is_taken = match branch[0].conjuncts.get(depth) {
            None => circuit.any(branch.iter().map(property)),
            Some(&conjunct) => {
                let rest = disjunction(branch, depth + 1, circuit, property);
                circuit.and(conjunct, rest)
            }
        };
        any = circuit.or(any, is_taken);
    }
    any
}
