//! Conditions on several squares at once, and whether some of them take in another.

use smallvec::SmallVec;
use zrf_definition::{Cell, Contents, Test};

/// A test for each of some squares, in their order.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Cube(pub Vec<(Cell, Test)>);

/// All that can ever stand on a square, as one side sees it.
pub(super) type Domain<'d> = &'d dyn Fn(Cell) -> Contents;

impl Cube {
    pub fn test(&self, cell: Cell) -> Test {
        self.0.binary_search_by_key(&cell, |&(own, _)| own).map_or(Test::ANY, |at| self.0[at].1)
    }

    fn set(&mut self, cell: Cell, test: Test) {
        match (self.0.binary_search_by_key(&cell, |&(own, _)| own), test == Test::ANY) {
            (Ok(at), true) => _ = self.0.remove(at),
            (Ok(at), false) => self.0[at].1 = test,
            (Err(at), false) => self.0.insert(at, (cell, test)),
            (Err(_), true) => {}
        }
    }

    fn with(&self, cell: Cell, test: Test) -> Self {
        let mut cube = self.clone();
        cube.set(cell, test);
        cube
    }

    /// `None` if nothing can pass both this test and the one that the square has.
    pub fn require(&mut self, cell: Cell, test: Test) -> Option<()> {
        self.test(cell).and(test).map(|both| self.set(cell, both))
    }

    /// The same for a move from `origin`. What stands there is known, so only its facts count.
    pub fn require_of_move(&mut self, origin: Option<Cell>, cell: Cell, test: Test) -> Option<()> {
        self.require(cell, if Some(cell) == origin { Test { contents: Contents::ANY, ..test } } else { test })
    }

    pub fn is_possible(&self, domain: Domain) -> bool {
        self.0.iter().all(|&(cell, test)| test.contents.meets(domain(cell)))
    }

    /// Whether one of the others holds wherever this does.
    pub fn is_within(&self, others: &[&Self], domain: Domain) -> bool {
        let own = |cell| {
            let test = self.test(cell);
            Test { contents: test.contents & domain(cell), ..test }
        };
        let mut split = None;
        let mut meeting = SmallVec::<[_; 8]>::new();
        'others: for &other in others {
            let mut unmet = None;
            for (cell, test) in &other.0 {
                match own(*cell) {
                    own if test.includes(&own) => {}
                    own if test.meets(&own) => unmet = unmet.or(Some((*cell, test))),
                    _ => continue 'others,
                }
            }
            if unmet.is_none() {
                return true;
            }
            split = split.or(unmet);
            meeting.push(other);
        }
        // One that does not take in all of it needs another.
        let Some((cell, test)) = split.filter(|_| meeting.len() > 1) else { return false };
        let own = own(cell);
        let halves = match test.each_fact().find(|&(fact, _)| own.facts[fact as usize].is_none()) {
            Some((fact, _)) => [true, false].map(|answer| own.with(fact, answer)),
            None => [test.contents, !test.contents].map(|half| Test { contents: own.contents & half, ..own }),
        };
        halves.into_iter().all(|half| self.with(cell, half).is_within(&meeting, domain))
    }

    /// With each test as lenient as it can be, while it stays within the others.
    pub fn widened(&self, others: &[&Self]) -> Self {
        let mut cube = self.clone();
        for &(cell, own) in &self.0 {
            // A test of colour would only be cluttered by the types that another move asks for.
            let theirs =
                others.iter().map(|other| other.test(cell).contents).filter(|_| !own.contents.is_plain());
            let more =
                [Contents::ANY, Contents::EMPTY, Contents::ENEMY, Contents::FRIEND].into_iter().chain(theirs);
            let mut widen = |wider: &dyn Fn(Test) -> Test| {
                let test = wider(cube.test(cell));
                if test != cube.test(cell) && cube.with(cell, test).is_within(others, &|_| Contents::ANY) {
                    cube.set(cell, test);
                }
            };
            widen(&|test| test.contents.into());
            more.for_each(|more| widen(&|test| Test { contents: test.contents | more, ..test }));
        }
        cube
    }
}
