//! Reduced ordered binary decision diagrams, in which equal Boolean functions are the same node.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A Boolean function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bdd(u32);

impl Bdd {
    /// The function that never holds.
    pub const FALSE: Self = Self(0);
    /// The function that always holds.
    pub const TRUE: Self = Self(1);
}

/// Those with lower numbers are nearer the root.
pub type Variable = u32;

/// A test of one variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    /// For a constant it is [`Variable::MAX`].
    pub variable: Variable,
    /// The function if the variable is true.
    pub yes: Bdd,
    /// The function if it is false.
    pub no: Bdd,
}

/// A store of functions.
pub struct Bdds {
    nodes: IndexSet<Node, FxBuildHasher>,
    /// The results of [`if_then_else`](Self::if_then_else).
    computed: FxHashMap<[Bdd; 3], Bdd>,
    steps_left: usize,
}

impl Bdds {
    /// All operations together may take so many steps. After that, each answers `None`.
    pub fn with_limit(steps: usize) -> Self {
        let constant = |value| Node { variable: Variable::MAX, yes: value, no: value };
        let nodes = [Bdd::FALSE, Bdd::TRUE].into_iter().map(constant).collect();
        Self { nodes, computed: FxHashMap::default(), steps_left: steps }
    }

    /// Allows so many steps from now on.
    pub fn set_limit(&mut self, steps: usize) {
        self.steps_left = steps;
    }

    /// The number of results that it stores, which is about proportional to its memory.
    pub fn size(&self) -> usize {
        self.computed.len()
    }

    /// The first test of a function.
    pub fn root(&self, function: Bdd) -> Node {
        self.nodes[function.0 as usize]
    }

    /// The function that is just this variable.
    pub fn variable(&mut self, variable: Variable) -> Bdd {
        self.node(Node { variable, yes: Bdd::TRUE, no: Bdd::FALSE })
    }

    /// Negation.
    pub fn not(&mut self, operand: Bdd) -> Option<Bdd> {
        self.if_then_else(operand, Bdd::FALSE, Bdd::TRUE)
    }

    /// Conjunction.
    pub fn and(&mut self, one: Bdd, other: Bdd) -> Option<Bdd> {
        self.if_then_else(one.min(other), one.max(other), Bdd::FALSE)
    }

    /// Disjunction.
    pub fn or(&mut self, one: Bdd, other: Bdd) -> Option<Bdd> {
        self.if_then_else(one.min(other), Bdd::TRUE, one.max(other))
    }

    /// The conjunction of any number of functions.
    pub fn all(&mut self, operands: impl IntoIterator<Item = Bdd>) -> Option<Bdd> {
        operands.into_iter().try_fold(Bdd::TRUE, |all, operand| self.and(all, operand))
    }

    fn node(&mut self, node: Node) -> Bdd {
        if node.yes == node.no { node.yes } else { Bdd(self.nodes.insert_full(node).0 as u32) }
    }

    /// The function that is `then` where `condition` holds, and `otherwise` elsewhere.
    pub fn if_then_else(&mut self, condition: Bdd, then: Bdd, otherwise: Bdd) -> Option<Bdd> {
        let operands = [condition, then, otherwise];
        match operands {
            [Bdd::TRUE, ..] => return Some(then),
            [Bdd::FALSE, ..] => return Some(otherwise),
            [_, Bdd::TRUE, Bdd::FALSE] => return Some(condition),
            _ if then == otherwise => return Some(then),
            _ => {}
        }
        if let Some(&known) = self.computed.get(&operands) {
            return Some(known);
        }
        self.steps_left = self.steps_left.checked_sub(1)?;
        let nodes = operands.map(|operand| self.nodes[operand.0 as usize]);
        let variable = nodes[0].variable.min(nodes[1].variable).min(nodes[2].variable);
        let mut cofactor = |branch: fn(Node) -> Bdd| {
            let [condition, then, otherwise] = std::array::from_fn(|index| {
                if nodes[index].variable == variable { branch(nodes[index]) } else { operands[index] }
            });
            self.if_then_else(condition, then, otherwise)
        };
        let (yes, no) = (cofactor(|node| node.yes)?, cofactor(|node| node.no)?);
        let result = self.node(Node { variable, yes, no });
        self.computed.insert(operands, result);
        Some(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_functions_are_one_node() {
        let mut bdds = Bdds::with_limit(100);
        let [a, b, c] = [0, 1, 2].map(|variable| bdds.variable(variable));
        let [with_b, with_c] = [b, c].map(|other| bdds.and(a, other).unwrap());
        let either = bdds.or(c, b).unwrap();
        assert_eq!(bdds.or(with_b, with_c), bdds.and(either, a));
        assert_ne!(bdds.or(with_b, c), bdds.and(either, a));
        let neither = bdds.not(either).unwrap();
        assert_eq!(bdds.or(neither, either), Some(Bdd::TRUE));
    }

    #[test]
    fn an_operation_past_the_limit_has_no_answer() {
        let mut bdds = Bdds::with_limit(0);
        let [a, b] = [0, 1].map(|variable| bdds.variable(variable));
        assert_eq!(bdds.and(a, b), None);
    }
}
