//! Conditions on the board, and whether one implies a disjunction of others.
//!
//! A [`Condition`] is a conjunction of tests on squares, which logic minimisation calls a cube. A list of them is a
//! formula in disjunctive normal form. That is exponentially long for "none of these patterns", so a condition may also
//! have *exclusions*: cubes of which none may hold.

use std::collections::BTreeSet;

use smallvec::SmallVec;
use zrf_definition::{Cell, Contents, Fact, Test};

/// An implication that needs more case splits than this is taken not to hold.
const MAX_SPLITS: usize = 500;

/// A conjunction of tests, at most one for each square. The default holds in every position.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Condition {
    /// Sorted by square. A square that may hold anything is left out.
    tests: Vec<(Cell, Test)>,
    /// They have none of their own.
    exclusions: Vec<Condition>,
}

/// Everything that can ever stand on a square, as one side sees it. Other positions are "don't care".
pub(super) type Domain<'d> = &'d dyn Fn(Cell) -> Contents;

/// Few conditions apply to one move, and lists of them are built in the innermost loop of lifting.
pub(super) type Disjunction<'c> = SmallVec<[&'c Condition; 8]>;

impl Condition {
    pub fn tests(&self) -> &[(Cell, Test)] {
        &self.tests
    }

    pub fn exclusions(&self) -> &[Self] {
        &self.exclusions
    }

    /// Adds an exclusion, less what the tests or another exclusion say already. Returns whether it can still hold.
    pub fn exclude(&mut self, mut excluded: Self, domain: Domain) -> bool {
        let own = |cell| Test { contents: self.test_on(cell).contents & domain(cell), ..self.test_on(cell) };
        if excluded.tests.iter().all(|(cell, test)| test.meets(&own(*cell))) {
            excluded.tests.retain(|(cell, test)| !test.includes(&self.test_on(*cell)));
            if excluded.tests.is_empty() {
                return false;
            }
            if !self.exclusions.iter().any(|known| known.includes(&excluded)) {
                self.exclusions.retain(|known| !excluded.includes(known));
                self.exclusions.push(excluded);
            }
        }
        true
    }

    /// Whether each of its tests follows from the other's test of that square.
    fn includes(&self, other: &Self) -> bool {
        self.tests.iter().all(|(cell, test)| test.includes(&other.test_on(*cell)))
    }

    /// The tests of both, without exclusions. `None` if they contradict each other.
    fn and(&self, other: &Self) -> Option<Self> {
        Self::for_move(None, self.tests.iter().chain(&other.tests).copied())
    }

    pub fn test_on(&self, cell: Cell) -> Test {
        self.index_of(cell).map_or(Test::ANY, |index| self.tests[index].1)
    }

    fn index_of(&self, cell: Cell) -> Result<usize, usize> {
        self.tests.binary_search_by_key(&cell, |&(tested, _)| tested)
    }

    pub fn set_test(&mut self, cell: Cell, test: Test) {
        match (self.index_of(cell), test == Test::ANY) {
            (Ok(index), true) => _ = self.tests.remove(index),
            (Ok(index), false) => self.tests[index].1 = test,
            (Err(index), false) => self.tests.insert(index, (cell, test)),
            (Err(_), true) => {}
        }
    }

    fn with_test(&self, cell: Cell, test: Test) -> Self {
        let mut condition = Self { tests: self.tests.clone(), exclusions: Vec::new() };
        condition.set_test(cell, test);
        condition
    }

    /// The conjunction of these tests for a move from `origin`, or `None` if they contradict each other.
    ///
    /// The moving piece is known to stand on its origin, so what a test says of that square's contents is dropped.
    pub fn for_move(origin: Option<Cell>, tests: impl IntoIterator<Item = (Cell, Test)>) -> Option<Self> {
        let mut condition = Self::default();
        for (cell, mut test) in tests {
            if Some(cell) == origin {
                test.contents = Contents::ANY;
            }
            condition.set_test(cell, condition.test_on(cell).and(test)?);
        }
        Some(condition)
    }

    /// The last move has one start and one end, so once a test names either, those that deny other squares are implied.
    pub fn drop_implied_last_move_tests(&mut self) {
        for fact in [Fact::Left.index(), Fact::Entered.index()] {
            if self.tests.iter().any(|(_, test)| test.facts[fact] == Some(true)) {
                for (_, test) in &mut self.tests {
                    test.facts[fact] = test.facts[fact].filter(|&answer| answer);
                }
            }
        }
        self.tests.retain(|(_, test)| *test != Test::ANY);
    }

    pub fn is_satisfiable(&self, domain: Domain) -> bool {
        self.tests.iter().all(|&(cell, test)| test.contents.meets(domain(cell)))
    }

