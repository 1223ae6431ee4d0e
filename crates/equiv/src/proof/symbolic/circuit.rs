//! Boolean functions of a product state, as an and-inverter graph with structural hashing.
//!
//! Equal parts are stored once. Rules that make the same tests thus become the same bit, and need no solver.

use std::ops::Not;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Input;

/// Most conjunctions are short chains. Only after this many gates is it worth a set to avoid visiting one twice.
const GATES_BEFORE_MEMOIZING: usize = 64;

/// A gate or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bit(u32);

impl Bit {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    fn index(self) -> usize {
        self.0 as usize / 2
    }

    pub fn positive(self) -> Self {
        Self(self.0 & !1)
    }
}

impl From<bool> for Bit {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gate {
    False,
    Input(Input),
    And(Bit, Bit),
}

/// A conjunction of inputs, each with its value.
pub type Cube = Vec<(Input, bool)>;

/// How a [`Gate`] is stored. An input has [`Bit::FALSE`] for `low`, which no conjunction has, and its index for `high`.
#[derive(Clone, Copy)]
struct Node {
    low: Bit,
    high: Bit,
    /// The first conjunction that has this gate as its higher operand, or [`Bit::FALSE`].
    first_parent: Bit,
}

/// Most gates are the higher operand of just one other. Finding that one through `first_parent` avoids the cache miss
/// of a large hash table, which would be half the time of a proof.
pub struct Circuit {
    nodes: Vec<Node>,
    inputs: IndexMap<Input, Bit, FxBuildHasher>,
    /// The conjunctions that are not a `first_parent`.
    later_parents: FxHashMap<(Bit, Bit), Bit>,
}

impl Circuit {
    pub fn new() -> Self {
        let mut nodes = Vec::new();
        push_node(&mut nodes, Bit::FALSE, Bit::FALSE);
        Self { nodes, inputs: IndexMap::default(), later_parents: FxHashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn gate(&self, bit: Bit) -> Gate {
        match self.nodes[bit.index()] {
            _ if bit.index() == 0 => Gate::False,
            Node { low: Bit::FALSE, high: Bit(index), .. } => Gate::Input(self.inputs.keys()[index as usize]),
            Node { low, high, .. } => Gate::And(low, high),
        }
    }

    pub fn input(&mut self, input: Input) -> Bit {
        let index = Bit(self.inputs.len() as u32);
        *self.inputs.entry(input).or_insert_with(|| push_node(&mut self.nodes, Bit::FALSE, index))
    }

    pub fn and(&mut self, one: Bit, other: Bit) -> Bit {
        match (one.min(other), one.max(other)) {
            (low, high) if low == Bit::FALSE || low == !high => Bit::FALSE,
            (low, high) if low == Bit::TRUE || low == high => high,
            (low, high) => self.conjunction(low, high),
        }
    }

    fn conjunction(&mut self, low: Bit, high: Bit) -> Bit {
        let first = self.nodes[high.index()].first_parent;
        if first == Bit::FALSE {
            let new = push_node(&mut self.nodes, low, high);
            self.nodes[high.index()].first_parent = new;
            return new;
        }
        let known = self.nodes[first.index()];
        if (known.low, known.high) == (low, high) {
            return first;
        }
        *self.later_parents.entry((low, high)).or_insert_with(|| push_node(&mut self.nodes, low, high))
    }

    pub fn or(&mut self, one: Bit, other: Bit) -> Bit {
        !self.and(!one, !other)
    }

    pub fn iff(&mut self, one: Bit, other: Bit) -> Bit {
        let (both, neither) = (self.and(one, other), self.and(!one, !other));
        self.or(both, neither)
    }

    /// The same bit for the same conjuncts, in whatever order or grouping.
    pub fn all(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        let conjuncts = self.conjuncts(bits);
        if conjuncts.windows(2).any(|pair| pair[0] == !pair[1]) {
            return Bit::FALSE;
        }
        conjuncts.into_iter().fold(Bit::TRUE, |all, bit| self.and(all, bit))
    }

    pub fn any(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        !self.all(bits.into_iter().map(Not::not))
    }

    /// What must hold for all these to hold, taken apart as far as `and` goes. Sorted.
    pub fn conjuncts(&self, bits: impl IntoIterator<Item = Bit>) -> Vec<Bit> {
        self.flatten(bits.into_iter().collect())
    }

    fn flatten(&self, mut stack: SmallVec<[Bit; 16]>) -> Vec<Bit> {
        let (mut conjuncts, mut visited, mut gates) = (Vec::new(), FxHashSet::default(), 0);
        while let Some(bit) = stack.pop() {
            match self.gate(bit) {
                Gate::And(one, other) if !bit.is_negated() => {
                    gates += 1;
                    if gates < GATES_BEFORE_MEMOIZING || visited.insert(bit) {
                        stack.extend([one, other]);
                    }
                }
                _ if bit == Bit::TRUE => {}
                _ => conjuncts.push(bit),
            }
        }
        conjuncts.sort_unstable();
        conjuncts.dedup();
        conjuncts
    }

    /// The conjuncts of a bit that are inputs. The bit implies them, and may say more.
    pub fn implied_cube(&self, bit: Bit) -> Cube {
        self.inputs_among(&self.conjuncts([bit]))
    }

    pub fn inputs_among(&self, bits: &[Bit]) -> Cube {
        let as_input = |&bit: &Bit| match self.gate(bit) {
            Gate::Input(input) => Some((input, !bit.is_negated())),
            _ => None,
        };
        bits.iter().filter_map(as_input).collect()
    }

    /// Whether as many bits are true in one list as in the other.
    pub fn same_count(&mut self, mut one: Vec<Bit>, mut other: Vec<Bit>) -> Bit {
        // A bit that is in both lists cancels out.
        one.retain(|bit| match other.iter().position(|equal| equal == bit) {
            Some(index) => {
                other.swap_remove(index);
                false
            }
            None => true,
        });
        let width = one.len().max(other.len());
        let (one, other) = (self.unary_count(&one, width), self.unary_count(&other, width));
        let digits: Vec<_> = one.into_iter().zip(other).map(|(one, other)| self.iff(one, other)).collect();
        self.all(digits)
    }

    /// A sequential counter: for each `n` up to `width`, whether at least `n` of the bits are true.
    fn unary_count(&mut self, bits: &[Bit], width: usize) -> Vec<Bit> {
        let mut at_least = vec![Bit::FALSE; width + 1];
        at_least[0] = Bit::TRUE;
        for &bit in bits.iter().filter(|&&bit| bit != Bit::FALSE) {
            for count in (1..=width).rev() {
                let carry = self.and(at_least[count - 1], bit);
                at_least[count] = self.or(at_least[count], carry);
            }
        }
        at_least
    }
}

fn push_node(nodes: &mut Vec<Node>, low: Bit, high: Bit) -> Bit {
    nodes.push(Node { low, high, first_parent: Bit::FALSE });
    Bit(2 * (nodes.len() as u32 - 1))
}
