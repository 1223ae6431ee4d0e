//! Decides whether a formula holds in some state within the invariant.
//!
//! A proof relies only on [`SatResult::Unsat`]. The only constraints added to a formula are that each place has one of
//! its contents, and that the last move has at most one start and one end. All other inputs are free.

use std::collections::BTreeMap;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use zrf_base::Budget;

use super::{Bit, Cube, Gate, Input, Predicate, SymbolicState, by_bdd, predicates_by_place};
use crate::matching::ProductSquare;

/// Learnt clauses after which one query is given up, so that it does not take the time of all the others.
const MAX_CONFLICTS: usize = 100_000;
/// A query that is still open after so many is tried as a binary decision diagram.
const CONFLICTS_BEFORE_BDD: usize = 500;

/// How hard a query is tried. Past that, its result is unknown.
#[derive(Clone, Copy)]
pub struct Effort {
    /// For a formula that needs the solver.
    pub max_gates: usize,
    /// Whether it goes on after [`CONFLICTS_BEFORE_BDD`].
    pub persists: bool,
}

impl Effort {
    pub const FULL: Self = Self { max_gates: usize::MAX, persists: true };
    pub const BRIEF: Self = Self { persists: false, ..Self::FULL };
}

pub enum SatResult {
    Unsat,
    /// The formula holds wherever this cube does.
    Sat(Cube),
    Unknown,
}

impl SatResult {
    pub fn is_unsat(&self) -> bool {
        matches!(self, Self::Unsat)
    }
}

/// A quick test without the solver. It errs towards yes.
pub fn may_be_satisfiable(state: &SymbolicState, formula: Bit) -> bool {
    formula != Bit::FALSE && is_consistent(state, &state.circuit.implied_cube(formula))
}

/// Whether a sorted cube gives no input two values, and leaves each place some content.
fn is_consistent(state: &SymbolicState, cube: &Cube) -> bool {
    let has_content = |place, values| state.contents_satisfying(place, values).next().is_some();
    !cube.windows(2).any(|pair| pair[0].0 == pair[1].0)
        && predicates_by_place(cube).iter().all(|(&place, values)| has_content(place, values))
}

pub fn solve(state: &SymbolicState, formula: Bit, effort: Effort, budget: Budget) -> SatResult {
    let conjuncts = state.circuit.conjuncts([formula]);
    let cube = state.circuit.inputs_among(&conjuncts);
    if formula == Bit::FALSE || !is_consistent(state, &cube) {
        return SatResult::Unsat;
    }
    let reads_last_move =
        cube.iter().any(|(input, _)| matches!(input, Input::LastFrom(_) | Input::LastTo(_)));
    if cube.len() == conjuncts.len() && !reads_last_move {
        return SatResult::Sat(cube);
    }

    let solver = Solver::new(SolverOpts::default(), SolverLimits::new(CONFLICTS_BEFORE_BDD, budget));
    let mut encoder = Encoder { state, solver, variables: FxHashMap::default() };
    let Some(inputs) = encoder.encode_gates(formula, effort.max_gates) else { return SatResult::Unknown };
    encoder.encode_last_move(&inputs);
    encoder.encode_invariant(&inputs);
    encoder.add_clause([encoder.literal(formula)]);
    let mut answer = encoder.solver.solve_limited(&[]);
    if answer == lbool::UNDEF && effort.persists && !budget.is_spent() {
        if by_bdd::is_unsatisfiable(state, formula) {
            return SatResult::Unsat;
        }
        *encoder.solver.cb_mut() = SolverLimits::new(MAX_CONFLICTS, budget);
        answer = encoder.solver.solve_limited(&[]);
    }
    match answer {
        answer if answer == lbool::FALSE => SatResult::Unsat,
        answer if answer == lbool::TRUE => SatResult::Sat(encoder.justification(formula)),
        _ => SatResult::Unknown,
    }
}

struct SolverLimits<'c> {
    conflicts_left: usize,
    must_stop: bool,
    budget: Budget<'c>,
}

impl<'c> SolverLimits<'c> {
    fn new(conflicts: usize, budget: Budget<'c>) -> Self {
        Self { conflicts_left: conflicts, must_stop: false, budget }
    }
}

impl Callbacks for SolverLimits<'_> {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }

    fn on_restart(&mut self) {
        self.must_stop = self.conflicts_left == 0 || self.budget.is_spent();
    }

    fn stop(&self) -> bool {
        self.must_stop
    }
}

