//! Works out when a block has each of its moves, and when a move has each of its effects, as binary decision diagrams.
//!
//! A ground diagram has exponentially many paths if a move has several effects that do not depend on each other. The
//! condition of each effect by itself is small, and does not depend on the order in which the author tested squares.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use zrf_base::bdd::{Bdd, Bdds, Variable};
use zrf_engine::ground::{Atom, Class, Colours, Diagrams, MoveId, Node, NodeId};
use zrf_rules::{Square, interpreter::Effect};

use super::{
    branch::{Branch, ContentCase, ContentTest},
    prime_cover::{self, Product},
};

/// For the diagram of one block from one square.
const MAX_STEPS: usize = 2_000_000;
/// The most branches that the condition of one move, or of one side effect, may have.
const MAX_BRANCHES: usize = 500;
/// Up to so many, branches that exclude each other are kept, since they have the tests that the author wrote.
pub(super) const FEW_BRANCHES: usize = 24;
const MAX_EXCLUSIONS: usize = 200;
/// The store is emptied once it has so many results.
const MAX_STORED: usize = 2_000_000;
/// The variables of one subject are next to each other in the order.
const VARIABLES_PER_SUBJECT: Variable = 256;
/// The first two variables of a square. The second is about a square that is not empty, as are all later ones.
const IS_EMPTY: Variable = 0;
const IS_ENEMY: Variable = 1;
const FIRST_CLASS: Variable = 2;

/// An `Add` node of a ground diagram.
pub(super) struct GuardedMove {
    pub id: MoveId,
    /// When it is reached.
    pub guard: Bdd,
    /// In the order queued, each with when the move is reached and has it.
    pub effects: Vec<((Square, Effect), Bdd)>,
}

