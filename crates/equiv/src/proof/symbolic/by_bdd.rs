//! Refutes a formula by building its binary decision diagram.
//!
//! That is quick for just the formulas on which a SAT solver is slow: those that compare two ways to compute many
//! conditions on a few lines of squares, as the flips of Reversi are.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use zrf_base::bdd::{Bdd, Bdds, Variable};

use super::{Bit, Gate, Input, Predicate, SymbolicState};
use crate::matching::ProductSquare;

const MAX_STEPS: usize = 400_000;
/// The operations recurse once for each variable.
const MAX_VARIABLES: Variable = 600;

/// What a group of neighbouring variables is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Place(ProductSquare),
    /// Any other input, which is taken to be free.
    Free(Input),
}

/// Whether a formula holds in no state within the invariant. It errs towards no.
pub fn is_unsatisfiable(state: &SymbolicState, formula: Bit) -> bool {
    diagram(state, formula) == Some(Bdd::FALSE)
}

fn diagram(state: &SymbolicState, formula: Bit) -> Option<Bdd> {
    let (gates, mut bdds) = (gates_below(state, formula), Bdds::with_limit(MAX_STEPS));
    // Gates were made in the order in which the rules test squares, and that is a good order for the variables.
    let mut subjects = IndexMap::<Subject, IndexSet<Bit>>::new();
    for &bit in &gates {
        let Gate::And(one, other) = state.circuit.gate(bit) else { continue };
        for operand in [one, other].map(Bit::positive) {
            match state.circuit.gate(operand) {
                Gate::Input(Input::Holds(place, _)) => subjects.entry(Subject::Place(place)),
                Gate::Input(input) => subjects.entry(Subject::Free(input)),
                Gate::False | Gate::And(..) => continue,
            }
            .or_default()
            .insert(operand);
        }
    }
    let (mut values, mut next_variable) = (FxHashMap::default(), 0);
    for (subject, inputs) in subjects {
        let valuations = match subject {
            Subject::Place(place) => valuations(state, place, &inputs),
            Subject::Free(_) => vec![vec![true], vec![false]],
        };
        // Each variable but the last chooses one valuation, unless an earlier one has.
        for (index, &input) in inputs.iter().enumerate() {
            let value = |valuation: &Vec<bool>| if valuation[index] { Bdd::TRUE } else { Bdd::FALSE };
            let (last, earlier) = valuations.split_last()?;
            let mut function = value(last);
            for (offset, valuation) in earlier.iter().enumerate().rev() {
                let is_chosen = bdds.variable(next_variable + offset as Variable);
                function = bdds.if_then_else(is_chosen, value(valuation), function)?;
            }
            values.insert(input, function);
        }
        next_variable =
            Some(next_variable + valuations.len() as Variable - 1).filter(|&next| next < MAX_VARIABLES)?;
    }
    let signed = |bdds: &mut Bdds, values: &FxHashMap<Bit, Bdd>, bit: Bit| {
        let value = *values.get(&bit.positive())?;
        if bit.is_negated() { bdds.not(value) } else { Some(value) }
    };
    for bit in gates {
        if let Gate::And(one, other) = state.circuit.gate(bit) {
            let (one, other) = (signed(&mut bdds, &values, one)?, signed(&mut bdds, &values, other)?);
            values.insert(bit, bdds.and(one, other)?);
        }
    }
    signed(&mut bdds, &values, formula)
}

/// Each comes after its operands.
fn gates_below(state: &SymbolicState, root: Bit) -> BTreeSet<Bit> {
    let (mut pending, mut gates) = (vec![root.positive()], BTreeSet::new());
    while let Some(bit) = pending.pop() {
        if gates.insert(bit)
            && let Gate::And(one, other) = state.circuit.gate(bit)
        {
            pending.extend([one.positive(), other.positive()]);
        }
    }
    gates
}

/// The values that the contents of a place give to some inputs about it, each combination once.
fn valuations(state: &SymbolicState, place: ProductSquare, inputs: &IndexSet<Bit>) -> Vec<Vec<bool>> {
    let predicate = |&bit: &Bit| match state.circuit.gate(bit) {
        Gate::Input(Input::Holds(_, predicate)) => Some(predicate),
        _ => None,
    };
    let predicates: Vec<Predicate> = inputs.iter().filter_map(predicate).collect();
    let valuation = |(id, _)| predicates.iter().map(|&each| state.evaluate(each, place, id)).collect();
    state.invariant.domain(place).map(valuation).collect::<IndexSet<_>>().into_iter().collect()
}
