//! From a ground diagram to the condition of each of its moves, and of each effect.

use std::collections::BTreeMap;

use zrf_engine::ground::{Atom, Diagrams, Node, NodeId};
use zrf_rules::{Square, interpreter::Effect};

use super::circuit::{Bit, Circuit};

/// An `Add` of a diagram.
pub(super) struct Arrival {
    pub step: u32,
    pub when: Bit,
    /// In the order queued, each with when it is in the queue, given that the `Add` is reached.
    pub effects: Vec<(Square, Effect, Bit)>,
}

impl Arrival {
    pub fn does_the_same(&self, other: &Self, diagrams: &Diagrams) -> bool {
        let [own, others] = [self, other].map(|arrival| {
            let step = diagrams.step(arrival.step);
            (&step.legs, &step.add.promotions, step.add.is_copy, step.add.continuation, &arrival.effects)
        });
        // Merging changes the order, which can matter to a move whose text leaves something out.
        own == others && !own.2 && own.0.iter().all(|(from, to)| from != to)
    }
}

/// How a node is reached.
#[derive(Clone, Default)]
struct Way {
    /// The answers on the way, in order. Ways that part and rejoin thus keep what they have in common.
    answers: Vec<Bit>,
    queued: BTreeMap<NodeId, Bit>,
}

/// The tests of a diagram, so that the caller can turn them into bits.
pub(super) fn atoms(diagrams: &Diagrams, root: NodeId) -> Vec<Atom> {
    let nodes = diagrams.below(root).into_iter().map(|id| diagrams[id]);
    nodes.filter_map(|node| if let Node::Test { atom, .. } = node { Some(atom) } else { None }).collect()
}

pub(super) fn arrivals(
    diagrams: &Diagrams,
    root: NodeId,
    circuit: &mut Circuit,
    bit_of: impl Fn(Atom) -> Bit,
) -> Vec<Arrival> {
    let (mut open, mut found) = (BTreeMap::from([(root, vec![Way::default()])]), Vec::new());
    while let Some((id, ways)) = open.pop_last().filter(|&(id, _)| id != NodeId::END) {
        let mut way = joined(ways, circuit);
        let mut go = |next, way| open.entry(next).or_default().push(way);
        match diagrams[id] {
            Node::End | Node::Hit => {}
            Node::Test { atom, yes, no } => {
                for (next, answer) in [(yes, bit_of(atom)), (no, !bit_of(atom))] {
                    if next != NodeId::END && answer != Bit::FALSE && !way.answers.contains(&!answer) {
                        let mut way = way.clone();
                        way.answers.extend(Some(answer).filter(|&answer| answer != Bit::TRUE));
                        go(next, way);
                    }
                }
            }
            Node::Queue { next, .. } => {
                way.queued.insert(id, Bit::TRUE);
                go(next, way);
            }
            Node::Add { step, next } => {
                // On any path, later nodes have lower numbers.
                let effects = std::mem::take(&mut way.queued).into_iter().rev().filter_map(|(id, when)| {
                    let Node::Queue { square, effect, .. } = diagrams[id] else { return None };
                    Some((square, effect, when))
                });
                let when = circuit.all(way.answers.iter().copied());
                found.push(Arrival { step, when, effects: effects.collect() });
                go(next, way);
            }
        }
    }
    found
}

fn joined(mut ways: Vec<Way>, circuit: &mut Circuit) -> Way {
    if ways.len() < 2 {
        return ways.pop().unwrap_or_default();
    }
    ways.sort_by(|one, other| one.answers.cmp(&other.answers));
    let (first, last) = (&ways[0].answers, &ways[ways.len() - 1].answers);
    let common = first.iter().zip(last).take_while(|(one, other)| one == other).count();

    let mut queued: BTreeMap<_, _> = ways.iter().flat_map(|way| way.queued.clone()).collect();
    for (id, when) in &mut queued {
        let on = |way: &Way| way.queued.get(id).copied().unwrap_or(Bit::FALSE);
        if ways.iter().any(|way| on(way) != *when) {
            *when = either(&ways, common, circuit, &on);
        }
    }
    let mut answers = first[..common].to_vec();
    answers.extend(Some(either(&ways, common, circuit, &|_| Bit::TRUE)).filter(|&rest| rest != Bit::TRUE));
    Way { answers, queued }
}

/// When one of these sorted ways is taken and has `wanted`, given their first `depth` answers.
fn either(ways: &[Way], depth: usize, circuit: &mut Circuit, wanted: &dyn Fn(&Way) -> Bit) -> Bit {
    let mut all = Bit::FALSE;
    for branch in ways.chunk_by(|one, other| one.answers.get(depth) == other.answers.get(depth)) {
        let taken = match branch[0].answers.get(depth) {
            None => circuit.any(branch.iter().map(wanted)),
            Some(&answer) => {
                let rest = either(branch, depth + 1, circuit, wanted);
                circuit.and(answer, rest)
            }
        };
        all = circuit.or(all, taken);
    }
    all
}