impl GuardedMove {
    /// Makes it the move that is reached where either is, with the effects that each has there.
    pub fn absorb(&mut self, other: Self, bdds: &mut Bdds) -> Option<()> {
        self.guard = bdds.or(self.guard, other.guard)?;
        for (effect, condition) in other.effects {
            match self.effects.iter_mut().find(|(own, _)| *own == effect) {
                Some((_, own)) => *own = bdds.or(*own, condition)?,
                None => self.effects.push((effect, condition)),
            }
        }
        Some(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Contents(Square),
    Fact(Atom),
}

/// The paths from the root to one node.
#[derive(Clone)]
struct Paths {
    guard: Bdd,
    /// The effects since the last `Add`, each with when it was queued, given the guard.
    queued: Vec<(Queued, Bdd)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Queued {
    effect: (Square, Effect),
    /// How many like it come before it in the queue.
    earlier: usize,
}

/// Every function here answers `None` for what is too large.
pub(super) struct Formulas {
    pub bdds: Bdds,
    /// In the order in which the latest diagram asks about them. So a rule has the same formulas from every square.
    subjects: IndexSet<Subject, FxBuildHasher>,
    classes: IndexSet<Class, FxBuildHasher>,
}

impl Formulas {
    pub fn new() -> Self {
        Self { bdds: Bdds::with_limit(0), subjects: IndexSet::default(), classes: IndexSet::default() }
    }

    /// The moves of a diagram. Formulas from earlier calls lose their meaning.
    pub fn moves_of(&mut self, diagrams: &Diagrams, root: NodeId) -> Option<Vec<GuardedMove>> {
        if self.bdds.size() > MAX_STORED {
            *self = Self::new();
        }
        self.bdds.set_limit(MAX_STEPS);
        self.subjects.clear();
        let mut frontier = BTreeMap::from([(root, Paths { guard: Bdd::TRUE, queued: Vec::new() })]);
        let mut moves = Vec::new();
        // Successors have lower numbers, so the highest node has all its incoming paths.
        while let Some((id, mut paths)) = frontier.pop_last() {
            match diagrams[id] {
                Node::End | Node::Hit => {}
                Node::Test { atom, yes, no } => {
                    let holds = self.atom(atom)?;
                    let (passing, failing) = (
                        self.bdds.and(holds, paths.guard)?,
                        self.bdds.if_then_else(holds, Bdd::FALSE, paths.guard)?,
                    );
                    self.arrive(&mut frontier, yes, Paths { guard: passing, queued: paths.queued.clone() })?;
                    self.arrive(&mut frontier, no, Paths { guard: failing, ..paths })?;
                }
                Node::Queue { square, effect, next } => {
                    // Only a flip does more the second time.
                    let is_again = |queued: &&(Queued, Bdd)| {
                        queued.0.effect == (square, effect) && effect == Effect::Flip
                    };
                    let new = Queued {
                        effect: (square, effect),
                        earlier: paths.queued.iter().filter(is_again).count(),
                    };
                    paths.queued.retain(|&(queued, _)| queued != new);
                    paths.queued.push((new, Bdd::TRUE));
                    self.arrive(&mut frontier, next, paths)?;
                }
                Node::Add { step, next } => {
                    let mut effects = Vec::new();
                    for (Queued { effect, .. }, condition) in std::mem::take(&mut paths.queued) {
                        effects.push((effect, self.bdds.and(condition, paths.guard)?));
                    }
                    moves.push(GuardedMove { id: step, guard: paths.guard, effects });
                    self.arrive(&mut frontier, next, paths)?;
                }
            }
        }
        moves.sort_by_key(|each| each.id);
        Some(moves)
    }

    fn arrive(&mut self, frontier: &mut BTreeMap<NodeId, Paths>, node: NodeId, new: Paths) -> Option<()> {
        if new.guard == Bdd::FALSE || node == NodeId::END {
            return Some(());
        }
        let Some(known) = frontier.get_mut(&node) else {
            frontier.insert(node, new);
            return Some(());
        };
        for &(effect, _) in &new.queued {
            if known.queued.iter().all(|&(other, _)| other != effect) {
                known.queued.push((effect, Bdd::FALSE));
            }
        }
        for (effect, condition) in &mut known.queued {
            let on_new =
                new.queued.iter().find(|(other, _)| other == effect).map_or(Bdd::FALSE, |&(_, own)| own);
            *condition = self.bdds.if_then_else(new.guard, on_new, *condition)?;
        }
        known.guard = self.bdds.or(known.guard, new.guard)?;
        Some(())
    }

    fn atom(&mut self, atom: Atom) -> Option<Bdd> {
        let Atom::Holds(square, class) = atom else { return Some(self.variable(Subject::Fact(atom), 0)) };
        let subject = Subject::Contents(square);
        let is_empty = self.variable(subject, IS_EMPTY);
        let question = match class {
            Class::Empty => return Some(is_empty),
            Class::Friend | Class::Enemy => IS_ENEMY,
            _ => Some(FIRST_CLASS + self.classes.insert_full(class).0 as Variable)
                .filter(|&question| question < VARIABLES_PER_SUBJECT)?,
        };
        let answer = self.variable(subject, question);
        let of_piece = if class == Class::Friend { self.bdds.not(answer)? } else { answer };
        self.bdds.if_then_else(is_empty, Bdd::FALSE, of_piece)
    }

    fn variable(&mut self, subject: Subject, question: Variable) -> Bdd {
        self.bdds
            .variable(self.subjects.insert_full(subject).0 as Variable * VARIABLES_PER_SUBJECT + question)
    }

    /// The squares on whose contents a formula depends.
    pub fn tested_squares(&self, formula: Bdd) -> BTreeSet<Square> {
        let (mut pending, mut visited, mut squares) = (vec![formula], FxHashSet::default(), BTreeSet::new());
        while let Some(rest) = pending.pop() {
            let node = self.bdds.root(rest);
            if visited.insert(rest)
                && let Some(subject) =
                    self.subjects.get_index((node.variable / VARIABLES_PER_SUBJECT) as usize)
            {
                if let Subject::Contents(square) = *subject {
                    squares.insert(square);
                }
                pending.extend([node.yes, node.no]);
            }
        }
        squares
    }

    /// The number of squares and facts that the latest diagram asks about.
    pub fn subject_count(&self) -> usize {
        self.subjects.len()
    }

    /// A formula as few branches, which may overlap. `None` if there are too many.
    pub fn cover(&mut self, formula: Bdd) -> Option<Vec<Branch>> {
        if let Some(few) = self.branches(formula, FEW_BRANCHES) {
            return Some(few);
        }
        let products = prime_cover::products(&mut self.bdds, [formula; 2], MAX_BRANCHES);
        let exclusive = self.branches(formula, products.as_ref().map_or(MAX_BRANCHES, Vec::len));
        exclusive.or_else(|| Some(products?.iter().map(|product| self.branch_of(product)).collect()))
    }

    /// A formula where it is known that `given` holds, without the tests that only say so.
    pub fn cover_given(&mut self, formula: Bdd, given: Bdd) -> Option<Vec<Branch>> {
        let upper = self.bdds.if_then_else(given, formula, Bdd::TRUE)?;
        let products = prime_cover::products(&mut self.bdds, [formula, upper], MAX_BRANCHES)?;
        Some(products.iter().map(|product| self.branch_of(product)).collect())
    }

    /// A formula as one branch with fewer than `limit` exclusions.
    pub fn as_exclusions(&mut self, formula: Bdd, limit: usize) -> Option<Branch> {
        let mut hull = Bdd::TRUE;
        for subject in (0..self.subjects.len() as Variable).rev() {
            let allowed = self.projection(formula, subject, &mut FxHashMap::default())?;
            hull = self.bdds.and(allowed, hull)?;
        }
        let bounds = [self.bdds.if_then_else(formula, Bdd::FALSE, hull)?, self.bdds.not(formula)?];
        let products =
            prime_cover::products(&mut self.bdds, bounds, limit.min(MAX_EXCLUSIONS).checked_sub(1)?)?;
        let exclusions = products.iter().map(|product| self.branch_of(product)).collect();
        Some(Branch { exclusions, ..self.branches(hull, 2)?.pop()? })
    }

    /// What a formula allows of one subject, whatever the others are.
    fn projection(
        &mut self,
        formula: Bdd,
        subject: Variable,
        known: &mut FxHashMap<Bdd, Bdd>,
    ) -> Option<Bdd> {
        let node = self.bdds.root(formula);
        if node.variable / VARIABLES_PER_SUBJECT > subject {
            return Some(if formula == Bdd::FALSE { Bdd::FALSE } else { Bdd::TRUE });
        }
        if let Some(&projected) = known.get(&formula) {
            return Some(projected);
        }
        let (yes, no) =
            (self.projection(node.yes, subject, known)?, self.projection(node.no, subject, known)?);
        let projected = if node.variable / VARIABLES_PER_SUBJECT == subject {
            let tested = self.bdds.variable(node.variable);
            self.bdds.if_then_else(tested, yes, no)?
        } else {
            self.bdds.or(yes, no)?
        };
        known.insert(formula, projected);
        Some(projected)
    }

    fn branch_of(&self, product: &Product) -> Branch {
        let mut branch = Branch::default();
        let subject_of = |variable: Variable| (variable / VARIABLES_PER_SUBJECT) as usize;
        for answers in product.chunk_by(|one, other| subject_of(one.0) == subject_of(other.0)) {
            match self.subjects[subject_of(answers[0].0)] {
                Subject::Fact(atom) => branch.facts.push((atom, answers[0].1)),
                Subject::Contents(square) => branch.squares.push((square, self.content_test(answers))),
            }
        }
        branch
    }

    /// The variables after the first mean nothing on an empty square, so only the first can rule that out.
    fn content_test(&self, answers: &[(Variable, bool)]) -> ContentTest {
        let mut of_pieces = ContentCase { colours: Colours::EMPTY.others(), classes: Vec::new() };
        for &(variable, answer) in answers {
            match variable % VARIABLES_PER_SUBJECT {
                IS_EMPTY if answer => return Colours::EMPTY.into(),
                IS_EMPTY => {}
                IS_ENEMY => of_pieces.colours = if answer { Colours::ENEMY } else { Colours::FRIEND },
                question => of_pieces.classes.push((self.classes[(question - FIRST_CLASS) as usize], answer)),
            }
        }
        let mut test = ContentTest([of_pieces].into());
        if answers.iter().all(|(variable, _)| variable % VARIABLES_PER_SUBJECT != IS_EMPTY) {
            test.add(ContentCase { colours: Colours::EMPTY, classes: Vec::new() });
        }
        test
    }

    /// A formula as branches that exclude each other. `None` if there are more than `limit`.
    pub fn branches(&self, formula: Bdd, limit: usize) -> Option<Vec<Branch>> {
        let (mut pending, mut branches) = (vec![(formula, Branch::default())], Vec::new());
        while let Some((rest, branch)) = pending.pop() {
            if branches.len() + pending.len() >= limit {
                return None;
            }
            if rest == Bdd::TRUE {
                branches.push(branch);
                continue;
            }
            let (node, first_new) = (self.bdds.root(rest), pending.len());
            let index = node.variable / VARIABLES_PER_SUBJECT;
            match self.subjects.get_index(index as usize) {
                None => {}
                Some(&Subject::Fact(atom)) => {
                    for (next, answer) in
                        [(node.yes, true), (node.no, false)].into_iter().filter(|way| way.0 != Bdd::FALSE)
                    {
                        let facts = [&branch.facts[..], &[(atom, answer)]].concat();
                        pending.push((
                            next,
                            Branch { facts, squares: branch.squares.clone(), exclusions: Vec::new() },
                        ));
                    }
                }
                Some(&Subject::Contents(square)) => {
                    let mut outcomes = Vec::new();
                    self.add_outcomes(
                        rest,
                        index,
                        ContentCase { colours: Colours::ANY, classes: Vec::new() },
                        &mut outcomes,
                    );
                    let copies = std::iter::repeat_n(branch, outcomes.len());
                    for ((next, test), mut branch) in outcomes.into_iter().zip(copies) {
                        branch.squares.push((square, test));
                        pending.push((next, branch));
                    }
                }
            }
            pending[first_new..].reverse();
        }
        Some(branches)
    }

    /// Follows the variables of one square, and unites the cases that leave the same rest of the formula.
    fn add_outcomes(
        &self,
        rest: Bdd,
        subject: Variable,
        case: ContentCase,
        outcomes: &mut Vec<(Bdd, ContentTest)>,
    ) {
        let node = self.bdds.root(rest);
        if rest == Bdd::FALSE {
            return;
        }
        if node.variable / VARIABLES_PER_SUBJECT != subject {
            match outcomes.iter_mut().find(|(known, _)| *known == rest) {
                Some((_, test)) => test.add(case),
                None => outcomes.push((rest, ContentTest([case].into()))),
            }
            return;
        }
        for (next, answer) in [(node.yes, true), (node.no, false)] {
            let mut case = case.clone();
            let mut narrow = |colours: Colours| {
                case.colours = case.colours.and(if answer { colours } else { colours.others() });
            };
            match node.variable % VARIABLES_PER_SUBJECT {
                IS_EMPTY => narrow(Colours::EMPTY),
                IS_ENEMY => narrow(Colours::ENEMY),
                question => case.classes.push((self.classes[(question - FIRST_CLASS) as usize], answer)),
            }
            self.add_outcomes(next, subject, case, outcomes);
        }
    }
}