/// Turns one query into clauses.
struct Encoder<'s, 'c> {
    state: &'s SymbolicState<'s>,
    solver: Solver<SolverLimits<'c>>,
    variables: FxHashMap<Bit, Lit>,
}

impl Encoder<'_, '_> {
    fn new_variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn literal(&self, bit: Bit) -> Lit {
        self.variables[&bit.positive()] ^ bit.is_negated()
    }

    fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    /// The Tseitin encoding of the gates below `root`. Returns the inputs among them, or `None` if there are too many.
    fn encode_gates(&mut self, root: Bit, max_gates: usize) -> Option<Vec<(Input, Lit)>> {
        let (mut stack, mut gates) = (vec![root.positive()], Vec::new());
        while let Some(bit) = stack.pop() {
            if self.variables.contains_key(&bit) {
                continue;
            }
            if gates.len() == max_gates {
                return None;
            }
            let variable = self.new_variable();
            self.variables.insert(bit, variable);
            gates.push(bit);
            if let Gate::And(one, other) = self.state.circuit.gate(bit) {
                stack.extend([one.positive(), other.positive()]);
            }
        }
        let mut inputs = Vec::new();
        for bit in gates {
            let output = self.literal(bit);
            match self.state.circuit.gate(bit) {
                Gate::False => self.add_clause([!output]),
                Gate::Input(input) => inputs.push((input, output)),
                Gate::And(one, other) => {
                    let (one, other) = (self.literal(one), self.literal(other));
                    self.add_clause([!output, one]);
                    self.add_clause([!output, other]);
                    self.add_clause([output, !one, !other]);
                }
            }
        }
        Some(inputs)
    }

    /// At most one `LastFrom` holds, and at most one `LastTo`, by the sequential encoding.
    fn encode_last_move(&mut self, inputs: &[(Input, Lit)]) {
        let (mut any_start, mut any_end) = (None, None);
        for &(input, literal) in inputs {
            let any_so_far = match input {
                Input::LastFrom(_) => &mut any_start,
                Input::LastTo(_) => &mut any_end,
                _ => continue,
            };
            let any = self.new_variable();
            self.add_clause([!literal, any]);
            if let Some(any_earlier) = any_so_far.replace(any) {
                self.add_clause([!any_earlier, any]);
                self.add_clause([!any_earlier, !literal]);
            }
        }
    }

    /// The predicates of each place have the values that one of its contents gives them.
    fn encode_invariant(&mut self, inputs: &[(Input, Lit)]) {
        let mut places = BTreeMap::<ProductSquare, Vec<(Predicate, Lit)>>::new();
        for &(input, literal) in inputs {
            if let Input::Holds(place, predicate) = input {
                places.entry(place).or_default().push((predicate, literal));
            }
        }
        let state = self.state;
        for (place, predicates) in places {
            let valuation = |id| -> Vec<Lit> {
                let signed =
                    |&(predicate, literal): &(_, Lit)| literal ^ !state.evaluate(predicate, place, id);
                predicates.iter().map(signed).collect()
            };
            let valuations: IndexSet<_> =
                state.invariant.domain(place).map(|(id, _)| valuation(id)).collect();
            let mut selectors = Vec::new();
            for valuation in valuations {
                let selector = self.new_variable();
                for literal in valuation {
                    self.add_clause([!selector, literal]);
                }
                selectors.push(selector);
            }
            self.add_clause(selectors);
        }
    }

    /// A small part of the model that is enough to make `root` true.
    fn justification(&self, root: Bit) -> Cube {
        let is_true = |bit: Bit| self.solver.value_lit(self.literal(bit)) == lbool::TRUE;
        let (mut stack, mut visited, mut cube) = (vec![root], FxHashSet::default(), Cube::new());
        while let Some(bit) = stack.pop() {
            if !visited.insert(bit) {
                continue;
            }
            match self.state.circuit.gate(bit) {
                Gate::False => {}
                Gate::Input(input) => cube.push((input, !bit.is_negated())),
                Gate::And(one, other) if !bit.is_negated() => stack.extend([one, other]),
                Gate::And(one, other) => {
                    // One false operand is enough. One that is already justified adds nothing to the cube.
                    let reasons = [!one, !other].into_iter().filter(|&bit| is_true(bit));
                    stack.extend(reasons.min_by_key(|bit| !visited.contains(bit)));
                }
            }
        }
        cube
    }
}
