//! Puts a question about the model to the SAT solver.

use std::collections::BTreeMap;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use zrf_base::Budget;

use super::{
    circuit::{Bit, Gate, Input, Trait},
    model::Model,
};
use crate::matching::Place;

/// Learnt clauses after which one question is given up.
const MOST_CONFLICTS: usize = 100_000;

/// Inputs with their values.
pub(super) type Cube = Vec<(Input, bool)>;

pub(super) enum Answer {
    Never,
    /// It holds wherever these do.
    When(Cube),
    Unknown,
}

/// What a cube asks of each place.
pub(super) fn by_place(cube: &[(Input, bool)]) -> BTreeMap<Place, Vec<(Trait, bool)>> {
    let mut places = BTreeMap::<_, Vec<_>>::new();
    for &(input, value) in cube {
        if let Input::Holds(place, what) = input {
            places.entry(place).or_default().push((what, value));
        }
    }
    places
}

impl Model<'_> {
    /// The inputs that a bit cannot do without, and whether they are all that it needs.
    pub fn needs(&self, bit: Bit) -> (Cube, bool) {
        let conjuncts = self.circuit.conjuncts([bit]);
        let cube: Cube = (conjuncts.iter())
            .filter_map(|&bit| match self.circuit.gate(bit) {
                Gate::Input(input) => Some((input, !bit.is_negated())),
                _ => None,
            })
            .collect();
        let is_whole = cube.len() == conjuncts.len();
        (cube, is_whole)
    }

    /// A quick test that errs towards yes.
    pub fn may_hold(&self, bit: Bit) -> bool {
        bit != Bit::FALSE && self.allows(&self.needs(bit).0)
    }

    fn allows(&self, cube: &Cube) -> bool {
        !cube.windows(2).any(|pair| pair[0].0 == pair[1].0)
            && by_place(cube).iter().all(|(&place, answers)| self.fitting(place, answers).next().is_some())
    }

    /// Whether a bit holds in some position within the invariant.
    pub fn solve(&self, bit: Bit, most_gates: usize, budget: Budget) -> Answer {
        let (cube, is_whole) = self.needs(bit);
        if bit == Bit::FALSE || !self.allows(&cube) {
            return Answer::Never;
        }
        if is_whole && !cube.iter().any(|(input, _)| matches!(input, Input::LastFrom(_) | Input::LastTo(_))) {
            return Answer::When(cube);
        }
        let solver = Solver::new(SolverOpts::default(), Patience { conflicts: 0, is_spent: false, budget });
        let mut encoding = Encoding { model: self, solver, variables: FxHashMap::default() };
        let Some(inputs) = encoding.gates(bit, most_gates) else { return Answer::Unknown };
        encoding.invariant(&inputs);
        encoding.clause([encoding.literal(bit)]);
        match encoding.solver.solve_limited(&[]) {
            answer if answer == lbool::FALSE => Answer::Never,
            answer if answer == lbool::TRUE => Answer::When(encoding.reasons(bit)),
            _ => Answer::Unknown,
        }
    }
}

struct Patience<'c> {
    conflicts: usize,
    is_spent: bool,
    budget: Budget<'c>,
}

impl Callbacks for Patience<'_> {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts += 1;
    }

    fn on_restart(&mut self) {
        self.is_spent = self.conflicts > MOST_CONFLICTS || self.budget.is_spent();
    }

    fn stop(&self) -> bool {
        self.is_spent
    }
}

struct Encoding<'m, 'c> {
    model: &'m Model<'m>,
    solver: Solver<Patience<'c>>,
    variables: FxHashMap<Bit, Lit>,
}

impl Encoding<'_, '_> {
    fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn literal(&self, bit: Bit) -> Lit {
        self.variables[&bit.positive()] ^ bit.is_negated()
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    /// Defines a bit and all below it, and gives the inputs among them. `None` if there are too many.
    fn gates(&mut self, top: Bit, most: usize) -> Option<Vec<(Input, Lit)>> {
        let (mut open, mut met, mut inputs) = (vec![top.positive()], Vec::new(), Vec::new());
        while let Some(bit) = open.pop() {
            if !self.variables.contains_key(&bit) {
                let variable = self.variable();
                self.variables.insert(bit, variable);
                met.push(bit);
                (met.len() <= most).then_some(())?;
                if let Gate::And(one, other) = self.model.circuit.gate(bit) {
                    open.extend([one.positive(), other.positive()]);
                }
            }
        }
        for bit in met {
            let own = self.literal(bit);
            match self.model.circuit.gate(bit) {
                Gate::False => self.clause([!own]),
                Gate::Input(input) => inputs.push((input, own)),
                Gate::And(one, other) => {
                    let (one, other) = (self.literal(one), self.literal(other));
                    self.clause([!own, one]);
                    self.clause([!own, other]);
                    self.clause([own, !one, !other]);
                }
            }
        }
        Some(inputs)
    }

    /// Each place holds one of its contents, and the last move has one start and one end.
    fn invariant(&mut self, inputs: &[(Input, Lit)]) {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        let mut any_so_far = [None, None];
        for &(input, literal) in inputs {
            let end = match input {
                Input::Holds(place, what) => {
                    places.entry(place).or_default().push((what, literal));
                    continue;
                }
                Input::LastFrom(_) => 0,
                Input::LastTo(_) => 1,
                _ => continue,
            };
            let any = self.variable();
            self.clause([!literal, any]);
            if let Some(earlier) = any_so_far[end].replace(any) {
                self.clause([!earlier, any]);
                self.clause([!earlier, !literal]);
            }
        }
        for (place, traits) in places {
            let model = self.model;
            let answers =
                |n| traits.iter().map(|&(what, own)| own ^ !model.is_true_at(what, place, n)).collect();
            let options: IndexSet<Vec<Lit>> = (0..model.contents[place].len() as u32).map(answers).collect();
            let mut choices = Vec::new();
            for option in options {
                let choice = self.variable();
                option.into_iter().for_each(|answer| self.clause([!choice, answer]));
                choices.push(choice);
            }
            self.clause(choices);
        }
    }

    /// Few inputs of the solution that are enough to make a bit true.
    fn reasons(&self, top: Bit) -> Cube {
        let is_true = |bit: Bit| self.solver.value_lit(self.literal(bit)) == lbool::TRUE;
        let (mut open, mut met, mut cube) = (vec![top], FxHashSet::default(), Cube::new());
        while let Some(bit) = open.pop() {
            match self.model.circuit.gate(bit) {
                _ if !met.insert(bit) => {}
                Gate::False => {}
                Gate::Input(input) => cube.push((input, !bit.is_negated())),
                Gate::And(one, other) if !bit.is_negated() => open.extend([one, other]),
                Gate::And(one, other) => {
                    let failing = [!one, !other].into_iter().filter(|&bit| is_true(bit));
                    open.extend(failing.min_by_key(|bit| !met.contains(bit)));
                }
            }
        }
        cube
    }
}