    /// Whether, in every position of the domain where this holds, one of the alternatives holds too.
    ///
    /// If no single alternative suffices, it splits into two cases on one square (Shannon expansion).
    pub fn implies_any(&self, alternatives: &[&Self], domain: Domain) -> bool {
        // Most often one alternative says just the same.
        if alternatives.contains(&self) {
            return true;
        }
        let plain = alternatives.iter().copied().filter(|alternative| alternative.exclusions.is_empty());
        // A position that this condition excludes needs no alternative. Only exclusions about the same squares can help.
        let is_settled = |cube: &Self, about: &Self, also: Option<&Self>| {
            let is_related = |own: &&Self| own.tests.iter().any(|&(cell, _)| about.index_of(cell).is_ok());
            let mut others: Disjunction = also.into_iter().collect();
            plain
                .clone()
                .chain(self.exclusions.iter().filter(is_related))
                .for_each(|other| others.push(other));
            cube.implies_any_within(&others, domain, &mut { MAX_SPLITS })
        };
        let suffices = |alternative: &Self| {
            let is_harmless = |excluded: &Self| {
                self.exclusions.iter().any(|own| own.includes(excluded))
                    || self
                        .and(excluded)
                        .is_none_or(|both| !both.is_satisfiable(domain) || is_settled(&both, excluded, None))
            };
            is_settled(self, alternative, Some(alternative)) && alternative.exclusions.iter().all(is_harmless)
        };
        let mut excluding = alternatives.iter().filter(|alternative| !alternative.exclusions.is_empty());
        if excluding.any(|alternative| suffices(alternative)) {
            return true;
        }
        let others: Disjunction = plain.chain(&self.exclusions).collect();
        self.implies_any_within(&others, domain, &mut { MAX_SPLITS })
    }

    /// It takes no notice of exclusions.
    fn implies_any_within(&self, alternatives: &[&Self], domain: Domain, splits_left: &mut usize) -> bool {
        let own_test = |cell, test: Test| Test { contents: test.contents & domain(cell), ..test };
        let (mut split, mut fewest_open_tests) = (None, usize::MAX);
        let mut overlapping = Disjunction::new();
        'alternatives: for &alternative in alternatives {
            // Both lists are sorted, so one pass pairs them.
            let (mut undecided, mut open_tests, mut own_tests) = (None, 0, &self.tests[..]);
            for (cell, test) in &alternative.tests {
                while own_tests.first().is_some_and(|(tested, _)| tested < cell) {
                    own_tests = &own_tests[1..];
                }
                let stated =
                    own_tests.first().filter(|(tested, _)| tested == cell).map_or(&Test::ANY, |(_, own)| own);
                if stated == test {
                    continue;
                }
                let own = own_test(*cell, *stated);
                if test.includes(&own) {
                    continue;
                }
                if !test.meets(&own) {
                    continue 'alternatives;
                }
                undecided = undecided.or(Some((*cell, test)));
                open_tests += 1;
            }
            if undecided.is_none() {
                return true;
            }
            // The alternative that is nearest to holding needs the fewest cases.
            if open_tests < fewest_open_tests {
                (split, fewest_open_tests) = (undecided, open_tests);
            }
            overlapping.push(alternative);
        }
        // An alternative that covers only a part needs another for the rest.
        let Some((cell, test)) = split.filter(|_| overlapping.len() > 1 && *splits_left > 0) else {
            return false;
        };
        *splits_left -= 1;
        // The case that fails this alternative is the likelier to fail all.
        let cases = split_by(own_test(cell, self.test_on(cell)), test);
        cases
            .into_iter()
            .rev()
            .all(|case| self.with_test(cell, case).implies_any_within(&overlapping, domain, splits_left))
    }

    /// Beside other exclusions, a test that only rules out some types is one more of them. `kept` is left as it is.
    pub fn with_types_excluded(mut self, kept: &dyn Fn(Cell) -> bool) -> Self {
        if !self.exclusions.is_empty() {
            let rules_out_types = |(cell, test): &mut (Cell, Test)| {
                test.admits_empty() && !test.contents.is_plain() && !test.has_facts() && !kept(*cell)
            };
            for (cell, test) in self.tests.extract_if(.., rules_out_types) {
                let tests = vec![(cell, Test::of(Contents::ANY & !test.contents))];
                self.exclusions.push(Self { tests, exclusions: Vec::new() });
            }
        }
        self
    }

    /// Weakens each test as far as it can, so that the result still implies one of the alternatives.
    pub fn weakened_within(&self, alternatives: &[&Self]) -> Self {
        let mut weakest = self.clone();
        if !self.exclusions.is_empty() {
            return weakest;
        }
        for &(cell, original) in &self.tests {
            weakest.try_test(cell, original.contents.into(), alternatives);
            let mut additions = vec![Contents::ANY, Contents::EMPTY, Contents::ENEMY, Contents::FRIEND];
            // A test of colour alone would only be cluttered by the piece types that another condition names.
            if !original.contents.is_plain() {
                additions.extend(
                    alternatives.iter().map(|other| other.test_on(cell).contents).collect::<BTreeSet<_>>(),
                );
            }
            for addition in additions {
                let test = weakest.test_on(cell);
                weakest.try_test(cell, Test { contents: test.contents | addition, ..test }, alternatives);
            }
        }
        weakest
    }

    /// Replaces the test on a square, if the result still implies one of the alternatives.
    fn try_test(&mut self, cell: Cell, test: Test, alternatives: &[&Self]) {
        if test != self.test_on(cell)
            && self.with_test(cell, test).implies_any(alternatives, &|_| Contents::ANY)
        {
            self.set_test(cell, test);
        }
    }
}

/// Splits `test` into two cases that `by` tells apart: on a fact that `test` leaves open, or else on the contents.
fn split_by(test: Test, by: &Test) -> [Test; 2] {
    match by.each_fact().find(|&(fact, _)| test.facts[fact.index()].is_none()) {
        Some((fact, _)) => [true, false].map(|answer| test.with(fact, answer)),
        None => [
            Test { contents: test.contents & by.contents, ..test },
            Test { contents: test.contents & !by.contents, ..test },
        ],
    }
}
